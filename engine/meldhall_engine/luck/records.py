"""The luck of a hand that was written down."""

from collections import Counter

from msgspec.structs import replace

from meldhall_engine.audit.findings import Audit
from meldhall_engine.core.seats import SEATS
from meldhall_engine.luck.deals import luck_of
from meldhall_engine.records import HandRecord
from meldhall_engine.rules import deck_of, hand_size


def with_luck(record: HandRecord, checked: Audit) -> Audit:
    """Add `luck` to a record's audit. It is None unless the record settles the whole deal."""
    rules = record.rules
    hands = {
        seat: [card for card in record.deal.get(seat, ()) if card] for seat in SEATS[rules.players]
    }
    short = [seat for seat, cards in hands.items() if len(cards) < hand_size(rules)]
    if len(short) == 1:
        known = [card for cards in (*hands.values(), record.widow or ()) for card in cards if card]
        hands[short[0]] += (Counter(deck_of(rules)) - Counter(known)).elements()
    if checked.is_withheld or any(len(cards) != hand_size(rules) for cards in hands.values()):
        return replace(checked, luck=None)
    return replace(checked, luck=luck_of(rules, hands))
