"""A real table's score sheet: each hand's bid, meld and tricks, and the arithmetic on them."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from meldhall_engine.core.seats import SEATS, SIDES
from meldhall_engine.hand.auction import Contract, contract_fault
from meldhall_engine.hand.scoring import (
    HandScore,
    Offence,
    Outcome,
    TricksTaken,
    all_trick_points,
    last_trick_bonus,
    score_from_totals,
    score_hand,
    score_unplayed,
    winner_at_target,
)
from meldhall_engine.hand.settlement import meld_is_short
from meldhall_engine.refusals import Invalid
from meldhall_engine.rules import Rules
from meldhall_engine.scores.limits import meld_unit, most_meld, trick_unit
from meldhall_engine.sentences import Points, Sentence

_Side = Annotated[int, Meta(ge=0, le=2)]
_BySide = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=100_000)], ...], Meta(min_length=2, max_length=3)
]


class WrittenHand(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Sides are indexes, and figures are in their order. With no `tricks` the bidders went set.

    `saved` says who took what the rules ask to save meld, when the trick points cannot tell.
    `reneged` is for rules under which a renege sets the offenders.
    """

    bidder: _Side
    bid: Annotated[int, Meta(ge=1, le=100_000)]
    meld: _BySide
    tricks: _BySide | None = None
    saved: Annotated[tuple[bool, ...], Meta(min_length=2, max_length=3)] | None = None
    reneged: _Side | None = None


class ScoredHand(Struct, frozen=True):
    written: WrittenHand
    outcome: Outcome
    scores: tuple[int, ...]


class SheetTotals(NamedTuple):
    """A score sheet added up: its hands, the totals, and whether the game is over.

    `out` is the side that won by reaching the target. It and `over` allow for rulings.
    """

    hands: tuple[ScoredHand, ...]
    totals: tuple[int, ...]
    over: bool
    out: int | None
    over_as_played: bool


def add_up(rules: Rules, written: Sequence[WrittenHand], ruled: Sequence[int] = ()) -> SheetTotals:
    """Check and score each written hand, and total them.

    `ruled` is what rulings add to each side. It counts towards the target, not in `totals`.
    """
    sides = SIDES[rules.players]
    totals, hands = dict.fromkeys(sides, 0), []
    added = dict(zip(sides, ruled or (0,) * len(sides), strict=True))
    over, over_as_played, out = False, False, None
    for number, hand in enumerate(written, 1):
        if over and over_as_played:
            raise _impossible_hand(number, f"The game was over after hand {number - 1}.")
        for fault in _faults(rules, hand):
            raise _impossible_hand(number, fault)
        first, *others = _possible_scores(rules, hand)
        if any(other != first for other in others):
            raise _impossible_hand(
                number, "The trick points do not show who saved their meld. Say so."
            )
        scores = tuple(first.sides[side].score for side in sides)
        hands.append(ScoredHand(hand, first.outcome, scores))
        totals = {side: totals[side] + first.sides[side].score for side in sides}
        bidders, is_last = sides[hand.bidder], number == (rules.hands or rules.hand_limit)
        out = winner_at_target(rules, {side: totals[side] + added[side] for side in sides}, bidders)
        over = is_last or out is not None
        over_as_played = is_last or winner_at_target(rules, totals, bidders) is not None
    winner = sides.index(out) if out else None
    return SheetTotals(tuple(hands), tuple(totals.values()), over, winner, over_as_played)


def is_possible_hand(rules: Rules, hand: WrittenHand) -> bool:
    """Whether the rules could give a hand with these figures."""
    return not any(_faults(rules, hand))


def sides_to_ask_if_saved(rules: Rules, hand: WrittenHand) -> list[int]:
    """List the sides for which the trick points do not show whether meld was saved."""
    if not is_possible_hand(rules, hand):
        return []
    first, *others = _possible_scores(rules, hand)
    if all(other == first for other in others):
        return []
    ways = (_ways_to_take(rules, points, None) for points in hand.tricks or ())
    return [side for side, each in enumerate(ways) if len(each) > 1]


def _impossible_hand(number: int, cause: str | Sentence) -> Invalid:
    return Invalid("impossible_hand", Sentence(f"Hand {number}: ", cause))


def _faults(rules: Rules, hand: WrittenHand) -> Iterator[str | Sentence]:
    """Yield each reason why the rules cannot give this hand."""
    sides = len(SIDES[rules.players])
    lists = (hand.meld, hand.tricks, hand.saved)
    if any(each and len(each) != sides for each in lists):
        yield f"Give a figure for each of the {sides} sides."
    if max(hand.bidder, hand.reneged or 0) >= sides:
        yield f"The sides are numbered from 0 to {sides - 1}."
    if wrong := contract_fault(rules, hand.bid):
        yield wrong[1]
    unit = meld_unit(rules) or 1
    for meld in hand.meld:
        if meld % unit:
            yield _say_not_a_multiple("Meld comes", unit, meld)
    if sum(hand.meld) > most_meld(rules):
        yield "That is more meld than the whole deck holds."
    if hand.reneged is not None and rules.renege_penalty != "set":
        yield "Under these rules a renege gives away the tricks. Write them as they were awarded."
    if hand.tricks is None:
        may_concede = rules.go_set or rules.trump_needs_marriage or hand.reneged is not None
        if not (may_concede or meld_is_short(rules, hand.meld[hand.bidder])):
            yield "Under these rules every hand is played out. Give the trick points."
        return
    if sum(hand.tricks) != all_trick_points(rules):
        taken, whole = Points(sum(hand.tricks)), Points(all_trick_points(rules))
        yield Sentence("The tricks add up to ", taken, ", and a hand has ", whole, ".")
    unit = trick_unit(rules)
    for points in hand.tricks:
        if points % unit:
            yield _say_not_a_multiple("Trick points come", unit, points)


def _say_not_a_multiple(what: str, unit: int, points: int) -> Sentence:
    return Sentence(f"{what} in ", Points(unit), "s, so ", Points(points), " cannot be right.")


def _possible_scores(rules: Rules, hand: WrittenHand) -> Iterator[HandScore]:
    """Yield the hand's score under each reading of its trick points."""
    sides, seats = SIDES[rules.players], SEATS[rules.players]
    contract = Contract(seats[hand.bidder], hand.bid)
    meld = dict(zip(sides, hand.meld, strict=True))
    if meld_is_short(rules, hand.meld[hand.bidder]):
        yield score_unplayed(rules, contract, meld, "short_meld")
    elif hand.reneged is not None:
        yield score_hand(rules, contract, meld, (), offence=Offence(seats[hand.reneged], 1))
    elif hand.tricks is None:
        yield score_unplayed(rules, contract, meld, "went_set")
    else:
        told = hand.saved or (None,) * len(sides)
        for taken in product(*map(partial(_ways_to_take, rules), hand.tricks, told)):
            yield score_from_totals(rules, contract, meld, dict(zip(sides, taken, strict=True)))


def _ways_to_take(rules: Rules, points: int, saved: bool | None) -> list[TricksTaken]:
    """List the ways in which a side could have taken these trick points.

    Ten points may be a counter or the last trick, and no points may still be a trick.
    """
    ways = {True: TricksTaken(points, 1, 0), False: TricksTaken(0, 0, points)}
    in_doubt = 0 if rules.save_meld == "trick" else last_trick_bonus(rules)
    if points != in_doubt:
        return [ways[points > 0]]
    return list(ways.values()) if saved is None else [ways[saved]]
