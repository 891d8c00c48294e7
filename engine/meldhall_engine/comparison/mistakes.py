"""Finding a bot's worst decisions, judged on deals that fit what its seat had seen.

Asking `expert` about every move would take far longer than the match, so each step passes only a
few decisions on to the next, costlier one.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from meldhall_engine.comparison.mirror import bot_seed_offset
from meldhall_engine.comparison.phases import Phase, phase_of
from meldhall_engine.comparison.statistics import Interval, PointsTally
from meldhall_engine.core.seats import SEATS, Seat
from meldhall_engine.decisions import PlayedHand
from meldhall_engine.game import View, view
from meldhall_engine.moves import Give, IllegalMove, Move
from meldhall_engine.playouts import Policy
from meldhall_engine.simulation import Simulation

# For each decision that is to be shown, how many are rolled out, and how many `expert` is asked.
ROLLED_OUT = 20
_ASKED = 4
_FEW_DEALS = 12
_MANY_DEALS = 200


class Expert(NamedTuple):
    """A strong bot: how it chooses a move, and the deals that it thinks likely, from a view."""

    choose: Callable[[View, Random], Move]
    deals: Callable[[View, Random], Iterator[Simulation]]


class PossibleMistake(NamedTuple):
    """A decision at which the quick playout policy's move did `swing` better, as the cards lay."""

    swing: float
    phase: Phase
    hand: PlayedHand
    place: int
    other: Move


class Mistake(NamedTuple):
    """A decision that loses `cost` points against `better`, on average over the unseen cards."""

    phase: Phase
    hand: PlayedHand
    place: int
    view: View
    better: Move
    cost: float
    cost_interval: Interval


def possible_mistakes(hand: PlayedHand, seats: Collection[Seat]) -> Iterator[PossibleMistake]:
    """Yield these seats' decisions that may be worth a closer look. This judges nothing."""
    sim, policy = Simulation.from_hands(hand.rules, hand.deal, hand.dealer), Policy(hand.rules)
    for place, (move, game) in enumerate(zip(hand.moves, hand.states(), strict=False)):
        try:
            actions = sim.actions_of(move)
        except IllegalMove:
            return  # A simulation cannot go on from a renege.
        if sim.to_act in seats and place not in hand.timeouts:
            other = _policy_move(policy, sim)
            if other != move and (swing := _gain(policy, sim, other, move)) > 0:
                yield PossibleMistake(swing, phase_of(game, move), hand, place, other)
        for action in actions:
            sim.step(action)


def worst_mistakes(
    candidates: Iterable[PossibleMistake], expert: Expert, count: int
) -> list[Mistake]:
    """Return up to `count` decisions at which `expert`'s move is shown to be better."""
    rolled_out = []
    for candidate in candidates:
        seen, seed = _view_and_seed(candidate)
        deals = islice(expert.deals(seen, Random(f"first {seed}")), _FEW_DEALS)
        tally = _tally_gain(seen, candidate.other, _move_made(candidate), deals)
        rolled_out.append((tally.points_per_hand, seen, seed, candidate))
    rolled_out.sort(key=lambda each: -each[0])
    mistakes = []
    for _, seen, seed, candidate in rolled_out[: _ASKED * count]:
        if _is_same(better := expert.choose(seen, Random(seed)), move := _move_made(candidate)):
            continue
        # Fresh deals, since those that put a decision near the top flatter it.
        deals = islice(expert.deals(seen, Random(f"again {seed}")), _MANY_DEALS)
        tally = _tally_gain(seen, better, move, deals)
        if (interval := tally.points_interval) and interval[0] > 0:
            where = candidate.phase, candidate.hand, candidate.place
            mistakes.append(Mistake(*where, seen, better, tally.points_per_hand, interval))
    return sorted(mistakes, key=lambda mistake: -mistake.cost)[:count]


def _move_made(candidate: PossibleMistake) -> Move:
    return candidate.hand.moves[candidate.place]


def _is_same(one: Move, other: Move) -> bool:
    if isinstance(one, Give) and isinstance(other, Give):
        return sorted(one.cards) == sorted(other.cards)
    return one == other


def _view_and_seed(candidate: PossibleMistake) -> tuple[View, int]:
    states = list(islice(candidate.hand.states(), candidate.place + 1))
    game = states[-1]
    return view(game, game.to_act), bot_seed_offset(states[0]) + game.turn


def _tally_gain(seen: View, other: Move, move: Move, deals: Iterable[Simulation]) -> PointsTally:
    """Tally what `other` gains over `move` on these deals."""
    policy, tally = Policy(seen.rules), PointsTally()
    for sim in deals:
        tally.add_points(1, _gain(policy, sim, other, move))
    return tally


def _gain(policy: Policy, sim: Simulation, other: Move, move: Move) -> float:
    seat, margins = SEATS[4].index(sim.to_act), []
    for each in (other, move):
        trial = sim.copy()
        trial.apply_move(each)
        policy.play_out(trial)
        margins.append(trial.margin(seat))
    return margins[0] - margins[1]


def _policy_move(policy: Policy, sim: Simulation) -> Move:
    if not sim.to_give:
        return sim.move_of(policy.choose(sim))
    trial, actions = sim.copy(), []
    for _ in range(sim.to_give):
        actions.append(policy.choose(trial))
        trial.step(actions[-1])
    return sim.move_of(*actions)
