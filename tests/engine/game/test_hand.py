import pytest

from meldhall_engine.deal import deal, hash_entropy
from meldhall_engine.game import events as ev
from meldhall_engine.game import may_see, view
from meldhall_engine.hand.reneges import Proof, Renege, describe_renege
from meldhall_engine.moves import CallRenege, Give, GoSet, IllegalMove, NameTrump, Pass
from tests.support.engine.games import Table, cards, types

HANDS = {
    "E": "AS AS TS TS KS QS JS AH AH AD AC 9D",
    "S": "KS QS TH TH KH 9H AD TD KD QD AC TC",
    "W": "JS 9S KH QH JH TD KD JD TC KC QC JC",
    "N": "9S QH JH 9H QD JD 9D KC QC JC 9C 9C",
}


def at_trump(rules="standard", **setup):
    table = Table(rules, hands=HANDS, **setup)
    table.call("250 pass pass pass")
    table.move(NameTrump("S"))
    return table


def at_first_lead(rules="standard", **setup):
    return at_trump(f"{rules}, pass_cards=0", **setup)


def test_the_bidder_may_return_what_was_passed_and_meld_is_counted_afterwards():
    table = at_trump()
    assert (table.game.to_act, table.view.give_count) == ("W", 4)
    table.move(Give(cards("9S JS JD TC")))
    assert (table.game.phase, len(table.view.hand)) == ("return", 16)
    table.move(Give(cards("TC 9D JS AH")))
    assert table.view.melds["E"].total == 150 + 10 + 100 + 40
    assert (table.view.got, table.view.gave) == (cards("JS 9S JD TC"), cards("JS AH 9D TC"))
    assert view(table.game, "N").got == view(table.game).gave == ()


@pytest.mark.parametrize(
    ("packet", "reason"),
    [("JS 9S KH", "wrong_count"), ("JS 9S KH AS", "not_held"), ("JS JS KH QH", "not_held")],
)
def test_a_bad_packet_is_refused(packet, reason):
    with pytest.raises(IllegalMove) as refused:
        at_trump().move(Give(cards(packet)))
    assert refused.value.reason == reason


def test_a_buried_queen_of_spades_is_not_melded():
    hands = {"E": "QS JD 9H 9H", "S": "QS", "widow": "AH TH 9C"}
    table = Table("auction", hands=hands)
    assert view(table.game).widow == ()
    table.call("250 pass pass")
    assert view(table.game).widow == cards("AH TH 9C")
    table.move(NameTrump("C"))
    table.move(Give(cards("QS 9H 9H")))
    assert "QS" not in table.view.melds["E"].cards
    assert (len(table.view.hand), view(table.game, "S").got) == (15, ())


def test_the_bidder_may_go_set_only_at_the_first_lead():
    table = at_first_lead("hayward")
    assert table.legal[-1] == GoSet()
    table.play("AS KS JS 9S")
    with pytest.raises(IllegalMove, match="before the first lead"):
        table.move(GoSet())
    assert GoSet() not in at_first_lead("standard").legal

    table = at_first_lead("hayward")
    table.move(GoSet())
    assert table.game.scores == {"NS": 250 + table.game.sheet[0].sides["NS"].meld, "EW": 0}


def test_a_double_deck_side_that_melds_under_twenty_is_set_without_play():
    hands = {
        "E": "KH QH " + "TS TH TD TC " * 4 + "AS AS",
        "W": "AS AS" + " AH AD JS JH" * 4 + " JC JC",
    }
    table = Table("double-deck", hands=hands)
    table.call("50 pass pass pass")
    table.move(NameTrump("H"))
    assert (table.game.sheet[0].outcome, table.game.scores["EW"]) == ("short_meld", -50)


def test_strict_enforcement_refuses_a_renege_and_table_enforcement_says_nothing():
    strict, table = at_first_lead(), at_first_lead(enforcement="table")
    with pytest.raises(IllegalMove, match="must follow spades"):
        strict.play("AS 9H")
    assert types(table.play("AS 9H")) == ["card_played"]


def test_not_even_a_real_table_takes_a_card_that_is_not_held():
    with pytest.raises(IllegalMove, match="no 9C"):
        at_first_lead(enforcement="table").play("9C")


def test_replay_finds_the_renege_when_the_hand_ends_and_gives_away_the_remaining_tricks():
    table = at_first_lead(enforcement="table")
    table.play("AH 9H JH JH  AS TC JS 9S")
    table.until(lambda game: game.sheet)
    line = table.game.sheet[0]
    assert line.reneges == (Renege("must_follow", "S", 2, "TC", Proof("KS", 3)),)
    assert str(describe_renege(line.reneges[0])) == (
        "South played TC to trick 2 while holding a spade: KS, played to trick 3."
    )
    assert (line.sides["NS"].tricks, line.sides["EW"].tricks) == (0, 250)


def test_a_true_call_ends_the_hand_and_is_proved_by_a_card_still_held():
    table = at_first_lead(enforcement="table")
    table.play("AS TC")
    table.move(CallRenege())
    assert table.game.sheet[0].reneges == (Renege("must_follow", "S", 1, "TC", Proof("KS", None)),)
    assert table.game.hand.number == 2


def test_a_false_call_is_the_callers_own_renege():
    table = at_first_lead(enforcement="table")
    table.play("AS KS JS 9S")
    table.move(CallRenege())
    line = table.game.sheet[0]
    assert line.reneges == (Renege("false_call", "E", 2),)
    assert (line.sides["NS"].tricks, line.sides["EW"].tricks) == (230, 20)


def test_all_reneges_are_reported_and_only_the_first_is_penalised():
    table = at_first_lead(enforcement="table")
    table.play("AS KS JH 9H")
    table.move(CallRenege())
    line = table.game.sheet[0]
    assert [renege.seat for renege in line.reneges] == ["W", "N"]
    assert line.sides["NS"].tricks == 250


def test_a_call_needs_table_enforcement_and_a_card_to_be_about():
    with pytest.raises(IllegalMove, match="refuses illegal cards"):
        at_first_lead().move(CallRenege())
    with pytest.raises(IllegalMove, match="Nobody has had to follow"):
        at_first_lead(enforcement="table").move(CallRenege())


def test_a_hand_is_sealed_until_it_opens_and_the_next_secret_stays_sealed():
    table = at_trump()
    table.until(lambda game: game.phase == "play")

    def sealed(*seats):
        return [e for e in table.events if not may_see(table.game, seats, e)]

    assert len(sealed()) == 2 + 4 + 2
    assert len(sealed("N")) == 2 + 3 + 2
    assert len(sealed("E")) == 2 + 3
    table.until(lambda game: game.sheet)
    assert {event.hand for event in sealed()} == {2, 3}


def test_entropy_goes_into_the_next_deal_whose_secret_was_already_committed():
    table = Table("hayward", first_dealer="N")
    secret = table.game.secrets[2]
    table.move(Pass(entropy="my dice"))
    dealt = {e.seat: e.cards for e in table.call("pass pass pass") if isinstance(e, ev.CardsDealt)}
    assert dealt == deal(table.rules, "E", secret, [hash_entropy("my dice")]).hands
    assert dealt != deal(table.rules, "E", secret).hands
    assert table.game.entropy == ()
