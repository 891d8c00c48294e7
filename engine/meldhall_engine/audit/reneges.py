"""Finding reneges: a card played later, or still held, was in the hand all along."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from meldhall_engine.cards import SUIT_NAMES, SUIT_OF, Card, Suit
from meldhall_engine.holding import KIND, ONE, pack
from meldhall_engine.rules import Rules
from meldhall_engine.seats import CLOCKWISE_FROM, SEAT_NAMES, SEATS, SIDE_OF, Seat
from meldhall_engine.tricks import Reason, fault, playable


class Proof(Struct, frozen=True):
    """A card that was owed, and the trick that it was played to; null if it is still held."""

    card: Card
    trick: int | None


class Renege(Struct, frozen=True):
    """An illegal card with its proof, or a call of renege that the cards do not support."""

    reason: Literal[Reason, "false_call"]
    seat: Seat
    trick: int
    card: Card | None = None
    proof: Proof | None = None


class Round(NamedTuple):
    """The cards that went on a trick, finished or not."""

    leader: Seat
    cards: tuple[Card, ...]


def find_reneges(
    rules: Rules, trump: Suit, rounds: Sequence[Round], held: Mapping[Seat, Iterable[Card]]
) -> list[Renege]:
    """Every illegal card, in the order of play, given what each seat still holds."""
    order = CLOCKWISE_FROM[rules.players]
    played: dict[Seat, list[Card]] = {seat: [] for seat in SEATS[rules.players]}
    for leader, cards in rounds:
        for seat, card in zip(order[leader], cards, strict=False):
            played[seat].append(card)
    holdings = {seat: pack(cards) + pack(held.get(seat, ())) for seat, cards in played.items()}

    found = []
    for number, (leader, cards) in enumerate(rounds, 1):
        for place, (seat, card) in enumerate(zip(order[leader], cards, strict=False)):
            before, holding = cards[:place], holdings[seat]
            holdings[seat] = holding - ONE[card]
            if playable(rules, trump, before, holding) & KIND[card]:
                continue
            if wrong := fault(rules, trump, before, holding, card):
                later = enumerate(played[seat][number:], number + 1)
                found.append(Renege(wrong.reason, seat, number, card, prove(wrong.owed, later)))
    return found


def prove(owed: Sequence[Card], later: Iterable[tuple[int, Card | None]]) -> Proof:
    """The first owed card to show up in the seat's later plays, else one that it still holds."""
    for trick, card in later:
        if card is not None and card in owed:
            return Proof(card, trick)
    return Proof(owed[0], None)


def judge_call(rules: Rules, found: list[Renege], caller: Seat, trick: int) -> list[Renege]:
    """The hand's reneges once `caller` has called one."""
    side_of = SIDE_OF[rules.players]
    if any(side_of[renege.seat] != side_of[caller] for renege in found):
        return found
    return [*found, Renege("false_call", caller, trick)]


def describe(renege: Renege) -> str:
    """A sentence that a director can read out."""
    name, proof = SEAT_NAMES[renege.seat], renege.proof
    if proof is None:
        return f"{name} called a renege at trick {renege.trick}, and no opponent had reneged."
    suit = SUIT_NAMES[SUIT_OF[proof.card]]
    owed = {
        "must_follow": f"a {suit}",
        "must_beat": f"a {suit} higher than any on the trick",
        "must_trump": "a trump",
        "must_overtrump": "a trump higher than any on the trick",
    }[renege.reason]
    seen = f"played to trick {proof.trick}" if proof.trick else "still in hand"
    return (
        f"{name} played {renege.card} to trick {renege.trick} while holding {owed}:"
        f" {proof.card}, {seen}."
    )
