"""Ways in which the unseen cards may lie, given all that a seat has seen."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Literal

from meldhall_engine.bots.expert.dealing import Room, deal
from meldhall_engine.bots.expert.evidence import gather, is_bidder, not_mine
from meldhall_engine.cards import Card
from meldhall_engine.game import View
from meldhall_engine.rules import hand_size, widow_size
from meldhall_engine.seats import PARTNER, Seat
from meldhall_engine.solver.solving import BIT

Place = Seat | Literal["aside"]
# What each seat holds now. With three players the widow, or what was buried, is `aside`.
World = dict[Place, list[Card]]

_DEALS_BEFORE_DOUBT = 1000
_CARD = {bit: card for card, bit in BIT.items()}


def worlds(view: View, rng: Random) -> Iterator[World]:
    """Without end. If nothing fits, somebody has reneged, and then only cards seen are trusted."""
    assert view.seat is not None
    for trusting in (True, False):
        known, rooms, unseen = _lay_out(view, trusting)
        while any(deal([*rooms.values()], unseen, rng.random) for _ in range(_DEALS_BEFORE_DOUBT)):
            world: World = {view.seat: list(view.hand)}
            for place, room in rooms.items():
                world[place] = known[place] + [_CARD[bit] for bit in room.dealt]
            yield world


def _lay_out(view: View, trusting: bool) -> tuple[World, dict[Place, Room], list[int]]:
    """The cards whose place is known, the room beside them, and the other cards."""
    known: World = {}
    rooms: dict[Place, Room] = {}
    unseen = not_mine(view)
    for seat, (had, played, never) in gather(view).items():
        size = hand_size(view.rules) - had.total()
        if view.phase == "return" and PARTNER[seat] == view.seat:
            size -= view.rules.pass_cards
        known[seat] = list((had - Counter(played)).elements())
        rooms[seat] = Room(size, [BIT[card] for card in had.elements()])
        for cards in never if trusting else ():
            rooms[seat].forbid(sum({BIT[card] for card in cards}), cards.count(cards[0]))
        unseen -= had
    if aside := widow_size(view.rules):
        known["aside"] = list(view.gave)
        rooms["aside"] = Room(0 if is_bidder(view) else aside, [])
        unseen -= Counter(view.gave)
    return known, rooms, [BIT[card] for card in unseen.elements()]
