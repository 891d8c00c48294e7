import pytest

from meldhall_engine.game import MakeMove
from meldhall_engine.hand.auction import Contract
from meldhall_engine.moves import Bid, Bunch, IllegalMove, Misdeal, NameTrump, Pass, Play
from meldhall_engine.refusals import Conflict, Invalid
from tests.support.engine.games import Table, cards, types

SIX_NINES = "9S 9S 9H 9H 9D 9D"


def table(rules="standard", **hands):
    return Table(rules, hands=hands)


def test_the_dealers_left_speaks_first_and_may_pass():
    t = table()
    assert (t.game.to_act, t.legal) == ("E", (Pass(), Bid(250)))
    assert types(t.call("pass")) == ["passed"]


def test_the_dealer_is_stuck_without_being_asked():
    t = table()
    assert types(t.call("pass pass pass")) == ["passed", "auction_won"]
    assert (t.game.hand.contract, t.game.phase) == (Contract("N", 250), "trump")


def test_the_dealer_is_not_stuck_once_somebody_has_bid():
    t = table()
    t.call("250 pass pass")
    assert (t.game.to_act, t.legal) == ("N", (Pass(), Bid(260)))


def test_a_pass_is_final_and_jumps_are_allowed():
    t = table()
    t.call("pass 250 400 pass")
    assert t.game.to_act == "S"
    t.call("pass")
    assert t.game.hand.contract == Contract("W", 400)


@pytest.mark.parametrize(
    ("rules", "calls", "move", "reason"),
    [
        ("standard", "pass", Bid(240), "bid_too_low"),
        ("standard", "300", Bid(300), "bid_too_low"),
        ("standard", "pass", Bid(255), "bid_off_step"),
        ("standard", "pass", Bid(2010), "bid_too_high"),
        ("standard", "2000", Bid(2000), "bid_too_high"),
        ("standard, bid_step=1", "251", Bid(260), "bid_too_low"),
        ("double-deck", "60", Bid(66), "bid_off_step"),
        ("standard", "pass", Bunch(), "cannot_bunch"),
        ("hayward", "250", Bunch(), "cannot_bunch"),
        ("standard", "pass", Misdeal(), "no_misdeal"),
        ("standard", "pass", Play("AS"), "wrong_phase"),
    ],
)
def test_a_bad_call_is_refused_with_the_legal_ones(rules, calls, move, reason):
    t = table(rules)
    t.call(calls)
    with pytest.raises(IllegalMove) as refused:
        t.move(move)
    assert (refused.value.reason, refused.value.legal) == (reason, t.legal)


def test_double_deck_bids_go_by_ones_to_sixty_and_then_by_fives():
    t = table("double-deck")
    t.call("59")
    assert Bid(60) in t.legal
    t.call("60")
    assert Bid(65) in t.legal


@pytest.mark.parametrize(
    ("seat", "turn", "code"), [("S", 0, "not_your_turn"), ("E", 1, "wrong_turn")]
)
def test_every_move_is_made_in_turn(seat, turn, code):
    with pytest.raises(Conflict) as refused:
        table().do(MakeMove(seat, turn, Pass(), "secret"))
    assert refused.value.code == code


def test_a_player_who_bunched_is_asked_again_if_somebody_bids():
    t = table("hayward")
    t.call("bunch pass 250 pass")
    assert t.game.to_act == "E"
    assert t.legal[:2] == (Pass(), Bid(260))
    t.call("260 pass")
    assert t.game.hand.contract == Contract("E", 260)


def test_with_no_bid_a_hayward_hand_is_thrown_in_and_the_next_dealer_deals():
    t = table("hayward")
    t.call("bunch pass bunch pass")
    assert (t.game.sheet[-1].outcome, t.game.hand.dealer, t.game.to_act) == ("no_bid", "E", "S")


def test_after_a_played_hand_the_deal_has_moved_one_seat():
    t = table()
    t.until(lambda game: game.hand.number == 2)
    assert (t.game.hand.dealer, t.game.to_act) == ("E", "S")


def test_after_a_misdeal_the_same_dealer_deals_again():
    t = table("hayward", S=SIX_NINES, N="9C 9C")
    t.call("250")
    assert t.move(Misdeal())[0].nines == cards(SIX_NINES)
    assert (t.game.hand.number, t.game.hand.dealer, t.game.to_act) == (2, "N", "E")


def test_five_nines_are_no_misdeal_and_six_are_one_only_at_the_first_turn():
    assert Misdeal() not in table("hayward", E="9S 9S 9H 9H 9D", N="9D 9C 9C").legal
    t = table("hayward", E=SIX_NINES)
    assert Misdeal() in t.legal
    t.call("bunch 250 pass pass")
    assert (t.game.to_act, Misdeal() in t.legal) == ("E", False)


def test_a_stuck_dealer_still_gets_to_show_a_misdeal():
    t = table("standard, misdeal_nines=6", N=SIX_NINES)
    t.call("pass pass pass")
    assert "hand_voided" in types(t.move(Misdeal()))


def test_a_hayward_host_may_name_the_first_dealer_and_a_standard_one_may_not():
    assert Table("hayward", first_dealer="W").game.to_act == "N"
    assert "cut_drawn" in types(Table("hayward").events)
    with pytest.raises(Invalid, match="cut for the deal"):
        Table("standard", first_dealer="W")


def test_double_deck_trump_needs_a_marriage():
    t = table("double-deck", E="KH QH", S="KS KS KS KS KD KD KD KD KC KC KC KC")
    t.call("50 pass pass pass")
    assert t.legal == (NameTrump("H"),)
    with pytest.raises(IllegalMove, match="marriage"):
        t.move(NameTrump("S"))


def test_a_double_deck_bidder_with_no_marriage_is_set_and_meld_is_counted_without_trump():
    t = table("double-deck", S="KS KH KD KC " * 4 + "TS TS TS TS", N="TH TH TH TH TD TD TD TD")
    t.call("50 pass pass pass")
    line = t.game.sheet[-1]
    assert (line.outcome, line.trump, line.sides["EW"].score) == ("no_marriage", None, -50)
    assert line.sides["NS"].score == line.sides["NS"].meld >= 160
