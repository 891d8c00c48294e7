"""The play of a hand against the solver's: what each card gave away, and what a renege changed."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from meldhall_engine.audit import calls
from meldhall_engine.audit.deduce import Layout, deduce
from meldhall_engine.audit.effects import Stake, effect_of
from meldhall_engine.audit.findings import Audit, Review, ReviewedPlay
from meldhall_engine.audit.hand import audit
from meldhall_engine.cards import Card, Suit
from meldhall_engine.compiled import is_compiled
from meldhall_engine.holding import unpack
from meldhall_engine.records.record import HandRecord
from meldhall_engine.rules import Rules
from meldhall_engine.scoring import counters_in
from meldhall_engine.seats import CLOCKWISE_FROM, SIDE_OF, Seat, Side
from meldhall_engine.solver import Solver, Value
from meldhall_engine.tricks import legal_cards, winner_index

# Nodes for a whole hand: a few seconds' work on either build.
BUDGET = 20_000_000 if is_compiled() else 600_000


class _Turn(NamedTuple):
    """`line` leads the solver to this turn, and the bidders had `banked` before it began."""

    trick: int
    seat: Seat
    card: Card
    legal: tuple[Card, ...]
    solver: Solver
    line: tuple[Card, ...]
    banked: int


def audit_with_review(record: HandRecord, budget: int = BUDGET) -> Audit:
    """The audit, with its `review`. Raises `BadRecord` as `audit` does."""
    checked = audit(record)
    return replace(checked, review=_review(record, checked, budget))


def _review(record: HandRecord, checked: Audit, budget: int) -> Review:
    rules, contract = record.rules, calls.check_auction(record)[0]
    layout = deduce(record, contract.seat if contract else None)
    if record.trump is None or not layout.rounds:
        return Review([], [], "No card was played.")
    if layout.ownerless:
        return Review([], [], "The solver needs every hand. Add the other tricks, or Holds lines.")
    bidders = SIDE_OF[rules.players][contract.seat if contract else layout.rounds[0].leader]
    buried = counters_in(rules, unpack(layout.buried))
    stake = None
    if contract and checked.arithmetic:
        stake = Stake(contract, {s: got.meld for s, got in checked.arithmetic.items()}, buried)

    turns = list(_turns(rules, record.trump, layout, bidders, buried))
    review = Review([], [], None)
    for turn, best, made in reversed(list(_weigh(turns, bidders, budget))):
        gained = made.points - best.points if turn.seat in bidders else best.points - made.points
        exact = (best.exact and made.exact) or turn.legal == (turn.card,)
        # An estimate of less than half an ace is nearly always noise.
        noise = 0 if exact else counters_in(rules, ["AS"]) / 2
        lost = -gained if -gained >= noise else 0
        play = ReviewedPlay(turn.trick, turn.seat, turn.card, lost, exact)
        review.plays.append(play)
        if turn.card not in turn.legal:
            review.reneges.append(effect_of(rules, play, bidders, best.points, made.points, stake))
    if len(turns) < sum(len(cards) for _, cards in layout.rounds):
        trick = len(turns) // rules.players + 1
        return replace(review, unsolved=f"The solver stops at a forgotten card in trick {trick}.")
    return review


def _turns(rules: Rules, trump: Suit, layout: Layout, bidders: Side, won: int) -> Iterator[_Turn]:
    """Up to the first forgotten card. A lead out of turn starts a new position."""
    hands = {seat: list(unpack(holding)) for seat, holding in layout.hands.items()}
    winner = None
    for number, (leader, cards) in enumerate(layout.rounds, 1):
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
        won += counters_in(rules, trick) if winner in bidders else 0


def _weigh(turns: list[_Turn], bidders: Side, budget: int) -> Iterator[tuple[_Turn, Value, Value]]:
    """The bidders' points after the best legal card, and after the card played.

    It goes from the last card back, so that each search starts from what the one before it learnt.
    """

    def solve(turn: _Turn, *cards: Card) -> Value:
        nonlocal budget
        before = turn.solver.nodes
        points, exact = turn.solver.value((*turn.line, *cards), budget=budget)
        budget = max(0, budget - (turn.solver.nodes - before))
        return Value(turn.banked + points, exact)

    for turn in reversed(turns):
        if budget:
            made, best = solve(turn, turn.card), solve(turn)
            if made.exact and best.exact:
                yield turn, best, made
                continue
        # Estimates err alike, so they are compared only with each other.
        cards = dict.fromkeys((turn.card, *turn.legal))
        guess = {card: turn.banked + turn.solver.estimate((*turn.line, card)) for card in cards}
        most = (max if turn.seat in bidders else min)(guess[card] for card in turn.legal)
        yield turn, Value(most, False), Value(guess[turn.card], False)
