import pytest

from meldhall_engine.hand.auction import Contract
from meldhall_engine.hand.scoring import Offence, all_trick_points, score_hand, score_unplayed
from meldhall_engine.meld import count_meld
from meldhall_engine.text.notation import parse_rules
from meldhall_engine.tricks import Trick
from tests.support.engine.games import cards


def taken(**won):
    """One trick a seat, of any size. The seat named last takes the last trick."""
    return [Trick(seat, cards(text), seat) for seat, text in won.items()]


def scores(rules, bid, meld, tricks, **more):
    rules = parse_rules(rules)
    sides = ("NS", "EW") if rules.players == 4 else "NES"
    meld = dict(zip(sides, meld, strict=True))
    score = score_hand(rules, Contract("N", bid), meld, tricks, **more)
    return score.outcome, *(score.sides[side].score for side in sides)


def test_a_run_aces_and_a_pinochle_make_300_with_70_in_tricks_and_are_set_with_none():
    rules = parse_rules("standard")
    meld = (
        count_meld(rules, "S", cards("AS TS KS QS JS AH AD AC JD")).total,
        count_meld(rules, "S", cards("QS QH QD QC")).total,
    )
    assert meld == (290, 60)
    assert scores("standard", 300, meld, taken(N="AS " * 7, E="AS " * 17)) == ("made", 360, 240)
    assert scores("standard", 300, meld, taken(E="AS " * 24)) == ("set", -300, 310)


EVEN = taken(E="KS " * 12, N="KS " * 12)
SHUT_OUT = taken(N="KS " * 24, E="9S")
NO_TRICK = taken(N="KS " * 24)


@pytest.mark.parametrize(
    ("rules", "bid", "meld", "tricks", "expected"),
    [
        ("standard", 250, (120, 40), EVEN, ("made", 250, 160)),
        ("standard", 260, (120, 40), EVEN, ("set", -260, 160)),
        ("hayward", 260, (120, 40), EVEN, ("set", 0, 420)),
        ("standard", 250, (100, 40), SHUT_OUT, ("made", 340, 50)),
        ("standard", 400, (100, 40), SHUT_OUT, ("set", -400, 0)),
        ("hayward", 400, (100, 40), SHUT_OUT, ("set", 0, 450)),
        ("classic", 250, (100, 40), SHUT_OUT, ("made", 340, 10)),
        ("classic", 250, (300, 0), taken(N="9S", E="KS " * 24), ("set", -250, 250)),
        ("standard, save_meld=trick", 250, (100, 40), SHUT_OUT, ("made", 340, 50)),
        ("standard, save_meld=trick", 250, (100, 40), NO_TRICK, ("made", 350, 0)),
        ("standard, counters=old", 250, (240, 0), taken(N="AS JS", E="KS QS"), ("made", 253, 17)),
        ("standard, counters=fives", 250, (240, 0), taken(N="TS", E="KS QS JS"), ("made", 250, 20)),
        ("hayward, counters=fives", 250, (240, 0), taken(N="TS KS", E="QS"), ("made", 260, 20)),
        ("hayward, counters=fives", 250, (240, 0), taken(N="KS", E="JS"), ("set", 0, 260)),
        ("double-deck", 50, (24, 19), taken(N="KS " * 28, E="KS " * 20), ("made", 52, 22)),
        ("double-deck", 50, (24, 40), taken(N="KS " * 31, E="KS " * 17), ("made", 55, 0)),
        ("double-deck", 50, (90, 20), taken(N="KS " * 19, E="KS " * 29), ("set", -50, 51)),
    ],
)
def test_a_played_hand(rules, bid, meld, tricks, expected):
    assert scores(rules, bid, meld, tricks) == expected


@pytest.mark.parametrize("counters", ["simple", "old", "fives"])
def test_every_scheme_of_counters_makes_250(counters):
    assert all_trick_points(parse_rules(f"standard, counters={counters}")) == 250


def test_with_three_hands_each_scores_alone_and_the_buried_counters_are_the_bidders():
    tricks = taken(S="9S", E="KS " * 10, N="KS " * 12)
    got = scores("auction", 250, (100, 20, 60), tricks, buried=cards("TH TH 9H"))
    assert got == ("made", 250, 120, 0)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [("hayward", (0, 310)), ("classic", (-250, 60)), ("double-deck", (-250, 60))],
)
def test_going_set_leaves_the_opponents_their_meld_and_nobody_any_tricks(rules, expected):
    score = score_unplayed(parse_rules(rules), Contract("N", 250), {"NS": 90, "EW": 60}, "went_set")
    assert (score.sides["NS"].score, score.sides["EW"].score) == expected


@pytest.mark.parametrize(
    ("rules", "meld", "offence", "expected"),
    [
        ("standard", (200, 60), ("N", 2), ("set", -250, 280)),
        ("standard", (220, 60), ("N", 2), ("made", 250, 280)),
        ("standard", (0, 60), ("E", 2), ("made", 250, 60)),
        ("classic", (300, 60), ("S", 2), ("renege", -250, 310)),
        ("classic", (0, 60), ("W", 2), ("renege", 250, -250)),
        ("hayward, renege_penalty=set", (20, 60), ("W", 2), ("renege", 520, 0)),
        ("auction", (20, 40, 60), ("E", 2), ("renege", 270, -250, 60)),
        ("auction", (20, 40, 60), ("N", 2), ("renege", -250, 40, 60)),
    ],
)
def test_a_renege_is_penalised(rules, meld, offence, expected):
    tricks = taken(N="AS KS TS 9S", E="AH KH TH 9H")
    assert scores(rules, 250, meld, tricks, offence=Offence(*offence)) == expected
