"""How much of a hand the audit solves exactly, and how far its estimates can be trusted."""

from random import Random

from benchmarks.measure import Figure
from meldhall_engine.audit.findings import ReviewedPlay
from meldhall_engine.audit.review import BUDGET, audit_with_review
from meldhall_engine.bots import steady
from meldhall_engine.game import Create, MakeMove, Setup, decide, fold, view
from meldhall_engine.presets import choose_rules
from meldhall_engine.records import HandRecord
from meldhall_engine.records.from_log import records_of
from meldhall_engine.seats import SEATS

_HANDS = 20


def _hands_played_by_steady() -> list[HandRecord]:
    setup = Setup(id="g", rules=choose_rules(hands=_HANDS), seats={seat: seat for seat in SEATS[4]})
    log = decide(None, Create(setup, "first", "second"))
    game, rng = fold(None, log), Random(1)
    while seat := game.to_act:
        move = steady.choose(view(game, seat), rng)
        events = decide(game, MakeMove(seat, game.turn, move, str(game.turn)))
        game, log = fold(game, events), log + events
    return list(records_of(log))


def _plays(records: list[HandRecord], budget: int) -> list[ReviewedPlay]:
    reviews = [audit_with_review(record, budget).review for record in records]
    return [play for review in reviews if review for play in review.plays]


def measure() -> list[Figure]:
    records = _hands_played_by_steady()
    solved, estimated = _plays(records, BUDGET), _plays(records, 0)
    known = [(s.gave_away, e.gave_away) for s, e in zip(solved, estimated, strict=True) if s.exact]
    both = sum(bool(truth and guess) for truth, guess in known)
    real, marked = (sum(map(bool, column)) for column in zip(*known, strict=True))
    return [
        Figure("exact_share", "weighed exactly", len(known), "played", len(solved), "cards"),
        Figure("marks_right", "rightly marked", both, "marked by estimate", marked, "cards"),
        Figure("losses_found", "rightly marked", both, "that gave points away", real, "cards"),
    ]
