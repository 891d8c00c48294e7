"""Changing a tournament's terms, and removing an entrant who was added by mistake."""

from collections import Counter
from datetime import date
from itertools import combinations

import pytest

from meldhall_engine import tournament as t
from meldhall_engine.streams.text_refs import TextRef
from meldhall_engine.text.notation import parse_rules
from meldhall_engine.tournament.formats import FORMATS
from meldhall_engine.tournament.setup import Flight
from tests.support.engine.tournaments import Night, refused

IN_ROUNDS = [name for name, each in FORMATS.items() if each.drawn != "bracket"]
KNOCKOUTS = [name for name in FORMATS if name not in IN_ROUNDS]


def change_stage(night, **options):
    return night.do(t.ChangeTerms(stage=options))


def remove(night, *entrants, confirm=False):
    return night.do(t.ChangeEntries(removing=entrants, confirm=confirm))


def seats(night, rounds):
    return [[(m.id, m.sides, m.table) for m in night.round(n)] for n in range(1, rounds + 1)]


def test_a_new_format_brings_its_own_defaults_and_drops_the_old_ones_options():
    night = Night(t.Stage(format="round_robin", cycles=2, rounds=3), 6, start=False)
    change_stage(night, format="swiss")
    assert (
        night.state.setup.stages == Night(t.Stage(format="swiss", rounds=3), 6).state.setup.stages
    )
    assert change_stage(night, format="swiss") == []


def test_the_night_is_played_by_the_terms_as_changed():
    night = Night("rotation", 6, start=False)
    night.do(t.ChangeTerms({"rules": parse_rules("auction")}, {"rounds": 2}))
    night.do(t.Start())
    assert [len(match.sides) for match in night.finish().played] == [3] * 4


def test_terms_must_suit_those_who_have_entered():
    night = Night("rotation", 8, start=False, kept={"2": 2})
    with refused("wrong_players") as caught:
        change_stage(night, format="swiss")
    assert "for partnerships, and single players have entered" in caught.value.detail
    with refused("no_such_table"):
        night.do(t.ChangeTerms({"tables": 1}))
    with refused("wrong_stages"):
        change_stage(night, cycles=2)
    with refused("bad_date"):
        night.do(t.ChangeTerms({"date": date(26, 3, 6)}))
    remove(night, *night.state.entrants)
    change_stage(night, format="swiss")
    assert night.state.setup.entrant_size == 2


@pytest.mark.parametrize(
    "command",
    [
        t.ChangeTerms({"rules": parse_rules("hayward")}),
        t.ChangeTerms({"rated": False}),
        t.ChangeTerms({"play": "online"}),
        t.ChangeTerms(stage={"rank_by": "wins"}),
        t.ChangeTerms(stage={"format": "progressive"}),
        t.ChangeTerms(stage={"rounds": None}),
    ],
)
def test_what_games_depend_on_is_fixed_at_the_start(command):
    night = Night(t.Stage(format="rotation", rounds=3), 8)
    with refused("already_started"):
        night.do(command)
    night.do(t.UndoRound(1))
    assert night.do(command)


def test_a_finished_night_is_renamed_dated_and_archived_with_nothing_else_changed():
    night = Night("swiss", 5).finish()
    rows, terms = night.rows, {"name": TextRef("y", ""), "date": date(2026, 3, 6), "archived": True}
    (event,) = night.do(t.ChangeTerms(terms))
    assert event.changed == ("name", "date", "archived")
    assert (night.rows, night.replayed()) == (rows, night.state)


@pytest.mark.parametrize("format_", IN_ROUNDS)
@pytest.mark.parametrize("rounds", [2, 3, 6])
def test_other_rounds_leave_every_seat_that_was_drawn_and_are_all_played(format_, rounds):
    night = Night(t.Stage(format=format_, rounds=4), 13)
    night.play_round()
    drawn = min(rounds, len(night.state.stage.rounds))
    before = seats(night, drawn)
    change_stage(night, rounds=rounds)
    assert seats(night, drawn) == before
    night.finish()
    assert {row.played + row.byes for row in night.rows.values()} == {rounds}
    assert night.replayed() == night.state


@pytest.mark.parametrize("format_", IN_ROUNDS)
def test_there_is_time_for_one_more_round_after_all(format_):
    night = Night(t.Stage(format=format_, rounds=2), 8).finish()
    with refused("round_started"):
        change_stage(night, rounds=1)
    change_stage(night, rounds=3)
    assert (night.state.status, {match.round for match in night.ready}) == ("running", {3})
    assert {row.played for row in night.finish().rows.values()} == {3}


def test_added_rounds_repeat_no_partner():
    night = Night(t.Stage(format="rotation", rounds=3), 16)
    change_stage(night, rounds=6)
    partners = Counter(frozenset(side) for match in night.matches for side in match.sides)
    assert (len(partners), max(partners.values())) == (48, 1)


@pytest.mark.parametrize("size", [6, 7, 11, 14])
@pytest.mark.parametrize(("planned", "rounds"), [(7, 2), (7, 4), (2, 5), (3, 8)])
def test_sitting_out_is_still_shared_evenly(size, planned, rounds):
    night = Night(t.Stage(format="rotation", rounds=planned), size)
    change_stage(night, rounds=rounds)
    byes = [row.byes for row in night.finish().rows.values()]
    assert sum(byes) == rounds * (size % 4)
    assert max(byes) - min(byes) <= 1


def test_a_round_robin_grows_until_everybody_has_met_and_no_further():
    night = Night(t.Stage(format="round_robin", rounds=2), 6)
    with refused("too_many_rounds"):
        change_stage(night, rounds=6)
    change_stage(night, rounds=5)
    met = sorted(tuple(sorted(match.entrants)) for match in night.finish().played)
    assert met == list(combinations("123456", 2))


def test_cutting_the_rounds_to_those_played_starts_the_final_and_then_they_are_fixed():
    stages = [t.Stage(format="swiss", rounds=3, advance=2), t.Stage(format="round_robin")]
    night = Night(stages, 4, pause_between_rounds=True)
    night.play_round()
    change_stage(night, rounds=1)
    night.resume()
    assert [match.id for match in night.ready] == ["s2r1m1"]
    with refused("stage_over"):
        night.do(t.ChangeTerms({"stages": tuple(stages)}))


@pytest.mark.parametrize("format_", [name for name in IN_ROUNDS if not FORMATS[name].individual])
@pytest.mark.parametrize("rounds", [1, 3])
def test_every_flight_plays_the_changed_number_of_rounds(format_, rounds):
    flights = t.Stage(format=format_, rounds=2, flights=(Flight(size=6), Flight()))
    night = Night([t.Stage(format="swiss", rounds=1), flights], 12)
    night.play_round()
    change_stage(night, rounds=rounds)
    assert {(row.stage, row.played) for row in night.finish().rows.values()} == {(2, rounds)}


@pytest.mark.parametrize("format_", KNOCKOUTS)
def test_a_knockout_has_no_rounds_to_change(format_):
    with refused("no_rounds"):
        change_stage(Night(format_, 4), rounds=5)


def test_somebody_removed_before_the_start_frees_their_table_and_can_enter_again():
    night = Night("rotation", 5, start=False, kept={"5": 1})
    remove(night, "5")
    assert "5a" not in night.state.entered
    night.do(t.Enter((t.Entrant("6", ("5a",), table=1),)))
    assert list(night.state.entrants) == ["1", "2", "3", "4", "6"]


@pytest.mark.parametrize("format_", FORMATS)
def test_removing_somebody_from_round_1_gives_the_night_that_never_had_them(format_):
    stage = t.Stage(format=format_, rounds=3)
    night = Night(stage, 9)
    with refused("already_seated"):
        remove(night, "9")
    remove(night, "9", confirm=True)
    night.do(t.Start())
    assert night.finish().rows == Night(stage, 8).finish().rows


@pytest.mark.parametrize("format_", IN_ROUNDS)
@pytest.mark.parametrize("is_seated", [False, True])
def test_a_latecomer_added_by_mistake_leaves_no_trace(format_, is_seated):
    night = Night(t.Stage(format=format_, rounds=4), 8)
    night.enter("9")
    if is_seated:
        night.play_round()
    remove(night, "9", confirm=is_seated)
    if is_seated:
        night.resume()
    night.finish()
    assert not [match for match in night.matches if "9" in match.entrants]
    assert {id_: row.played for id_, row in night.rows.items()} == dict.fromkeys("12345678", 4)
    assert night.replayed() == night.state


@pytest.mark.parametrize("format_", FORMATS)
def test_removing_somebody_never_costs_anybody_a_score(format_):
    night = Night(format_, 8)
    first, other = night.ready[:2]
    night.win(first.id, 0)
    for entrant in (first.entrants[0], other.entrants[0]):
        with refused("played_since"):
            remove(night, entrant, confirm=True)
