import sys
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from meldhall_engine.cards import CARDS
from meldhall_engine.core.seats import SEATS
from meldhall_engine.environment import FIELDS, as_bot, env, observe
from meldhall_engine.moves import IllegalMove
from meldhall_engine.presets import PRESETS
from meldhall_engine.refusals import Invalid
from meldhall_engine.simulation import BID, PASS, TRUMP, Simulation
from tests.support.engine.agreement import random_action
from tests.support.engine.games import Table


# Its advice is against seats' names for agents, and the dictionary that an action mask needs.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("opponents", [None, "steady"])
@pytest.mark.parametrize("rules", PRESETS)
def test_pettingzoos_own_tests_pass(rules, opponents, capsys):
    api_test(env(rules, opponents, render_mode="ansi"), num_cycles=200)
    assert "Passed API test" in capsys.readouterr().out


@pytest.mark.parametrize("opponents", [None, "random"])
def test_a_seed_repeats_an_episode(opponents):
    seed_test(lambda: env(opponents=opponents))
    table, hands = env(opponents=opponents), []
    for seed in (1, 2, np.int64(1)):
        table.reset(seed=seed)
        hands.append(table.hand.hand("N"))
    assert hands[0] == hands[2] != hands[1]


@pytest.mark.slow
@pytest.mark.parametrize("name", PRESETS)
def test_an_observation_does_not_change_with_the_unseen_cards(name):
    rules, rng = PRESETS[name], Random(name)
    compared = changed = 0
    while compared < 60:
        hand = Simulation.deal(rules, rng)
        while not hand.is_over():
            if hand.phase != "play" or rng.random() < 0.15:
                for seat in SEATS[rules.players]:
                    other = hand.sampler_for(seat).draw(rng)
                    np.testing.assert_equal(observe(other, seat), observe(hand, seat))
                    compared += 1
                    changed += any(other.hand(s) != hand.hand(s) for s in SEATS[rules.players])
            hand.apply(random_action(hand, rng))
    assert changed > 0.8 * compared


def test_an_observation_holds_what_the_seat_has_seen():
    suits = zip("NESW", "SHDC", strict=True)
    hands = {seat: [rank + suit for rank in "AATTKKQQJJ99"] for seat, suit in suits}
    hand = Simulation.from_hands(PRESETS["standard"], hands, dealer="W")
    cards = [
        CARDS.index(card) for card in ["JD", "JD", "9D", "9D", "9S", "9S", "9D", "9D", "AS", "9H"]
    ]
    for action in (BID, PASS, PASS, PASS, TRUMP, *cards):
        hand.apply(action)
    seen = observe(hand, "S")

    def field(name):
        return seen["observation"][FIELDS[name]]

    def rows(name):
        counts = field(name).astype(int).reshape(-1, 24)
        return [" ".join(np.repeat(CARDS, row)) for row in counts]

    assert (rows("gave"), rows("got")) == (["JD JD 9D 9D"], ["9S 9S 9D 9D"])
    assert rows("trick") == ["", "", "AS", "9H"]
    assert rows("shown")[:2] == ["9S 9S KD KD QD QD", "KC KC QC QC"]
    assert rows("lacks") == ["", "", "", "AS TS KS QS JS 9S"]
    assert list(field("winning")) == list(field("bidder")) == list(field("bids")) == [0, 0, 1, 0]
    assert field("meld") * 250 == pytest.approx([660, 80, 660, 80])
    assert [CARDS[action] for action in seen["action_mask"].nonzero()[0]] == ["9S"]
    assert not observe(hand, "W")["action_mask"].any()


def test_rewards_are_each_sides_margin():
    table = env(opponents={"E": "house:steady"}, render_mode="ansi")
    table.reset(seed=3, options={"dealer": "W"})
    assert table.agent_selection == "N"
    rewards = {}
    for agent in table.agent_iter():
        seen, rewards[agent], over, _, info = table.last()
        table.step(None if over else seen["action_mask"].argmax())
    margin = info["scores"]["NS"] - info["scores"]["EW"]
    assert margin
    assert rewards == {"N": margin, "S": margin, "W": -margin}
    assert "Scores:" in table.render()


@pytest.mark.parametrize(
    "call", [lambda table: table.last(), lambda table: table.step(0), lambda t: [*t.agent_iter()]]
)
def test_use_before_a_reset_says_to_reset(call):
    with pytest.raises(AttributeError, match=r"Call reset\(\) first"):
        call(env())


def test_an_illegal_action_is_refused_and_the_agent_may_try_again():
    table = env()
    table.reset(seed=1)
    agent = table.agent_selection
    with pytest.raises(IllegalMove):
        table.step(TRUMP)
    assert table.agent_selection == agent


@pytest.mark.parametrize("rules", ["standard", "auction"])
def test_a_policy_plays_a_real_game_as_a_bot(rules):
    table, bot = Table(rules), as_bot(lambda seen: seen["action_mask"].argmax())
    while not table.game.sheet:
        table.move(bot(table.view))
    assert table.game.sheet[0].outcome in ("made", "set")


@pytest.mark.parametrize(
    ("opponents", "why"),
    [
        ("stedy", "no house bot 'stedy'. Choose from random, steady"),
        (dict.fromkeys("NESW", "random"), "must leave one"),
        ({"X": "random"}, "some of the seats N, E, S, W"),
    ],
)
def test_bad_opponents_are_refused(opponents, why):
    with pytest.raises(Invalid, match=why):
        env(opponents=opponents)


def test_without_pettingzoo_the_error_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "meldhall_engine.environment.hand_env", raising=False)
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ModuleNotFoundError, match=r"pip install '\.\[environment\]'"):
        env()
