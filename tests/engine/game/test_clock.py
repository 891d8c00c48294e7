from meldhall_engine.audit.replay import replay
from meldhall_engine.game import CallTime, Tick, due
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.ending import result_of
from meldhall_engine.moves import Bid, Pass
from tests.support.engine.games import Table, types


def clocked(**setup):
    return Table("first_dealer=host", first_dealer="N", clock=TimeControl(10, 60), **setup)


def tick(table, at, *outages):
    return table.do(Tick(table.secret(), at, outages))


def test_only_time_beyond_the_moves_own_comes_out_of_the_bank():
    table = clocked()
    assert due(table.game) == 70_000
    table.move(Pass(), at=9_000)
    table.move(Pass(), at=34_000)
    assert table.game.clock.banks == {"N": 60_000, "E": 60_000, "S": 45_000, "W": 60_000}
    assert due(table.game) == 104_000


def test_when_time_runs_out_the_first_legal_move_is_made_and_marked():
    table = clocked()
    assert tick(table, 69_999) == []
    assert types(tick(table, 70_000)) == ["timed_out", "passed"]
    assert (table.log[-1].actor, table.game.clock.banks["E"]) == ("clock", 0)


def run_east_out_of_time(table):
    while not table.game.end:
        if table.game.to_act == "E":
            tick(table, due(table.game))
        else:
            table.move(table.legal[0], at=table.game.clock.turn_began)


def test_a_seats_third_timeout_forfeits_the_game():
    table = clocked()
    table.move(Bid(250))
    run_east_out_of_time(table)
    assert types(table.events).count("timed_out") == 3
    assert types(table.events[-4:]) == ["timed_out", "hand_voided", "hand_opened", "game_ended"]
    result = result_of(table.game)
    assert (result.ending, result.winner, result.absent) == ("abandoned", 0, 1)
    assert replay(table.log) == table.game


def test_a_seat_that_never_moved_is_a_no_show():
    table = clocked()
    run_east_out_of_time(table)
    assert result_of(table.game).ending == "no_show"


def test_an_outage_is_given_back_once_and_only_for_this_turn():
    table = clocked()
    table.move(Pass(), at=5_000)
    outages = (1_000, 2_000), (20_000, 500_000)
    assert types(tick(table, 500_000, *outages)) == ["clock_credited"]
    assert tick(table, 500_001, *outages) == []
    assert due(table.game) == 75_000 + 480_000
    assert replay(table.log) == table.game


def test_a_move_just_after_an_outage_costs_no_bank():
    table = clocked()
    table.move(Pass(), at=500_000, outages=((2_000, 499_000),))
    assert table.game.clock.banks["E"] == 60_000


def test_a_house_bot_is_due_at_once_and_never_times_out():
    table = clocked(seats=dict.fromkeys("NESW", "house:random"))
    assert (due(table.game), tick(table, 10**9)) == (0, [])


def test_a_game_with_no_clock_is_never_due():
    assert due(Table().game) is None


def test_a_game_that_nobody_comes_to_has_no_winner():
    table = clocked(better_seed="NS")
    while not table.game.end:
        tick(table, due(table.game))
    result = result_of(table.game)
    assert (result.ending, result.winner, result.absent) == ("no_show", None, None)
    assert replay(table.log) == table.game


def test_when_time_is_called_the_hand_in_play_is_finished_and_no_more():
    table = Table("target=100000")
    table.until(lambda game: game.hand.number == 2 and game.tricks)
    assert types(table.do(CallTime())) == ["time_called"]
    assert (table.do(CallTime()), table.view.time_called) == ([], True)
    table.until(lambda game: game.end)
    assert (table.game.end.ending, table.game.end.hand, len(table.game.tricks)) == ("time", 2, 12)
    assert result_of(table.game).ending == "played"
    assert replay(table.log) == table.game
