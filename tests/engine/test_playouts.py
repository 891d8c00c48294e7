from collections import Counter
from random import Random

import pytest

from meldhall_engine.bots import HOUSE_BOTS
from meldhall_engine.cards import SUIT_OF
from meldhall_engine.moves import Bid, Give, Play
from meldhall_engine.presets import PRESETS
from tests.support.engine.games import Table, cards
from tests.support.engine.playouts import check_playout

VARIANTS = [
    "standard, counters=old, round_to=10, bid_step=1",
    "standard, counters=fives, save_meld=trick, must_beat=trump_only",
    "standard, hands=4, scale=tens, run_adds_marriage=yes, pass_cards=3",
    "standard, min_bid=160, stuck_bid=145",
    "hayward, all_pass=dealer_stuck, misdeal_nines=5, renege_penalty=set",
    "auction, set_penalty=bid_to_opponents, trump_needs_marriage=yes, misdeal_nines=5",
    "double-deck, pass_cards=3, packet=3, run_extras=yes, bigamous_marriages=yes",
]


@pytest.mark.parametrize("enforcement", ["strict", "table"])
@pytest.mark.parametrize(
    "rules", [*PRESETS, *(pytest.param(each, marks=pytest.mark.slow) for each in VARIANTS)]
)
def test_random_games_keep_every_invariant(rules, enforcement):
    games = [check_playout(f"{rules}, hand_limit=8", seed, enforcement).game for seed in range(4)]
    reneges = [renege for game in games for line in game.sheet for renege in line.reneges]
    assert all(game.end for game in games)
    assert bool(reneges) == (enforcement == "table")


def bot_game(rules, seed, north_south, east_west):
    table, rng = Table(rules, seed), Random(seed)
    while seat := table.game.to_act:
        table.move(HOUSE_BOTS[north_south if seat in "NS" else east_west](table.view, rng))
    return table


@pytest.mark.parametrize("rules", [*PRESETS, *VARIANTS])
@pytest.mark.slow
def test_house_bots_finish_games_with_legal_moves_only(rules):
    for seed in range(3):
        assert bot_game(rules, seed, "house:steady", "house:random").game.end


@pytest.mark.parametrize("rules", ["standard", "hayward"])
@pytest.mark.slow
def test_steady_beats_random(rules):
    games = [bot_game(rules, seed, "house:random", "house:steady") for seed in range(40)]
    assert sum(table.game.end.winner == "EW" for table in games) >= 38


def test_random_never_bids_and_names_its_longest_suit_when_stuck():
    for seed in range(20):
        table = Table("standard", seed)
        while table.game.phase == "auction":
            table.move(HOUSE_BOTS["house:random"](table.view, Random(seed)))
        lengths = Counter(SUIT_OF[card] for card in table.view.hand)
        assert table.game.to_act == table.game.hand.dealer
        suit = HOUSE_BOTS["house:random"](table.view, Random(seed)).suit
        assert lengths[suit] == max(lengths.values())


def steady(table):
    return HOUSE_BOTS["house:steady"](table.view, Random(0))


def test_steady_bids_a_run_and_is_passed_trump_and_aces():
    table = Table(
        hands={
            "E": "AS TS KS QS JS AH 9H 9D 9C JC QD TH",
            "W": "AS KS AD AC 9H JH 9D QD 9C JC QC TC",
        }
    )
    assert steady(table) == Bid(250)
    table.call("250 pass pass pass")
    table.move(steady(table))
    assert table.game.hand.trump == "S"
    assert sorted(steady(table).cards) == sorted(cards("AS KS AD AC"))
    table.move(steady(table))
    assert not {SUIT_OF[card] for card in steady(table).cards} & {"S"}
    assert isinstance(steady(table), Give)


def test_steady_leads_a_side_ace_and_its_partner_throws_a_counter_on_it():
    hands = {
        "E": "AS TS KS QS JS AH 9H 9D 9C JC QD TD",
        "S": "TH QH 9S 9S JS QS 9D JD QD 9C JC QC",
        "W": "KH JH AS TS KS JD KD KD QC KC KC TD",
    }
    table = Table("standard, pass_cards=0", hands=hands)
    table.call("250 pass pass pass")
    table.move(steady(table))
    for card in ("AH", "QH", "KH"):
        assert steady(table) == Play(card)
        table.play(card)
