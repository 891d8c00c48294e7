from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from meldhall_engine.audit.hand import audit
from meldhall_engine.records import read_record
from tests.support.engine import planted_reneges
from tests.support.engine.hand_records import CLEAN, RENEGE, edited

NO_SHEET = ("Score: NS 340, EW 170\n", "")
# North and South's hands as dealt, had North passed four clubs and been given four others.
DEAL = """\
Deal N: AS TS KS JS KC QC 9C 9C TC TC JC AH
Deal S: KS QS AH KH QH 9H 9H QD JD TH TD KD
"""


def audited(text, *changes):
    return audit(read_record(edited(text, *changes)))


def sentences(text, *changes):
    return [finding.text for finding in audited(text, *changes).findings]


def test_a_clean_hand_has_no_findings_and_shows_the_hands_that_it_worked_out():
    checked = audited(CLEAN)
    assert (checked.complete, checked.findings, checked.score) == (True, [], {"NS": 340, "EW": 170})
    assert " ".join(checked.hands["S"]) == "KS QS AH KH QH 9H 9H QD JD KC QC 9C"


def test_a_renege_comes_with_its_proof_and_the_sheet_is_checked_against_the_penalty():
    checked = msgspec.to_builtins(audited(RENEGE))
    assert checked["findings"] == [
        {
            "kind": "renege",
            "reason": "must_follow",
            "seat": "S",
            "trick": 6,
            "card": "9H",
            "proof": {"card": "QD", "trick": 10},
            "text": "South played 9H to trick 6 while holding a diamond: QD, played to trick 10.",
        },
        {"kind": "wrong_score", "text": "The sheet gives NS 340; with the penalty they score 290."},
        {"kind": "wrong_score", "text": "The sheet gives EW 170; with the penalty they score 220."},
    ]
    assert checked["arithmetic"]["NS"] == {"meld": 200, "tricks": 90, "score": 290}


@pytest.mark.parametrize(
    ("old", "new", "kind", "sentence"),
    [
        ("S 250", "S 240", "bad_bid", "South bid 240; the lowest allowed was 250."),
        ("S 250", "S 255", "bad_bid", "South bid 255; a bid is a multiple of 10."),
        ("S 250", "S 2010", "bad_bid", "South bid 2010; the highest allowed is 2000."),
        ("Contract: S 250", "Bids: 250 250 p p 260 p", "bad_bid", "West bid 250; the lowest"),
        ("Contract: S 250", "Bids: 250 bunch p p p", "bad_bid", "West said bunch under rules"),
        ("Tricks:", "Pass: KC QC 9C", "bad_pass", "North passed 3 cards; the rules call for 4."),
        ("NS 200", "NS 240", "false_meld", "South claimed 240 in meld, and held only 200."),
        ("NS 200", "N 10, S 150", "missed_meld", "South claimed 150 in meld, and held 190."),
        ("S 250", "N 250", "out_of_turn", "South led to trick 1, but North had the contract."),
        ("W: QC TS QH QH", "N: TS QH QH QC", "out_of_turn", "but West won trick 11 with QS."),
        ("EW 60\n", "EW 60\nScore: EW 180\n", "wrong_score", "gives EW 180; they score 170."),
    ],
)
def test_each_fault_is_one_finding_with_a_sentence_to_read_out(old, new, kind, sentence):
    (finding,) = audited(CLEAN, NO_SHEET, (old, new)).findings
    assert finding.kind == kind
    assert sentence in finding.text


def test_findings_come_in_the_order_of_play():
    changes = [("S 250", "S 240\nPass: KC"), ("NS 200", "NS 210"), ("W: QC TS QH", "N: TS QH QH")]
    findings = audited(RENEGE, *changes, ("QH QH QH", "QH QH QC")).findings
    order = "bad_bid bad_pass false_meld renege out_of_turn wrong_score wrong_score"
    assert [finding.kind for finding in findings] == order.split()


@pytest.mark.parametrize(
    ("text", "old", "new", "score"),
    [
        (CLEAN, "NS 200", "NS 240", (340, 170)),
        (CLEAN, "NS 200", "NS 160", (300, 170)),
        (CLEAN, "Meld: NS 200, EW 60", "", (340, 170)),
        (CLEAN, "S 250", "S 350", (-350, 170)),
        (CLEAN, "Contract: S 250", "Bids: 250 260 p p 340 p", (340, 170)),
        (RENEGE, "S 250", "S 300", (-300, 220)),
        (RENEGE, "standard", "classic", (-250, 310)),
    ],
    ids=["false meld", "missed meld", "no claim", "set", "bids", "set by a renege", "set penalty"],
)
def test_the_score_follows_the_claims_the_bid_and_the_penalty(text, old, new, score):
    assert tuple(audited(text, (old, new)).score.values()) == score


@pytest.mark.parametrize(
    ("rules", "play", "found"),
    [
        ("standard", "KH 9S 9H\nHolds S: AH", None),
        ("hayward", "KH 9S 9H\nHolds S: AH", ("must_beat", "head_after_trump")),
        ("standard", "KH 9H\nHolds E: AH", ("must_beat", "must_beat")),
        ("must_beat=trump_only", "KH 9H\nHolds E: AH", None),
        ("must_beat=trump_only", "KS 9S\nHolds E: AS", ("must_beat", None)),
        ("standard", "KS 9S\nHolds E: KS", None),
        ("standard", "KH 9D\nHolds E: 9S", ("must_trump", None)),
        ("standard", "KH QS 9S\nHolds S: AS", ("must_overtrump", None)),
    ],
)
def test_a_renege_names_the_option_that_it_depends_on(rules, play, found):
    findings = audited(f"Rules: {rules}\nTrump: S\nN: {play}").findings
    assert [(f.reason, f.option) for f in findings] == ([found] if found else [])
    for finding in findings:
        assert (f"a renege under {finding.option}" in finding.text) == bool(finding.option)


@pytest.mark.parametrize(
    ("play", "proofs"),
    [
        ("N: KH 9D", []),
        ("N: KH 9D\nHolds E: JH", [("JH", None)]),
        ("N: KH 9D 9H 9H\n5. E: JH", [("JH", 5)]),
        ("N: ?? 9D\nHolds E: JH", []),
        ("N: KH ?? 9D\nHolds S: JH", [("JH", None)]),
        ("N: KH ?? 9H\nHolds S: AH", []),
        ("Rules: pass_cards=0\nDeal E: JH\n1. N: KH 9D", [("JH", None)]),
        ("Rules: pass_cards=0\nDeal E: JH\nN: KH 9D", []),
        ("Rules: pass_cards=0\nDeal E: JH\n2. N: KH 9D", []),
        ("Contract: E 250\nDeal E: JH\nE: 9C AC JC JC\nS: KH 9H 9H 9D", []),
    ],
)
def test_part_of_a_hand_proves_only_what_is_certain(play, proofs):
    checked = audited(f"Trump: S\n{play}")
    assert [(f.proof.card, f.proof.trick) for f in checked.findings] == proofs
    assert (checked.complete, checked.score) == (False, None)


def test_a_hand_stopped_by_a_renege_is_scored_from_what_three_players_still_hold():
    played = RENEGE[: RENEGE.index("W: KC")]
    holds = "Holds N: TC 9C KS TC JS TS\nHolds E: 9S QD AS 9D KD QH\n"
    checked = audited(f"{played}{holds}Holds S: KC QC QS QD 9H QH")
    assert (checked.complete, checked.score) == (False, {"NS": 290, "EW": 220})
    assert audited(played + holds).score is None


def test_one_forgotten_card_of_a_whole_hand_is_worked_out():
    checked = audited(RENEGE, ("TD JD 9H", "TD JD ??"))
    assert "Trick 6: West led AD, North TD, East JD, South a forgotten card." in checked.reading
    assert replace(checked, reading=[]) == replace(audited(RENEGE), reading=[])


def test_meld_is_false_in_part_of_a_hand_only_if_the_unseen_cards_could_not_make_it():
    gaps = ("TS AS 9S KS", "?? ?? ?? ??")
    assert sentences(CLEAN, gaps, ("NS 200", "N 10, S 190")) == []
    assert sentences(CLEAN, gaps, ("NS 200", "S 400")) == [
        "South claimed 400 in meld, and held at most 190."
    ]


def test_the_deal_and_the_pass_give_the_hands_before_any_card_is_played():
    checked = audited(f"Contract: S 250\nTrump: C\n{DEAL}Pass: KC QC 9C AH\nReturn: AH TH TD KD")
    assert [checked.hands[seat] for seat in "NS"] == [audited(CLEAN).hands[seat] for seat in "NS"]


def test_a_call_that_the_cards_do_not_support_is_the_callers_own_renege():
    assert sentences(CLEAN, NO_SHEET, ("Tricks:", "Call: E")) == [
        "East called a renege at trick 12, and no opponent had reneged."
    ]
    assert sentences(RENEGE, ("Tricks:", "Call: E")) == sentences(RENEGE)


def test_a_bidder_who_goes_set_gives_the_others_their_meld():
    holds = [f"Holds {seat}: {' '.join(cards)}" for seat, cards in audited(CLEAN).hands.items()]
    checked = audited("\n".join(["Rules: classic\nContract: S 400\nTrump: C\nGo set: yes", *holds]))
    assert (checked.outcome, checked.score) == ("went_set", {"NS": -400, "EW": 60})


@pytest.mark.parametrize(
    ("rules", "nines", "found"),
    [
        ("hayward", "9D 9D", []),
        ("hayward", "9D AD", ["North claimed a misdeal with 5 nines; it takes 6."]),
        ("hayward", "9D ??", []),
        ("standard", "9D 9D", ["North claimed a misdeal under rules that have none."]),
    ],
)
def test_a_misdeal_takes_enough_nines(rules, nines, found):
    text = f"Rules: {rules}\nMisdeal: N\nDeal N: 9S 9S 9H 9H {nines} AS AS AH AH AC AC"
    assert (sentences(text), audited(text).outcome) == (found, "misdeal")


def test_in_tens_figures_are_typed_and_read_out_short_and_scored_in_full():
    short = [("250", "25"), ("200", "20"), ("60", "6"), ("340", "34"), ("170", "22")]
    checked = audited(RENEGE, ("standard", "standard, scale=tens"), *short)
    assert (checked.rules, checked.score) == ("standard, scale=tens", {"NS": 290, "EW": 220})
    assert [finding.text for finding in checked.findings[1:]] == [
        "The sheet gives NS 34; with the penalty they score 29."
    ]


def test_with_three_hands_the_cards_left_over_were_buried_and_count_for_the_bidder():
    checked = audited(planted_reneges.written(planted_reneges.play("auction", Random(1), slips=0)))
    assert (checked.findings, list(checked.score)) == ([], ["N", "E", "S"])
    assert sum(side.tricks for side in checked.arithmetic.values()) == 250


def test_with_three_hands_the_bidder_buries_three_cards():
    assert sentences("Rules: auction\nContract: N 250\nTrump: S\nBury: 9H 9H\nN: AS") == [
        "North buried 2 cards; the rules call for 3."
    ]


def test_in_double_deck_trump_needs_a_marriage_if_the_whole_hand_is_known():
    text = f"Rules: double deck\nContract: N 50\nTrump: S\nHolds N: {'AS TS KS JS AH ' * 4}"
    assert sentences(text) == ["North named spades without a marriage in them."]
    assert sentences(text, ("AH", "??")) == []
