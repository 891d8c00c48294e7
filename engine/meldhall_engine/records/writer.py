"""Writing a hand record, so that it reads back as the same hand."""

from collections.abc import Mapping
from typing import Any

from meldhall_engine.notation import figure, write_rules
from meldhall_engine.records.record import HandRecord, Recalled


def write_record(record: HandRecord) -> str:
    rules, contract = record.rules, record.contract

    def figures(points: Mapping[Any, int]) -> str:
        return ", ".join(f"{who} {figure(rules, amount)}" for who, amount in points.items())

    calls = [figure(rules, call) if isinstance(call, int) else call for call in record.bids or ()]
    above = {
        "Event": record.event,
        "Date": record.date,
        "Players": record.players,
        "Rules": write_rules(rules),
        "Dealer": record.dealer,
        **{f"Deal {seat}": _cards(cards) for seat, cards in record.deal.items()},
        "Widow": _cards(record.widow),
        "Bids": " ".join(map(str, calls)),
        "Misdeal": record.misdeal,
        "Contract": f"{contract.seat} {figure(rules, contract.amount)}" if contract else None,
        "Trump": record.trump,
        "Pass": _cards(record.passed),
        "Return": _cards(record.returned),
        "Bury": _cards(record.buried),
        "Meld": figures(record.meld),
        "Go set": "yes" if record.go_set else None,
    }
    tricks = [
        f"{trick.number}. {f'{trick.leader}: ' if trick.leader else ''}{_cards(trick.cards)}"
        for trick in record.tricks
    ]
    below = {
        "Call": record.call,
        **{f"Holds {seat}": _cards(cards) for seat, cards in record.holds.items()},
        "Score": figures(record.score),
    }
    lines = [*_headers(above), *(["Tricks:", *tricks] if tricks else []), *_headers(below)]
    return "\n".join(lines) + "\n"


def _headers(values: Mapping[str, str | None]) -> list[str]:
    return [f"{name}: {' '.join(value.split())}" for name, value in values.items() if value]


def _cards(cards: Recalled | None) -> str:
    return " ".join(card or "??" for card in cards or ())
