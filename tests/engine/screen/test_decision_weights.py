from math import log
from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.screening.searchers import RuleOfThumb
from benchmarks.screening.table import play_hand
from meldhall_engine.cards import PLACE
from meldhall_engine.presets import PRESETS
from meldhall_engine.screen import decision_weights
from meldhall_engine.screen.calibration import is_calibrated_for
from meldhall_engine.screen.decision_weights import fit_of, weigh_decisions
from meldhall_engine.screen.open_trick import trick_worth
from meldhall_engine.screen.other_deals import other_deals
from meldhall_engine.simulation import Simulation
from meldhall_engine.text.notation import parse_rules
from tests.support.engine.hand_records import dealt_hand


def played(rules="standard", seed=1):
    rules = parse_rules(rules)
    return play_hand(rules, RuleOfThumb(rules), RuleOfThumb(rules), Random(seed))


def positions(hand):
    sim = Simulation.from_hands(hand.rules, hand.deal, hand.dealer)
    for move in hand.moves:
        yield sim.copy()
        sim.apply_move(move)


@pytest.fixture(autouse=True)
def few_deals(monkeypatch):
    monkeypatch.setattr(decision_weights, "OTHER_DEALS", 2)


def test_a_choice_fits_only_as_far_as_the_true_deal_favours_it_more_than_others():
    assert fit_of([[100, 0], [0, 100]], notable=1) == pytest.approx(log(1.2 / 0.2) / 2)
    assert fit_of([[100, 0], [90, 0], [80, 0]], notable=1) == pytest.approx(0)
    rng = Random(1)
    rows = [[rng.uniform(0, 30) for _ in range(4)] for _ in range(12)]
    assert sum(fit_of(rows[n:] + rows[:n], 5) for n in range(12)) == pytest.approx(0)


def test_other_deals_change_nothing_that_the_seat_saw_or_may_lawfully_have_been_told():
    def shape(hand):
        return sorted(card if card[0] == "A" else card[1] for card in hand)

    changed = set()
    for sim in list(positions(played()))[:24]:
        for deal in other_deals(sim, False, 3, Random(1)):
            assert deal.view(sim.to_act) == sim.view(sim.to_act)
            spoken = {call.seat for call in sim.view("N").bids}
            for seat in "NESW":
                ours, true = deal.hand(seat), sim.hand(seat)
                if ours != true:
                    changed.add(sim.phase)
                if sim.phase == "auction":
                    assert seat not in spoken or ours == true
                elif sim.phase == "play":
                    assert len(ours) == len(true)
                    assert deal.hands["NESW".index(seat)].size_in(sim.trump) == sum(
                        card[1] == sim.view("N").trump for card in true
                    )
                else:
                    assert shape(ours) == shape(true)
    assert changed == {"auction", "trump", "pass", "return", "play"}


def test_one_entry_in_both_seats_is_granted_its_partners_cards():
    for sim in list(positions(played()))[:16]:
        partner = "NESW"[sim.actor ^ 2]
        for deal in other_deals(sim, True, 3, Random(1)):
            assert deal.hand(partner) == sim.hand(partner)


def test_the_last_card_of_a_trick_is_worth_the_trick_less_the_card():
    # Clubs are trump. South, West and North have played AH JH AH, and East holds TH QH JH.
    sim = next(each for each in positions(dealt_hand()) if len(each.plays) == 3)
    # Two counters and the lead are lost, and with the ten a third.
    assert trick_worth(sim, PLACE["JH"]) == -200 - 15 - 1
    assert trick_worth(sim, PLACE["TH"]) == -300 - 15 - 15


def test_a_hand_is_weighed_alike_wherever_the_table_is_turned():
    hand, left = played(), dict(zip("NESW", "ESWN", strict=True))
    deal = {left[seat]: cards for seat, cards in hand.deal.items()}
    turned = replace(hand, dealer=left[hand.dealer], deal=deal)
    assert (
        weigh_decisions(hand, "N").deal
        == weigh_decisions(turned, "").deal
        != weigh_decisions(played(seed=2), "").deal
    )
    assert weigh_decisions(hand, "N") == weigh_decisions(hand, "N")


def test_moves_by_the_clock_and_under_table_talk_are_no_evidence():
    hand = played()
    assert any(weigh_decisions(hand, "N").seats["N"].fits)
    timed_out = replace(hand, timeouts=tuple(range(len(hand.moves))))
    for weighed in (
        weigh_decisions(timed_out),
        weigh_decisions(played("standard, table_talk=yes")),
    ):
        assert not any(fit for seat in weighed.seats.values() for fit in seat.fits)


@pytest.mark.parametrize("rules", ["auction", "double-deck", "standard, must_beat=trump_only"])
def test_under_other_rules_only_calls_are_weighed(rules, monkeypatch):
    monkeypatch.setattr(decision_weights, "OTHER_DEALS", 11)
    weighed = weigh_decisions(played(rules))
    assert not weighed.measured
    calls, *others = zip(*(seat.fits for seat in weighed.seats.values()), strict=True)
    assert any(calls)
    assert not any(map(any, others))


def test_house_rules_that_change_only_figures_count_as_measured():
    assert is_calibrated_for(parse_rules("standard, min_bid=160, stuck_bid=150, run=250, hands=4"))
    assert not is_calibrated_for(replace(PRESETS["standard"], pass_cards=3))
