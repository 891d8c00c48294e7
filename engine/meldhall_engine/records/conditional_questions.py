"""Questions about other readings of a record, asked only if a finding may hang on them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from meldhall_engine.core.seats import CLOCKWISE_FROM, SEAT_NAMES, SEATS, Seat
from meldhall_engine.records import captions
from meldhall_engine.records.ambiguities import HOUSE_RULE, quoted
from meldhall_engine.records.record import (
    ConditionalQuestion,
    HandRecord,
    Question,
    RecalledCards,
    WrittenTrick,
)
from meldhall_engine.records.trick_lines import TrickLine
from meldhall_engine.rules import hand_size
from meldhall_engine.text.notation import write_rules
from meldhall_engine.tricks import winner_index


def ask_about_early_holds(record: HandRecord) -> Iterator[ConditionalQuestion]:
    """Ask whether a `Holds` line above a trick has a card that went to it."""
    for seat, held in record.holds.items():
        line = record.line_of(f"holds {seat}")
        if not record.tricks or len(held) + record.tricks[-1].number >= hand_size(record.rules):
            continue
        for trick in record.tricks[:-1]:
            cards = trick.cards
            first = "N" if trick.by_seat else trick.leader
            if first and seat in (order := CLOCKWISE_FROM[record.rules.players].get(first, ())):
                cards = cards[order.index(seat) :][:1]
            suits = record.held_suits.get(seat, ())
            if record.line_of(f"trick {trick.number}") > line and any(
                card is None or card in held or card[1] in suits for card in cards
            ):
                text = (
                    f"Did {SEAT_NAMES[seat]} play one of these cards to trick {trick.number}? Put"
                    " this line below the tricks, with only the cards that were still in hand then."
                )
                yield ConditionalQuestion(Question(about="line", line=line, text=text), "holds")
                break


def ask_if_remark_changes_rules(
    record: HandRecord, titles: list[tuple[int, str]]
) -> Iterator[ConditionalQuestion]:
    """Ask whether free text gives a house rule, in a record with no `Rules` line."""
    captioned = [*titles, (record.line_of("event"), record.event)]
    remarks = [(line, text) for line, text in captioned if not captions.is_a_caption(text)]
    for part, text in (("date", record.date), ("players", record.players)):
        if captions.is_a_sentence(text) or HOUSE_RULE.search(text.upper()):
            remarks.append((record.line_of(part), text))
    now = f"Rules: {write_rules(record.rules)}" if remarks else ""
    for line, remark in remarks[:1]:
        text = (
            f"Does {quoted(remark)} change the rules? A fault here would depend on them."
            f" If not, write {now}. If so, write a Rules: line with what differs."
        )
        yield ConditionalQuestion(Question(about="rules", line=line, text=text), "rules")


def ask_if_north_led(record: HandRecord, typed: list[TrickLine]) -> Iterator[ConditionalQuestion]:
    """Ask whether North really led, where the seats always go from North to West.

    `typed` has a line for each trick.
    """
    if not all(each.seats and _from_north(each.seats) for each in typed):
        return
    # A whole hand that is not read as columns has North winning trick after trick.
    if len(typed) == hand_size(record.rules):
        return
    last, due = 0, record.contract.seat if record.contract else None
    for each, trick in zip(typed, record.tricks, strict=True):
        if trick.by_seat:
            return
        shown = each.leader or (each.number == last + 1 and due == trick.leader)
        if not shown and each.seats[0] == "N" and each.seats[-1] == SEATS[record.rules.players][-1]:
            text = "Did North lead this trick? Write (led) after the card that was led."
            yield ConditionalQuestion(
                Question(about="line", line=each.line, text=text), "lead", trick.number
            )
        last, due = trick.number, _trick_winner(record, trick) if shown and each.number else None


def _from_north(seats: tuple[Seat, ...]) -> bool:
    return list(seats) == sorted(seats, key=SEATS[4].index)


def ask_if_rows_are_holdings(
    record: HandRecord, typed: list[TrickLine]
) -> Iterator[ConditionalQuestion]:
    """Ask whether lines that each start with another seat are players' cards, not tricks."""
    seats = {each.leader for each in typed if each.leader and not (each.number or each.seats)}
    if not 1 < len(seats) == len(typed) or any(each.winner for each in typed):
        return
    rows = [trick.cards for trick in record.tricks]
    unlinked = any(
        _trick_winner(record, a) not in (None, b.leader) for a, b in pairwise(record.tricks)
    )
    if unlinked or _share_in_suit(zip(*rows, strict=False)) > _share_in_suit(rows):
        yield ConditionalQuestion(ask_if_lines_are_tricks(record), "layout")


def ask_if_lines_are_tricks(record: HandRecord) -> Question:
    text = (
        "Is each of these lines a trick, or one player's cards? Number them if they are tricks."
        " Otherwise write a trick to a line, and cards not yet played as Holds N: AS KS"
    )
    return Question(about="line", line=record.line_of("trick 1"), text=text)


def _share_in_suit(tricks: Iterable[RecalledCards]) -> float:
    """Return how often a card has the suit of the first in its trick."""
    follows = [card[1] == led[1] for led, *rest in tricks for card in rest if led and card]
    return sum(follows) / max(len(follows), 1)


def _trick_winner(record: HandRecord, trick: WrittenTrick) -> Seat | None:
    cards, orders = tuple(filter(None, trick.cards)), CLOCKWISE_FROM[record.rules.players]
    if not record.trump or trick.leader not in orders or len(cards) != record.rules.players:
        return None
    return orders[trick.leader][winner_index(record.trump, cards)]
