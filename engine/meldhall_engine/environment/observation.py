"""What a seat has seen of a hand, as an array for a learner."""

from collections.abc import Callable
from itertools import accumulate
from random import Random
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from meldhall_engine.core import kernel
from meldhall_engine.core.multiset import Multiset
from meldhall_engine.core.seats import Seat
from meldhall_engine.game import View
from meldhall_engine.hand.scoring import all_trick_points
from meldhall_engine.moves import Move
from meldhall_engine.simulation import ACTIONS, BID, Simulation
from meldhall_engine.simulation.actions import PHASES
from meldhall_engine.simulation.inference import kinds_lacking
from meldhall_engine.simulation.position import KINDS

Observation = dict[str, NDArray[Any]]

_SEATS = 4
# These have rows of 24, one number for each kind of card. Four rows are one for each seat.
_CARD_ROWS = {
    "hand": 1,
    "gave": 1,
    "got": 1,
    "widow": 1,
    "trump": 1,
    "beaters": 1,
    "shown": _SEATS,
    "played": _SEATS,
    "trick": _SEATS,
    "lacks": _SEATS,
}
_BY_SEAT = ("dealer", "to_act", "bidder", "passed", "winning", "bids", "meld", "counters")
_SIZES = {
    **{name: rows * KINDS for name, rows in _CARD_ROWS.items()},
    "phase": len(PHASES),
    **dict.fromkeys(_BY_SEAT, _SEATS),
    "bid": 1,
    "lowest_bid": 1,
    "to_give": 1,
}
SIZE = sum(_SIZES.values())
FIELDS = {
    name: slice(end - size, end)
    for (name, size), end in zip(_SIZES.items(), accumulate(_SIZES.values()), strict=True)
}
# Points are given in whole hands' trick points, and only strange house rules come near this many.
HIGHEST = 100.0

_NONE = Multiset()
_KIND_BITS = 1 << np.arange(KINDS)
_ACTION_BITS = 1 << np.arange(ACTIONS, dtype=np.int64)


def observe(hand: Simulation, seat: Seat) -> Observation:
    """Return the seat's `observation` and `action_mask`. Seats go clockwise from the observer."""
    me = hand.number_of(seat)
    seats = [(me + step) % hand.players for step in range(hand.players)]
    rows = _card_rows(hand, seats)
    masks = np.array([(row.once, row.twice, row.thrice, row.four) for row in rows])
    counts = (masks[:, :, None] & _KIND_BITS != 0).sum(axis=1)
    numbers = np.concatenate((counts.ravel(), _figures(hand, seats)), dtype=np.float32)
    legal = hand.legal_mask() if me == hand.actor else 0
    return {
        "observation": np.minimum(numbers, HIGHEST),
        "action_mask": (legal & _ACTION_BITS != 0).astype(np.int8),
    }


def as_bot(policy: Callable[[Observation], SupportsIndex]) -> Callable[[View], Move]:
    """Turn a function from an observation to an action into a bot for matches and ladders."""

    def choose(view: View) -> Move:
        # An observation holds no unseen card, so any deal that fits will give the same one.
        hand = Simulation.sample(view, Random(0))
        assert view.seat is not None
        before, actions = hand.copy(), []
        for _ in range(view.give_count or 1):
            actions.append(int(policy(observe(hand, view.seat))))
            hand.apply(actions[-1])
        return before.move_of(*actions)

    return choose


def _card_rows(hand: Simulation, seats: list[int]) -> list[Multiset]:
    me, spare = seats[0], [_NONE] * (_SEATS - len(seats))
    played, trick = [Multiset() for _ in seats], [Multiset() for _ in seats]
    for number, play in enumerate(reversed(hand.plays)):
        place, bit = (play // KINDS - me) % hand.players, 1 << play % KINDS
        (trick if number < hand.in_trick else played)[place].add(bit)
    shown = [hand.shown(seat) if hand.leader >= 0 else _NONE for seat in seats]
    lacks = [Multiset(kinds_lacking(hand, seat)) for seat in seats]
    return [
        hand.hands[me],
        hand.given_by(me),
        hand.received_by(me),
        hand.widow if hand.has_contract() else _NONE,
        Multiset(hand.trump),
        Multiset(kernel.beaters(hand.trump, hand.led, hand.best) if hand.led else 0),
        *(row for each in (shown, played, trick, lacks) for row in each + spare),
    ]


def _figures(hand: Simulation, seats: list[int]) -> list[float]:
    unit, spare = all_trick_points(hand.rules), [0.0] * (_SEATS - len(seats))
    bids = {seat: amount for seat, action, amount in hand.calls if action == BID}
    by_seat: list[list[float]] = [
        [seat == hand.dealer for seat in seats],
        [seat == hand.actor for seat in seats],
        [seat == hand.bidder for seat in seats],
        [hand.passed_out >> seat & 1 == 1 for seat in seats],
        [seat == hand.winner for seat in seats],
        [bids.get(seat, 0) / unit for seat in seats],
        [hand.meld[seat % hand.sides] / unit if hand.leader >= 0 else 0 for seat in seats],
        [hand.counters[seat % hand.sides] / unit for seat in seats],
    ]
    return [
        *(stage == hand.stage for stage in range(len(PHASES))),
        *(figure for each in by_seat for figure in each + spare),
        hand.bid / unit,
        hand.lowest_bid() / unit if hand.phase == "auction" else 0,
        int(hand.to_give) if seats[0] == hand.actor else 0,
    ]
