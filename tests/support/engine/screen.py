"""Weighed hands for tests of the screen, made up or really played."""

from meldhall_engine.core.seats import SEATS
from meldhall_engine.decisions.played_hand import replay_for_result
from meldhall_engine.moves import Give, Play
from meldhall_engine.records import HandRecord, write_record
from meldhall_engine.records.record import WrittenTrick
from meldhall_engine.screen.calibration import KINDS
from meldhall_engine.screen.decision_weights import SeatWeights, WeighedHand, Weight


def made_up(deal, cheats="", wasted=0.25, measured=True, weight=None):
    """A hand in which the seats of `cheats` fit the deal very well, and North wasted this share."""
    weight = weight or Weight(20, 3, Play("AS"), 1.0, 12.0, -3.0, 9.0)
    seats = {}
    for seat in SEATS[4]:
        fits = tuple(float(seat in cheats and kind != "calls") for kind in KINDS)
        waste = 100 * (wasted if seat == "N" else 0.25)
        seats[seat] = SeatWeights(fits, 100.0, waste, weight, weight)
    return WeighedHand(1, str(deal), "N", measured, seats)


def record_of(hand, players=""):
    """Write a four-player hand as a record with its deal."""
    *_, game = replay_for_result(hand).states()
    passed, returned = (move.cards for move in hand.moves if isinstance(move, Give))
    record = HandRecord(
        rules=hand.rules,
        players=players,
        dealer=hand.dealer,
        deal=hand.deal,
        bids=tuple(call.amount or call.type for call in game.hand.calls),
        trump=game.hand.trump,
        passed=passed,
        returned=returned,
        tricks=tuple(WrittenTrick(n, t.leader, t.cards) for n, t in enumerate(game.tricks, 1)),
    )
    return write_record(record)
