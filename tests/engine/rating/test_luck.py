from random import Random

import pytest
from msgspec.structs import replace

from meldhall_engine.rating.model import Skill, make_rater
from meldhall_engine.rating.parameters import Elo, Parameters
from meldhall_engine.scores.results import Result

MODEL = Parameters(sd=60, pair_sd=20, a=100, b=420, noise=300, luck_scale=0.5, luck_noise=0.6)
PAIRS, ALONE = (("a", "b"), ("c", "d")), (("a",), ("b",), ("c",))
GAME = Result(id="g", revision=1, at=0, span=1500, sides=PAIRS, scores=(1500, 750), winner=0)


def after(model=MODEL, prior=(), **fields):
    ratings = make_rater(model)
    ratings.skills |= prior
    ratings.rate(replace(GAME, **fields))
    return ratings.skills


def test_the_margin_less_the_luck_is_what_counts():
    # 750 less 450 is a fifth of the target, so z = 0.5 (100 + 84). W = 3600 + 800 + 180 squared.
    skill = after(luck=(1200, 750))["a"]
    assert skill.value == pytest.approx(1500 + 92 * 1800 / 36_800)
    assert skill.variance == pytest.approx(3600 * (1 - 900 / 36_800))


def test_a_win_that_the_cards_account_for_moves_nothing_but_is_a_game_played():
    assert {after(luck=(2000, 500))[each] for each in "abcd"} == {Skill(1500, 3600, 1)}


def test_a_draw_with_the_worse_cards_gains():
    skills = after(scores=(900, 900), winner=None, luck=(1050, 750))
    assert skills["c"].value == pytest.approx(1500 + 42 * 1800 / 36_800)


def test_a_sheets_meld_is_taken_off_with_the_usual_noise():
    assert after(extra_meld=(200, -250))["a"].value == pytest.approx(1500 + 184 * 1800 / 94_400)
    rout = after(scores=(1500, -900), extra_meld=(-400, 400))
    assert rout == after(ending="abandoned", absent=1)


def test_plain_elo_takes_no_notice():
    assert after(Elo(), luck=(2000, 500)) == after(Elo())


@pytest.mark.parametrize("sides", [PAIRS, ALONE])
def test_a_winner_never_loses_and_no_loss_costs_more_than_leaving(sides):
    rng, model = Random(3), Parameters()

    def points():
        return tuple(rng.randint(-1000, 2500) for _ in sides)

    for _ in range(300):
        prior = {each: Skill(rng.gauss(1500, 200), rng.uniform(100, 2500)) for each in "abcd"}
        played = after(model, prior, sides=sides, scores=points(), luck=points())
        forfeit = {"ending": "abandoned", "absent": len(sides) - 1}
        left = after(model, prior, sides=sides, scores=points(), luck=points(), **forfeit)
        assert min(played["a"].value, left["a"].value) >= prior["a"].value
        assert left["c"].value <= min(played["c"].value, prior["c"].value)
        assert sides == ALONE or played["c"].value <= prior["c"].value
