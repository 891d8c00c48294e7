"""A finding stands under every reading of its record, or there is a question in its place."""

import re

import pytest

from meldhall_engine.audit.hand import audit
from meldhall_engine.audit.review import audit_with_review
from meldhall_engine.records import read_record
from tests.support.records import CLEAN, RENEGE, edited

HEADER = "Contract: S 250\nTrump: C\n"
TRICKS = re.findall(r"(?m)^[NESW]: .*", CLEAN)


def in_columns(trick):
    cards, north = trick[3:].split(), -"NESW".index(trick[0])
    return " ".join(cards[north:] + cards[:north])


def verdict(*lines):
    checked = audit(read_record(HEADER + "\n".join(lines)))
    return [found.kind for found in checked.findings], [each.about for each in checked.questions]


@pytest.mark.parametrize("missing", range(12))
def test_a_legal_hand_with_a_trick_left_out_accuses_nobody(missing):
    kept = TRICKS[:missing] + TRICKS[missing + 1 :]
    assert verdict(*kept) in (([], []), ([], ["order"]))
    assert verdict(*(trick[3:] for trick in kept)) == ([], ["leader"])


def test_a_renege_stands_although_a_trick_is_missing_but_is_not_scored():
    checked = audit(read_record(edited(RENEGE, ("N: TH TH KH KH\n", ""))))
    assert [(found.seat, found.card) for found in checked.findings] == [("S", "9H")]
    assert checked.score is None


def test_one_remembered_trick_is_the_first_only_if_it_is_numbered_so():
    assert verdict("W: AD 9D JD QD") == ([], ["order"])
    assert verdict("1. W: AD 9D JD QD") == (["out_of_turn"], [])


def test_a_trick_after_a_numbered_one_need_not_be_the_next():
    assert verdict("1. S: AH JH KH JH", "E: AD 9D JD QD") == ([], ["order"])
    assert verdict("1. S: AH JH KH JH", "E: AD 9D JD QD", "3. E: AS") == (["out_of_turn"], [])


def test_the_cards_still_held_can_show_that_no_trick_is_missing():
    eleven = "AD AD TD TD KD KD QD QD JD JD 9D"
    assert verdict("AH 9S KH JH", f"Holds W: QH {eleven[3:]}") == (["renege"], [])
    assert verdict("AH 9S KH JH", f"Holds W: QH {eleven[6:]}") == ([], ["leader"])


@pytest.mark.parametrize(
    "lines",
    [
        TRICKS[::-1],
        sorted(TRICKS, key=lambda trick: trick[0] in "EW"),
        ["N: KH 9C KD AS", "E: AH AD 9S KS", "S: 9H JD JC 9S", "W: JH QD QC JS"],
        ["S: AH JH 9C KH", "W: QH TH"],
        ["1. S: AH - 9S", "Holds W: QH"],
        ["1. S: AH,,9S", "Holds W: QH"],
        ["1. S: AH ... 9S", "Holds W: QH"],
        ["1. S: AH () 9S", "Holds W: QH"],
        ["1. S: AH 9S/9H JH", "Holds W: QH"],
        TRICKS[5:9][::-1],
        ["Holds W: JH", "1. S: AH JH KH 9H", "2. S: AH 9C QH 9H"],
        [*TRICKS, "Score: NS 34, EW 17"],
        [in_columns(trick) for trick in TRICKS],
    ],
    ids=[
        *("last first", "by pile", "a row a seat", "cards held", "a dash", "a blank", "dots"),
        *("brackets", "either card", "part, last first", "held earlier", "in tens", "columns"),
    ],
)
def test_lines_that_may_not_be_tricks_as_they_fell_are_asked_about(lines):
    assert verdict(*lines) == ([], ["line"])


def test_a_missing_trick_might_support_a_call_or_come_before_a_renege():
    hands = audit(read_record(CLEAN)).hands
    deal = ["Rules: pass_cards=0", *(f"Deal {seat}: {' '.join(c)}" for seat, c in hands.items())]
    assert verdict(*deal, "1. S: AH JH AH JH", "Call: E") == (["renege"], [])
    assert verdict(*deal, "S: AH JH AH JH", "Call: E") == ([], ["order"])
    solved = audit_with_review(read_record(HEADER + "\n".join([*deal, "S: AH JH AH JH"])), 0)
    assert solved.review.plays == []
    assert "one may be missing" in solved.review.unsolved
