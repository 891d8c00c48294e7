from collections import Counter
from functools import partial

import pytest
from msgspec.structs import replace

from meldhall_engine.bots import expert, random, steady
from meldhall_engine.bots.expert.likely_deals import likely_deals
from meldhall_engine.comparison.mistakes import (
    Expert,
    PossibleMistake,
    possible_mistakes,
    worst_mistakes,
)
from meldhall_engine.comparison.phases import PHASES
from meldhall_engine.decisions import hands_of_log, read_hands
from meldhall_engine.moves import NameTrump
from meldhall_engine.presets import PRESETS
from tests.support.engine import planted_weaknesses as planted
from tests.support.engine.games import Table
from tests.support.engine.planted_weaknesses import match_with, report_on_file

ONE_OF_EACH = {
    "bidding": planted.never_bids,
    "trump": planted.names_shortest_suit,
    "passing": planted.never_passes_trump,
    "play": planted.follows_with_its_highest_card,
}


def lost(report):
    return {phase: tally.points_per_hand for phase, tally in report.phases.items()}


@pytest.mark.slow
@pytest.mark.parametrize("phase", PHASES)
def test_a_planted_weakness_is_named_and_no_other_phase_is_blamed(phase):
    points, report, _ = match_with(ONE_OF_EACH[phase], hands=160)
    assert report.weakest == phase
    whole_loss = {phase: -points.points_per_hand}
    assert lost(report) == pytest.approx(dict.fromkeys(PHASES, 0) | whole_loss)
    low, high = points.points_interval
    assert report.phases[phase].points_interval == pytest.approx((-high, -low))


@pytest.mark.slow
def test_each_of_four_weaknesses_costs_what_adding_it_to_the_earlier_ones_does():
    play = partial(match_with, hands=30, rules="standard, hands=1")
    weaknesses = [planted.overbids, *list(ONE_OF_EACH.values())[1:]]
    margins = [play(*weaknesses[:n], report=False)[0].points_per_hand for n in range(5)]
    expected = {phase: margins[n] - margins[n + 1] for n, phase in enumerate(PHASES)}
    assert all(expected.values())
    assert lost(play(*weaknesses)[1]) == pytest.approx(expected)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.slow
def test_the_phases_add_up_to_the_margin_in_every_preset(preset):
    points, report, _ = match_with(random.choose, hands=12, rules=preset)
    assert sum(lost(report).values()) == pytest.approx(-points.points_per_hand)
    assert (report.deal, report.total.hands) == (None, points.hands)


@pytest.mark.parametrize("preset", ["hayward", "auction"])
def test_a_bot_that_uses_chance_loses_nothing_to_itself_whoever_stands_in(preset):
    rules = f"{preset}, hands=2"
    *_, saved = match_with(hands=12, rules=rules, base=random.choose, report=False)
    assert lost(report_on_file(saved)) == pytest.approx(dict.fromkeys(PHASES, 0))


def test_the_luck_of_games_that_have_no_twin_stands_apart():
    *_, saved = match_with(planted.never_passes_trump, hands=40, report=False)
    report, hands = report_on_file(saved[::2]), list(read_hands(saved[::2]))
    margin = sum(hand.result.sides["EW"].score - hand.result.sides["NS"].score for hand in hands)
    assert report.deal.points_per_hand != 0
    assert lost(report)["passing"] + report.deal.points_per_hand == pytest.approx(
        margin / len(hands)
    )


def test_bids_contracts_and_sets_are_counted_for_each_side():
    *_, saved = match_with(planted.overbids, hands=30, report=False)
    report, hands = report_on_file(saved + saved), list(read_hands(saved))
    taken = [(h.seats[h.result.contract.seat], h.result) for h in hands]
    contracts = Counter(bot for bot, _ in taken)
    sets = Counter(bot for bot, line in taken if min(s.score for s in line.sides.values()) < 0)
    assert (report.ours.hands, report.ours.bid) == (len(hands), len(hands))
    assert (report.ours.contracts, report.theirs.contracts) == tuple(
        contracts[bot] for bot in ("weak", "whole")
    )
    assert (report.ours.set, report.theirs.set) == (sets["weak"], sets["whole"])
    assert report.ours.set > 0


def naming(suit):
    return Expert(lambda view, rng: NameTrump(suit), likely_deals)


def hand_in_which_east_names(suit, seed):
    table = Table(seed=seed, hands={"E": "AS AS TS TS KS QS JS AH AD AC 9H 9C"})
    table.call("250 pass pass pass")
    table.move(NameTrump(suit))
    while not table.game.sheet:
        table.move(steady.choose(table.view, None))
    return next(hands_of_log(table.events))


@pytest.mark.slow
def test_naming_a_suit_other_than_a_run_is_listed_beside_experts_choice():
    found = [
        s for s in possible_mistakes(hand_in_which_east_names("D", 1), "E") if s.phase == "trump"
    ]
    (mistake,) = worst_mistakes(found, Expert(expert.choose, likely_deals), 3)
    assert (mistake.place, mistake.better, mistake.view.seat) == (4, NameTrump("S"), "E")
    # The run alone is 150.
    assert 150 < mistake.cost_interval[0] < mistake.cost < mistake.cost_interval[1]


@pytest.mark.slow
def test_a_sound_decision_is_not_listed_however_it_turned_out_and_whatever_expert_says():
    candidate = PossibleMistake(900, "trump", hand_in_which_east_names("S", 1), 4, NameTrump("D"))
    assert worst_mistakes([candidate], naming("D"), 3) == []


@pytest.mark.slow
def test_a_decision_costs_the_same_however_the_unseen_cards_really_lay():
    def cost(seed):
        candidate = PossibleMistake(
            1, "trump", hand_in_which_east_names("D", seed), 4, NameTrump("S")
        )
        return worst_mistakes([candidate], naming("S"), 1)[0].cost_interval

    (low, high), (other_low, other_high) = cost(1), cost(2)
    assert max(low, other_low) < min(high, other_high)


def test_a_move_made_by_the_clock_is_not_held_against_the_bot():
    hand = replace(hand_in_which_east_names("D", 1), timeouts=(4,))
    assert "trump" not in {candidate.phase for candidate in possible_mistakes(hand, "E")}
