from random import Random
from statistics import fmean

import pytest

from meldhall_engine.bots import steady
from meldhall_engine.playouts import Policy
from meldhall_engine.presets import PRESETS, choose_rules
from meldhall_engine.simulation import Simulation

RULES = [*PRESETS.values(), choose_rules(pass_cards=12), choose_rules(must_beat="trump_only")]


@pytest.mark.parametrize("rules", RULES)
def test_a_playout_is_the_policys_legal_choices_one_by_one(rules):
    rng = Random(1)
    for seed in range(8):
        sim = Simulation.deal(rules, rng)
        whole = sim.copy()
        Policy(rules, seed, 0.3, 0.2).play_out(whole)
        policy = Policy(rules, seed, 0.3, 0.2)
        while not sim.is_over():
            sim.apply(policy.choose(sim))
        assert (sim.calls, sim.plays, sim.scores()) == (whole.calls, whole.plays, whole.scores())


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.slow
def test_a_choice_does_not_depend_on_unseen_cards(preset):
    rules, rng = PRESETS[preset], Random(2)
    policy = Policy(rules)
    for _ in range(2):
        sim = Simulation.deal(rules, rng)
        while not sim.is_over():
            action, sampler = policy.choose(sim), sim.sampler_for(sim.to_act)
            assert {policy.choose(sampler.draw(rng)) for _ in range(3)} == {action}
            sim.apply(action)


def test_noise_follows_the_seed_alone_whether_compiled_or_not():
    rules = PRESETS["standard"]
    sim = Simulation.deal(rules, Random(3))
    totals = [Policy(rules, seed, 0.3, 0.1).total_scores(sim, 10) for seed in (1, 2)]
    assert totals == [[2740, 1110], [3050, 1820]]
    assert Policy(rules, 1).total_scores(sim, 2) == Policy(rules, 2).total_scores(sim, 2)


def test_a_playout_cuts_an_endless_auction_short():
    rules = choose_rules(bid_step=1, min_raise=1, max_bid=100_000, meld={"marriage": 20_000})
    sim = Simulation.deal(rules, Random(5))
    Policy(rules).play_out(sim)
    assert (len(sim.calls), sim.is_over()) == (400, True)


@pytest.mark.slow
def test_the_policy_beats_steady():
    rules, rng, margins = PRESETS["standard"], Random(4), []
    policy = Policy(rules)
    for dealt in [Simulation.deal(rules, rng) for _ in range(150)]:
        for side in (0, 1):
            sim = dealt.copy()
            while not sim.is_over():
                if sim.actor % 2 == side:
                    sim.apply(policy.choose(sim))
                else:
                    sim.apply_move(steady.choose(sim.view(sim.to_act), rng))
            margins.append(sim.margin(side))
    assert fmean(margins) > 20
