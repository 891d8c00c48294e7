"""A last stage in flights, which play side by side."""

import pytest

from meldhall_engine import tournament as t
from meldhall_engine.rule_sheet.night_rules import night_chapters
from meldhall_engine.tournament.formats import FORMATS
from meldhall_engine.tournament.rounds.stages import unbroken_ties
from meldhall_engine.tournament.setup import Flight
from tests.support.engine.tournaments import Night, lineup, refused

QUALIFIER = t.Stage(format="mitchell", rounds=1)


def in_flights(*sizes, format="single_elimination", **more):
    flights = tuple(size if isinstance(size, Flight) else Flight(size=size) for size in sizes)
    return t.Stage(format=format, flights=flights, **more)


def qualified(last, size, points=None, **more):
    """After a round in which each scores less than the one before, unless `points` say so."""
    night = Night([QUALIFIER, last], size, rules="standard hands=4", **more)
    scored = {str(n): 1500 - 10 * n for n in range(1, size + 1)} | (points or {})
    for match in night.matches:
        night.score(match.id, *(scored[entrant] for entrant in match.entrants))
    return night


def fields(night):
    return [[int(each) for each in field] for field in night.state.stage.fields().values()]


def places(night):
    return [
        (int(row.entrant), row.rank, row.flight, row.flight_rank) for row in night.rows.values()
    ]


def test_a_championship_and_a_consolation_play_at_once_and_each_has_its_winner():
    night = qualified(in_flights(4, 4), 10)
    assert [(m.table, m.flight, lineup(m)) for m in night.ready] == [
        *((1, 1, "1 v 4"), (2, 1, "2 v 3"), (3, 2, "5 v 8"), (4, 2, "6 v 7"))
    ]
    night.finish(lambda match: 1)
    assert places(night) == [
        *((3, 1, 1, 1), (4, 2, 1, 2), (1, 3, 1, 3), (2, 3, 1, 3)),
        *((7, 5, 2, 1), (8, 6, 2, 2), (5, 7, 2, 3), (6, 7, 2, 3)),
        *((9, 9, None, None), (10, 10, None, None)),
    ]
    assert night.replayed() == night.state


def test_one_flight_does_not_wait_for_another_and_may_be_the_other_kind_of_knockout():
    night = qualified(
        in_flights(4, Flight(format="single_elimination"), format="double_elimination"), 8
    )
    while consolation := [match for match in night.ready if match.flight == 2]:
        night.win(consolation[0].id, 0)
    assert [match.flight for match in night.played] == [2, 2, 2]
    assert (night.state.status, night.rows["5"].rank) == ("running", 5)
    assert [match.flight for match in night.finish().played].count(1) == 6


@pytest.mark.parametrize("tables", [None, 1, 3])
@pytest.mark.parametrize("name", FORMATS)
def test_flights_of_any_format_share_no_table_and_no_match(name, tables):
    last = in_flights(4, None, format=name, rounds=None if name == "round_robin" else 3)
    night = qualified(last, 10, tables=tables, kept={"7": 1})
    stage, used = night.finish().state.stage, {1: set(), 2: set()}
    for match in night.matches:
        assert {stage.flights[entrant] for entrant in match.entrants} <= {match.flight}
        used[match.flight].add(match.table)
    if tables is None and not stage.terms.is_knockout:
        assert (used[1] - {None}, used[2] - {None}) == ({2, 3}, {1, 4, 5})
    size = 2 if stage.terms.is_individual else 1
    firsts = {row.flight: row.rank for row in night.rows.values() if row.flight_rank == 1}
    assert firsts == {1: 1, 2: 4 * size + 1}


def test_winners_move_up_within_their_own_flights_tables():
    night = qualified(in_flights(4, 4, format="progressive_partnerships"), 8)
    night.play_round()
    assert [(m.table, lineup(m)) for m in night.ready] == [
        *((1, "1 v 3"), (2, "4 v 2"), (3, "5 v 7"), (4, "8 v 6"))
    ]


def test_a_bye_is_worth_its_own_flights_average():
    night = qualified(in_flights(3, 3, format="mitchell", rounds=1, bye="round_average"), 6)
    night.score(night.ready[0].id, 1000, 800)
    night.score(night.ready[0].id, 400, 200)
    assert (night.rows["3"].points, night.rows["6"].points) == (900, 300)


def test_a_round_cut_off_counts_only_in_the_flight_that_has_a_result_in_it():
    night = qualified(in_flights(3, 3, format="swiss"), 6)
    night.win(night.ready[0].id, 0)
    night.do(t.End())
    assert [row.wins for row in night.rows.values()] == [1, 1, 0, 0, 0, 0]


def test_a_leavers_chair_goes_to_nobody_from_another_flight_and_a_lone_entrant_plays_no_more():
    night = qualified(in_flights(3, 2, format="swiss", rounds=2), 6)
    with refused("cannot_swap"):
        night.do(t.Swap("1", "4"))
    night.withdraw("4")
    night.finish()
    assert [(m.round, lineup(m)) for m in night.matches if m.flight == 2] == [(1, "4 v 5")]
    assert night.state.ending == "completed"
    assert (night.rows["5"].rank, night.rows["4"].rank) == (4, 5)


def test_a_flight_that_cannot_fill_a_table_is_not_held():
    night = qualified(in_flights(3, 2, None), 6)
    assert fields(night) == [[1, 2, 3], [4, 5]]
    assert places(night)[-1] == (6, 6, None, None)


def test_ties_for_the_flights_are_settled_from_the_top():
    night = qualified(in_flights(2, 2), 6, dict.fromkeys("2345", 900) | {"6": 100})
    ((tie),) = unbroken_ties(night.state)
    assert (tie.entrants, tie.places, tie.flight) == (("2", "3", "4", "5"), 1, 1)
    night.do(t.BreakTie(("5",)))
    ((tie),) = unbroken_ties(night.state)
    assert (tie.entrants, tie.places, tie.flight) == (("2", "3", "4"), 2, 2)
    night.do(t.BreakTie(("2", "4")))
    assert fields(night) == [[1, 5], [2, 4]]
    night.score("s1r1m3", 900, 110)
    assert fields(night) == [[1, 5], [2, 4]]


def test_one_drawing_of_lots_settles_every_flight():
    night = qualified(in_flights(2, 2), 6, dict.fromkeys("123456", 900))
    night.do(t.BreakTie(lots="a secret"))
    assert list(map(len, fields(night))) == [2, 2]


def test_a_correction_that_moves_anybody_between_flights_seats_them_afresh():
    night = qualified(in_flights(2, 2), 4)
    night.play_round()
    night.score("s1r1m1", 1480, 1500)
    assert (fields(night), night.state.ending) == ([[1, 2], [3, 4]], "completed")
    with refused("would_void") as caught:
        night.score("s1r1m2", 1490, 1460)
    assert caught.value.matches == ["s2r1m1", "s2r1m2"]
    night.score("s1r1m2", 1490, 1460, confirm=True)
    assert (fields(night), night.played) == ([[2, 3], [1, 4]], [])


def test_individuals_are_paired_best_with_last_within_their_flight():
    night = Night([t.Stage(format="progressive", rounds=1), in_flights(4, None)], 8)
    night.score("s1r1m1", 1000, 900, final=True)
    night.score("s1r1m2", 800, 700, final=True)
    assert [(m.flight, m.legs[0].players) for m in night.ready] == [
        (1, (("1a", "3a"), ("4a", "2a"))),
        (2, (("5a", "7a"), ("8a", "6a"))),
    ]


@pytest.mark.parametrize(
    ("stages", "cause"),
    [
        ([in_flights(4, 4)], "need a stage before"),
        ([QUALIFIER, in_flights(4)], "two flights or more"),
        ([QUALIFIER, in_flights(None, 4)], "only the last flight"),
        ([QUALIFIER, in_flights(4, 4, format="round_robin", groups=2)], "groups or flights"),
        ([QUALIFIER, in_flights(4, Flight(format="swiss"))], "share one format"),
        ([t.Stage(format="swiss", advance=4), in_flights(4, 4)], "leave out advance"),
        ([t.Stage(format="rotation"), in_flights(4, 5)], "must be even"),
        ([t.Stage(format="rotation"), in_flights(4, 2)], "a flight takes 2 to"),
    ],
)
def test_flights_that_cannot_be_played_are_refused_with_the_cause(stages, cause):
    with refused("wrong_stages") as caught:
        Night(stages, 8)
    assert cause in caught.value.detail


def test_the_rules_sheet_says_who_goes_where():
    night = Night([QUALIFIER, in_flights(8, 4, None)], 4)
    assert night_chapters(night.state.setup)["Stage 1: Mitchell"][-1] == (
        "The best 8 go on to the championship, the next 4 to the consolation,"
        " and the rest to the second consolation."
    )
