import pytest

from meldhall_engine.tournament import SetPaused, Stage, UndoRound, standings
from meldhall_engine.tournament.ranking.standings import stage_standings
from tests.support.engine.tournaments import Night, refused

QUALIFIER = Stage(format="round_robin", advance=4)


def into_the_second_stage(stages, size, **setup):
    night = Night(stages, size, **setup)
    while len(night.state.stages) == 1:
        night.play_round()
    return night


def qualifying(night):
    return stage_standings(night.state, night.state.stages[0])


def test_the_top_of_one_stage_are_the_seeds_of_the_next():
    night = into_the_second_stage([QUALIFIER, Stage()], 6)
    assert night.lineups(1) == ["1 v 4", "2 v 3"]


def test_those_who_went_out_earlier_rank_below_all_who_went_on():
    night = into_the_second_stage([QUALIFIER, Stage()], 6).finish(lambda match: 1)
    rows = [(row.entrant, row.rank, row.stage) for row in standings(night.state)]
    assert rows == [("3", 1, 2), ("4", 2, 2), ("1", 3, 2), ("2", 3, 2), ("5", 5, 1), ("6", 6, 1)]


@pytest.mark.parametrize("groups", [2, 3, 4, 6])
def test_group_mates_do_not_meet_in_the_first_round_of_the_knockout(groups):
    stages = [Stage(format="round_robin", groups=groups, advance=2 * groups), Stage()]
    night = into_the_second_stage(stages, 4 * groups)
    group_of = night.state.stages[0].groups
    for match in night.round(1):
        assert len(set(map(group_of.get, match.entrants))) == len(match.entrants)


def test_a_side_that_has_left_gives_its_place_to_the_next_best():
    night = Night([Stage(format="round_robin", rounds=1, advance=2), Stage()], 6)
    night.withdraw("1", after_match=True)
    night.play_round()
    assert night.state.stage.seeding == ("2", "3")


def test_dropping_out_of_the_playoff_leaves_the_qualifying_table_as_it_was():
    night = into_the_second_stage([QUALIFIER, Stage()], 6)
    before = qualifying(night)
    night.withdraw("1")
    assert qualifying(night.finish()) == before
    assert night.ranks["1"] == 3


def test_undoing_a_stages_first_round_lets_a_correction_change_who_qualifies():
    night = into_the_second_stage([Stage(format="swiss", rounds=1, advance=2), Stage()], 4)
    night.do(UndoRound(1))
    night.score("s1r1m1", 0, 1500)
    night.do(SetPaused(False))
    assert night.state.stage.seeding == ("3", "2")


def test_who_went_on_from_a_finished_bracket_changes_only_if_that_is_confirmed():
    night = into_the_second_stage([Stage(advance=2), Stage(format="round_robin")], 4)
    with refused("would_void"):
        night.score("s1r1m1", 0, 1500)
    night.score("s1r1m1", 0, 1500, confirm=True)
    assert (len(night.state.stages), night.lineups(2)) == (1, ["4 v 2"])


def test_individuals_are_paired_off_best_with_worst_for_a_knockout():
    night = into_the_second_stage([Stage(format="rotation", rounds=3, advance=4), Stage()], 8)
    a, b, c, d = (f"{row.entrant}a" for row in qualifying(night)[:4])
    assert night.ready[0].legs[0].players == ((a, d), (b, c))
    assert list(night.finish().ranks.values())[:3] == [1, 2, 3]


def test_partnerships_split_up_for_a_final_table():
    stages = [Stage(format="round_robin", advance=2), Stage(format="rotation")]
    night = into_the_second_stage(stages, 4)
    assert sorted(night.state.players_of(night.state.stage.seeding)) == ["1a", "1b", "2a", "2b"]
    assert len(night.finish().played) == 3


def test_with_too_few_left_for_the_next_stage_it_ends():
    night = Night([Stage(format="round_robin", advance=2), Stage()], 2)
    night.withdraw("2")
    assert (night.state.ending, night.ranks) == ("too_few_entrants", {"1": 1, "2": 2})


@pytest.mark.parametrize(
    "stages",
    [
        [],
        [Stage(advance=2)],
        [Stage(format="swiss"), Stage()],
        [Stage(format="swiss", third_place=True)],
        [Stage(format="rotation", advance=5), Stage()],
        [Stage(format="rotation", advance=2), Stage()],
        [Stage(advance=200), Stage(format="round_robin")],
    ],
)
def test_stages_that_cannot_be_played_are_refused_at_the_outset(stages):
    with refused("wrong_stages"):
        Night(stages, 0, start=False)


def test_three_hands_cannot_play_a_format_for_partnerships():
    with refused("wrong_players"):
        Night("swiss", 0, rules="auction", start=False)
