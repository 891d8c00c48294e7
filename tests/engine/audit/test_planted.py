from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from meldhall_engine.audit.hand import audit
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import read_record, write_record
from tests.support.engine.hand_records import played_records
from tests.support.engine.planted_reneges import check_hand, check_typed

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("preset", PRESETS)
def test_every_planted_renege_is_found_and_nobody_innocent_is_accused(preset):
    reasons = {reason for seed in range(400) for reason in check_hand(preset, seed)}
    assert reasons == {"must_follow", "must_beat", "must_trump", "must_overtrump"}


@pytest.mark.parametrize("preset", PRESETS)
def test_careless_typing_accuses_nobody_and_no_layout_hides_a_renege(preset):
    seen = sum((check_typed(preset, seed) for seed in range(210)), Counter())
    assert min(seen["passed"], seen["asked a question"], seen["planted reneges found"]) > 20


def half_remembered(record, rng):
    doubt = rng.choice((0.02, 0.1, 0.4))

    def blur(cards):
        return tuple(None if rng.random() < doubt else card for card in cards)

    def kept():
        return rng.random() > doubt

    last = len(record.tricks)
    return replace(
        record,
        deal={seat: blur(cards) for seat, cards in record.deal.items() if kept()},
        holds={seat: blur(cards) for seat, cards in record.holds.items() if kept()},
        tricks=tuple(
            replace(trick, cards=blur(trick.cards))
            for trick in record.tricks
            if kept() or trick.number == last
        ),
        **{
            name: blur(getattr(record, name) or ()) if kept() else None
            for name in ("widow", "passed", "returned", "buried")
        },
    )


@pytest.mark.parametrize("rules", [*PRESETS, "auction, trump_needs_marriage=yes"])
def test_forgetting_cards_never_adds_a_finding_or_changes_the_score(rules):
    rng = Random(rules)
    for record in played_records(rules):
        whole = audit(record)
        for _ in range(15):
            text = write_record(half_remembered(record, rng))
            part = audit(read_record(text))
            found, true = ({(f.kind, f.seat, f.trick) for f in a.findings} for a in (part, whole))
            assert found <= true, text
            assert part.score in (None, whole.score), text
