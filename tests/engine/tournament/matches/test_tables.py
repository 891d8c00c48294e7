from random import Random

import pytest

from meldhall_engine.tournament import Amend, Stage, Swap
from meldhall_engine.tournament.formats import FORMATS
from meldhall_engine.tournament.matches.game_setup import seats_of
from tests.support.engine.tournaments import Night, refused

IN_ROUNDS = ["round_robin", "swiss", "rotation", "progressive"]


def seats_taken(night, entrant):
    """Each table and seat that the entrant's first player has, over the rest of the night."""
    random = Random(1)
    before = {match.id for match in night.played}
    night.finish(
        lambda m: random.randrange(2) if entrant not in m.entrants else side_of(m, entrant)
    )
    return {
        (match.table, seat)
        for match in night.played
        for seat, player in seats_of(match.legs[0]).items()
        if player == f"{entrant}a" and match.id not in before
    }


def side_of(match, entrant):
    return next(n for n, side in enumerate(match.sides) if entrant in side)


def test_tables_are_numbered_from_one_and_byes_take_none():
    assert [match.table for match in Night("single_elimination", 6).round(1)] == [None, 1, None, 2]


@pytest.mark.parametrize("format_", ["single_elimination", "round_robin", "swiss"])
def test_partnerships_queue_for_the_next_free_table(format_):
    night = Night(format_, 8, tables=2)
    assert [match.status for match in night.round(1)] == ["ready"] * 2 + ["waiting"] * 2
    night.win("s1r1m2", 0)
    assert dict(night.state.tables) == {1: "s1r1m1", 2: "s1r1m3"}
    assert {match.table for match in night.finish().played} == {1, 2}


@pytest.mark.parametrize("format_", ["rotation", "progressive"])
def test_individuals_beyond_the_halls_tables_sit_out_in_turn(format_):
    night = Night(Stage(format=format_, rounds=3), 12, tables=2).finish()
    assert {(row.played, row.byes) for row in night.rows.values()} == {(2, 1)}


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize("tables", [None, 2])
def test_an_entrant_who_cannot_move_about_keeps_one_table(format_, tables):
    night = Night(format_, 12, kept={"7": 2}, tables=tables)
    assert {table for table, _ in seats_taken(night, "7")} == {2}


@pytest.mark.parametrize("format_", IN_ROUNDS)
def test_an_entrant_who_cannot_move_about_sits_north(format_):
    assert seats_taken(Night(format_, 12, kept={"7": 2}), "7") == {(2, "N")}


@pytest.mark.parametrize("format_", IN_ROUNDS)
def test_a_seat_asked_for_during_a_round_is_kept_from_the_next(format_):
    night = Night(format_, 12)
    night.do(Amend("7", table=2))
    night.play_round()
    assert seats_taken(night, "7") == {(2, "N")}


@pytest.mark.parametrize("format_", IN_ROUNDS)
@pytest.mark.parametrize("other", "1368")
def test_a_pairing_changed_by_hand_leaves_them_in_their_seat(format_, other):
    night = Night(format_, 8, kept={"7": 2})
    night.do(Swap("7", other))
    match = night.match_of("7")
    assert (match.table, match.sides[0][0]) == (2, "7")


def test_two_who_cannot_move_about_are_kept_apart_in_a_swiss():
    night = Night("swiss", 8, kept={"1": 1, "5": 2}).finish()
    assert {"1", "5"} not in [set(match.entrants) for match in night.matches]


@pytest.mark.parametrize(("table", "code"), [(1, "table_taken"), (3, "no_such_table")])
def test_a_kept_table_must_be_in_the_hall_and_free(table, code):
    with refused(code):
        Night("swiss", 4, kept={"1": 1}, tables=2).do(Amend("2", table=table))
