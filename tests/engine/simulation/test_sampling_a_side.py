from collections import Counter
from random import Random

import pytest

from meldhall_engine.playouts import Policy
from meldhall_engine.presets import PRESETS
from meldhall_engine.simulation import Simulation

RULES = PRESETS["standard"]


def test_a_side_is_sampled_as_a_seat_is_when_its_partner_comes_out_right():
    rng, policy = Random(3), Policy(RULES)
    sim = Simulation.deal(RULES, rng)
    while len(sim.plays) < 40:
        sim.apply(policy.choose(sim))
    by_seat, by_side = sim.sampler_for("N"), sim.sampler_for_side("N")
    drawn = [by_side.draw(rng) for _ in range(600)]
    sifted = [d for _ in range(6000) if (d := by_seat.draw(rng)).hand("S") == sim.hand("S")]

    assert {deal.hand("S") for deal in drawn} == {sim.hand("S")}
    ours, theirs = (Counter(deal.hand("E") for deal in each) for each in (drawn, sifted))
    assert len(ours) > 1
    assert set(ours) == set(theirs)
    for hand, count in ours.items():
        assert count / len(drawn) == pytest.approx(theirs[hand] / len(sifted), abs=0.1)
