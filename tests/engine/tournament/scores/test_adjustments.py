"""A bonus or penalty for one entrant."""

import pytest

from meldhall_engine import tournament as t
from meldhall_engine.streams.text_refs import TextRef
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import Adjust, TakeBackAdjustment
from tests.support.engine.tournaments import Night, refused

REASON = TextRef("x_reason", "")


def adjust(night, entrant, points, id_="j", **more):
    return night.do(Adjust(id_, entrant, points, REASON, **more))


def points(night):
    return {entrant: row.points for entrant, row in night.rows.items()}


def one_round(*later, size=4, **first):
    """Entrants 1 to 4 score 900, 800, 700 and 600."""
    night = Night([t.Stage(format="mitchell", rounds=1, **first), *later], size)
    night.score("s1r1m1", 900, 800)
    night.score("s1r1m2", 700, 600)
    return night


def test_a_penalty_moves_one_entrant_and_no_game_until_it_is_taken_back():
    night = one_round()
    before = night.rows
    assert [type(event) for event in adjust(night, "1", -150)] == [ev.AdjustmentMade]
    assert points(night) == {"2": 800, "1": 750, "3": 700, "4": 600}
    row = night.rows["1"]
    assert (row.rank, row.adjusted, row.difference, row.wins) == (2, -150, 100 - 150, 1)
    assert (night.rows["2"].difference, night.rows["2"].opponents_strength) == (-100, 900)
    night.do(TakeBackAdjustment("j", "1"))
    assert night.rows == before
    assert night.do(TakeBackAdjustment("j", "1")) == []
    assert night.replayed() == night.state


@pytest.mark.parametrize(
    ("bye", "worth"), [("own_average", 750), ("round_average", 750), ("win", 800)]
)
def test_it_changes_no_average(bye, worth):
    night = one_round(size=5, bye=bye)
    adjust(night, "1", 1000)
    adjust(night, "5", 30, "k")
    assert points(night)["5"] == worth + 30


def test_where_wins_rank_it_breaks_a_tie_and_never_outweighs_a_win():
    night = one_round(rank_by="wins", tie_breaks=("point_difference",))
    adjust(night, "3", 10)
    adjust(night, "4", 5000, "k")
    assert night.ranks == {"3": 1, "1": 2, "4": 3, "2": 4}


def test_one_given_before_the_start_counts_in_the_first_stage():
    night = Night("mitchell", 4, start=False)
    adjust(night, "4", 50)
    night.do(t.Start())
    assert points(night) == {"4": 50, "1": 0, "2": 0, "3": 0}


def test_one_that_changes_who_qualified_must_be_confirmed_and_so_must_taking_it_back():
    night = one_round(t.Stage(), advance=2)
    assert adjust(night, "1", 10, "harmless", stage=1)[-1].unseated == ()
    with refused("would_void"):
        adjust(night, "3", 150)
    adjust(night, "3", 150, confirm=True)
    assert night.lineups(1) == ["1 v 3"]
    with refused("would_void"):
        night.do(TakeBackAdjustment("j", "3"))
    night.do(TakeBackAdjustment("j", "3", confirm=True))
    assert night.lineups(1) == ["1 v 2"]


def test_one_in_a_later_stage_stays_there_and_outlasts_its_being_seated_again():
    night = one_round(t.Stage(format="mitchell"), advance=2)
    adjust(night, "1", -40)
    assert [row.points for row in night.state.stages[0].frozen] == [900, 800, 700, 600]
    night.score("s1r1m2", 850, 600, confirm=True)
    assert (points(night)["1"], points(night)["3"]) == (-40, 0)


def test_after_a_final_that_was_never_played_it_goes_to_the_stage_that_gives_the_places():
    night = one_round(t.Stage(), advance=2)
    night.do(t.End())
    adjust(night, "2", 150)
    assert night.ranks == {"2": 1, "1": 2, "3": 3, "4": 4}


def test_a_partnership_formed_again_of_others_does_not_inherit_one():
    night = Night([t.Stage(format="rotation", rounds=1, advance=4), t.Stage(format="mitchell")], 8)
    night.score("s1r1m1", 900, 800)
    night.score("s1r1m2", 700, 600)
    adjust(night, "e_s2n1", -40)
    assert points(night)["e_s2n1"] == -40
    night.score("s1r1m2", 1400, 1300, confirm=True)
    assert points(night)["e_s2n1"] == 0


def test_what_cannot_be_counted_is_refused():
    night = one_round(t.Stage(), advance=2)
    with refused("wrong_points"):
        adjust(night, "1", 0)
    with refused("wrong_points"):
        adjust(Night("mitchell", 4, rules="standard scale=tens"), "1", 5)
    with refused("not_in_stage"):
        adjust(night, "4", 10, stage=2)
    with refused("unknown_entrant"):
        adjust(night, "9", 10)
    adjust(night, "1", 10)
    with refused("unknown_adjustment"):
        night.do(TakeBackAdjustment("j", "2"))
