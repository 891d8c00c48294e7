"""Random whole hands through `Simulation` and the decider, beside OpenSpiel's skat from Python."""

from collections.abc import Callable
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


def _repeat(job: Callable[[], object]) -> int:
    for _ in range(1000):
        job()
    return 1000


def _search_figures() -> list[Figure]:
    """What a search does besides moving, halfway through a random hand."""
    rng = Random(1)
    hand, skat = Simulation.deal(choose_rules(), rng), pyspiel.load_game("skat").new_initial_state()
    for _ in range(30):
        hand.apply(rng.choice(hand.legal_actions()))
    for _ in range(32 + 15):  # The deal, and then about half of the play.
        skat.apply_action(rng.choice(skat.legal_actions()))
    draw, shuffle = partial(hand.sampler_for("N").draw, rng), partial(rng.shuffle, [*range(36)])
    jobs: list[Callable[[], object]] = [hand.copy, skat.clone, draw, shuffle]
    copies, clones, draws, shuffles = best_rates(
        *(partial(_repeat, job) for job in jobs), rounds=20
    )
    return [
        Figure("copy_ratio", "copies of a Simulation", copies, "skat's clone", clones),
        Figure("draw_ratio", "deals drawn by a Sampler", draws, "shuffles of 36 cards", shuffles),
    ]


def measure() -> list[Figure]:
    runs = [partial(run, Random(1)) for run in (_simulation, _decider, _skat)]
    simulation, decider, skat = best_rates(*runs, rounds=_ROUNDS)
    return [
        Figure("simulation_ratio", "moves through Simulation", simulation, "OpenSpiel skat", skat),
        Figure("engine_ratio", "moves through the decider", decider, "OpenSpiel skat", skat),
        *_search_figures(),
    ]
