from random import Random

import pytest

from meldhall_engine.audit.findings import ReviewedPlay
from meldhall_engine.audit.review import BidAtStake, audit_with_review, renege_effect
from meldhall_engine.hand.auction import Contract
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import read_record
from tests.support.engine import planted_reneges
from tests.support.engine.hand_records import CLEAN, RENEGE, edited

BUDGET = 30_000


def review(text, budget=BUDGET):
    return audit_with_review(read_record(text), budget).review


@pytest.mark.parametrize(
    ("bid", "turned", "verdict"),
    [
        (340, False, "the bid is made either way"),
        (350, True, "the bid is made only because of it"),
        (360, False, "the bid fails either way"),
    ],
)
def test_a_renege_is_weighed_against_the_best_legal_card(bid, turned, verdict):
    (effect,) = review(edited(RENEGE, ("S 250", f"S {bid}"))).reneges
    assert (effect.gained, effect.exact, effect.turned_contract) == (10, True, turned)
    assert effect.text == (
        "South's 9H at trick 6 gained the bidders 10 in trick points against the best legal card,"
        f" and with best play {verdict} (exact)."
    )


def test_with_no_budget_no_card_is_marked_and_no_renege_is_weighed():
    found = review(RENEGE, budget=0)
    (effect,) = found.reneges
    assert (effect.exact, effect.gained, effect.turned_contract) == (False, 0, None)
    assert "was not weighed" in effect.text
    assert not any(play.gave_away for play in found.plays)


def test_a_card_is_marked_only_with_its_true_loss_and_the_review_says_which_were_not_weighed():
    short, longer = review(CLEAN, 1500), review(CLEAN)
    marked = [play for play in short.plays if play.gave_away]
    assert marked
    assert all(play.exact and play in longer.plays for play in marked)
    last = [play for play in short.plays if not play.exact][-1]
    assert f"'s {last.card} at trick {last.trick} were not weighed" in short.unsolved


@pytest.mark.parametrize("preset", ["hayward", "auction"])
def test_every_card_is_reviewed_and_every_renege_has_its_effect(preset):
    hand = planted_reneges.play(preset, Random(3), slips=4)
    found = review(planted_reneges.written(hand), budget=5000)
    cards = [(n, *play) for n, (_, trick) in enumerate(hand.tricks, 1) for play in trick]
    assert [(play.trick, play.seat, play.card) for play in found.plays] == cards
    assert [(e.seat, e.trick, e.card) for e in found.reneges] == [p[:3] for p in hand.planted] != []
    assert found.plays[-8].exact
    assert "were not weighed" in found.unsolved


def test_what_the_cards_gave_away_leads_from_best_play_to_the_result():
    """After the renege North-South needed 150, and had just that. At the table they took 140."""
    later = review(RENEGE).plays[24:]
    assert all(play.exact for play in later)
    ours, theirs = (sum(p.gave_away for p in later if p.seat in side) for side in ("NS", "EW"))
    assert 150 - ours + theirs == 140


def test_a_lead_out_of_turn_starts_a_new_position():
    text = edited(CLEAN, ("W: QC TS QH QH", "N: TS QH QH QC"), ("Score: NS 340, EW 170\n", ""))
    plays = review(text, 2000).plays
    assert [(play.seat, play.gave_away) for play in plays[-4:]] == [(seat, 0) for seat in "NESW"]
    assert plays[-8:-4] == review(CLEAN, 2000).plays[-8:-4]


def test_the_review_says_what_it_could_not_solve():
    assert "needs every hand" in review("Trump: S\nN: KH 9S 9H\nHolds S: AH").unsolved
    assert (
        review("Rules: classic\nContract: S 250\nTrump: S\nGo set: yes").unsolved
        == "No card was played."
    )
    hand = planted_reneges.play("standard", Random(1), slips=0)
    lines = planted_reneges.written(hand, deal=True).splitlines()
    found = review("\n".join(line for line in lines if not line.startswith(("2.", "3."))), 0)
    assert len(found.plays) == 4
    assert found.unsolved.endswith("The solver stops at a forgotten card in trick 2.")


def test_no_verdict_is_given_where_saving_the_meld_hangs_on_a_counter():
    """Ten points may be a counter, which saves the meld, or the last trick, which does not."""
    stake = BidAtStake(Contract("N", 250), {"NS": 300, "EW": 0}, 0)
    play = ReviewedPlay(3, "E", "AS", 0, True)
    effect = renege_effect(PRESETS["classic"], play, "NS", 30, 10, stake)
    assert (effect.gained, effect.made_if_legal, effect.turned_contract) == (20, True, None)
    assert "bid " not in effect.text
    assert renege_effect(PRESETS["classic"], play, "NS", 30, 0, stake).turned_contract
