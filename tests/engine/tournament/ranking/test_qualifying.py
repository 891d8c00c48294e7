"""Who goes on to the next stage, after corrections and ties, and where they are seeded."""

from itertools import combinations

import pytest

from meldhall_engine.tournament import BreakTie, End, Stage
from meldhall_engine.tournament.ranking.standings import stage_standings
from meldhall_engine.tournament.rounds.stages import unbroken_ties
from tests.support.engine.tournaments import Night, refused

SWISS = Stage(format="swiss", rounds=1, advance=2)


def qualifying(night):
    return [
        (row.entrant, row.points) for row in stage_standings(night.state, night.state.stages[0])
    ]


def swiss_of_six(*scores):
    night = Night([SWISS, Stage()], 6)
    for match, figures in zip(night.ready, scores, strict=True):
        night.score(match.id, *figures)
    return night


@pytest.fixture
def final_seated():
    return swiss_of_six((1000, 500), (900, 600), (800, 700))


def test_a_correction_changes_a_finished_stages_standings(final_seated):
    final_seated.score("s1r1m2", 1200, 600)
    assert qualifying(final_seated)[:3] == [("2", 1200), ("1", 1000), ("3", 800)]
    assert final_seated.lineups(1) == ["1 v 2"]


def test_a_correction_that_lets_others_qualify_asks_first_and_seats_them(final_seated):
    with refused("would_void") as caught:
        final_seated.score("s1r1m2", 600, 900)
    assert caught.value.matches == ["s2r1m1"]
    final_seated.score("s1r1m2", 600, 900, confirm=True)
    assert (final_seated.lineups(1), final_seated.state.paused) == (["1 v 5"], False)


def test_a_playoff_drop_out_does_not_make_a_later_correction_change_who_qualified(final_seated):
    final_seated.withdraw("2")
    final_seated.score("s1r1m3", 810, 700)
    assert qualifying(final_seated)[:3] == [("1", 1000), ("2", 900), ("3", 810)]
    assert final_seated.ranks["2"] == 2


def test_a_tournament_that_was_ended_stays_ended_when_others_qualify(final_seated):
    final_seated.do(End())
    final_seated.score("s1r1m1", 500, 1000, confirm=True)
    assert (final_seated.state.ending, final_seated.ranks["4"]) == ("ended_early", 1)


@pytest.fixture
def three_level():
    return swiss_of_six((900, 600), (900, 600), (900, 600))


def test_three_level_for_two_places_wait_for_the_directors_choice(three_level):
    assert [(tie.entrants, tie.places) for tie in unbroken_ties(three_level.state)] == [
        (("1", "2", "3"), 2)
    ]
    assert len(three_level.state.stages) == 1
    for wrong in (("3",), ("1", "2", "3"), ("3", "4"), ()):
        with refused("wrong_choice"):
            three_level.do(BreakTie(wrong))
    three_level.do(BreakTie(("3", "2")))
    assert three_level.lineups(1) == ["2 v 3"]
    with refused("no_tie"):
        three_level.do(BreakTie(("1", "2")))


def test_lots_can_send_on_any_two_of_the_three():
    finals = set()
    for secret in "abcdefghijkl":
        night = swiss_of_six((900, 600), (900, 600), (900, 600))
        night.do(BreakTie(lots=secret))
        finals.update(night.lineups(1))
    assert finals == {"1 v 2", "1 v 3", "2 v 3"}


def test_a_correction_that_ends_a_tie_needs_no_choice(three_level):
    three_level.score("s1r1m1", 890, 600)
    assert three_level.lineups(1) == ["2 v 3"]


def test_a_choice_outlasts_a_correction_that_leaves_the_tie_as_it_was():
    night = Night([SWISS, Stage()], 8)
    for match, figures in zip(night.ready, [(900, 600)] * 3 + [(800, 700)], strict=True):
        night.score(match.id, *figures)
    night.do(BreakTie(("2", "3")))
    night.score("s1r1m4", 700, 800)
    assert night.lineups(1) == ["2 v 3"]


def test_three_level_in_one_group_do_not_take_another_groups_place():
    night = Night([Stage(format="round_robin", groups=2, advance=4), Stage()], 6)
    beats = {"14", "45", "51", "23", "26", "36"}
    while night.ready:
        match = night.ready[0]
        night.score(match.id, *((900, 600) if "".join(match.entrants) in beats else (600, 900)))
    assert [(tie.entrants, tie.places) for tie in unbroken_ties(night.state)] == [
        (("1", "4", "5"), 2)
    ]
    night.do(BreakTie(("4", "5")))
    assert set(night.state.stage.seeding) == {"2", "3", "4", "5"}


@pytest.mark.parametrize(("groups", "each"), [(2, 2), (3, 2), (4, 2), (2, 4), (4, 4), (8, 2)])
def test_group_mates_are_as_far_apart_as_the_bracket_allows(groups, each):
    night = Night(
        [Stage(format="round_robin", groups=groups, advance=groups * each), Stage()], 4 * groups
    )
    while len(night.state.stages) == 1:
        night.play_round()
    rows = {row.entrant: row for row in stage_standings(night.state, night.state.stages[0])}
    lines = [side[0] if side else None for match in night.round(1) for side in match.sides]
    half = {id_: 2 * lines.index(id_) // len(lines) for id_ in lines if id_}
    quarter = {id_: 4 * lines.index(id_) // len(lines) for id_ in lines if id_}
    for one, other in combinations(half, 2):
        if rows[one].group == rows[other].group:
            assert quarter[one] != quarter[other]
            assert half[one] != half[other] or {rows[one].rank, rows[other].rank} != {1, 2}
    assert {rows[id_].rank for id_ in night.state.stage.seeding[:groups]} == {1}
