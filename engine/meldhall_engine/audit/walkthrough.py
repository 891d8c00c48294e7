"""A hand record as steps to go through, a card at a time. It shows only what is certain.

Step 0 is the table before the first lead, and step n the table just after the nth card written.
Whatever is said about one play belongs on its `Step`.
"""

from collections.abc import Iterator

from msgspec import Struct

from meldhall_engine.audit.before_play import audit_auction
from meldhall_engine.audit.deduce import DeducedCards, deduce_cards
from meldhall_engine.audit.findings import Audit, Finding
from meldhall_engine.audit.hand import audit
from meldhall_engine.cards import Card
from meldhall_engine.core.holding import ONE, pack, size, unpack
from meldhall_engine.core.seats import CLOCKWISE_FROM, Seat
from meldhall_engine.hand.auction import Calls, Contract
from meldhall_engine.meld import MeldCount, count_meld
from meldhall_engine.records.record import HandRecord, RecalledCards
from meldhall_engine.rules import hand_size
from meldhall_engine.tricks import winner_index

Hands = dict[Seat, RecalledCards]


class Step(Struct, frozen=True):
    """One card, the faults found in it, and the hands that it leaves. None is an unknown card."""

    number: int
    trick: int
    seat: Seat
    card: Card | None
    hands: Hands
    findings: tuple[Finding, ...]


class SteppedTrick(Struct, frozen=True):
    """One trick of a walkthrough.

    It has no steps if the record leaves it out, and a winner only if every card is known.
    """

    number: int
    steps: tuple[Step, ...]
    winner: Seat | None


class Walkthrough(Struct, frozen=True):
    """A hand record with its audit, laid out a card at a time.

    `hands` are those of step 0, and `melds` what their known cards make.
    """

    record: HandRecord
    audit: Audit
    calls: Calls
    contract: Contract | None
    hands: Hands
    melds: dict[Seat, MeldCount]
    tricks: tuple[SteppedTrick, ...]

    @property
    def steps(self) -> list[Step]:
        return [step for trick in self.tricks for step in trick.steps]

    def step_of(self, finding: Finding) -> int | None:
        """Return the step at which a fault shows, or None if it is not in the play."""
        if finding.reason == "false_call":
            return len(self.steps)
        return next((step.number for step in self.steps if finding in step.findings), None)


def walk_through(record: HandRecord) -> Walkthrough:
    """Audit a record and lay it out as steps. Raises `BadRecord` if it is impossible."""
    audited, bidding, rules = audit(record), audit_auction(record), record.rules
    layout = deduce_cards(record, bidding.contract.seat if bidding.contract else None)
    table = _KnownHands(layout, hand_size(rules))
    melding = audited.hands if record.trump or audited.outcome == "no_marriage" else {}
    return Walkthrough(
        record=record,
        audit=audited,
        calls=bidding.calls,
        contract=bidding.contract,
        hands=table.hands(),
        melds={seat: count_meld(rules, record.trump, cards) for seat, cards in melding.items()},
        tricks=tuple(_stepped_tricks(record, layout, table, audited.findings)),
    )


class _KnownHands:
    """What each seat is sure to hold still."""

    def __init__(self, layout: DeducedCards, full: int) -> None:
        self._known, self._unplaced = dict(layout.hands), dict(layout.knowledge.unplaced)
        self._left = dict.fromkeys(layout.hands, full)

    def play(self, seat: Seat, card: Card | None) -> None:
        self._left[seat] -= 1
        if card:
            self._known[seat] -= ONE[card]
            return
        # A forgotten card may have been any of those that are never seen played or held.
        in_doubt = pack(set(unpack(self._unplaced[seat])))
        self._unplaced[seat] -= in_doubt
        self._known[seat] -= in_doubt

    def forget_the_unplaced(self) -> None:
        """Drop the cards never seen played, which may have gone on tricks left out."""
        for seat, cards in self._unplaced.items():
            self._known[seat] -= cards
        self._unplaced = dict.fromkeys(self._unplaced, 0)

    def hands(self) -> Hands:
        return {
            seat: (*unpack(known), *[None] * (self._left[seat] - size(known)))
            for seat, known in self._known.items()
        }


def _stepped_tricks(
    record: HandRecord, layout: DeducedCards, table: _KnownHands, findings: list[Finding]
) -> Iterator[SteppedTrick]:
    written, count = layout.seating.seated, 0
    for number, (leader, cards) in enumerate(layout.rounds, 1):
        if number - 1 == layout.seating.placed:
            table.forget_the_unplaced()
        order, steps = CLOCKWISE_FROM[record.rules.players][leader], []
        for seat, card in zip(order, cards, strict=False):
            table.play(seat, card)
            if number in written:
                count += 1
                here = (f for f in findings if (f.trick, f.seat) == (number, seat))
                faults = tuple(f for f in here if f.reason != "false_call")
                steps.append(Step(count, number, seat, card, table.hands(), faults))
        known, winner = tuple(filter(None, cards)), None
        if record.trump and len(known) == len(order):
            winner = order[winner_index(record.trump, known)]
        yield SteppedTrick(number, tuple(steps), winner)
