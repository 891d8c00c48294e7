import pytest

from meldhall_engine.audit.hand import audit
from meldhall_engine.luck.records import with_luck
from meldhall_engine.records import read_record

DEAL = [
    "Deal N: AS AS TS TS KS KS QS QS JS JS AH AH",
    "Deal S: AD AD AC AC TH TH TD TD TC TC 9S 9S",
    "Deal E: KH KH KD KD KC KC JH JH 9H 9H 9D 9D",
    "Deal W: QH QH QD QD QC QC JD JD JC JC 9C 9C",
]


def luck(*lines):
    record = read_record("\n".join(lines))
    return with_luck(record, audit(record)).luck


def test_luck_knows_nothing_of_what_was_done_with_the_cards():
    bare = luck(*DEAL)
    assert bare["NS"] > 500
    assert luck("Dealer: E", *DEAL, "Bids: pass 250 pass pass", "Trump: C") == bare


def test_three_hands_settle_the_fourth():
    assert luck(*DEAL[1:]) == luck(*DEAL)


@pytest.mark.parametrize("lines", [DEAL[2:], [DEAL[0][:-3], *DEAL[2:]]])
def test_part_of_a_deal_has_no_luck(lines):
    assert luck(*lines) is None
