"""A finding stands under every reading of its record, or there is a question in its place."""

import re

import pytest

from meldhall_engine.audit.hand import audit
from meldhall_engine.audit.review import audit_with_review
from meldhall_engine.records import BadRecord, read_record
from tests.support.engine.hand_records import CLEAN, RENEGE, edited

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


@pytest.mark.parametrize(
    "lines",
    [
        *(
            [f"5. N: KS 9S {mark} 9D", "Holds W: JS"]
            for mark in ("(?)", "[?]", "(??)", "?", "???", "(JS)", "(a spade)", "(unknown)")
        ),
        ["5. N: KS 9S(?) 9D", "Holds W: JS"],
        ["5. N (?): KS 9D", "Holds S: JS"],
        ["1. ?: KS 9D", "Holds N: JS"],
        ["5. N: KS 9D", "Holds E: JS (?)"],
        ["5. N: KS 9D", "East holds: jack of spades ?"],
        ["1. S: KS 9D", "Meld W: QS (?)"],
    ],
)
def test_a_mark_of_doubt_is_not_taken_for_a_card(lines):
    assert verdict(*lines) == ([], ["line"])


def test_a_mark_of_doubt_is_named_as_the_cause_of_a_fifth_card():
    with pytest.raises(BadRecord, match="a card, or a doubt"):
        verdict("5. N: KS 9S (?) 9D JS")


@pytest.mark.parametrize(
    "lines",
    [
        ["5. N: KS 9S ?? 9D"],
        ["5. N: KS, 9S, ?, 9D"],
        ["5. N: KS 9S ? 9D", "7. N: AH"],
        ["5. N: [KS] [9S] [JS] [9D]"],
        ["5. N KS (led) E 9S S (?) W 9D"],
    ],
)
def test_a_mark_that_can_only_be_a_card_is_one(lines):
    assert verdict(*lines, "Holds W: JS") == (["renege"], [])


FROM_NORTH = "N AH, E 9D, S KH, W 9H"


@pytest.mark.parametrize(
    "lines",
    [
        [FROM_NORTH],
        [f"5. {FROM_NORTH}"],
        FROM_NORTH.split(", "),
        ["N AH, E 9D, W 9H"],
        ["4. N AS, E 9S, S KS, W JS", f"5. {FROM_NORTH}"],
        [f"5. {FROM_NORTH}", "6. N AS, E 9S"],
    ],
)
def test_seats_listed_from_north_do_not_show_that_north_led(lines):
    unproved = "Trump: C\n" + "\n".join(lines)
    checked = audit(read_record(f"{unproved}\nHolds E: JH"))
    assert (checked.findings, [q.text[:14] for q in checked.questions]) == ([], ["Did North lead"])
    assert audit(read_record(unproved)).questions == []


@pytest.mark.parametrize(
    "text",
    [
        f"Contract: N 250\n1. {FROM_NORTH}",
        "N AH (led), E 9D, S KH, W 9H",
        "W 9H, N AH, E 9D, S KH",
        "N AH, E 9D",
        f"4. N AS (led), E 9S, S KS, W JS\n5. {FROM_NORTH}",
        f"2. S AS, W 9S, N KS, E JS\n5. {FROM_NORTH}",
    ],
)
def test_a_lead_that_the_record_shows_is_not_asked_about(text):
    checked = audit(read_record(f"Trump: C\n{text}\nHolds E: JH"))
    assert ([found.seat for found in checked.findings], checked.questions) == (["E"], [])


@pytest.mark.parametrize(
    "rows",
    [
        ["S: AH AD KS 9H", "W: JH 9D AS QH"],
        ["S: AH AD KS 9H", "W: JH 9D AS QH", "N: KH JD 9S 9H"],
        ["S: AH KC KS 9H", "W: JH AC AS QH"],
    ],
    ids=["two", "three", "the winner seems to lead next"],
)
def test_rows_by_seat_accuse_nobody_until_they_are_said_to_be_tricks(rows):
    assert verdict(*rows)[0] == []
    assert "one player's cards" in audit(read_record(HEADER + "\n".join(rows))).questions[0].text
    assert "renege" in verdict("Tricks:", *rows)[0]
    assert "renege" in verdict(*(f"{n}. {row}" for n, row in enumerate(rows, 1)))[0]


def test_two_tricks_that_follow_on_are_not_taken_for_rows():
    assert verdict("S: KH AH 9D JH", "W: TH QH 9H KH") == (["renege"], [])


def test_a_number_is_the_place_of_a_trick_in_the_hand():
    tricks = "W: AD 9D JD QD", "W: AS 9S JS QS"
    assert verdict(f"1. {tricks[0]}", f"2. {tricks[1]}") == (["out_of_turn"], [])
    assert verdict(f"6. {tricks[0]}", f"7. {tricks[1]}") == ([], [])
    assert verdict(*tricks) == ([], ["order"])


def test_a_lead_that_nobody_follows_or_trumps_is_possible_only_later_in_the_hand():
    # East would hold every diamond and club left: 24 at trick 1, and 8 at trick 5.
    for number, accused in ((1, ["E"]), (4, ["E"]), (5, [])):
        checked = audit(read_record(f"Trump: C\n{number}. {FROM_NORTH}\nHolds E: JH"))
        assert [found.seat for found in checked.findings] == accused
