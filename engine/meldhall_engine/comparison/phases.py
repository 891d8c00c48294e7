"""Sharing out a hand's result among its phases, by letting a stand-in finish the hand.

The stand-in takes over every seat at the deal, after the auction, after trump, and after the pass.
A phase is worth the difference between the results from its start and from its end.
"""

from collections.abc import Callable, Collection
from statistics import fmean
from typing import Literal, NamedTuple, get_args

from meldhall_engine.comparison.mirror import bot_seed_offset
from meldhall_engine.core.seats import Seat, Side
from meldhall_engine.decisions import PlayedHand
from meldhall_engine.game import Game
from meldhall_engine.moves import Misdeal, Move

Phase = Literal["bidding", "trump", "passing", "play"]
PHASES: tuple[Phase, ...] = get_args(Phase)

_PHASE_OF: dict[str, Phase] = {
    "auction": "bidding",
    "trump": "trump",
    "pass": "passing",
    "return": "passing",
    "bury": "passing",
    "play": "play",
}


class StandIn(NamedTuple):
    """A bot that can take any seat. `move` takes a game and a seed, and returns the next game.

    It need not be asked about the `seats` in which it really sat.
    """

    move: Callable[[Game, int], Game]
    seats: Collection[Seat] = ()


class HandSplit(NamedTuple):
    """The points that one side lost on the cards it was dealt, and then in each phase."""

    deal: float
    phases: dict[Phase, float]


def phase_of(game: Game, move: Move) -> Phase:
    # A stuck dealer calls a misdeal in place of naming trump.
    return "bidding" if isinstance(move, Misdeal) else _PHASE_OF[game.phase]


def margin_of(scores: dict[Side, int], ours: Collection[Side]) -> float:
    """Return our sides' mean score less the others'."""
    theirs = [score for side, score in scores.items() if side not in ours]
    return fmean(scores[side] for side in ours) - fmean(theirs)


def split_hand(hand: PlayedHand, ours: Collection[Side], stand_in: StandIn) -> HandSplit:
    """Split a finished hand's margin. A phase played as the stand-in would have is worth 0."""
    states = list(hand.states())
    chance, before = bot_seed_offset(states[0]), margin_of(states[0].scores, ours)
    branches: dict[Phase, Game] = {}
    for move, game, real in zip(hand.moves, states, states[1:], strict=False):
        phase = phase_of(game, move)
        if phase in branches or game.to_act in stand_in.seats:
            continue
        if (other := stand_in.move(game, chance + game.turn)) != real:
            while other.to_act:
                other = stand_in.move(other, chance + other.turn)
            branches[phase] = other
    lost, later = dict.fromkeys(PHASES, 0.0), margin_of(states[-1].scores, ours)
    for phase in reversed(PHASES):
        if phase in branches:
            earlier = margin_of(branches[phase].scores, ours)
            lost[phase], later = earlier - later, earlier
    return HandSplit(before - later, lost)
