"""A season's table and its playoff, against sums done by hand."""

from fractions import Fraction

from meldhall_engine.season.imported_night import ImportedNight
from meldhall_engine.season.night import NightScore, NightScores
from meldhall_engine.season.playoff import playoff_entrants, qualifiers
from meldhall_engine.season.standings import season_standings
from meldhall_engine.season.terms import SeasonTerms, check_terms
from meldhall_engine.tournament import Stage
from tests.support.engine.tournaments import refused

WEEKS = (
    {"A": 3000, "B": 2800, "C": 2800, "D": 2000},
    {"A": 2000, "B": 3100, "C": 2500},
    {"A": 3000, "B": 2100, "E": 4000},
)


def sheet(figures, week, person_of=str, unit=1):
    rows = tuple((tuple(team), figure) for team, figure in week.items())
    return ImportedNight(figures, rows).scores(person_of, unit)


def rows(nights=None, ranking="players", **terms):
    nights = nights or [sheet("points", week) for week in WEEKS]
    by_id = {f"week {number}": night for number, night in enumerate(nights, 1)}
    return season_standings(SeasonTerms(**terms), by_id, ranking)


def table(*given, **terms):
    return [("".join(row.team), row.rank, row.score) for row in rows(*given, **terms)]


def test_equal_totals_share_a_rank_and_the_next_is_skipped():
    assert table() == [
        ("A", 1, 8000),
        ("B", 1, 8000),
        ("C", 3, 5300),
        ("E", 4, 4000),
        ("D", 5, 2000),
    ]


def test_only_the_best_nights_count_and_the_rest_are_dropped():
    assert table(best=2)[:3] == [("A", 1, 6000), ("B", 2, 5900), ("C", 3, 5300)]
    assert [row.dropped for row in rows(best=2)[:3]] == [{"week 2"}, {"week 3"}, set()]


def test_the_best_average_has_no_rank_without_the_minimum_of_nights():
    third = Fraction(8000, 3)
    assert table(rank_by="average", minimum=2) == [
        *(("A", 1, third), ("B", 1, third), ("C", 3, 2650)),
        *(("E", None, 4000), ("D", None, 2000)),
    ]


def test_the_minimum_counts_nights_that_are_dropped_too():
    assert table(rank_by="average", best=1, minimum=3)[:2] == [("B", 1, 3100), ("A", 2, 3000)]


def test_place_points_count_up_from_last_place_and_level_players_get_the_same():
    assert table(rank_by="place_points") == [
        *(("A", 1, 4 + 1 + 2), ("B", 1, 3 + 3 + 1), ("C", 3, 3 + 2), ("E", 4, 3), ("D", 5, 1))
    ]


def test_a_clubs_own_place_points_give_every_later_place_the_last_figure():
    assert table(rank_by="place_points", place_points=(10, 6, 1)) == [
        *(("A", 1, 10 + 1 + 6), ("B", 1, 6 + 10 + 1), ("C", 3, 12), ("E", 4, 10), ("D", 5, 1))
    ]
    with refused("wrong_place_points"):
        check_terms(SeasonTerms(place_points=(1, 6, 10)))


def test_imported_places_run_the_other_way_from_place_points():
    nights = [sheet("places", {"A": 1, "B": 6}), sheet("place_points", {"A": 2, "B": 4.5})]
    assert table(nights, rank_by="place_points") == [("A", 1, 6 + 2), ("B", 2, 1 + 4.5)]


def test_a_club_that_writes_in_tens_has_its_old_points_read_in_tens():
    assert table([sheet("points", {"A": 310}, unit=10)]) == [("A", 1, 3100)]


def test_a_partnerships_night_counts_for_it_and_for_each_of_its_players():
    nights = [sheet("wins", {"AB": 3, "CD": 1}), sheet("wins", {"BA": 0, "CE": 2.5})]
    assert table(nights, "partnerships", rank_by="wins") == [
        ("AB", 1, 3),
        ("CE", 2, 2.5),
        ("CD", 3, 1),
    ]
    assert table(nights, rank_by="wins")[0] == ("C", 1, 3.5)


def test_two_records_of_one_person_make_one_night():
    def person_of(id_):
        return "A" if id_ == "B" else id_

    left_and_came_back = (NightScore(("A",), 1500, 1, 9), NightScore(("B",), 1700, 2, 8))
    merged = NightScores(left_and_came_back, (), 9).merged(person_of)
    assert merged.players == (NightScore(("A",), 3200, 3, 8),)
    written_twice = sheet("points", {"A": 3000, "B": 3000, "C": 2000}, person_of)
    assert table([written_twice]) == [("A", 1, 3000), ("C", 2, 2000)]
    assert table([written_twice], rank_by="place_points") == [("A", 1, 2), ("C", 2, 1)]


def test_a_playoff_pairs_the_best_with_the_last():
    teams = qualifiers(rows(best=2), 4, ())
    assert playoff_entrants(teams, Stage(), 4) == [("A", "E"), ("B", "C")]
    assert playoff_entrants(teams, Stage(format="rotation"), 4) == [("A",), ("B",), ("C",), ("E",)]
    with refused("wrong_players"):
        playoff_entrants(teams[:3], Stage(), 4)


def test_a_tie_for_the_last_place_in_a_playoff_is_never_settled_by_chance():
    with refused("level") as caught:
        qualifiers(rows(), 1, ())
    assert caught.value.detail.startswith("A, B are level")
    assert qualifiers(rows(), 1, ["A"]) == [("B",)]


def test_the_unranked_do_not_go_on_and_nobody_goes_on_twice():
    with refused("too_few_entrants"):
        qualifiers(rows(minimum=2), 4, ())
    nights = [sheet("points", {"AB": 900, "CD": 500}), sheet("points", {"AC": 800, "EF": 400})]
    assert qualifiers(rows(nights, "partnerships"), 2, ()) == [("A", "B"), ("C", "D")]
