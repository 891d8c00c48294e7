"""Working out what the renege penalty does to the score of a hand played with real cards."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from meldhall_engine.audit.hand import audit
from meldhall_engine.core.seats import SEATS
from meldhall_engine.hand.scoring import Offence
from meldhall_engine.records import HandRecord
from meldhall_engine.refusals import Conflict, Invalid
from meldhall_engine.rules import deck_of, hand_size
from meldhall_engine.rulings import Ruling

# Two deals have under half their cards in the same hands. One deal, typed twice, may have a slip.
_SAME_DEAL = 0.9


def first_record_of_same_hand(records: Mapping[str, HandRecord], id_: str) -> str:
    """Return the id of the first record of the same hand as this one, by who held what."""
    held = _cards_by_seat(records[id_])
    enough = len(deck_of(records[id_].rules)) // 2
    for other_id, other in records.items():
        theirs = _cards_by_seat(other)
        known = min(held.total(), theirs.total())
        if other_id == id_ or (known >= enough and (held & theirs).total() >= known * _SAME_DEAL):
            return other_id
    return id_


def _cards_by_seat(record: HandRecord) -> Counter[tuple[str, str]]:
    return Counter((seat, card) for seat, cards in audit(record).hands.items() for card in cards)


def fill_in_renege_penalty(record: HandRecord, asked: Ruling, on_the_sheet: bool) -> Ruling:
    """Fill in the offender, the trick and the points: the right score less the one written.

    With no seat named, the offence is the first renege that the record proves.
    """
    if asked.points:
        raise Invalid(
            "bad_ruling", "A penalty's points come from the record. Adjust, to choose them."
        )
    reneges = [found for found in audit(record).findings if found.kind == "renege"]
    first = next((found for found in reneges if asked.seat in (None, found.seat)), None)
    seat = asked.seat or (first and first.seat)
    trick = asked.trick or (first and first.trick)
    if not (seat and trick):
        raise Conflict(
            "no_renege", "The record proves no such renege. Name the seat and the trick."
        )
    if seat not in SEATS[record.rules.players] or trick > hand_size(record.rules):
        raise Conflict("no_renege", f"This hand has no seat {seat} at trick {trick}.")
    ruling = replace(asked, seat=seat, trick=trick)
    if not on_the_sheet:
        return ruling
    right = audit(record, Offence(seat, trick)).score
    if right is None or right.keys() != record.score.keys():
        raise Conflict(
            "record_too_short",
            "Working out the penalty takes the contract, every hand, the tricks before the renege"
            " and the score as written. Complete the record, or adjust the score instead.",
        )
    return replace(ruling, points={side: right[side] - record.score[side] for side in right})
