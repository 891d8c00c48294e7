"""Laying out a view for the online table: where each card and seat is shown."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from meldhall_api.pages.table.moves import BUTTONS
from meldhall_engine.cards import SUIT_OF, Card
from meldhall_engine.core.seats import CLOCKWISE_FROM, Seat
from meldhall_engine.game import View
from meldhall_engine.game.views import as_datetime
from meldhall_engine.tricks import Trick
from meldhall_service.games.step_through import CATCHING_UP

_PLACES = {4: ("bottom", "left", "top", "right"), 3: ("bottom", "left", "right")}
# Red and black take turns, so that one suit does not run into the next.
_SUIT_ORDER = "SHCD"

# How long each thing stays before the next move is shown, in milliseconds.
_MOVE, _TRICK, _HAND, _MELD = 750, 1600, 3000, 4000


class HeldCard(NamedTuple):
    """A card in the reader's hand. `copy` tells twins apart."""

    card: Card
    copy: int


class TableLayout:
    """Where each thing in a view lies on the felt, and how long it stays in sight."""

    def __init__(self, view: View, past: bool, now: int) -> None:
        self._view, self.past, self._now = view, past, now
        players = view.rules.players
        self._from = CLOCKWISE_FROM[players]
        self.places = dict(zip(self._from[view.seat or "S"], _PLACES[players], strict=True))
        self.acting = bool(view.legal) and not past
        self.offered = {name for name, move in BUTTONS.items() if move in view.legal}
        self.showing_meld = view.phase == "play" and not (view.trick or view.tricks)
        self.fresh_deal = view.phase == "auction" and not view.bids
        self.tricks_won = Counter(trick.winner for trick in view.tricks)
        self.last_calls = {call.seat: call for call in view.bids}

    @property
    def hand(self) -> list[HeldCard]:
        cards = sorted(self._view.hand, key=lambda card: _SUIT_ORDER.index(SUIT_OF[card]))
        return [HeldCard(card, place - cards.index(card)) for place, card in enumerate(cards)]

    @property
    def clock_starts(self) -> datetime | None:
        """When the clock will start, if it is waiting for the player to come to the table."""
        view = self._view
        if self.past or not (view.clock and view.deadline and view.to_act):
            return None
        own = view.clock.control.move_seconds * 1000 + view.clock.bank_milliseconds[view.to_act]
        starts = view.deadline - timedelta(milliseconds=own)
        return starts if starts > as_datetime(self._now) else None

    @property
    def taken(self) -> Trick | None:
        """The finished trick on the felt.

        It lies there until the next lead, or the next hand's first bid.
        """
        view = self._view
        if view.tricks and not view.trick:
            return view.tricks[-1]
        return view.last_hand.last_trick if view.last_hand and self.fresh_deal else None

    @property
    def on_felt(self) -> dict[Seat, Card]:
        view, taken = self._view, self.taken
        if taken:
            return self.played(taken.leader, taken.cards)
        return self.played(view.leader, view.trick) if view.leader else {}

    def played(self, leader: Seat, cards: Sequence[Card]) -> dict[Seat, Card]:
        return dict(zip(self._from[leader], cards, strict=False))

    def pause(self) -> int | None:
        """How long to leave this in sight. The reader's own move is shown at once."""
        view = self._view
        if self.acting:
            return None
        wanted = _MOVE
        if self.fresh_deal:
            wanted = _HAND
        elif self.showing_meld:
            wanted = _MELD
        elif self.taken or view.phase in ("trump", "bury"):
            wanted = _TRICK
        if view.clock:
            return min(wanted, round(view.clock.control.move_seconds * 1000 * CATCHING_UP))
        return wanted
