"""Writing a hand record, so that it reads back as the same hand."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from meldhall_engine.cards import Suit
from meldhall_engine.core.seats import SEATS
from meldhall_engine.records.record import HandRecord, RecalledCards, WrittenTrick
from meldhall_engine.text.notation import points_as_written, write_rules


def write_record(record: HandRecord, for_a_form: bool = False) -> str:
    """Write a hand record as text.

    For a form, it has no `Rules` line to override the form's own, and only the numbers given.
    """
    rules, contract = record.rules, record.contract

    def figures(points: Mapping[Any, int]) -> str:
        return ", ".join(
            f"{who} {points_as_written(rules, amount)}" for who, amount in points.items()
        )

    calls = [
        points_as_written(rules, call) if isinstance(call, int) else call
        for call in record.bids or ()
    ]
    unnumbered = [str(trick.number) for trick in record.tricks if not trick.numbered]
    if unnumbered and len(unnumbered) == len(record.tricks):
        unnumbered = ["all"]
    above = {
        "Event": record.event,
        "Date": record.date,
        "Players": record.players,
        "Rules": None if for_a_form else write_rules(rules),
        "Dealer": record.dealer,
        **{f"Deal {seat}": _write_cards(cards) for seat, cards in record.deal.items()},
        "Widow": _write_cards(record.widow),
        "Bids": " ".join(map(str, calls)),
        "Misdeal": record.misdeal,
        "Contract": f"{contract.seat} {points_as_written(rules, contract.amount)}"
        if contract
        else None,
        "Trump": record.trump,
        "Pass": _write_cards(record.passed),
        "Return": _write_cards(record.returned),
        "Bury": _write_cards(record.buried),
        "Meld": figures(record.meld),
        **{f"Meld {seat}": _write_cards(cards) for seat, cards in record.shown.items()},
        "Go set": "yes" if record.go_set else None,
        "Unnumbered": None if for_a_form else " ".join(unnumbered),
    }
    heading = "Tricks:"
    if any(trick.by_seat for trick in record.tricks):
        heading = f"Trick Leader {' '.join(SEATS[rules.players])}"
    tricks = [heading, *(_write_trick(trick, for_a_form) for trick in record.tricks)]
    below = {
        "Call": record.call,
        **{
            f"Holds {seat}": _write_cards(cards, record.suits_held(seat))
            for seat, cards in record.holds.items()
        },
        "Score": figures(record.score),
    }
    titles = [f"Title: {title}" for title in record.titles]
    return (
        "\n".join(
            [
                *titles,
                *_write_headers(above),
                *(tricks if record.tricks else ()),
                *_write_headers(below),
            ]
        )
        + "\n"
    )


def _write_trick(trick: WrittenTrick, for_a_form: bool) -> str:
    number = f"{trick.number}. " if trick.numbered or not for_a_form else ""
    leader = f"{trick.leader}: " if trick.leader else ""
    return number + leader + _write_cards(trick.cards, trick.suits)


def _write_headers(values: Mapping[str, str | None]) -> list[str]:
    return [f"{name}: {' '.join(value.split())}" for name, value in values.items() if value]


def _write_cards(cards: RecalledCards | None, suits: tuple[Suit | None, ...] = ()) -> str:
    return " ".join(card or f"?{suit or '?'}" for card, suit in zip_longest(cards or (), suits))
