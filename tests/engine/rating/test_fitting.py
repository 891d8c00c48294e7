from math import log

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from meldhall_engine.rating.fitting import fit, log_loss
from meldhall_engine.rating.model import make_rater
from meldhall_engine.rating.pairings import pairwise_results
from meldhall_engine.rating.parameters import Elo, Parameters
from meldhall_engine.rating.vectorised import BatchedHistory
from meldhall_engine.refusals import Invalid
from tests.support.engine.simulated_results import season

MEMBERS = [f"m{number}" for number in range(40)]


def untidy_history():
    games = season(300, MEMBERS[:14])
    games[5::17] = [replace(each, scores=()) for each in games[5::17]]
    games[7::19] = [replace(each, scores=(900, 900), winner=None) for each in games[7::19]]
    games[9::23] = [replace(each, scores=(1500, 4000), winner=0) for each in games[9::23]]
    games[11::29] = [replace(each, scores=(1500, 1900), winner=0) for each in games[11::29]]
    return games


def one_at_a_time(model, games):
    ratings = make_rater(model)
    for game in games:
        ((winners, losers, *_),) = pairwise_results(game)
        yield ratings.log_odds(ratings.seat(game.sides, game.at), winners, losers)
        ratings.rate(game)


@pytest.mark.parametrize("floor", [True, False])
def test_the_search_forecasts_as_the_model_does(floor):
    games = untidy_history()
    model = Parameters(sd=200, day=9, a=20, seed=0.5, gap=40, new_pair=30, growth=7, floor=floor)
    arrays = {name: np.array([value]) for name, value in msgspec.structs.asdict(model).items()}
    odds = BatchedHistory(games).log_odds(arrays, floor=floor)[:, 0]
    assert odds == pytest.approx(list(one_at_a_time(model, games)))


def test_the_search_forecasts_as_plain_elo_does():
    games = untidy_history()
    odds = BatchedHistory(games).elo_log_odds(np.array([24.0]))[:, 0]
    assert odds == pytest.approx(list(one_at_a_time(Elo(24), games)))


def test_a_fit_beats_the_defaults_and_plain_elo_where_players_differ_widely():
    games = season(800, MEMBERS, spread=300)
    found = fit(games, floor=True)
    assert found.log_loss < log_loss(Parameters(), games, 400)
    assert found.log_loss < found.baseline_log_loss < log(2)


def test_the_second_half_has_no_say_in_the_parameters():
    games = season(120, MEMBERS)
    upset = games[:60] + [replace(each, sides=each.sides[::-1]) for each in games[60:]]
    one, other = fit(games, floor=False), fit(upset, floor=False)
    assert (one.parameters, one.baseline_k) == (other.parameters, other.baseline_k)
    assert one.log_loss != other.log_loss


def test_a_game_is_forecast_before_it_is_rated():
    assert log_loss(Parameters(), season(1, MEMBERS), 0) == pytest.approx(log(2))


def test_a_handful_of_games_is_refused():
    with pytest.raises(Invalid, match="at least 20 games, and there are 19"):
        fit(season(19, MEMBERS), floor=True)
