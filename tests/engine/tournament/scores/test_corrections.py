import pytest

from meldhall_engine.tournament import Stage
from meldhall_engine.tournament.events import GameStruck
from tests.support.engine.games import types
from tests.support.engine.tournaments import Night, refused


def test_a_new_first_round_winner_takes_the_old_ones_seat_in_a_match_not_yet_played():
    night = Night("single_elimination", 4)
    night.play_round()
    night.score("s1r1m1", 900, 1500)
    assert night.lineups(2) == ["4 v 2"]
    assert [leg.players[0] for leg in night["s1r2m1"].legs] == [("4a", "4b")]


def test_the_director_is_shown_each_played_match_that_a_correction_would_void():
    night = Night("single_elimination", 8).finish()
    with refused("would_void") as caught:
        night.score("s1r1m1", 900, 1500)
    assert sorted(caught.value.matches) == ["s1r2m1", "s1r3m1"]


def test_once_confirmed_those_games_are_voided_and_the_other_half_stands():
    night = Night("single_elimination", 8).finish()
    other_half = night["s1r2m2"]
    events = night.score("s1r1m1", 900, 1500, confirm=True)
    voided = [event.result for event in events if isinstance(event, GameStruck)]
    assert [(result.void, result.revision) for result in voided] == [(True, 2)] * 2
    assert (night["s1r2m2"], night.lineups(3)) == (other_half, ["? v 2"])
    assert night.finish().ranks["2"] == 1


def test_in_double_elimination_a_correction_reaches_both_brackets():
    night = Night("double_elimination", 4)
    night.play_round()
    night.score("s1r1m1", 900, 1500)
    assert night.lineups(2) == ["4 v 2", "1 v 3"]


def test_a_corrected_grand_final_calls_the_reset():
    night = Night("double_elimination", 2).finish()
    night.score("s1r2m1", 900, 1500)
    assert [match.bracket for match in night.ready] == ["reset"]


def test_a_correction_that_keeps_the_winner_disturbs_nothing():
    night = Night("single_elimination", 4).finish()
    assert types(night.score("s1r1m1", 1510, 20)) == ["result_entered"]


@pytest.mark.parametrize("format_", ["swiss", "round_robin", "rotation", "progressive"])
def test_a_wrong_score_found_two_rounds_later_changes_only_the_totals(format_):
    night = Night(Stage(format=format_, rounds=4), 8)
    night.play_round()
    night.play_round()
    later, match = [night.round(2), night.round(3)], night["s1r1m1"]
    winner = match.sides[match.winner][0]
    before = night.rows[winner]
    night.score(match.id, *(100 if winner in side else 1500 for side in match.sides))
    assert [night.round(2), night.round(3)] == later
    after = night.rows[winner]
    assert (after.wins, after.points) == (before.wins - 1, before.points - 1400)


def test_the_last_stage_can_be_corrected_after_the_end():
    night = Night("round_robin", 2).finish()
    night.score("s1r1m1", 900, 1500)
    assert (night.state.ending, night.ranks) == ("completed", {"2": 1, "1": 2})
