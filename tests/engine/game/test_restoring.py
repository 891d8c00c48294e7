from copy import copy

import pytest
from msgspec.structs import replace

from meldhall_engine.audit.verify import verify
from meldhall_engine.game import MakeMove, Restore, SetPaused, Unveil, due
from meldhall_engine.game import events as ev
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.turns import seat_that_made
from meldhall_engine.refusals import Conflict
from tests.support.engine.exports import exported, receipt
from tests.support.engine.games import Table, types


def restore(table, at=0):
    return table.do(Restore(0, table.secret(), table.secret(), at=at))


def lost_future(table):
    """The same game, played on to its end."""
    lost = copy(table)
    lost.log = list(table.log)
    lost.until(lambda game: game.end)
    return lost


def deals(events):
    return {event.cards for event in events if isinstance(event, ev.CardsDealt)}


@pytest.mark.parametrize("rules", ["standard, hands=2", "auction, hands=2"])
@pytest.mark.parametrize("turn", [0, 3, 20])
def test_no_card_is_dealt_as_it_was_and_the_game_verifies_at_every_stage(rules, turn):
    table = Table(rules, enforcement="table")
    table.until(lambda game: game.turn == turn)
    dealer, before, lost = table.game.hand.dealer, len(table.log), lost_future(table)

    restore(table)
    assert (table.game.hand.dealer, table.game.sheet[-1].outcome) == (dealer, "restored")
    assert verify(exported(table)).ok
    restore(table)
    table.until(lambda game: game.end)
    assert deals(table.events[before:]).isdisjoint(deals(lost.events))
    verdict = verify(exported(table))
    assert (verdict.ok, verdict.restores) == (True, 2)


def test_the_voided_hand_does_not_count_towards_the_hand_limit():
    table = Table("standard, hand_limit=1")
    restore(table)
    table.until(lambda game: game.end)
    assert (table.game.end.hand, bool(table.game.sheet[-1].sides)) == (2, True)


def test_a_move_for_a_lost_turn_is_refused_and_a_repeat_of_a_real_one_is_known():
    table = Table("standard, hands=1")
    first_seat, first = table.game.to_act, table.legal[0]
    table.move(first)
    lost = lost_future(table)
    restore(table)
    seat, turn, move = table.game.to_act, table.game.turn, table.legal[0]
    assert turn > lost.game.turn
    with pytest.raises(Conflict, match="at turn"):
        table.do(MakeMove(seat, 1, move, "secret"))
    table.move(move)
    found = [seat_that_made(m, t, table.events) for m, t in ((first, 0), (move, 1), (move, turn))]
    assert found == [first_seat, None, seat]


def test_two_restores_of_one_backup_use_different_turns():
    once, again = Table(), Table()
    restore(once, at=60_000)
    restore(again, at=3_600_000)
    assert once.game.turn != again.game.turn


def test_the_clock_starts_afresh_and_a_paused_game_stays_paused():
    table = Table(clock=TimeControl(30, 0))
    restore(table, at=1_000_000)
    assert due(table.game) == 1_030_000
    table.do(SetPaused(True))
    restore(table)
    assert (table.game.paused, table.game.to_act) == (True, None)
    table.do(SetPaused(False))
    table.move(table.legal[0])
    assert verify(exported(table)).ok


def test_a_finished_game_only_has_its_unused_secret_replaced():
    table = Table("standard, hands=1")
    table.until(lambda game: game.end)
    end, secrets = table.game.end, table.game.secrets
    assert types(restore(table)) == ["game_restored", "secret_committed"]
    assert (table.game.end, table.game.secrets != secrets) == (end, True)
    assert verify(exported(table)).ok


@pytest.mark.parametrize("finished", [False, True])
def test_a_twin_is_cancelled(finished):
    table = Table("standard, hands=1", twin="g_other")
    table.until(lambda game: game.end or not finished)
    assert not deals(restore(table))
    table.do(Unveil())
    assert table.game.cancelled
    assert verify(exported(table)).ok


def test_a_restore_excuses_no_receipt_and_no_other_change():
    table = Table("standard, hands=1")
    lost = lost_future(table)
    at = len(table.log)
    restore(table)
    table.until(lambda game: game.end)
    verdict = verify(exported(table), receipts=[receipt(lost, at + 3)])
    assert (verdict.ok, verdict.restores) == (False, 1)

    forged = list(table.log)
    forged[at] = forged[at]._replace(event=replace(forged[at].event, turn=0))
    assert verify(exported(table, forged)).failure.event == at + 1
    unannounced = table.log[:at] + table.log[at + 2 :]
    assert verify(exported(table, unannounced)).failure.event == at + 1
