"""Opening at 160, with the dealer stuck at 150."""

from random import Random

import msgspec
import pytest

from meldhall_engine.audit.hand import audit
from meldhall_engine.bots import HOUSE_BOTS
from meldhall_engine.game import Create, MakeMove, Setup, decide, fold, view
from meldhall_engine.moves import Bid, Pass
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import read_record, write_record
from meldhall_engine.records.from_log import records_of
from meldhall_engine.refusals import Invalid, Refusal
from meldhall_engine.rule_sheet.game_rules import chapters
from meldhall_engine.rules import Rules
from meldhall_engine.scores.limits import score_unit
from meldhall_engine.scores.sheet import WrittenHand, add_up
from meldhall_engine.text.notation import parse_rules

WRITTEN = "standard, min_bid=160, stuck_bid=150"
RULES = parse_rules(WRITTEN)
PLAY = "Trump: S\n1. N: AH 9H KH JH\n"


def test_online_nobody_may_bid_150_and_the_dealer_is_stuck_with_it():
    setup = Setup(id="g", rules=parse_rules(f"{WRITTEN}, hands=1"), seats={s: s for s in "NESW"})
    events = decide(None, Create(setup, "one", "two"))
    game = fold(None, events)
    with pytest.raises(Refusal, match="at least 160"):
        decide(game, MakeMove(game.to_act, game.turn, Bid(150), "secret"))
    while game.to_act:
        seen = view(game, game.to_act)
        move = Pass() if seen.phase == "auction" else HOUSE_BOTS["house:steady"](seen, Random(1))
        events += (new := decide(game, MakeMove(game.to_act, game.turn, move, "secret")))
        game = fold(game, new)
    (record,) = records_of(events)
    assert (record.contract.seat, record.contract.amount) == (record.dealer, 150)
    assert f"Rules: {WRITTEN}" in write_record(record)
    assert not audit(read_record(write_record(record))).findings


@pytest.mark.parametrize(
    ("tricks", "scores"), [((110, 140), (150, 160)), ((100, 150), (-150, 170))]
)
def test_on_the_sheet_150_is_made_or_set(tricks, scores):
    assert add_up(RULES, [WrittenHand(0, 150, (40, 20), tricks)]).totals == scores


def test_the_sheet_takes_no_other_low_bid():
    with pytest.raises(Invalid, match="at least 160, or 150 for a stuck dealer"):
        add_up(RULES, [WrittenHand(0, 140, (40, 20), (110, 140))])
    with pytest.raises(Invalid, match=r"at least 160\."):
        add_up(parse_rules("min_bid=160"), [WrittenHand(0, 150, (40, 20), (110, 140))])


@pytest.mark.parametrize(
    ("lines", "at_fault"),
    [
        ("Contract: N 150", []),
        ("Dealer: N\nContract: N 150", []),
        ("Dealer: N\nBids: pass pass pass\nContract: N 150", []),
        ("Dealer: N\nBids: pass pass pass 150\nContract: N 150", []),
        ("Dealer: W\nContract: N 150", ["N"]),
        ("Dealer: N\nContract: N 140", ["N"]),
        ("Dealer: E\nBids: pass pass 150 pass", ["N"]),
    ],
)
def test_the_audit_takes_150_only_from_a_stuck_dealer(lines, at_fault):
    findings = audit(read_record(f"Rules: {WRITTEN}\n{lines}\n{PLAY}")).findings
    assert [(each.seat, each.reason) for each in findings] == [(s, "bid_too_low") for s in at_fault]


@pytest.mark.parametrize(("dealer", "lowest"), [("N", 150), ("W", 160)])
def test_the_audit_names_the_lowest_bid_that_was_open_to_the_bidder(dealer, lowest):
    record = read_record(f"Rules: {WRITTEN}\nDealer: {dealer}\nContract: N 140\n{PLAY}")
    (finding,) = audit(record).findings
    assert finding.text == f"North bid 140; the lowest allowed was {lowest}."


def test_a_very_low_stuck_bid_is_not_taken_for_a_dropped_zero():
    assert not audit(read_record(f"Rules: stuck_bid=100\nContract: N 100\n{PLAY}")).questions


def test_a_stuck_bid_off_the_step_makes_totals_possible_that_were_not():
    assert (score_unit(RULES), score_unit(parse_rules("stuck_bid=245"))) == (10, 5)


def test_the_rules_sheet_gives_both_figures():
    bidding = " ".join(chapters(RULES)["Bidding"])
    assert "Bids run from 160" in bidding
    assert "the dealer must take the bid at 150" in bidding


@pytest.mark.parametrize(
    "rules", ["stuck_bid=260", "hayward, stuck_bid=200", "scale=tens, stuck_bid=245"]
)
def test_a_stuck_bid_that_cannot_be_is_refused(rules):
    with pytest.raises(Invalid, match="stuck_bid"):
        parse_rules(rules)


def test_rules_without_it_are_written_as_they_always_were():
    for rules in (*PRESETS.values(), parse_rules("stuck_bid=0")):
        assert b'"stuck_bid"' not in msgspec.json.encode(rules)
    assert msgspec.json.decode(msgspec.json.encode(RULES), type=Rules) == RULES
