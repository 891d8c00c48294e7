from meldhall_engine.scores.sheet import WrittenHand
from meldhall_engine.tournament import SetPaused, Stage, Swap, Tick, due
from tests.support.engine.tournaments import Night, refused

MINUTE = 60_000


def timed(format_="swiss", best_of=1, **setup):
    return Night(Stage(format=format_, best_of=best_of, round_seconds=600), 4, **setup)


def tick(night, minute):
    night.now = minute * MINUTE
    return [event.match for event in night.do(Tick())]


def test_time_is_called_once_and_only_on_the_tables_still_playing():
    night = timed()
    night.win("s1r1m1", 0)
    assert due(night.state) == 10 * MINUTE
    assert [tick(night, minute) for minute in (9, 10, 11)] == [[], ["s1r1m2"], []]
    assert (due(night.state), night["s1r1m2"].status) == (None, "ready")


def test_a_match_that_waited_for_a_table_gets_its_full_time():
    night = timed(tables=1)
    night.now = 7 * MINUTE
    night.play_round()
    assert due(night.state) == 17 * MINUTE


def test_a_pause_stops_the_clock():
    night = timed()
    night.now = 4 * MINUTE
    night.do(SetPaused(True))
    assert (due(night.state), tick(night, 30)) == (None, [])
    night.resume()
    assert due(night.state) == 36 * MINUTE


def test_a_table_may_hand_in_a_short_sheet_only_once_time_is_up():
    night, hands = timed(), (WrittenHand(0, 300, (200, 40), (150, 100)),)
    with refused("short_sheet"):
        night.report("1a", "s1r1m1", hands=hands, final=True)
    tick(night, 10)
    night.report("1a", "s1r1m1", hands=hands, final=True)
    night.report("3a", "s1r1m1", 350, 140)
    assert night["s1r1m1"].winner == 0


def level_when_time_ran_out(format_):
    night = timed(format_, best_of=3)
    night.score("s1r1m1", 1500, 1400, game=1)
    tick(night, 10)
    night.score("s1r1m1", 200, 700, game=2)
    return night["s1r1m1"]


def test_after_time_no_further_game_starts_and_a_level_match_is_drawn():
    match = level_when_time_ran_out("swiss")
    assert (match.status, match.winner, len(match.legs)) == ("done", None, 2)


def test_a_knockout_match_that_is_level_at_time_goes_to_the_side_with_more_points():
    assert level_when_time_ran_out("single_elimination").winner == 1


def test_a_match_that_is_cleared_is_no_longer_out_of_time():
    night = timed(best_of=3)
    tick(night, 10)
    night.do(SetPaused(True))
    night.do(Swap("1", "2"))
    night.score("s1r1m1", 1500, 900, game=1)
    assert night["s1r1m1"].status == "waiting"
