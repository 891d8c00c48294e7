"""Finding reneges: a card played later, or still held, was in the hand all along."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from meldhall_engine.cards import SUIT_NAMES, SUIT_OF, Card, Suit
from meldhall_engine.holding import ONE, Holding, pack, unpack
from meldhall_engine.rules import Rules
from meldhall_engine.seats import CLOCKWISE_FROM, SEAT_NAMES, SEATS, SIDE_OF, Seat
from meldhall_engine.tricks import Fault, Reason, fault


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
    """The cards that went on a trick, finished or not. None is a card that nobody remembers."""

    leader: Seat
    cards: tuple[Card | None, ...]


def find_reneges(
    rules: Rules,
    trump: Suit,
    rounds: Sequence[Round],
    held: Mapping[Seat, Holding],
    unplaced: Mapping[Seat, Holding] = {},
    unseen: Sequence[Card] = (),
) -> list[Renege]:
    """Every card that is certainly illegal, in the order of play.

    `held` is what seats hold after the last round. `unplaced` is what they are known to have had
    besides, and may have played unremembered. Any forgotten card is one of `unseen`.
    """
    order = CLOCKWISE_FROM[rules.players]
    played = plays_by_seat(rules, rounds)
    to_come = {
        seat: pack(filter(None, cards)) + held.get(seat, 0) for seat, cards in played.items()
    }
    spare = dict.fromkeys(played, 0) | dict(unplaced)

    found = []
    for number, (leader, cards) in enumerate(rounds, 1):
        before: tuple[Any, ...] = ()
        seats, forgotten, led = order[leader], False, None
        for place, card in enumerate(cards):
            seat = seats[place]
            if card is None:
                spare[seat] -= pack(set(unpack(spare[seat])))
                before, forgotten = (*before, None), True
                continue
            if place:
                holding = to_come[seat] + spare[seat]
                if forgotten:
                    wrong = _certain_fault(rules, trump, before, holding, card, unseen)
                else:
                    wrong = fault(rules, trump, before, holding, card)
                if wrong:
                    proof = _prove(wrong.owed, enumerate(played[seat][number:], number + 1))
                    found.append(Renege(wrong.reason, seat, number, card, proof))
            else:
                led = SUIT_OF[card]
            to_come[seat] -= ONE[card]
            # A discard asks nothing of later players, and would only swell the cache of duties.
            if forgotten or SUIT_OF[card] in (led, trump):
                before += (card,)
    return found


def plays_by_seat(rules: Rules, rounds: Sequence[Round]) -> dict[Seat, list[Card | None]]:
    played: dict[Seat, list[Card | None]] = {seat: [] for seat in SEATS[rules.players]}
    order = CLOCKWISE_FROM[rules.players]
    for leader, cards in rounds:
        seats = order[leader]
        for place, card in enumerate(cards):
            played[seats[place]].append(card)
    return played


def ways_to_fill(
    cards: Sequence[Card | None], unseen: Sequence[Card]
) -> Iterator[tuple[Card, ...]]:
    """Every trick that this might have been, and some that it could not."""
    return product(*((card,) if card else unseen for card in cards))


def _certain_fault(
    rules: Rules,
    trump: Suit,
    before: Sequence[Card | None],
    holding: Holding,
    card: Card,
    unseen: Sequence[Card],
) -> Fault | None:
    """A fault that stands, with the same proof, whatever the forgotten cards were."""
    certain = None
    for trick in ways_to_fill(before, unseen):
        wrong = fault(rules, trump, trick, holding, card)
        if wrong is None or (certain and certain.reason != wrong.reason):
            return None
        owed = tuple(each for each in wrong.owed if not certain or each in certain.owed)
        if not owed:
            return None
        certain = Fault(wrong.reason, owed)
    return certain


def _prove(owed: Sequence[Card], later: Iterable[tuple[int, Card | None]]) -> Proof:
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
