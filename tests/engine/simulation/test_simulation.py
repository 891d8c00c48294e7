import copy
import pickle
from random import Random

import numpy as np
import pytest

from meldhall_engine import moves
from meldhall_engine.cards import PLACE, parse_cards
from meldhall_engine.hand.scoring import SideScore
from meldhall_engine.moves import IllegalMove
from meldhall_engine.presets import choose_rules
from meldhall_engine.refusals import Refusal
from meldhall_engine.simulation import BID, GO_SET, PASS, TRUMP, Simulation

STANDARD = choose_rules()
# Each seat has the whole of one suit.
SUITED = {
    seat: [rank + suit for rank in "AATTKKQQJJ99"]
    for seat, suit in zip("NESW", "SHDC", strict=True)
}


def suited(rules, *actions):
    hand = Simulation.from_hands(rules, SUITED, dealer="W")
    for action in actions:
        hand.apply(action)
    return hand


def play_out(hand):
    while not hand.is_over():
        hand.apply(hand.legal_actions()[0])
    return hand


def give(hand, text):
    hand.apply_move(moves.Give(parse_cards(text)))


def test_a_made_bid_scores_as_worked_out_by_hand():
    hand = suited(STANDARD, BID, PASS, PASS, PASS, TRUMP)
    give(hand, "JD JD 9D 9D")
    give(hand, "9S 9S 9D 9D")
    # North: a double run 300 and a double pinochle 300. South: two marriages 40 and two dixes 20.
    # East and West have two marriages each. North draws South's trumps with the aces, and keeps a
    # trump for every trick but the last two, which South wins with diamonds: all 250 points.
    assert play_out(hand).hand_score().sides == {
        "NS": SideScore(meld=660, tricks=250, score=910),
        "EW": SideScore(meld=80, tricks=0, score=80),
    }
    assert (hand.outcome, hand.margin(0), hand.margin(1)) == ("made", 830, -830)


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        # East has a double run and two dixes, 320, and West 40. They trump or win every trick.
        ({}, {"NS": -250, "EW": 610}),
        ({"set_penalty": "bid_to_opponents"}, {"NS": 0, "EW": 860}),
        ({"round_to": 100}, {"NS": -200, "EW": 600}),
    ],
)
def test_a_set_scores_as_worked_out_by_hand(options, scores):
    hand = suited(choose_rules(pass_cards=0, **options), BID, PASS, PASS, PASS, TRUMP + 1)
    assert (play_out(hand).outcome, hand.scores()) == ("set", scores)


def test_going_set_leaves_the_opponents_their_meld():
    hand = suited(choose_rules(pass_cards=0, go_set=True), BID + 5, PASS, PASS, PASS, TRUMP, GO_SET)
    assert (hand.outcome, hand.scores()) == ("went_set", {"NS": -300, "EW": 80})


def test_buried_counters_are_the_bidders():
    hands = {
        "N": parse_cards("AS AS TS TS KS KS QS QS JS JS 9S 9S AC AC TC"),
        "E": parse_cards("AH AH TH TH KH KH QH QH JH JH 9H 9H JC 9C 9C"),
        "S": parse_cards("AD AD TD TD KD KD QD QD JD JD 9D 9D QC QC JC"),
    }
    hand = Simulation.from_hands(choose_rules("auction"), hands, dealer="S")
    for action in (BID, PASS, PASS, TRUMP):
        hand.apply(action)
    assert hand.view("E").widow == ("TC", "KC", "KC")
    give(hand, "TC KC KC")
    # North melds 320 and takes 250, 30 of it buried. The others take no counter to save their 40.
    assert play_out(hand).scores() == {"N": 570, "E": 0, "S": 0}
    assert hand.margin(1) == -285


def test_jump_bids_follow_the_steps_up_to_the_highest_bid():
    hand = Simulation.deal(choose_rules("double-deck", max_bid=70), Random(1))
    assert [hand.move_of(BID + n).amount for n in (0, 1, 10, 11, 12)] == [50, 51, 60, 65, 70]
    assert hand.actions_of(moves.Bid(65)) == [BID + 11]
    with pytest.raises(IllegalMove, match="multiple of 5"):
        hand.apply_move(moves.Bid(62))
    hand.apply(BID + 12)
    assert hand.legal_actions() == [PASS]


@pytest.mark.parametrize("action", [-1, 0, TRUMP, GO_SET, BID + 176, 10**30])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    hand = suited(STANDARD)
    with pytest.raises(IllegalMove, match="Choose from 28, 32") as refusal:
        hand.apply(action)
    assert refusal.value.legal == (moves.Pass(), moves.Bid(250))
    assert hand.view("N") == suited(STANDARD).view("N")


@pytest.mark.parametrize(
    ("move", "why"),
    [
        (moves.Give(("AD",)), "Give 4 cards, not 1"),
        (moves.Give(("AD", "AD", "AD", "9D")), "You hold 2 of AD"),
        (moves.Play("AD"), "not legal now"),
        (moves.Bid(300), "not legal now"),
        (moves.CallRenege(), "not legal now"),
    ],
)
def test_an_illegal_move_is_refused_and_changes_nothing(move, why):
    hand = suited(STANDARD, BID, PASS, PASS, PASS, TRUMP)
    with pytest.raises(IllegalMove, match=why):
        hand.apply_move(move)
    assert len(hand.hand("S")) == 12


@pytest.mark.parametrize(("rules", "seat"), [("standard", -1), ("standard", 4), ("auction", 3)])
def test_nobody_has_no_margin(rules, seat):
    with pytest.raises(Refusal, match="No seat has the number"):
        Simulation.deal(choose_rules(rules), Random(1)).margin(seat)


def test_a_value_of_the_wrong_kind_is_named():
    with pytest.raises(TypeError, match="choose_rules"):
        Simulation.deal("standard", Random(1))
    for not_a_move in (PASS, {"type": "pass"}):
        with pytest.raises(TypeError, match="Give a move"):
            suited(STANDARD).apply_move(not_a_move)


def test_an_action_from_numpy_has_its_move():
    assert suited(STANDARD).move_of(np.int64(PASS)) == moves.Pass()


def test_a_packet_is_one_move_of_cards_that_are_held():
    hand = suited(STANDARD, BID, PASS, PASS, PASS, TRUMP)
    ace, nine = PLACE["AD"], PLACE["9D"]
    assert hand.move_of(nine, ace, nine, ace) == moves.Give(("AD", "AD", "9D", "9D"))
    with pytest.raises(IllegalMove, match="takes 4 actions, not 1"):
        hand.move_of(ace)
    with pytest.raises(IllegalMove, match="You hold 2 of AD"):
        hand.move_of(ace, ace, ace, nine)


def test_nothing_can_be_done_once_the_hand_is_over():
    hand = play_out(suited(STANDARD))
    assert (hand.legal_actions(), hand.to_act) == ([], None)
    with pytest.raises(IllegalMove, match="hand is over"):
        hand.apply(0)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"N": SUITED["N"][1:]}, "N has 11 cards, and a hand is 12"),
        ({"N": SUITED["E"]}, "There are 4 of AH"),
        ({"N": ["ZZ"] * 12}, "'ZZ' is not a card"),
        ({"X": []}, "a hand for each of N, E, S, W"),
    ],
)
def test_hands_that_cannot_be_dealt_are_refused(change, why):
    with pytest.raises(Refusal, match=why):
        Simulation.from_hands(STANDARD, SUITED | change)


@pytest.mark.parametrize(
    "duplicate",
    [Simulation.copy, copy.copy, copy.deepcopy, lambda h: pickle.loads(pickle.dumps(h))],
)
def test_a_copy_plays_on_alike_and_leaves_the_original_alone(duplicate):
    rng = Random(1)
    hand = Simulation.deal(STANDARD, rng)
    for moment in range(40):
        if moment % 4 == 0:
            before, twin = [*map(hand.view, "NESW")], duplicate(hand)
            assert [*map(twin.view, "NESW")] == before
            assert play_out(twin).hand_score() == play_out(hand.copy()).hand_score()
            assert [*map(hand.view, "NESW")] == before
        hand.apply(np.int64(rng.choice(hand.legal_actions())))


def test_every_card_goes_to_every_place_as_often_as_a_shuffle_sends_it():
    rules, rng = choose_rules("auction"), Random(1)
    deals = [Simulation.deal(rules, rng) for _ in range(800)]
    for card in ("AS", "9C"):
        # 1,600 copies: 15 in 48 to each hand and 3 in 48 to the widow. Deviations: 19 and 10.
        for seat in "NES":
            assert abs(sum(each.hand(seat).count(card) for each in deals) - 500) < 65
        assert abs(sum(each.widow.cards().count(card) for each in deals) - 100) < 35
