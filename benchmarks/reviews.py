"""How much of a hand the audit solves exactly."""

from random import Random

from benchmarks.measure import Figure
from meldhall_engine.audit.review import audit_with_review
from meldhall_engine.bots import steady
from meldhall_engine.core.seats import SEATS
from meldhall_engine.game import Create, MakeMove, Setup, decide, fold, view
from meldhall_engine.presets import choose_rules
from meldhall_engine.records import HandRecord
from meldhall_engine.records.from_log import records_of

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


def measure() -> list[Figure]:
    reviews = [audit_with_review(record).review for record in _hands_played_by_steady()]
    plays = [play for review in reviews if review for play in review.plays]
    weighed = sum(play.exact for play in plays)
    return [Figure("exact_share", "weighed exactly", weighed, "played", len(plays), "cards")]
