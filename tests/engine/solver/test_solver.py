"""These also run on the compiled build, from tests/deploy/test_wheel.py."""

from functools import cache
from random import Random

import pytest

from meldhall_engine.cards import SUITS
from meldhall_engine.core.holding import ONE, pack, unpack
from meldhall_engine.core.seats import CLOCKWISE_FROM, SEATS, SIDE_OF
from meldhall_engine.hand.scoring import CARD_POINTS, all_trick_points, last_trick_bonus
from meldhall_engine.presets import PRESETS, choose_rules
from meldhall_engine.refusals import Invalid
from meldhall_engine.rules import deck_of, hand_size
from meldhall_engine.solver import Solver
from meldhall_engine.tricks import playable, winner_index

PLENTY = 10**9
RULES = PRESETS | {
    "trump_only": choose_rules(must_beat="trump_only"),
    "old": choose_rules(counters="old", head_after_trump=True),
    "fives": choose_rules("auction", counters="fives", must_beat="trump_only"),
    "double_old": choose_rules("double-deck", counters="old", head_after_trump=True),
}


def ending(rules, tricks, rng):
    """Cards of only two or three suits make for long suits, ties and runs of equal cards."""
    seats = SEATS[rules.players]
    suits = rng.sample(SUITS, rng.choice([2, 3, 4]) if tricks <= 6 else 4)
    cards = rng.sample([card for card in deck_of(rules) if card[1] in suits], tricks * len(seats))
    hands = {seat: cards[place :: len(seats)] for place, seat in enumerate(seats)}
    return rng.choice(suits), hands, rng.choice(seats), SIDE_OF[rules.players][rng.choice(seats)]


def brute_force(rules, trump, hands, leader, team, played=()):
    """Plain minimax over every legal card, once the cards `played` are down."""
    seats = SEATS[rules.players]

    @cache
    def best(holdings, leader, trick, forced):
        order = CLOCKWISE_FROM[rules.players][leader]
        if len(trick) == len(seats):
            winner = order[winner_index(trump, trick)]
            points = sum(CARD_POINTS[rules.counters][card] for card in trick)
            if not any(holdings):
                return (points + last_trick_bonus(rules)) * (winner in team)
            return points * (winner in team) + best(holdings, winner, (), forced)
        seat = order[len(trick)]
        mine = seats.index(seat)
        return (max if seat in team else min)(
            best(
                (*holdings[:mine], holdings[mine] - ONE[card], *holdings[mine + 1 :]),
                leader,
                (*trick, card),
                forced[1:],
            )
            for card in forced[:1] or set(unpack(playable(rules, trump, trick, holdings[mine])))
        )

    return best(tuple(pack(hands[seat]) for seat in seats), leader, (), tuple(played))


def any_cards(rules, trump, hands, leader, rng):
    """A whole hand's play, legal or not."""
    left, played = {seat: rng.sample(hand, len(hand)) for seat, hand in hands.items()}, []
    while left[leader]:
        order = CLOCKWISE_FROM[rules.players][leader]
        played += (trick := [left[seat].pop() for seat in order])
        leader = order[winner_index(trump, trick)]
    return played


@pytest.mark.parametrize("name", RULES)
def test_the_solver_agrees_with_brute_force(name):
    rules, rng = RULES[name], Random(name)
    for tricks in [1, 2, 3] * 6 + [4] * 6 + [5]:
        position = ending(rules, tricks, rng)
        right = brute_force(rules, *position)
        assert Solver(rules, *position).value(budget=PLENTY) == (right, True), position
        assert Solver(rules, *position).rollout(exact_tricks=tricks) == right, position


@pytest.mark.parametrize("name", RULES)
def test_one_solver_values_every_moment_of_a_hand_with_reneges_in_it(name):
    rules, rng = RULES[name], Random(name)
    for _ in range(3):
        position = ending(rules, 4, rng)
        played, solver = any_cards(rules, *position[:3], rng), Solver(rules, *position)
        for moment in rng.sample(range(len(played) + 1), len(played) + 1):
            right = brute_force(rules, *position, played[:moment])
            assert solver.value(played[:moment], budget=PLENTY) == (right, True), position


def test_searches_that_were_cut_short_say_so_and_leave_nothing_false_behind():
    rules, rng = PRESETS["standard"], Random(1)
    for _ in range(10):
        position = ending(rules, 6, rng)
        right, solver = Solver(rules, *position).value(budget=PLENTY), Solver(rules, *position)
        assert not solver.value(budget=5).exact
        for budget in (20, 80, 320):
            value = solver.value(budget=budget)
            assert value == right or not value.exact
        assert solver.value(budget=PLENTY) == right


@pytest.mark.parametrize("name", PRESETS)
def test_a_whole_hand_is_estimated_within_the_budget(name):
    rules = PRESETS[name]
    solver = Solver(rules, *ending(rules, hand_size(rules), Random(1)))
    points, exact = solver.value(budget=2000)
    assert (0 < points < all_trick_points(rules), exact) == (True, False)
    assert 2000 <= solver.nodes < 10_000


def test_estimates_follow_the_exact_values():
    rules, rng, misses = PRESETS["standard"], Random(2), []
    for _ in range(15):
        position = ending(rules, 6, rng)
        estimate = Solver(rules, *position).estimate()
        misses.append(abs(estimate - Solver(rules, *position).value(budget=PLENTY).points))
    assert sum(misses) / len(misses) < 15


def test_impossible_positions_are_refused():
    rules, hands = PRESETS["auction"], {"N": ["AS"], "E": ["KS"], "S": ["QS"]}
    with pytest.raises(Invalid, match="same number"):
        Solver(rules, "S", hands | {"S": []}, "N", "N")
    with pytest.raises(Invalid, match="holds no QS"):
        Solver(rules, "S", hands, "N", "N").value(["AS", "QS"], budget=1)
