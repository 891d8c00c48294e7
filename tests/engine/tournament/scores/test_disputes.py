"""Results from online games, and what disputes do to a tournament."""

import pytest

from meldhall_engine.rulings import Ruling
from meldhall_engine.streams.text_refs import TextRef
from meldhall_engine.tournament import ApplyRuling, AttachRecord, SetHold
from meldhall_engine.tournament.matches.game_setup import game_setup
from tests.support.engine.tournaments import Night, refused

MATCH = "s1r1m1"


@pytest.fixture
def online():
    return Night("single_elimination", 4, play="online")


@pytest.fixture
def cards():
    night = Night("single_elimination", 4, rules="standard hands=4")
    night.score(MATCH, 600, 500)
    return night


def hold(night, held, step):
    return night.do(SetHold(MATCH, night[MATCH].legs[0].id, "d", step, held))


def rule(night, number=1, **ruling):
    return night.do(ApplyRuling(MATCH, night[MATCH].legs[0].id, "d", number, Ruling(**ruling)))


def test_an_online_game_seats_the_first_side_north_and_south_and_knows_the_better_seed(online):
    online.play_round(lambda match: int(match.id == MATCH))
    (final,) = online.ready
    setup = game_setup(online.state, final, final.legs[0])
    assert setup.seats == {"N": "4a", "E": "2a", "S": "4b", "W": "2b"}
    assert (setup.id, setup.better_seed) == (final.legs[0].id, "EW")


def test_a_result_that_comes_twice_or_late_changes_nothing(online):
    online.record(MATCH, 1500, 0, winner=0, revision=2)
    assert online.record(MATCH, 1500, 0, winner=0, revision=2) == []
    assert online.record(MATCH, 0, 1500, winner=1, revision=1) == []


def test_the_result_of_a_game_that_was_struck_is_ignored(online):
    online.play_round()
    (struck,) = online["s1r2m1"].legs
    online.record(MATCH, 0, 1500, winner=1)
    assert online.record("s1r2m1", 1500, 0, winner=0, leg=struck) == []


def test_a_game_that_a_ruling_reopens_goes_back_to_its_table(online):
    online.play_round()
    online.record(MATCH, 1400, 900, winner=None, void=True)
    assert ([match.id for match in online.ready], online.lineups(2)) == ([MATCH], ["? v 2"])


@pytest.mark.parametrize(("absent", "winner", "final"), [(0, 1, "4 v ?"), (None, None, "- v ?")])
def test_those_who_never_come_to_an_online_game_are_out(online, absent, winner, final):
    online.record(MATCH, 0, 0, winner=winner, ending="no_show", absent=absent)
    assert online.lineups(2) == [final]


@pytest.mark.parametrize("format_", ["single_elimination", "swiss", "progressive"])
def test_what_depends_on_a_disputed_game_waits_for_the_ruling(format_):
    night = Night(format_, 4)
    hold(night, True, step=1)
    night.play_round()
    assert (night.state.status, night.ready) == ("running", [])
    hold(night, False, step=2)
    assert {match.round for match in night.ready} == {2}
    assert hold(night, True, step=1) == []


def test_a_fixed_schedule_does_not_wait_for_a_ruling():
    night = Night("round_robin", 4)
    hold(night, True, step=1)
    night.play_round()
    assert {match.round for match in night.ready} == {2}


def test_a_held_match_takes_no_score(cards):
    hold(cards, True, step=1)
    cards.play_round()
    with refused("held"):
        cards.score("s1r2m1", 600, 500)


def test_a_penalty_can_turn_a_match_and_an_appeal_can_turn_it_back(cards):
    rule(cards, type="penalty", points={"NS": -300})
    assert (cards[MATCH].points, cards.lineups(2)) == ((300, 500), ["4 v ?"])
    rule(cards, 2, type="stands")
    assert (cards[MATCH].points, cards.lineups(2)) == ((600, 500), ["1 v ?"])
    assert rule(cards, 1, type="penalty", points={"NS": -300}) == []


def test_a_game_ruled_void_is_played_again(cards):
    rule(cards, type="void")
    assert (cards[MATCH].status, cards[MATCH].points) == ("ready", None)


def test_a_side_ruled_to_forfeit_loses_whatever_the_score(cards):
    rule(cards, type="forfeit", seat="S")
    assert cards.lineups(2) == ["4 v ?"]


def test_a_ruling_on_a_score_that_was_never_confirmed_starts_from_that_score():
    night = Night("swiss", 2)
    night.report("1a", MATCH, 1500, 900)
    rule(night, type="adjust", points={"EW": 40})
    assert night[MATCH].points == (1500, 940)


def test_a_hand_record_is_kept_with_its_game(cards):
    record = TextRef("x_1", "00")
    cards.do(AttachRecord(MATCH, record))
    assert cards.state.records[cards[MATCH].legs[0].id] == (record,)
