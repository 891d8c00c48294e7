from math import log, pi, sqrt

import pytest
from pytest import approx  # noqa: PT013

from meldhall_engine.chain import encode_body
from meldhall_engine.rating.model import Rater, Skill, make_rater
from meldhall_engine.rating.parameters import Elo, Parameters
from meldhall_engine.rating.pool import event_of_model, model_of_event
from meldhall_engine.scores.results import Result

DAY = 86_400_000
ROUND_NUMBERS = {"sd": 60, "pair_sd": 20, "day": 1, "a": 100, "b": 420, "noise": 300}


def result(sides="ab cd", scores=(1500, 750), winner=0, **fields):
    fields = {"id": "g", "revision": 1, "at": 0, "span": 1500} | fields
    return Result(sides=tuple(map(tuple, sides.split())), scores=scores, winner=winner, **fields)


def rated(*results, known=(), **parameters):
    ratings = Rater(Parameters(**ROUND_NUMBERS | parameters))
    ratings.skills |= dict(known)
    for each in results:
        ratings.rate(each)
    return ratings


def forecast(ratings, sides):
    teams = result(sides).sides
    return ratings.forecast(ratings.seat(teams, at=0), teams)


def test_a_first_game_worked_by_hand():
    ratings = rated(result())
    doubt, shown = 3600 + 2 * 400 + 300**2, 100 + 420 * 0.5
    gain = 1800 / doubt * shown
    assert ratings.skills["a"] == Skill(approx(1500 + gain), approx(3600 * (1 - 900 / doubt)), 1)
    assert ratings.skills["d"].value == approx(1500 - gain)
    assert ratings.skills["c d"].value == approx(-400 / doubt * shown)
    assert ratings.skills["c d"].variance == approx(400 * (1 - 400 / doubt))
    assert ratings.rating(ratings.skills, "a b").value == approx(1500 + gain + 400 / doubt * shown)


def test_the_forecast_is_damped_by_doubt():
    ratings = rated(known={"a": Skill(1700, 900)})
    damping = 1 / sqrt(1 + pi * (log(10) / 400) ** 2 * ((900 + 3 * 3600) / 4 + 800) / 8)
    chance, _ = forecast(ratings, "ab cd")
    assert chance == approx(1 / (1 + 10 ** (-damping * 100 / 400)))


def test_a_favourite_loses_nothing_for_a_narrow_win_and_something_for_a_draw():
    known = {"a": Skill(2100, 900)}
    assert rated(result(scores=(1500, 1700)), known=known).skills["a"].value == 2100
    assert rated(result(scores=(900, 900), winner=None), known=known).skills["a"].value < 2100


def test_an_abandoned_game_is_a_full_loss_whatever_the_score():
    abandoned = result(scores=(0, 900), ending="abandoned", absent=1)
    assert rated(abandoned).skills == rated(result(scores=(3000, 0))).skills


@pytest.mark.parametrize("fields", [{"void": True}, {"ending": "no_show", "absent": 1}])
def test_void_games_and_no_shows_are_not_rated(fields):
    assert rated(result(**fields)).skills == {}


def test_a_level_game_that_went_to_the_better_seed_is_rated_as_a_draw():
    assert rated(result(scores=(900, 900), ending="seeding")).skills["a"].value == 1500


def test_time_away_adds_doubt_up_to_a_newcomers():
    def gain(days):
        return rated(result(at=days * DAY), known={"a": Skill(1500, 100)}).skills["a"].value

    assert gain(-5) == gain(0) < gain(1000) < gain(3500) == gain(9000)


def test_a_newcomer_can_be_seeded_from_the_table():
    known = {"a": Skill(1700, 1), "c": Skill(1900, 1)}
    ratings = rated(result(), known=known, seed=0.5, gap=100, noise=1e9)
    assert ratings.skills["b"].value == approx(1550)


def test_a_house_bot_that_plays_itself_learns_nothing():
    assert rated(result("hh hh")).skills["h"] == Skill(1500, 3600, 1)


def test_a_game_of_three_is_rated_as_its_three_pairings():
    players = rated(result("a b c", (1000, 700, 400), span=1000)).skills
    assert players["a"].value > players["b"].value == approx(1500)
    assert players["a"].value + players["c"].value == approx(3000)


def test_the_chances_of_three_follow_their_pairings_and_add_up():
    ratings = rated(known={"a": Skill(1900, 0), "b": Skill(1500, 0), "c": Skill(1500, 0)})
    assert forecast(ratings, "a b c") == approx([10 / 12, 1 / 12, 1 / 12])


def test_a_win_with_no_score_has_its_own_gap_and_noise():
    ratings = rated(result(scores=()), unscored=340, unscored_noise=400)
    assert ratings.skills["a"].value == approx(1500 + 340 * 1800 / (3600 + 800 + 400**2))


def test_experience_lifts_winners_and_losers_less_with_each_game():
    ratings = rated(result(), known={"d": Skill(1500, 0, games=15)}, growth=8, growth_games=5, sd=0)
    assert [ratings.skills[player].value for player in "acd"] == [1508, 1508, 1502]


def test_plain_elo_moves_each_player_by_k_times_the_surprise_whatever_the_margin():
    ratings = make_rater(Elo(k=22))
    ratings.skills["a"] = Skill(2300, 0)
    assert forecast(ratings, "ab cd") == approx([10 / 11, 1 / 11])
    ratings.rate(result(scores=(1500, 1490)))
    assert [ratings.skills[player].value for player in "abc"] == approx([2302, 1502, 1498])
    assert ratings.rating(ratings.skills, "a b").value == approx(1902)


def test_plain_elo_counts_a_draw_as_half():
    ratings = make_rater(Elo(k=22))
    ratings.skills["c"] = Skill(2300, 0)
    ratings.rate(result(scores=(900, 900), winner=None))
    assert ratings.skills["a"].value == approx(1509)


@pytest.mark.parametrize("model", [Parameters(day=4.33, floor=False), Elo(4.33)])
def test_a_model_is_logged_without_floats(model):
    event = event_of_model(model, three_handed=False)
    assert model_of_event(event) == model
    assert b':"4.33"' in encode_body(event)
