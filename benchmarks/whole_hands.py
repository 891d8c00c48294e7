"""Random whole hands through the decider, beside OpenSpiel's skat driven from Python."""

from random import Random

import pyspiel

from benchmarks.measure import Figure, best_rates
from meldhall_engine.game import Create, MakeMove, Setup, decide, evolve, fold, legal_moves
from meldhall_engine.presets import choose_rules
from meldhall_engine.seats import SEATS

_HANDS = 1000


def _pinochle() -> int:
    rng, moves = Random(1), 0
    setup = Setup(id="g", rules=choose_rules(hands=10), seats={seat: seat for seat in SEATS[4]})
    for number in range(_HANDS // 10):
        game = fold(None, decide(None, Create(setup, f"first {number}", f"second {number}")))
        while seat := game.to_act:
            move = rng.choice(legal_moves(game))
            for event in decide(game, MakeMove(seat, game.turn, move, f"{number} {game.turn}")):
                game = evolve(game, event)
        moves += game.turn
    return moves


def _skat() -> int:
    """Dealing is timed and not counted as moves, as it is for pinochle."""
    rng, moves, skat = Random(1), 0, pyspiel.load_game("skat")
    for _ in range(_HANDS):
        state = skat.new_initial_state()
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
    return moves


def measure() -> list[Figure]:
    ours, theirs = best_rates(_pinochle, _skat)
    return [Figure("engine_ratio", "moves through the decider", ours, "OpenSpiel skat", theirs)]
