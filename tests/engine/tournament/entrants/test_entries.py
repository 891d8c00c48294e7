"""People who come late, leave, come back, or are replaced."""

import pytest

from meldhall_engine.tournament import Enter, Entrant, Forfeit, Stage, Start, Substitute
from tests.support.engine.tournaments import Night, refused


@pytest.mark.parametrize(
    ("entrant", "code"),
    [
        (Entrant("9", ("x",)), "wrong_players"),
        (Entrant("9", ("x", "x")), "wrong_players"),
        (Entrant("9", ("x", "1a")), "already_entered"),
        (Entrant("1", ("x", "y")), "already_entered"),
    ],
)
def test_a_partnership_is_two_people_who_have_not_entered(entrant, code):
    with refused(code):
        Night("swiss", 2).do(Enter((entrant,)))


def test_a_house_bot_can_fill_any_number_of_seats():
    night = Night("swiss", 0, start=False)
    night.do(Enter(tuple(Entrant(id_, ("house:steady",) * 2) for id_ in "12")))
    night.do(Start())
    assert night.lineups(1) == ["1 v 2"]


@pytest.mark.parametrize(("format_", "size"), [("swiss", 1), ("rotation", 3)])
def test_it_takes_a_full_table_to_start(format_, size):
    with refused("too_few_entrants"):
        Night(format_, size)


def test_a_tournament_starts_once():
    with refused("already_started"):
        Night("swiss", 2).do(Start())


def test_those_who_have_not_checked_in_are_left_out_until_they_turn_up():
    night = Night("swiss", 4, check_in=True, start=False)
    night.arrive("1", "2", "4")
    night.do(Start())
    assert (night.state.presence["3"], night.lineups(1)) == ("no_show", ["1 v 2", "4 v -"])
    night.arrive("3")
    assert night.finish().rows["3"].played == 1


def test_a_latecomer_to_a_swiss_plays_from_the_next_round_with_nothing_for_the_first():
    night = Night("swiss", 3)
    night.enter("4")
    row = night.finish().rows["4"]
    assert (row.played, row.byes) == (1, 0)


@pytest.mark.parametrize("format_", ["single_elimination", "double_elimination"])
def test_a_latecomer_to_a_knockout_meets_the_lowest_seed_whose_bye_is_unused(format_):
    night = Night(format_, 5)
    night.enter("6")
    assert night.lineups(1) == ["1 v 6", "4 v 5", "2 v -", "3 v -"]
    with refused("no_room"):
        night.enter("7")
    assert len(night.finish().ranks) == 6


def test_entries_close_with_the_first_stage():
    with refused("entries_closed"):
        Night("swiss", 2).finish().enter("3")


def test_leaving_in_the_middle_of_a_game_forfeits_it():
    night = Night("swiss", 4)
    night.withdraw("1")
    match = night["s1r1m1"]
    assert (match.forfeited_by, match.winner, match.legs) == (("1",), 1, ())


def test_a_side_may_finish_its_game_before_it_leaves():
    night = Night("single_elimination", 4)
    night.withdraw("1", after_match=True)
    night.finish()
    assert (night["s1r1m1"].winner, night["s1r2m1"].forfeited_by) == (0, ("1",))


def test_in_a_round_robin_a_side_forfeits_only_the_rounds_that_it_is_away_for():
    night = Night("round_robin", 6)
    night.withdraw("1")
    night.play_round()
    night.arrive("1")
    row = night.finish().rows["1"]
    assert (row.played, row.wins, row.losses) == (3, 3, 2)


def test_the_partner_of_an_individual_who_walks_out_is_not_given_the_loss():
    night = Night(Stage(format="progressive", rounds=1, bye=400), 4)
    night.withdraw("1")
    rows = {id_: (row.wins, row.losses, row.points) for id_, row in night.rows.items()}
    assert rows == {"1": (0, 1, 0), "4": (0, 0, 400), "2": (1, 0, 400), "3": (1, 0, 400)}


def test_a_side_cannot_come_back_once_one_of_its_players_has_a_new_partner():
    night = Night("swiss", 4)
    night.withdraw("1")
    night.do(Enter((Entrant("5", ("1a", "x")),)))
    with refused("already_entered"):
        night.arrive("1")


def test_a_substitute_starts_the_game_afresh_and_finished_games_keep_their_players():
    night = Night(Stage(best_of=3), 2)
    night.play_round()
    night.do(Substitute("1", "1b", "sub"))
    assert [leg.players[0] for leg in night["s1r1m1"].legs] == [("1a", "1b"), ("1a", "sub")]


def test_a_score_that_replaces_an_old_forfeit_is_not_the_substitutes():
    night = Night(Stage(format="swiss", rounds=2), 2)
    night.do(Forfeit("s1r1m1", ("1",)))
    night.do(Substitute("1", "1b", "sub"))
    night.score("s1r1m1", 1500, 900)
    assert night["s1r1m1"].outcomes[0].sides[0] == ("1a", "1b")


def test_a_game_that_was_reported_before_the_substitute_came_is_not_played_again():
    night = Night("swiss", 2)
    night.report("1b", "s1r1m1", 1500, 900)
    night.do(Substitute("1", "1b", "sub"))
    night.report("2a", "s1r1m1", 1500, 900)
    assert night["s1r1m1"].outcomes[0].sides[0] == ("1a", "1b")


@pytest.mark.parametrize(
    ("leaving", "joining", "code"),
    [
        ("2a", "x", "not_in_entrant"),
        ("1a", "1b", "already_entered"),
        ("1a", "2a", "already_entered"),
    ],
)
def test_a_substitute_is_free_and_replaces_one_of_the_side(leaving, joining, code):
    with refused(code):
        Night("swiss", 2).do(Substitute("1", leaving, joining))
