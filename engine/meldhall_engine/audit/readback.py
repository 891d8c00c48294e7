"""Saying in words what an audit took a record to mean, so that its writer can see a misreading."""

from collections.abc import Iterator
from itertools import zip_longest

from meldhall_engine.audit.trick_order import TrickOrder
from meldhall_engine.cards import CARDS, SUIT_NAMES, Card, Suit
from meldhall_engine.core.seats import CLOCKWISE_FROM, SEAT_NAMES, SEATS, Seat
from meldhall_engine.records.record import HandRecord, RecalledCards
from meldhall_engine.rules import hand_size
from meldhall_engine.text.notation import counted, points_as_written

# What each player of a trick did, by the number of players, the leader and the card.
_PLAYS: dict[tuple[int, Seat], list[dict[Card | None, str]]] = {
    (players, leader): [
        {card: f"{SEAT_NAMES[seat]}{' led' * (seat == leader)} {card}" for card in CARDS}
        for seat in order
    ]
    for players, orders in CLOCKWISE_FROM.items()
    for leader, order in orders.items()
}


def read_back(record: HandRecord, seating: TrickOrder) -> list[str]:
    """Return a sentence for each part of the record but the rules, which have their own field."""
    return [
        *_describe_before_play(record),
        *_describe_tricks(record, seating),
        *_describe_after_play(record),
    ]


def _describe_before_play(record: HandRecord) -> Iterator[str]:
    rules = record.rules
    for title in record.titles:
        yield f'Taken for a title, and not used: "{title}".'
    if record.players:
        yield f"Players: {record.players[:200]}."
    if record.dealer:
        yield f"{SEAT_NAMES[record.dealer]} dealt."
    for seat, cards in record.deal.items():
        yield f"{SEAT_NAMES[seat]} was dealt {_cards(cards)}."
    if record.bids:
        said = (
            str(points_as_written(rules, call)) if isinstance(call, int) else call
            for call in record.bids
        )
        yield f"From the dealer's left, the calls were {', '.join(said)}."
    if record.misdeal:
        yield f"{SEAT_NAMES[record.misdeal]} claimed a misdeal."
    if contract := record.contract:
        amount = points_as_written(rules, contract.amount)
        yield f"{SEAT_NAMES[contract.seat]} took the bid at {amount}."
    if record.trump:
        yield f"Trump is {SUIT_NAMES[record.trump]}s."
    for what, packet in (
        ("The widow was", record.widow),
        ("The bidder buried", record.buried),
        ("The bidder was passed", record.passed),
        ("The bidder passed back", record.returned),
    ):
        if packet:
            yield f"{what} {_cards(packet)}."
    if record.meld:
        claims = (
            f"{who} {points_as_written(rules, points)}" for who, points in record.meld.items()
        )
        yield f"The meld claimed was {', '.join(claims)}."
    for seat, shown in record.shown.items():
        yield f"{SEAT_NAMES[seat]} showed {_cards(shown)} in meld."
    if record.go_set:
        yield "The bidder went set without playing."


def _describe_tricks(record: HandRecord, seating: TrickOrder) -> Iterator[str]:
    players = record.rules.players
    for trick in record.tricks:
        number = trick.number
        if number not in seating.seated:
            how = f"from {SEAT_NAMES[SEATS[players][0]]} round" if trick.by_seat else "as they fell"
            yield f"Trick {number}: {_cards(trick.cards, trick.suits)} {how}, with no known leader."
            continue
        leader, cards = seating.rounds[number - 1]
        if None in cards:
            plays = [
                f"{SEAT_NAMES[seat]}{' led' * (seat == leader)}"
                f" {_card_in_words(card, seating.suits.get((number, seat)))}"
                for seat, card in zip(CLOCKWISE_FROM[players][leader], cards, strict=False)
            ]
        else:
            plays = list(map(dict.__getitem__, _PLAYS[players, leader], cards))
        yield f"Trick {number}: {', '.join(plays)}."
    if seating.placed < len(seating.rounds):
        given = f"{len(record.tricks)} of {counted(hand_size(record.rules), 'trick')}"
        yield f"This is {given}. Those without numbers may have come later than counted here."


def _describe_after_play(record: HandRecord) -> Iterator[str]:
    if record.call:
        yield f"{SEAT_NAMES[record.call]} then called a renege."
    for seat, cards in record.holds.items():
        yield f"{SEAT_NAMES[seat]} still holds {_cards(cards, record.suits_held(seat))}."
    if record.score:
        sheet = (
            f"{side} {points_as_written(record.rules, points)}"
            for side, points in record.score.items()
        )
        yield f"The sheet gives {', '.join(sheet)}."


def _cards(cards: RecalledCards, suits: tuple[Suit | None, ...] = ()) -> str:
    if None not in cards:
        return " ".join(cards)  # type: ignore[arg-type]
    return ", ".join(_card_in_words(card, suit) for card, suit in zip_longest(cards, suits))


def _card_in_words(card: Card | None, suit: Suit | None) -> str:
    return card or (f"some {SUIT_NAMES[suit]}" if suit else "a forgotten card")
