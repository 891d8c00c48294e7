"""Comparing a hand's play with the solver's: what each card lost, and what a renege changed."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from meldhall_engine.audit import before_play
from meldhall_engine.audit.deduce import DeducedCards, deduce_cards
from meldhall_engine.audit.findings import Audit, RenegeEffect, Review, ReviewedPlay
from meldhall_engine.audit.hand import audit
from meldhall_engine.cards import Card, Suit
from meldhall_engine.compiled import is_compiled
from meldhall_engine.core.holding import unpack
from meldhall_engine.core.seats import CLOCKWISE_FROM, SEAT_NAMES, SIDE_OF, Seat, Side
from meldhall_engine.hand.auction import Contract
from meldhall_engine.hand.scoring import (
    TricksTaken,
    card_points_in,
    last_trick_bonus,
    score_from_totals,
)
from meldhall_engine.records.record import HandRecord
from meldhall_engine.rules import Rules
from meldhall_engine.solver import Solver
from meldhall_engine.text.notation import points_as_written
from meldhall_engine.tricks import legal_cards, winner_index

# Nodes for a whole hand: a few seconds' work on either build.
BUDGET = 20_000_000 if is_compiled() else 600_000


# By whether the bid is made after the best legal card, and after the renege.
_VERDICTS = {
    (True, True): "the bid is made either way",
    (False, False): "the bid fails either way",
    (False, True): "the bid is made only because of it",
    (True, False): "the bid fails only because of it",
}


class _Turn(NamedTuple):
    """One card of the hand, with what the solver needs to weigh it.

    `line` leads the solver to this turn, and the bidders had `banked` before it began.
    """

    trick: int
    seat: Seat
    card: Card
    legal: tuple[Card, ...]
    solver: Solver
    line: tuple[Card, ...]
    banked: int


def audit_with_review(record: HandRecord, budget: int = BUDGET) -> Audit:
    """Audit a record, and add the solver's `review`. Raises `BadRecord` like `audit`."""
    checked = audit(record)
    return replace(checked, review=_review_play(record, checked, budget))


def _review_play(record: HandRecord, checked: Audit, budget: int) -> Review:
    rules, contract = record.rules, before_play.audit_auction(record)[0]
    layout = deduce_cards(record, contract.seat if contract else None)
    if record.trump is None or not layout.rounds:
        return Review([], [], "No card was played.")
    if any(question.about != "order" for question in checked.questions):
        return Review([], [], "The solver waits until the question above is settled.")
    if layout.ownerless:
        return Review([], [], "The solver needs every hand. Add the other tricks, or Holds lines.")
    bidders = SIDE_OF[rules.players][contract.seat if contract else layout.rounds[0].leader]
    buried = card_points_in(rules, unpack(layout.buried))
    stake = None
    if contract and checked.arithmetic:
        stake = BidAtStake(contract, {s: got.meld for s, got in checked.arithmetic.items()}, buried)

    turns = list(_turns_played(rules, record.trump, layout, bidders, buried))
    plays, reneges = [], []
    for turn, points in reversed(list(_solve_turns(turns, budget))):
        best, made = points or (0, 0)
        lost = best - made if turn.seat in bidders else made - best
        exact = points is not None or turn.legal == (turn.card,)
        plays.append(ReviewedPlay(turn.trick, turn.seat, turn.card, max(lost, 0), exact))
        if turn.card not in turn.legal:
            reneges.append(renege_effect(rules, plays[-1], bidders, best, made, stake))
    return Review(plays, reneges, " ".join(_why_unsolved(rules, layout, plays)) or None)


def _why_unsolved(rules: Rules, layout: DeducedCards, plays: list[ReviewedPlay]) -> Iterator[str]:
    """Yield a sentence for each part of the play that the solver left out."""
    if unweighed := [play for play in plays if not play.exact]:
        last = unweighed[-1]
        yield (
            f"The cards up to {SEAT_NAMES[last.seat]}'s {last.card} at trick {last.trick} were not"
            " weighed, since that would take too long."
        )
    if len(plays) < sum(len(cards) for _, cards in layout.rounds):
        trick = len(plays) // rules.players + 1
        if trick > layout.seating.placed:
            yield f"The solver stops at trick {trick}, before which one may be missing. Number it."
        else:
            yield f"The solver stops at a forgotten card in trick {trick}."


def _turns_played(
    rules: Rules, trump: Suit, layout: DeducedCards, bidders: Side, won: int
) -> Iterator[_Turn]:
    """Yield each turn up to the first forgotten card. A lead out of turn starts a new position."""
    hands = {seat: list(unpack(holding)) for seat, holding in layout.hands.items()}
    winner = None
    for number, (leader, cards) in enumerate(layout.rounds[: layout.seating.placed], 1):
        order, trick = CLOCKWISE_FROM[rules.players][leader], list[Card]()
        if leader != winner:
            solver, line, banked = Solver(rules, trump, hands, leader, bidders), list[Card](), won
        for seat, card in zip(order, cards, strict=False):
            if card is None:
                return
            legal = legal_cards(rules, trump, trick, hands[seat])
            yield _Turn(number, seat, card, legal, solver, tuple(line), banked)
            hands[seat].remove(card)
            trick.append(card)
            line.append(card)
        winner = order[winner_index(trump, trick)]
        won += card_points_in(rules, trick) if winner in bidders else 0


def _solve_turns(turns: list[_Turn], budget: int) -> Iterator[tuple[_Turn, tuple[int, int] | None]]:
    """Yield the bidders' points after the best legal card and the one played, if both are proved.

    It goes from the last card back, so that each search starts from what the one before it learnt.
    """

    def solve(turn: _Turn, *cards: Card) -> int | None:
        nonlocal budget
        if not budget:
            return None
        before = turn.solver.nodes
        points, exact = turn.solver.value((*turn.line, *cards), budget=budget)
        budget = max(0, budget - (turn.solver.nodes - before))
        return turn.banked + points if exact else None

    for turn in reversed(turns):
        made, best = solve(turn, turn.card), solve(turn)
        yield turn, None if made is None or best is None else (best, made)


class BidAtStake(NamedTuple):
    """What decides a bid besides the tricks: the contract, the meld and the buried points."""

    contract: Contract
    meld: dict[Side, int]
    buried: int


def renege_effect(
    rules: Rules,
    play: ReviewedPlay,
    bidders: Side,
    legal: int,
    after: int,
    stake: BidAtStake | None,
) -> RenegeEffect:
    """Work out what a renege did to the tricks and to the contract, before any penalty.

    `legal` and `after` are the bidders' trick points with the best legal card, and with this.
    """
    gained = after - legal if play.seat in bidders else legal - after
    who = "the defenders"
    if play.seat in bidders:
        who = "the bidders" if rules.players == 4 else "the bidder"
    did = f"neither gained nor cost {who} any trick points"
    if gained:
        points = points_as_written(rules, abs(gained))
        did = f"{'gained' if gained > 0 else 'cost'} {who} {points} in trick points"
    text = f"{SEAT_NAMES[play.seat]}'s {play.card} at trick {play.trick}"
    if play.exact:
        text += f" {did} against the best legal card"
    else:
        text, stake = f"{text} was not weighed, since that would take too long", None
    made_if_legal, made = (_is_made(rules, stake, n) if stake else None for n in (legal, after))
    turned = None
    if made_if_legal is not None and made is not None:
        turned = made_if_legal != made
        text += f", and with best play {_VERDICTS[made_if_legal, made]}"
    return RenegeEffect(
        trick=play.trick,
        seat=play.seat,
        card=play.card,
        gained=gained,
        made_if_legal=made_if_legal,
        made_after=made,
        turned_contract=turned,
        exact=play.exact,
        text=f"{text} (exact)." if play.exact else f"{text}.",
    )


def _is_made(rules: Rules, stake: BidAtStake, points: int) -> bool | None:
    """Whether the bid is made with these trick points.

    None if that hangs on a trick or a counter to save the meld, which points do not show.
    """
    bidders = SIDE_OF[rules.players][stake.contract.seat]
    bonus = points if points == last_trick_bonus(rules) and not stake.buried else 0
    readings = (
        TricksTaken(points, 1, 0),
        TricksTaken(points - bonus, int(points > stake.buried), bonus),
    )
    others = dict.fromkeys(stake.meld, TricksTaken(0, 0, 0))
    kindest, harshest = (
        score_from_totals(rules, stake.contract, stake.meld, others | {bidders: taken}).outcome
        == "made"
        for taken in readings
    )
    return kindest if kindest == harshest else None
