"""The clock waits for players who could not know that their game had begun."""

import pytest

from meldhall_engine.audit.replay import BadLog, ReplayEntry, replay
from meldhall_engine.game import ApplyRuling, SetPaused, Tick, due
from meldhall_engine.game import events as ev
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.moves import Bid, Pass
from meldhall_engine.rulings import Ruling
from tests.support.engine.games import Table, types

SECOND, MINUTE, HOUR = 1000, 60_000, 3_600_000
# A move's 10 seconds and the bank's 60.
TURN = 70 * SECOND


def clocked(rules="", **setup):
    return Table(f"first_dealer=host{rules}", first_dealer="N", clock=TimeControl(10, 60), **setup)


def tick(table, at, *outages):
    return types(table.do(Tick(table.secret(), at, outages)))


def struck_out(at):
    table = clocked(", hands=1")
    table.until(lambda game: game.end)
    table.do(ApplyRuling("d_1", 1, Ruling(type="void", hand=1), table.secret(), at=at))
    return table


def test_each_seat_has_until_the_same_moment_to_arrive_and_keeps_its_bank():
    table = clocked(arrival_seconds=300)
    assert tick(table, 5 * MINUTE + TURN - 1) == []
    table.move(Bid(250), at=MINUTE)
    assert due(table.game) == 5 * MINUTE + TURN
    table.move(Pass(), at=4 * MINUTE)
    assert set(table.game.clock.banks.values()) == {60 * SECOND}
    assert tick(table, 5 * MINUTE + TURN) == ["timed_out", "passed"]
    assert due(table.game) == 5 * MINUTE + 2 * TURN
    assert replay(table.log) == table.game


def test_once_everybody_has_moved_the_clock_is_the_usual_one():
    table = clocked(arrival_seconds=300)
    for number in range(1, 5):
        table.move(Bid(240 + 10 * number), at=number * SECOND)
    assert due(table.game) == 4 * SECOND + TURN


def test_an_outage_takes_nothing_from_the_time_to_arrive():
    table = clocked(arrival_seconds=300)
    table.move(Bid(250), at=HOUR + MINUTE, outages=((0, HOUR),))
    assert due(table.game) == HOUR + 5 * MINUTE + TURN


def test_after_a_pause_there_is_time_to_come_back():
    table = clocked(arrival_seconds=300)
    table.call("250 260 270 280")
    table.do(SetPaused(True, at=SECOND))
    table.do(SetPaused(False, at=HOUR))
    assert due(table.game) == HOUR + 5 * MINUTE + TURN


def test_the_replay_of_a_struck_hand_waits_for_its_players():
    table = struck_out(at=HOUR)
    assert tick(table, 24 * HOUR) == []
    assert (table.game.end, due(table.game)) == (None, 25 * HOUR + TURN)
    assert replay(table.log) == table.game


def test_whoever_came_first_and_left_again_is_still_waited_for():
    table = struck_out(at=0)
    first = table.game.to_act
    table.move(Bid(250), at=MINUTE)
    for number in range(1, 4):
        table.move(Bid(250 + 10 * number), at=5 * HOUR + number * SECOND)
    assert (table.game.to_act, due(table.game)) == (first, 24 * HOUR + TURN)


def test_a_side_cannot_stay_away_from_a_replay_for_good():
    table = struck_out(at=0)
    while not table.game.end:
        if table.game.to_act in "NS":
            table.move(table.legal[0], at=table.game.clock.turn_began)
        else:
            tick(table, due(table.game))
    assert table.game.end.winner == "NS"


def test_a_log_from_before_the_wait_still_replays_and_no_other_wait_does():
    def with_wait(seconds):
        return [
            ReplayEntry(ev.GameResumed(seconds), *rest)
            if isinstance(event, ev.GameResumed)
            else entry
            for entry in struck_out(at=HOUR).log
            for event, *rest in [entry]
        ]

    assert due(replay(with_wait(0))) == HOUR + TURN
    with pytest.raises(BadLog):
        replay(with_wait(1))
