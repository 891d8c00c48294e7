from collections import Counter
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from meldhall_engine.bots import expert, steady
from meldhall_engine.bots.expert.sampling import sample_deals
from meldhall_engine.bots.expert.selection import best_by_halving
from meldhall_engine.core.seats import CLOCKWISE_FROM, PARTNER
from meldhall_engine.game import view
from meldhall_engine.meld import count_meld
from meldhall_engine.moves import Bid, GoSet, Pass, Play
from meldhall_engine.presets import PRESETS
from meldhall_engine.rules import deck_of
from tests.support.engine import rules_oracle
from tests.support.engine.games import Table
from tests.support.engine.playouts import wild_move


def views(rules, hands, choose, **setup):
    table = Table(f"{rules}, hand_limit={hands}, target=100000", **setup)
    while table.game.to_act:
        yield table.game, table.view
        table.move(choose(table))


def by_steady(table):
    return steady.choose(table.view, Random())


def check_sizes_and_deck(game, seen, world):
    played = [*seen.trick, *(card for trick in seen.tricks for card in trick.cards)]
    assert Counter(sum(world.values(), played)) == Counter(deck_of(seen.rules))
    assert all(len(world[seat]) == len(view(game, seat).hand) for seat in seen.seats)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_world_fits_the_meld_the_pass_and_the_play(preset):
    for game, seen in views(preset, 3, by_steady):
        for world in islice(sample_deals(seen, Random(seen.turn)), 3):
            check_sizes_and_deck(game, seen, world)
            if seen.phase != "play":
                continue
            hands = {seat: list(cards) for seat, cards in world.items()}
            rounds = [(t.leader, t.cards) for t in seen.tricks] + [(seen.leader, seen.trick)]
            for leader, cards in reversed(rounds):
                for n, card in enumerate(cards):
                    (hand := hands[CLOCKWISE_FROM[seen.rules.players][leader][n]]).append(card)
                    assert not rules_oracle.why_illegal(
                        seen.rules, seen.trump, cards[:n], hand, card
                    )
            for seat, shown in seen.melds.items():
                assert count_meld(seen.rules, seen.trump, hands[seat]).total == shown.total
            bidder = seen.contract.seat
            if seen.widow:
                assert Counter(seen.widow) <= Counter(hands[bidder] + hands["aside"])
            elif seen.gave:
                back = () if seen.seat == bidder else seen.got
                assert Counter(seen.gave) <= Counter((*hands[PARTNER[seen.seat]], *back))


def test_the_true_hands_are_among_the_worlds():
    for preset in PRESETS:
        for game, seen in views(preset, 2, by_steady):
            if seen.phase == "play" and len(seen.hand) == 2 and seen.rules.players == 4:
                truth = {seat: sorted(view(game, seat).hand) for seat in seen.seats}
                dealt = islice(sample_deals(seen, Random(1)), 2000)
                assert truth in ({seat: sorted(w[seat]) for seat in w} for w in dealt)


def test_worlds_are_still_dealt_at_a_table_where_players_renege():
    for game, seen in views("standard", 2, lambda t: wild_move(t, 0.3), enforcement="table"):
        check_sizes_and_deck(game, seen, next(sample_deals(seen, Random(1))))


@pytest.mark.parametrize("rules", [*PRESETS, "standard, pass_cards=12", "classic, pass_cards=1"])
@pytest.mark.slow
def test_expert_makes_a_legal_move_in_every_phase(rules):
    rng, asked = Random(1), Counter()

    def choose(table):
        seen = table.view
        if asked[kind := (seen.phase, len(seen.hand) > 3)] >= 2:
            return by_steady(table)
        asked[kind] += 1
        return expert.choose(seen, rng)

    assert list(views(rules, 3, choose))[-1][1].hand_number == 3
    assert {"auction", "trump", "play"} <= {phase for phase, _ in asked}


def test_expert_bids_a_great_hand_high_and_lets_a_poor_one_go():
    seen = Table("standard").view
    seen = replace(seen, bid_range=replace(seen.bid_range, min=400))
    great, poor = "AS AS TS TS KS QS JS 9S AH AD AC JD", "JS 9S 9S JH 9H 9H QD 9D 9D JC 9C 9C"
    assert expert.choose(replace(seen, hand=tuple(great.split())), Random(1)) == Bid(400)
    assert expert.choose(replace(seen, hand=tuple(poor.split())), Random(1)) == Pass()


def test_expert_concedes_only_a_bid_that_is_out_of_reach():
    seen = next(seen for _, seen in views("classic", 3, by_steady) if GoSet() in seen.legal)
    for amount, kind in ((100, Play), (3000, GoSet)):
        asked = replace(seen, contract=replace(seen.contract, amount=amount))
        assert isinstance(expert.choose(asked, Random(1)), kind)


def test_a_race_finds_the_best_choice_through_noise_within_its_trials():
    rng, tried = Random(1), []

    def judge(choice):
        tried.append(choice)
        return rng.gauss(-abs(choice - 5), 1)

    assert best_by_halving(range(16), iter(lambda: judge, None), 400) == 5
    assert len(tried) < 440
    assert best_by_halving(["only"], iter([]), 400) == "only"
