"""Scoring a hand for each side, and telling who has won the game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from meldhall_engine.cards import CARDS, RANKS, Card
from meldhall_engine.core.seats import SIDE_OF, SIDES, Seat, Side
from meldhall_engine.hand.auction import Contract
from meldhall_engine.hand.settlement import settle_play, settle_set_outright
from meldhall_engine.rules import Rules, deck_of, hand_size
from meldhall_engine.tricks import Trick

Unplayed = Literal["went_set", "no_marriage", "short_meld"]
Outcome = Literal["made", "set", "renege", Unplayed]

CARD_POINTS: dict[str, dict[Card, int]] = {
    scheme: {card: by_rank[RANKS.index(card[0])] for card in CARDS}
    for scheme, by_rank in {
        "simple": (10, 10, 10, 0, 0, 0),
        "old": (11, 10, 4, 3, 2, 0),
        "fives": (10, 10, 5, 5, 0, 0),
        "ones": (1, 1, 1, 0, 0, 0),
    }.items()
}


class SideScore(Struct, frozen=True):
    """A side's meld and trick points, and what goes on the sheet for them."""

    meld: int
    tricks: int
    score: int


class HandScore(Struct, frozen=True):
    outcome: Outcome
    sides: dict[Side, SideScore]


class Offence(NamedTuple):
    """The renege that is penalised. Tricks count from 1."""

    seat: Seat
    trick: int


class TricksTaken(NamedTuple):
    """What a side won in play: its points in counters, its tricks, and the last trick's bonus."""

    counters: int
    tricks: int
    bonus: int


def last_trick_bonus(rules: Rules) -> int:
    return 2 if rules.counters == "ones" else 10


def all_trick_points(rules: Rules) -> int:
    """Return the trick points in a whole hand, with the bonus for the last trick."""
    return card_points_in(rules, deck_of(rules)) + last_trick_bonus(rules)


def meld_by_side(rules: Rules, melds: Mapping[Seat, int]) -> dict[Side, int]:
    totals = dict.fromkeys(SIDES[rules.players], 0)
    for seat, points in melds.items():
        totals[SIDE_OF[rules.players][seat]] += points
    return totals


def score_unplayed(
    rules: Rules, contract: Contract, meld: Mapping[Side, int], why: Unplayed
) -> HandScore:
    """Score a hand whose bidders are set without play. Their opponents score their meld."""
    bidders = SIDE_OF[rules.players][contract.seat]
    return _score_set(rules, why, contract.amount, bidders, meld, {})


def score_hand(
    rules: Rules,
    contract: Contract,
    meld: Mapping[Side, int],
    tricks: Sequence[Trick],
    buried: Sequence[Card] = (),
    offence: Offence | None = None,
) -> HandScore:
    """Score a hand from all its tricks, or from those before the offence."""
    if offence and rules.renege_penalty == "set":
        return _score_offenders_set(rules, contract, meld, offence.seat)
    bidders = SIDE_OF[rules.players][contract.seat]
    taken = _count_tricks(rules, bidders, tricks, buried, offence)
    return score_from_totals(rules, contract, meld, taken)


def score_from_totals(
    rules: Rules, contract: Contract, meld: Mapping[Side, int], taken: Mapping[Side, TricksTaken]
) -> HandScore:
    """Score a hand that was played out, from each side's meld and what it won in tricks."""
    bidders = SIDE_OF[rules.players][contract.seat]
    won = [taken[side] for side in meld]
    made, scores = settle_play(
        rules,
        contract.amount,
        list(meld).index(bidders),
        list(meld.values()),
        [each.counters for each in won],
        [each.tricks for each in won],
        [each.bonus for each in won],
    )
    points = [each.counters + each.bonus for each in won]
    return hand_score("made" if made else "set", meld, points, scores)


def hand_score(
    outcome: Outcome, meld: Mapping[Side, int], points: Sequence[int], scores: Sequence[int]
) -> HandScore:
    """Put each side's figures together. The lists are in the order of `meld`."""
    sides = map(SideScore, meld.values(), points, scores)
    return HandScore(outcome, dict(zip(meld, sides, strict=True)))


def winner_at_target(rules: Rules, totals: Mapping[Side, int], bidders: Side | None) -> Side | None:
    """Return the side that has won by reaching the target. If the bidders have, it is they."""
    out = [] if rules.hands else [side for side in totals if totals[side] >= rules.target]
    return bidders if bidders in out else sole_leader(totals) if out else None


def sole_leader(totals: Mapping[Side, int]) -> Side | None:
    """Return the side with the highest total, or None if it is shared."""
    best = max(totals.values())
    leaders = [side for side, score in totals.items() if score == best]
    return leaders[0] if len(leaders) == 1 else None


def card_points_in(rules: Rules, cards: Iterable[Card]) -> int:
    """Add up the trick points in these cards."""
    return sum(map(CARD_POINTS[rules.counters].__getitem__, cards))


def _count_tricks(
    rules: Rules,
    bidders: Side,
    tricks: Sequence[Trick],
    buried: Sequence[Card],
    offence: Offence | None,
) -> dict[Side, TricksTaken]:
    """Count what each side won. From a renege on, the tricks go to the other side."""
    side_of, sides = SIDE_OF[rules.players], SIDES[rules.players]
    cards: dict[Side, list[Card]] = {side: [] for side in sides}
    cards[bidders] += buried
    won = dict.fromkeys(sides, 0)
    standing = tricks[: offence.trick - 1] if offence else tricks
    for trick in standing:
        side = side_of[trick.winner]
        cards[side] += trick.cards
        won[side] += 1
    counters = {side: card_points_in(rules, cards[side]) for side in sides}
    if offence:
        last = next(side for side in sides if side != side_of[offence.seat])
        counters[last] += card_points_in(rules, deck_of(rules)) - sum(counters.values())
        won[last] += hand_size(rules) - len(standing)
    else:
        last = side_of[tricks[-1].winner]
    bonus = last_trick_bonus(rules)
    return {
        side: TricksTaken(counters[side], won[side], bonus if side == last else 0) for side in sides
    }


def _score_offenders_set(
    rules: Rules, contract: Contract, meld: Mapping[Side, int], offender: Seat
) -> HandScore:
    """Score a hand under rules that set the side which reneges."""
    side_of = SIDE_OF[rules.players]
    offenders = side_of[offender]
    # With three hands an innocent defender scores meld alone.
    claimants = SIDES[4] if rules.players == 4 else (side_of[contract.seat],)
    points = {side: all_trick_points(rules) for side in claimants if side != offenders}
    return _score_set(rules, "renege", contract.amount, offenders, meld, points)


def _score_set(
    rules: Rules,
    outcome: Outcome,
    bid: int,
    losers: Side,
    meld: Mapping[Side, int],
    awarded: Mapping[Side, int],
) -> HandScore:
    points = [awarded.get(side, 0) for side in meld]
    scores = settle_set_outright(rules, bid, list(meld).index(losers), list(meld.values()), points)
    return hand_score(outcome, meld, points, scores)
