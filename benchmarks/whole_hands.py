"""Random whole hands through `Simulation` and the decider, beside OpenSpiel's skat from Python."""

from functools import partial
from random import Random

import pyspiel

from benchmarks.measure import Figure, best_rates
from meldhall_engine.core.seats import SEATS
from meldhall_engine.game import Create, MakeMove, Setup, decide, fold, legal_moves
from meldhall_engine.presets import choose_rules
from meldhall_engine.simulation import Simulation

# A round is about 6,000 moves of each.
_GAMES, _HANDS, _SKAT_HANDS = 10, 100, 200
_ROUNDS = 100


def _simulation(rng: Random) -> int:
    """A packet takes an action for each card, and counts as the one move that it is."""
    moves, rules = 0, choose_rules()
    for _ in range(_HANDS):
        hand = Simulation.deal(rules, rng)
        while not hand.is_over():
            moves += 1
            hand.apply(rng.choice(hand.legal_actions()))
        hand.scores()
        moves -= 2 * (rules.pass_cards - 1)
    return moves


def _decider(rng: Random) -> int:
    """No deal comes twice, even in another round, so that caches flatter nothing."""
    moves = 0
    setup = Setup(id="g", rules=choose_rules(hands=10), seats={seat: seat for seat in SEATS[4]})
    for _ in range(_GAMES):
        salt = rng.randbytes(32).hex()
        game = fold(None, decide(None, Create(setup, f"first {salt}", f"second {salt}")))
        while seat := game.to_act:
            move = rng.choice(legal_moves(game))
            game = fold(game, decide(game, MakeMove(seat, game.turn, move, f"{salt} {game.turn}")))
        moves += game.turn
    return moves


def _skat(rng: Random) -> int:
    """Dealing is timed and not counted as moves, as it is for pinochle."""
    moves, skat = 0, pyspiel.load_game("skat")
    for _ in range(_SKAT_HANDS):
        state = skat.new_initial_state()
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
    return moves


def measure() -> list[Figure]:
    runs = [partial(run, Random(1)) for run in (_simulation, _decider, _skat)]
    simulation, decider, skat = best_rates(*runs, rounds=_ROUNDS)
    return [
        Figure("simulation_ratio", "moves through Simulation", simulation, "OpenSpiel skat", skat),
        Figure("engine_ratio", "moves through the decider", decider, "OpenSpiel skat", skat),
    ]
