"""Forfeits, pairings changed by hand, pauses, rounds taken back, and early ends."""

import pytest

from meldhall_engine.tournament import End, Forfeit, SetPaused, Stage, Start, Swap, UndoRound
from tests.support.engine.tournaments import Night, refused


def test_a_forfeit_can_be_taken_back_and_the_match_played():
    night = Night("single_elimination", 4)
    night.do(Forfeit("s1r1m1", ("1",)))
    assert night.lineups(2) == ["4 v ?"]
    night.do(Forfeit("s1r1m1", ()))
    assert (night["s1r1m1"].status, night.lineups(2)) == ("ready", ["? v ?"])


def test_a_score_takes_the_place_of_a_forfeit():
    night = Night("single_elimination", 4)
    night.do(Forfeit("s1r1m1", ("1",)))
    night.score("s1r1m1", 1500, 900)
    assert (night["s1r1m1"].forfeited_by, night.lineups(2)) == ((), ["1 v ?"])


def test_forfeiting_a_match_that_was_played_must_be_confirmed():
    night = Night("swiss", 2).finish()
    with refused("would_void"):
        night.do(Forfeit("s1r1m1", ("1",)))
    night.do(Forfeit("s1r1m1", ("1",), confirm=True))
    assert night.ranks == {"2": 1, "1": 2}


def test_only_those_in_a_match_can_forfeit_it():
    with refused("not_in_match"):
        Night("swiss", 4).do(Forfeit("s1r1m1", ("2",)))


def test_two_entrants_can_change_places_and_the_other_tables_play_on():
    night = Night("swiss", 7)
    untouched = night.round(1)[1:3]
    night.do(Swap("1", "7"))
    assert night.lineups(1) == ["7 v 4", "2 v 5", "3 v 6", "1 v -"]
    assert night.round(1)[1:3] == untouched
    night.play_round()
    assert (night.rows["1"].byes, night.rows["7"].byes) == (1, 0)


def test_a_swap_in_a_bracket_moves_the_bye_and_all_that_followed_from_it():
    night = Night("single_elimination", 3)
    night.do(Swap("1", "3"))
    assert (night.lineups(1), night.lineups(2)) == (["3 v -", "2 v 1"], ["3 v ?"])


def test_a_swap_that_would_void_a_result_must_be_confirmed():
    night = Night("swiss", 4)
    night.win("s1r1m1", 0)
    with refused("would_void"):
        night.do(Swap("1", "2"))
    night.do(Swap("1", "2", confirm=True))
    assert night.played == []


def test_the_pairings_of_an_earlier_round_cannot_be_changed():
    night = Night("swiss", 4)
    night.play_round()
    with refused("cannot_swap"):
        night.do(Swap("1", "2", round=1))


@pytest.mark.parametrize("format_", ["swiss", "single_elimination"])
def test_during_a_pause_scores_come_in_and_nothing_new_is_called(format_):
    night = Night(format_, 4)
    night.do(SetPaused(True))
    night.play_round()
    assert (len(night.played), night.ready) == (2, [])
    night.resume()
    assert {match.round for match in night.ready} == {2}


@pytest.mark.parametrize("format_", ["swiss", "single_elimination"])
def test_a_host_can_have_each_round_wait_for_the_directors_word(format_):
    night = Night(format_, 8, pause_between_rounds=True)
    for number in (1, 2):
        night.play_round()
        assert (night.state.paused, night.state.stage.started) == (True, number)
        night.resume()
    assert night.finish().state.paused is False


def test_a_round_started_by_mistake_is_paired_afresh_when_play_resumes():
    night = Night("swiss", 4)
    night.play_round()
    night.do(UndoRound(2))
    assert (night.state.paused, night.ready, len(night.matches)) == (True, [], 2)
    night.score("s1r1m1", 900, 1500)
    night.resume()
    assert {"2", "3"} == set(night.ready[0].entrants)


@pytest.mark.parametrize("format_", ["double_elimination", "round_robin", "progressive"])
def test_undoing_rounds_that_were_played_must_be_confirmed(format_):
    night = Night(format_, 8).finish()
    ranks = night.ranks
    with refused("would_void"):
        night.do(UndoRound(2))
    night.do(UndoRound(2, confirm=True))
    assert {match.round for match in night.played} == {1}
    night.resume()
    assert night.finish().ranks == ranks


def test_undoing_the_first_round_opens_the_entries_again():
    night = Night("single_elimination", 4)
    night.do(UndoRound(1))
    assert night.state.status == "open"
    night.enter("5")
    night.do(Start())
    assert night.lineups(1) == ["1 v -", "4 v 5", "2 v -", "3 v -"]


def test_a_round_that_has_not_started_cannot_be_undone():
    with refused("not_started"):
        Night("round_robin", 4).do(UndoRound(2))


@pytest.fixture
def cut_short():
    night = Night(Stage(format="round_robin"), 4)
    night.play_round()
    night.win("s1r2m1", 0)
    night.do(End())
    return night


def test_ending_early_keeps_finished_games_and_drops_those_in_play(cut_short):
    assert (cut_short.state.ending, cut_short.ready) == ("ended_early", [])
    assert (len(cut_short.played), cut_short["s1r2m2"].legs) == (3, ())
    assert cut_short.ranks["1"] == 1


@pytest.mark.parametrize("scores", [(700, 500), (600, 600)])
def test_a_sheet_handed_in_after_an_early_end_still_counts(cut_short, scores):
    cut_short.score("s1r2m2", *scores)
    assert {row.played for row in cut_short.rows.values()} == {2}
    assert cut_short.state.ending == "ended_early"


def test_ranks_skip_after_a_tie_in_a_knockout_that_ends_early():
    night = Night("single_elimination", 4)
    night.win("s1r1m1", 0)
    night.do(End())
    assert night.ranks == {"1": 1, "2": 1, "3": 1, "4": 4}


def test_an_early_end_can_be_taken_back(cut_short):
    cut_short.resume()
    assert len(cut_short.finish().played) == 6
