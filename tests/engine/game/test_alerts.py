import pytest

from meldhall_engine.audit.verify import verify
from meldhall_engine.game import NoteBackup, NoteDevices, view
from meldhall_engine.game import events as ev
from meldhall_engine.game.clock import TimeControl
from tests.support.engine.exports import exported
from tests.support.engine.games import Table


def test_each_further_device_at_a_seat_is_told_once_to_everybody():
    table = Table()
    for seat, devices in [("N", 1), ("N", 2), ("N", 2), ("E", 2), ("N", 4), ("N", 3)]:
        table.do(NoteDevices(seat, devices))
    told = (ev.SeatShared(1, "N", 2), ev.SeatShared(1, "E", 2), ev.SeatShared(1, "N", 4))
    assert {view(table.game, seat).alerts for seat in (*"NESW", None)} == {told}


def test_an_alert_takes_no_turn_and_gives_no_time():
    table = Table(clock=TimeControl(30, 0))
    before = table.view
    table.do(NoteDevices(before.seat, 2, at=20_000))
    table.do(NoteBackup(at=25_000))
    assert (table.view.turn, table.view.deadline) == (before.turn, before.deadline)


@pytest.mark.parametrize(("twin", "told"), [(None, 0), ("g_other", 2)])
def test_a_finished_game_is_told_only_while_its_twin_may_be_playing_its_deals(twin, told):
    table = Table("standard, hands=1", twin=twin)
    table.until(lambda game: game.end)
    assert len(table.do(NoteDevices("N", 2)) + table.do(NoteBackup())) == told


@pytest.mark.parametrize("finished", [False, True])
def test_an_export_with_alerts_verifies_and_counts_them(finished):
    table = Table("standard, hands=1")
    for command in (NoteDevices("S", 2), NoteBackup(), NoteDevices("S", 3)):
        table.do(command)
    table.until(lambda game: game.end or not finished)
    verdict = verify(exported(table))
    assert (verdict.ok, verdict.shared_seats, verdict.backups) == (True, ["S"], 1)
