from random import Random

import pytest

from tests.support.engine.agreement import RULE_SETS, check_sample, check_views, play_both


@pytest.mark.parametrize("name", RULE_SETS)
def test_legal_moves_and_scores_are_the_deciders(name):
    rng = Random(name)
    outcomes = {play_both(RULE_SETS[name], rng) for _ in range(40)}
    assert outcomes & {"made", "set"}


@pytest.mark.parametrize("name", RULE_SETS)
@pytest.mark.slow
def test_views_are_the_deciders_and_samples_give_them_back(name):
    rng = Random(name)

    def watch(hand, game):
        check_views(hand, game)
        if game.phase != "play" or rng.random() < 0.15:
            check_sample(hand, game, rng)

    assert len([play_both(RULE_SETS[name], rng, watch) for _ in range(4)]) == 4
