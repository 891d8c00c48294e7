"""Showing one decision of a played hand as text, with what its seat knew and what followed."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from meldhall_engine.cards import SUIT_NAMES, Card, in_order
from meldhall_engine.core.holding import unpack
from meldhall_engine.core.seats import CLOCKWISE_FROM, SEAT_NAMES, SEATS, Seat
from meldhall_engine.decisions.played_hand import PlayedHand
from meldhall_engine.game import Game, View, view
from meldhall_engine.moves import (
    Bid,
    Bunch,
    CallRenege,
    Give,
    GoSet,
    Misdeal,
    Move,
    NameTrump,
    Pass,
    Play,
)
from meldhall_engine.text.notation import points_as_written

_BARE_MOVES = {
    Pass: "passes",
    Bunch: "says bunch",
    Misdeal: "calls a misdeal",
    GoSet: "goes set",
    CallRenege: "calls a renege",
}
_GIVING = {"pass": "passes", "return": "gives back", "bury": "buries"}
_OUTCOMES = {
    "made": "The bid is made.",
    "set": "The bid is set.",
    "went_set": "The bidder went set.",
    "no_marriage": "The bidder has no marriage.",
    "short_meld": "The bidders' meld is short.",
    "renege": "A renege decides the hand.",
}


class ShownDecision(NamedTuple):
    """A decision to show: `hand.moves[place]`, and the move that `other_by` would make instead."""

    hand: PlayedHand
    place: int
    title: str = ""
    notes: tuple[str, ...] = ()
    other: Move | None = None
    other_by: str = "expert"


def move_in_words(seen: View, move: Move) -> str:
    """Word a move to follow its maker's name, as in `bids 250` or `leads AS`."""
    match move:
        case Bid():
            return f"bids {points_as_written(seen.rules, move.amount)}"
        case NameTrump():
            return f"names {SUIT_NAMES[move.suit]}s"
        case Give():
            return f"{_GIVING[seen.phase]} {' '.join(in_order(move.cards))}"
        case Play():
            return f"{'plays' if seen.trick else 'leads'} {move.card}"
    return _BARE_MOVES[type(move)]


def seat_in_words(hand: PlayedHand, seat: Seat) -> str:
    return f"{SEAT_NAMES[seat]} ({hand.name_of(seat)})" if hand.seats[seat] else SEAT_NAMES[seat]


def hand_in_words(hand: PlayedHand) -> str:
    return f"game {hand.setup.id}, hand {hand.number}" if hand.setup.id else f"line {hand.line}"


def choices_in_words(decision: ShownDecision, seen: View) -> str:
    """Say what was done at the decision, and what the other player would do."""
    assert seen.seat is not None
    made = f"{seat_in_words(decision.hand, seen.seat)} "
    made += f"{move_in_words(seen, decision.hand.moves[decision.place])}"
    if decision.other is None:
        return f"{made}."
    return f"{made}, where {decision.other_by} {move_in_words(seen, decision.other)}."


def result_in_words(hand: PlayedHand) -> str:
    if hand.result is None:
        return "The record ends here."
    scores = (
        f"{side} {points_as_written(hand.rules, got.score)}"
        for side, got in hand.result.sides.items()
    )
    outcome = _OUTCOMES.get(hand.result.outcome)
    return f"{outcome} Score: {', '.join(scores)}." if outcome else "The hand is thrown in."


def public_facts(seen: View) -> Iterator[tuple[str, str]]:
    """Yield, as a label and its text, what the whole table knows apart from the tricks."""
    rules = seen.rules
    if any(seen.scores.values()):
        yield (
            "Game",
            ", ".join(f"{side} {points_as_written(rules, n)}" for side, n in seen.scores.items()),
        )
    calls = (
        f"{c.seat} {points_as_written(rules, c.amount) if c.amount else c.type}" for c in seen.bids
    )
    yield "Auction", f"{SEAT_NAMES[seen.dealer]} dealt. {', '.join(calls)}".strip()
    if contract := seen.contract:
        trump = f", in {SUIT_NAMES[seen.trump]}s" if seen.trump else ""
        yield (
            "Contract",
            f"{SEAT_NAMES[contract.seat]} at {points_as_written(rules, contract.amount)}{trump}",
        )
    if seen.widow:
        yield "Widow", " ".join(seen.widow)
    for seat, meld in seen.melds.items():
        if meld.total:
            yield f"Meld {seat}", f"{points_as_written(rules, meld.total)}: {' '.join(meld.cards)}"


def decision_text(decision: ShownDecision, what_followed: bool = True) -> str:
    """Write what the seat knew and did, and then the other hands and the rest of the play."""
    hand = decision.hand
    states = list(hand.states())
    game = states[decision.place]
    seen = view(game, game.to_act)
    lines = [decision.title or f"From {hand_in_words(hand)}", *_rows(_known_to_seat(seen))]
    lines += (f"  {said}" for said in (choices_in_words(decision, seen), *decision.notes))
    if what_followed:
        lines += ["  What it could not see, and what followed:"]
        lines += [*_rows(_hindsight(decision, states)), f"  {result_in_words(hand)}"]
    return "\n".join(lines)


def _rows(rows: Iterable[tuple[str, str]]) -> Iterator[str]:
    return (f"    {label:10}{text}" for label, text in rows)


def _known_to_seat(seen: View) -> Iterator[tuple[str, str]]:
    yield from public_facts(seen)
    yield from (
        (label, " ".join(cards))
        for label, cards in (("Gave", seen.gave), ("Got", seen.got))
        if cards
    )
    yield from _tricks(seen, 0)
    yield "Holds", _by_suit(seen.hand)


def _hindsight(decision: ShownDecision, states: list[Game]) -> Iterator[tuple[str, str]]:
    game = states[decision.place]
    for seat in SEATS[game.rules.players]:
        if seat != game.to_act:
            yield SEAT_NAMES[seat], _by_suit(unpack(game.holdings[seat]))
    for move, before in list(zip(decision.hand.moves, states, strict=False))[decision.place + 1 :]:
        if before.to_act and not isinstance(move, Play):
            words = move_in_words(view(before, before.to_act), move)
            yield "Then", f"{SEAT_NAMES[before.to_act]} {words}"
    yield from _tricks(view(states[-1]), len(game.tricks))


def _tricks(seen: View, first: int) -> Iterator[tuple[str, str]]:
    def cards_from(leader: Seat, cards: tuple[Card, ...]) -> str:
        order = CLOCKWISE_FROM[seen.rules.players][leader]
        return "  ".join(f"{seat}:{card}" for seat, card in zip(order, cards, strict=False))

    for number, trick in enumerate(seen.tricks[first:], first + 1):
        yield f"Trick {number}", f"{cards_from(trick.leader, trick.cards)}  won by {trick.winner}"
    if seen.trick and seen.leader:
        yield f"Trick {len(seen.tricks) + 1}", cards_from(seen.leader, seen.trick)


def _by_suit(cards: tuple[Card, ...]) -> str:
    suits = (" ".join(card for card in cards if card[1] == suit) for suit in SUIT_NAMES)
    return "   ".join(filter(None, suits))
