from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from meldhall_engine.audit.walkthrough import walk_through
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import read_record
from tests.support.engine.hand_records import RENEGE, played_records


def test_a_renege_is_on_its_own_step_with_its_proof_still_in_hand():
    walk = walk_through(read_record(RENEGE))
    renege, wrong_score, _ = walk.audit.findings
    (step,) = [step for step in walk.steps if step.findings]
    assert (step.number, step.trick, step.seat, step.card) == (24, 6, "S", "9H")
    assert (walk.step_of(renege), walk.step_of(wrong_score)) == (24, None)
    assert renege.proof.card in step.hands["S"]
    assert "".join(trick.winner for trick in walk.tricks[:5]) == "SWNNW"
    assert walk.steps[-1].hands == dict.fromkeys("NESW", ())


def test_a_trick_that_is_left_out_has_no_steps_and_puts_unplayed_cards_in_doubt():
    walk = walk_through(
        read_record(
            "Rules: standard, pass_cards=0\nTrump: S\nDeal N: AH TH\n1. N: AH ?? 9H 9H\n3. E: AD"
        )
    )
    assert [(len(each.steps), each.winner) for each in walk.tricks] == [
        (4, None),
        (0, None),
        (1, None),
    ]
    assert walk.steps[3].hands["N"] == ("TH", *[None] * 10)
    assert walk.steps[4].hands["N"] == (None,) * 10


@pytest.mark.parametrize("preset", PRESETS)
def test_with_parts_forgotten_no_step_shows_a_card_that_was_not_there(preset):
    rng, compared = Random(1), 0
    for record in played_records(preset):
        whole = walk_through(record)
        truth = {(step.trick, step.seat): step for step in whole.steps}
        assert all(None not in hand for step in whole.steps for hand in step.hands.values())
        tricks = tuple(
            replace(
                trick, cards=tuple(card if rng.random() < 0.8 else None for card in trick.cards)
            )
            for trick in record.tricks
            if rng.random() < 0.8
        )
        for step in walk_through(replace(record, tricks=tricks, call=None)).steps:
            real = truth[step.trick, step.seat]
            assert step.card in (None, real.card)
            for seat, hand in step.hands.items():
                assert len(hand) == len(real.hands[seat])
                assert Counter(filter(None, hand)) <= Counter(real.hands[seat])
                compared += 1
    assert compared > 100
