"""Finding reneges: a card played later, or still held, was in the hand all along."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from meldhall_engine.cards import SUIT_NAMES, SUIT_OF, Card, Suit, card_of
from meldhall_engine.core.holding import IN_SUIT, KIND, ONE, Holding, one_of_each, pack, unpack
from meldhall_engine.core.piles import pile_of
from meldhall_engine.core.seats import CLOCKWISE_FROM, SEAT_NAMES, SEATS, SIDE_OF, Seat
from meldhall_engine.rules import Rules
from meldhall_engine.sentences import CardName, Sentence
from meldhall_engine.tricks import Fault, Reason, fault

Suits = Sequence[Suit | None]

# No option of the rules changes which card is winning a trick.
_ANY_RULES = Rules()


class Proof(Struct, frozen=True, omit_defaults=True):
    """A card that was owed, and the trick that it was played to; null if it is still held.

    The card is null, and there is a `suit`, if only that is remembered of it.
    """

    card: Card | None
    trick: int | None
    suit: Suit | None = None


class Renege(Struct, frozen=True):
    """An illegal card with its proof, or a call of renege that the cards do not support."""

    reason: Literal[Reason, "false_call"]
    seat: Seat
    trick: int
    card: Card | None = None
    proof: Proof | None = None


class RecalledTrick(NamedTuple):
    """The cards that went on a trick, finished or not. None is a card that nobody remembers."""

    leader: Seat
    cards: tuple[Card | None, ...]


class PartialKnowledge(NamedTuple):
    """What is known besides the cards in the rounds and those still held."""

    # Cards that seats had, and may have played unremembered.
    unplaced: Mapping[Seat, Holding] = {}
    # Any forgotten card is one of these.
    unseen: Sequence[Card] = ()
    # The suits of forgotten cards, by trick and seat, and of cards still held.
    played: Mapping[tuple[int, Seat], Suit] = {}
    held: Mapping[Seat, Sequence[Suit]] = {}
    # After this many rounds, tricks may be missing that the rounds do not show.
    placed: int | None = None


def find_reneges(
    rules: Rules,
    trump: Suit,
    rounds: Sequence[RecalledTrick],
    held: Mapping[Seat, Holding],
    knowledge: PartialKnowledge = PartialKnowledge(),  # noqa: B008
) -> list[Renege]:
    """Find every card that is certainly illegal, in the order of play.

    `held` is what seats hold after the last round.
    """
    order = CLOCKWISE_FROM[rules.players]
    played = plays_by_seat(rules, rounds)
    to_come = {
        seat: pack(filter(None, cards)) + held.get(seat, 0) for seat, cards in played.items()
    }
    spare = dict.fromkeys(played, 0) | dict(knowledge.unplaced)
    by_suit, no_cards = bool(knowledge.played or knowledge.held), pile_of(rules, trump)

    found = []
    for number, (leader, cards) in enumerate(rounds, 1):
        if number - 1 == knowledge.placed:
            spare = dict.fromkeys(played, 0)
        seats, pile, forgotten = order[leader], no_cards, False
        for place, card in enumerate(cards):
            seat = seats[place]
            sure = to_come[seat] + spare[seat]
            # Nearly every card is plainly legal, and this is the quick way to see it.
            if forgotten or by_suit or not (card and pile.allows(sure) & KIND[card]):
                suits = [knowledge.played.get((number, each)) for each in seats[: place + 1]]
                later = _suits_to_come(knowledge, seat, number)
                trick = cards[: place + 1]
                if wrong := _certain_fault(
                    rules, trump, trick, suits, sure, later, knowledge.unseen
                ):
                    rest = enumerate(played[seat][number:], number + 1)
                    proof = _find_proof(wrong.owed, sure, rest, later)
                    found.append(Renege(wrong.reason, seat, number, card, proof))
            if card:
                to_come[seat] -= ONE[card]
                pile = pile.after(card)
            else:
                suit, forgotten = knowledge.played.get((number, seat)), True
                spare[seat] -= one_of_each(spare[seat] & IN_SUIT[suit] if suit else spare[seat])
    return found


def _suits_to_come(knowledge: PartialKnowledge, seat: Seat, number: int) -> dict[Suit, int | None]:
    """Map suits that a seat later shows with no rank to the trick; None is still in hand."""
    later: dict[Suit, int | None] = dict.fromkeys(knowledge.held.get(seat, ()))
    for (trick, player), suit in sorted(knowledge.played.items(), reverse=True):
        if player == seat and trick > number:
            later[suit] = trick
    return later


def plays_by_seat(rules: Rules, rounds: Sequence[RecalledTrick]) -> dict[Seat, list[Card | None]]:
    played: dict[Seat, list[Card | None]] = {seat: [] for seat in SEATS[rules.players]}
    order = CLOCKWISE_FROM[rules.players]
    for leader, cards in rounds:
        seats = order[leader]
        for place, card in enumerate(cards):
            played[seats[place]].append(card)
    return played


def possible_tricks(
    trump: Suit, cards: Sequence[Card | None], suits: Suits, unseen: Sequence[Card]
) -> list[tuple[Card, ...]]:
    """List the tricks that one with forgotten cards might have been, and some it could not.

    Those that have the same winner and ask the same of the next player are given once.
    """
    tricks = {(pile_of(_ANY_RULES, trump), 0): tuple[Card, ...]()}
    for place, card in enumerate(cards):
        suit = suits[place] if suits else None
        choices = [card] if card else [each for each in unseen if suit in (None, SUIT_OF[each])]
        tricks = {
            (after, winner if after.winning == pile.winning else place): (*trick, choice)
            for (pile, winner), trick in tricks.items()
            for choice in choices
            for after in (pile.after(choice),)
        }
    return list(tricks.values())


def _certain_fault(
    rules: Rules,
    trump: Suit,
    cards: Sequence[Card | None],
    suits: Suits,
    holding: Holding,
    held_suits: Iterable[Suit],
    unseen: Sequence[Card],
) -> Fault | None:
    """Return a fault in the last card that stands, with one proof, whatever was forgotten."""
    # No rank is kinder to a player than the ace when played, or the nine when held.
    card = cards[-1] or (card_of("A", suits[-1]) if suits[-1] else None)
    if card is None or len(cards) == 1:
        return None
    holding |= ONE[card] | pack(card_of("9", suit) for suit in held_suits)
    certain = None
    for trick in possible_tricks(trump, cards[:-1], suits, unseen):
        wrong = fault(rules, trump, trick, holding, card)
        if wrong is None or (certain and certain.reason != wrong.reason):
            return None
        owed = tuple(each for each in wrong.owed if not certain or each in certain.owed)
        if not owed:
            return None
        certain = Fault(wrong.reason, owed)
    return certain


def _find_proof(
    owed: Sequence[Card],
    sure: Holding,
    later: Iterable[tuple[int, Card | None]],
    later_suits: Mapping[Suit, int | None],
) -> Proof:
    """Return the first owed card in the seat's later plays, or else one that it still holds."""
    for trick, card in later:
        if card is not None and card in owed:
            return Proof(card, trick)
    for card in unpack(sure):
        if card in owed:
            return Proof(card, None)
    return Proof(None, later_suits[SUIT_OF[owed[0]]], SUIT_OF[owed[0]])


def reneges_after_call(rules: Rules, found: list[Renege], caller: Seat, trick: int) -> list[Renege]:
    """Return the hand's reneges once `caller` has called one, adding the call if it is false."""
    side_of = SIDE_OF[rules.players]
    if any(side_of[renege.seat] != side_of[caller] for renege in found):
        return found
    return [*found, Renege("false_call", caller, trick)]


def describe_renege(renege: Renege, played: Suit | None = None) -> Sentence:
    """Put a renege in a sentence to be read out. `played` is the suit of a card with no rank."""
    name, proof = SEAT_NAMES[renege.seat], renege.proof
    if proof is None:
        called = f"{name} called a renege at trick {renege.trick}"
        return Sentence(f"{called}, and no opponent had reneged.")
    suit = SUIT_NAMES[proof.suit or SUIT_OF[proof.card]]  # type: ignore[index]
    card = f"a {SUIT_NAMES[played]}" if played else CardName(renege.card)
    owed = {
        "must_follow": f"a {suit}",
        "must_beat": f"a {suit} higher than any on the trick",
        "must_trump": "a trump",
        "must_overtrump": "a trump higher than any on the trick",
    }[renege.reason]
    seen = f"played to trick {proof.trick}" if proof.trick else "still in hand"
    held = CardName(proof.card) if proof.card else f"some {suit}"
    holding = f" to trick {renege.trick} while holding {owed}: "
    return Sentence(f"{name} played ", card, holding, held, f", {seen}.")
