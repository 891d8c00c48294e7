from collections import Counter
from itertools import islice
from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from meldhall_engine.bots import expert, steady
from meldhall_engine.bots.expert.likely_deals import likely_deals
from meldhall_engine.bots.expert.successive_halving import best_by_halving
from meldhall_engine.cards import in_order
from meldhall_engine.core.seats import PARTNER
from meldhall_engine.game import view
from meldhall_engine.meld import count_meld
from meldhall_engine.moves import Bid, Give, GoSet, NameTrump, Pass, Play
from meldhall_engine.presets import PRESETS
from meldhall_engine.rules import deck_of
from meldhall_engine.simulation import Simulation
from tests.support.engine.games import Table
from tests.support.engine.playouts import wild_move


def views(rules, hands, choose, **setup):
    table = Table(f"{rules}, hand_limit={hands}, target=100000", **setup)
    while table.game.to_act:
        yield table.game, table.view
        table.move(choose(table))


def by_steady(table):
    return steady.choose(table.view, Random())


def position(hand, seat, *moves):
    """A `standard` hand that West dealt, as `seat` sees it after these moves."""
    rest = list((Counter(deck_of(PRESETS["standard"])) - Counter(hand.split())).elements())
    others = [other for other in "NESW" if other != seat]
    hands = {seat: hand.split()} | {other: rest[n::3] for n, other in enumerate(others)}
    sim = Simulation.from_hands(PRESETS["standard"], hands, "W")
    for move in moves:
        sim.apply_move(move)
    return sim.view(seat)


def north_names(trump):
    return Bid(300), Pass(), Pass(), Pass(), NameTrump(trump)


def packets(seen):
    return [Counter(expert.choose(seen, Random(seed)).cards) for seed in range(2)]


def test_a_partner_passes_every_trump_before_a_nine():
    seen = position("AD TD JD JD 9S JH JC 9S QH KC TC 9H", "S", *north_names("D"))
    assert packets(seen) == [Counter(["AD", "TD", "JD", "JD"])] * 2


def test_a_partner_keeps_a_spare_trump_only_for_its_meld():
    # The second JD makes jacks around. Passing it gains 9 in tricks, but costs 20 or more in meld.
    seen = position("AD TD JD JD JS JH JC 9S QH KC TC 9H", "S", *north_names("D"))
    for packet in packets(seen):
        assert [packet[card] for card in ("AD", "TD", "JD", "JS", "JH", "JC")] == [1, 1, 1, 0, 0, 0]


def test_a_partner_does_not_split_a_double_pinochle():
    seen = position("QS QS JD JD AH KH 9C TC JC 9S KD TS", "S", *north_names("H"))
    for packet in packets(seen):
        assert [packet[card] for card in ("AH", "KH", "QS", "JD")] == [1, 1, 0, 0]


def test_a_bidder_returns_neither_meld_nor_trump():
    seen = position("AH TH KH QH JH QS QS JD JD 9C 9D TC", "N", *north_names("H"))
    got = ("AH", "TH", "9S", "JC")
    hand = in_order((*seen.hand, *got))
    seen = replace(seen, phase="return", to_act="N", hand=hand, got=got, give_count=4)
    seen = replace(seen, legal=(Give(hand[:4]),))
    for packet in packets(seen):
        assert set(packet) <= {"9S", "9D", "9C", "JC", "TC"}


def test_a_defender_expects_trump_with_the_bidder_and_not_the_partner():
    guessed, true = Counter(), Counter()
    for game, seen in views("standard", 12, by_steady):
        if seen.phase == "play" and not seen.tricks and len(seen.trick) == 1:
            for role, seat in enumerate((seen.contract.seat, PARTNER[seen.contract.seat])):
                true[role] += sum(card[1] == seen.trump for card in view(game, seat).hand)
                for deal in islice(likely_deals(seen, Random(1)), 10):
                    guessed[role] += sum(card[1] == seen.trump for card in deal.hand(seat)) / 10
    assert all(abs(guessed[role] - true[role]) < 12 * 0.7 for role in (0, 1))


def test_a_high_bidder_is_dealt_the_better_hands():
    seen = position("AS TS KS 9S QH JH 9H TD KD JC 9C 9C", "S", Bid(400), Pass())
    deals = list(islice(likely_deals(seen, Random(1)), 100))
    north, east = (
        fmean(count_meld(seen.rules, None, deal.hand(seat)).total for deal in deals)
        for seat in "NE"
    )
    assert north > east + 30


@pytest.mark.slow
def test_expert_plays_on_at_a_table_where_players_renege():
    for _, seen in views("standard", 2, lambda t: wild_move(t, 0.3), enforcement="table"):
        if seen.phase == "play" and len(seen.hand) % 4 == 2:
            assert expert.choose(seen, Random(1)) in seen.legal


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

    assert best_by_halving(dict.fromkeys(range(16), 0), iter(lambda: judge, None), 400) == 5
    assert len(tried) < 440
    assert best_by_halving({"only": 0}, iter([]), 400) == "only"
