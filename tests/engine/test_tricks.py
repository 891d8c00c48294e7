import pytest

from meldhall_engine.core.holding import pack
from meldhall_engine.text.notation import parse_rules
from meldhall_engine.tricks import explain, fault, legal_cards, winner_index
from tests.support.engine.games import cards


@pytest.mark.parametrize(
    ("trick", "winner"),
    [("KH TH", 1), ("AH AH", 0), ("9H AS AD", 0), ("AH 9C AH", 1), ("AH JC JC 9C", 1)],
)
def test_the_winner_with_clubs_trump(trick, winner):
    assert winner_index("C", cards(trick)) == winner


@pytest.mark.parametrize(
    ("rules", "trick", "hand", "legal"),
    [
        ("standard", "", "9H AS", "AS 9H"),
        ("standard", "KH", "TH KH 9H AC", "TH"),
        ("standard", "AH", "AH 9H", "AH 9H"),
        ("standard", "9H AH 9H", "TH JH", "TH JH"),
        ("standard", "TD TC", "JC AS AH", "JC"),
        ("standard", "TD QC", "KC QC AS", "KC"),
        ("standard", "TD", "AS 9H", "AS 9H"),
        ("standard", "KH 9C", "AH 9H AC", "AH 9H"),
        ("hayward", "KH 9C", "AH 9H AC", "AH"),
        ("standard, must_beat=trump_only", "KH", "AH 9H", "AH 9H"),
        ("standard, must_beat=trump_only", "KC", "AC 9C", "AC"),
        ("standard, must_beat=trump_only", "KH JC", "AC 9C", "AC"),
    ],
)
def test_legal_cards_with_clubs_trump(rules, trick, hand, legal):
    assert legal_cards(parse_rules(rules), "C", cards(trick), cards(hand)) == cards(legal)


@pytest.mark.parametrize(
    ("trick", "hand", "card", "reason", "sentence"),
    [
        ("KH", "AH 9H AC", "AC", "must_follow", "You must follow hearts: you hold AH 9H."),
        ("KH", "AH 9H AC", "9H", "must_beat", "You must beat KH: you hold AH."),
        ("KH AC", "9C AS", "AS", "must_trump", "With no hearts you must trump: you hold 9C."),
        ("KH JC", "9C QC", "9C", "must_overtrump", "You must overtrump JC: you hold QC."),
    ],
)
def test_an_illegal_card_has_exactly_one_reason(trick, hand, card, reason, sentence):
    found = fault(parse_rules("standard"), "C", cards(trick), pack(cards(hand)), card)
    assert (found.reason, explain(found, cards(trick))) == (reason, sentence)
