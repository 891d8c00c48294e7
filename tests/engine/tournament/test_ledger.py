"""Rulings on top of a real-card figure, where they reopen the game or come in any order."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from meldhall_engine.rulings import Ruling
from meldhall_engine.tournament import ApplyRuling, End, SetHold, SetPresence, evolve
from meldhall_engine.tournament import events as ev
from tests.support.engine.tournaments import Night, refused

MATCH = "s1r1m1"


def rule(night, type, dispute="d", record=None, **more):
    number = night.state.rulings_seen.get(dispute, 0) + 1
    game = night[MATCH].legs[0].id
    night.do(ApplyRuling(MATCH, game, dispute, number, Ruling(type=type, **more), record))


def file(night, side=1):
    night.do(SetHold(MATCH, night[MATCH].legs[0].id, "d", 1, True, side=side))


def outcome(night):
    return night[MATCH].points, night[MATCH].winner


def four_hands(format_="round_robin"):
    return Night(format_, 2, rules="standard hands=4")


tens = st.integers(40, 150).map(lambda n: n * 10)
figures = st.tuples(tens, tens)
rulings = st.sampled_from(
    [
        {"type": "adjust", "points": {"NS": -100}},
        {"type": "penalty", "points": {"NS": 50, "EW": -50}, "record": "x_1"},
        {"type": "forfeit", "seat": "N"},
    ]
)


@settings(max_examples=60)
@given(figures, st.lists(figures | rulings, max_size=6))
def test_rulings_that_are_overturned_leave_the_last_figure_typed(played, steps):
    night = four_hands()
    night.score(MATCH, *played)
    for number, step in enumerate(steps):
        if isinstance(step, dict):
            rule(night, dispute=str(number), **step)
        else:
            night.score(MATCH, *(played := step), includes_rulings=False)
    for dispute in night.state.rulings_seen:
        rule(night, "stands", dispute)
    assert outcome(night) == (
        played,
        None if played[0] == played[1] else int(played[1] > played[0]),
    )
    assert night.replayed() == night.state


def test_a_ruling_in_mid_game_is_added_to_the_figure_that_comes_later():
    night = four_hands()
    rule(night, "adjust", points={"NS": -100}, hand=1)
    rule(night, "void", "other", hand=2)
    night.report("1a", MATCH, 950, 900)
    night.report("2a", MATCH, 950, 900)
    assert outcome(night) == ((850, 900), 1)


def test_a_ruling_confirms_no_report_that_came_after_the_filing():
    night = four_hands()
    file(night)
    night.report("2a", MATCH, 300, 1900)
    rule(night, "stands")
    assert outcome(night) == (None, None)


@pytest.mark.parametrize(("struck", "total"), [(2, (700, 780)), (None, (700, 800))])
def test_lines_go_with_the_hands_that_are_struck_out(struck, total):
    night = four_hands()
    night.score(MATCH, 1010, 980)
    rule(night, "adjust", "first", points={"EW": -20}, hand=1)
    rule(night, "adjust", "second", points={"NS": -100}, hand=2)
    rule(night, "void", hand=struck)
    night.score(MATCH, 700, 800)
    assert night[MATCH].points == total
    rule(night, "stands")
    assert night[MATCH].points == (910, 960)


def test_a_game_played_on_after_a_ruling_ends_where_it_first_did_if_that_is_overturned():
    night = Night("round_robin", 2)
    night.score(MATCH, 1510, 1400)
    rule(night, "adjust", points={"NS": -100})
    night.score(MATCH, 1510, 1400)
    assert outcome(night) == (None, None)
    night.score(MATCH, 1580, 1650)
    assert outcome(night) == ((1480, 1650), 1)
    rule(night, "stands")
    assert outcome(night) == ((1510, 1400), 0)


def test_a_game_that_a_ruling_takes_below_the_target_can_be_stopped_there():
    night = Night("round_robin", 2)
    night.score(MATCH, 1510, 1450)
    rule(night, "adjust", points={"NS": -100})
    night.score(MATCH, 1510, 1450, final=True)
    assert night.score(MATCH, 1510, 1450) == []
    assert outcome(night) == ((1410, 1450), 1)


def test_a_level_total_is_a_draw_or_waits_for_a_winner_who_goes_with_the_ruling():
    league, cup = four_hands(), four_hands("single_elimination")
    for night in (league, cup):
        night.score(MATCH, 1000, 900)
        rule(night, "adjust", points={"NS": -100})
    assert (outcome(league), outcome(cup)) == (((900, 900), None), (None, None))
    for player in ("1a", "2a"):
        cup.report(player, MATCH, 1000, 900, winner=1)
    assert outcome(cup) == ((900, 900), 1)
    rule(cup, "stands")
    assert outcome(cup) == ((1000, 900), 0)


def test_two_of_three_sides_cannot_change_a_disputed_figure():
    night = Night("rotation", 3, rules="auction")
    night.score(MATCH, 1000, 900, 800)
    file(night)
    first, second, third = (side[0] for side in night[MATCH].legs[0].players)
    for player in (first, second):
        night.report(player, MATCH, 1000, 900, 500)
    assert night[MATCH].points == (1000, 900, 800)
    night.report(third, MATCH, 1000, 900, 500)
    assert night[MATCH].points == (1000, 900, 500)


def test_a_playing_director_may_end_the_night_but_not_send_her_ruled_opponents_home():
    night = four_hands()
    night.score(MATCH, 900, 1000)
    rule(night, "void")
    with refused("own_game"):
        night.do(SetPresence("2", "withdrawn", actor="1a"))
    night.do(End(actor="1a"))
    assert night.state.status == "finished"


def test_in_a_log_from_before_the_ledger_an_entry_includes_the_rulings_before_it():
    night = four_hands()
    night.score(MATCH, 1010, 980)
    rule(night, "adjust", points={"NS": -100})
    ruled = night[MATCH].outcomes[0]
    typed = ev.ResultEntered(MATCH, replace(ruled, revision=ruled.revision + 1, scores=(910, 995)))
    night.state = evolve(night.state, typed)
    assert night.score(MATCH, 910, 995) == []
    night.score(MATCH, 920, 995)
    rule(night, "adjust", "later", points={"EW": -15})
    assert night[MATCH].points == (920, 980)
