"""Finding what is wrong with a record that can be seen without following the play."""

from collections.abc import Iterator

from meldhall_engine.core.seats import SEATS, SIDES
from meldhall_engine.records.record import BadRecord, HandRecord
from meldhall_engine.rules import hand_size
from meldhall_engine.text.notation import counted


def validation_errors(record: HandRecord) -> Iterator[BadRecord]:
    rules = record.rules
    seats, sides, size = SEATS[rules.players], SIDES[rules.players], hand_size(rules)
    cards_given = record.tricks or record.deal or record.holds or record.shown
    if not (cards_given or record.bids or record.go_set):
        yield record.bad("", "There are no tricks. Write one to a line, as in E: QH AH QH AH")
    if record.trump is None and (record.tricks or record.go_set or record.passed or record.buried):
        yield record.bad("", "Trump is not given. Add a line such as Trump: S")
    if record.bids and not record.dealer:
        yield record.bad("bids", "Bids start at the dealer's left. Add a line such as Dealer: N")
    if record.tricks and (record.go_set or record.misdeal):
        part = "go_set" if record.go_set else "misdeal"
        yield record.bad(part, "This ends a hand before any play. Leave it out, or the tricks.")

    named = {"dealer": record.dealer, "misdeal": record.misdeal, "call": record.call}
    named["contract"] = record.contract.seat if record.contract else None
    named |= {f"deal {seat}": seat for seat in record.deal}
    named |= {f"holds {seat}": seat for seat in record.holds}
    named |= {f"shown {seat}": seat for seat in record.shown}
    if rules.players == 3:
        named |= {f"trick {trick.number}": trick.leader for trick in record.tricks}
    for part, seat in named.items():
        if seat and seat not in seats:
            yield record.bad(part, "There is no West in a game of three. The seats are N, E and S.")
    for who, points in record.meld.items():
        if (who not in sides and who not in seats) or points < 0:
            yield record.bad(
                "meld", f"{who} {points} is no meld. Give one for {' or '.join(sides)}."
            )
    for who in record.score:
        if who not in sides:
            yield record.bad("score", f"{who} keeps no score. Give it for {', '.join(sides)}.")

    in_threes = all(len(trick.cards) == 3 for trick in record.tricks[:2])
    for trick in record.tricks:
        part, cards = f"trick {trick.number}", len(trick.cards)
        has = f"This trick has {counted(cards, 'card')}."
        if trick.number > size:
            yield record.bad(
                part, f"These rules have {size} tricks. Check Rules:, and for a trick typed twice."
            )
        if cards > rules.players:
            hand = f"A player's own cards go in a line such as Holds {trick.leader or 'N'}: AS KS"
            yield record.bad(part, f"{has} Leave {rules.players}, one a player. {hand}")
        if cards < rules.players and (trick.by_seat or trick is not record.tricks[-1]):
            three = " For three players, write Rules: auction" if in_threes else ""
            yield record.bad(part, f"{has} Write ?? for each that nobody remembers.{three}")
