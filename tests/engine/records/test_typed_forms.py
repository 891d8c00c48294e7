"""The regular ways of writing a hand down, and the lines that are asked about or refused."""

import re

import pytest

from meldhall_engine.audit.hand import audit
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import BadRecord, read_record, write_record
from tests.support.engine.hand_records import RENEGE, edited

NAMES = "North: Ann\nEast: Jack\nSouth: Mary Lou\nWest: Al\n"
TRICK = "Trump: D\n1. N: KH 9C AH 9H\n"
# South wins the first trick, and East shows a heart on the second.
FIRST = "Trick 1: North led KH, East 9C, South AH, West 9H."
SECOND = "Trick 2: South led TH, West QH, North JH, East KH."
PLAY = {
    "a seat before each card": "1. North KH, East 9C, South AH, West 9H\n2. S TH W QH N JH E KH",
    "seats with marks": "N:KH E:9C S:AH W:9H\nS=TH W-QH N=JH E-KH",
    "a seat after each card": "KH (N) 9C (E) AH (S) 9H (W)\nTH South, QH West, JH North, KH East",
    "cards in two words": "N K hearts, E 9 clubs, S A hearts, W 9 hearts\nS: TH QH JH KH",
    "sentences": "North led the king of hearts, East threw a nine of clubs, South played the ace of"
    " hearts and West the nine of hearts.\nSecond trick: South leads TH QH JH KH",
    "a card a line": "N: KH\nE: 9C\nS: AH\nW: 9H\n\nS: TH\nW: QH\nN: JH\nE: KH",
    "cards under headings": "Trick 1\nN KH\n9C\nAH\n9H\nTrick two:\nS TH\nW QH\nN JH\nE KH",
    "numbered cards": "1 N KH\n2 E 9C\n3 S AH\n4 W 9H\n5 S TH\n6 W QH\n7 N JH\n8 E KH",
    "names for leaders": f"{NAMES}Ann: KH 9C AH 9H\nMary: TH QH JH KH",
    "names beside cards": f"Ann KH, Jack 9C, Mary Lou AH, Al 9H\n"
    f"S: TH QH jack of hearts KH\n{NAMES}",
    "names in a list": "Players: Ann (N), Cy (S)\nAnn: KH 9C AH 9H\nCy: TH QH JH KH",
    "names with seats": "North (Ann): KH 9C AH 9H\nCy (S): TH QH JH KH",
    "winners": "1. N: KH 9C AH 9H won by South\n2. TH QH JH KH (South wins)",
    "columns": "Trick\tNorth\tEast\tSouth\tWest\n1\tKH\t9C\tAH\t9H\n2\tJH\tKH\tTH\tQH",
    "columns in another order": "# W N E S\n-----\n1 9H KH 9C AH\n2 QH JH KH TH",
    "columns with leaders": "Leader,N,E,S,W,Won by\nN,KH,9C,AH,9H,S\nS,JH,KH,TH,QH,S",
    "columns of names": f"{NAMES}| Ann | Jack | Mary | Al |\n|---|---|---|---|\n"
    "| KH (led) | 9C | AH | 9H |\n| JH | KH | TH (led) | QH |",
    "seats in one order": "1. N KH, E 9C, S AH, W 9H\n2. N JH, E KH, S TH, W QH\n"
    "3. N 9S, E JS, S AS, W QS",
    "a heading of places": "Trick,Leader,Card 1,Card 2,Card 3,Card 4\n"
    "1,N,KH,9C,AH,9H\n2,S,TH,QH,JH,KH",
}


@pytest.mark.parametrize("form", PLAY)
def test_each_layout_is_said_back_as_the_same_tricks_and_shows_the_renege(form):
    record = read_record(f"Contract: N 250 in diamonds\n{PLAY[form]}")
    for checked in (audit(record), audit(read_record(write_record(record)))):
        assert {FIRST, SECOND} <= set(checked.reading)
        assert [(f.seat, f.card, f.proof.card) for f in checked.findings] == [("E", "9C", "KH")]
        assert checked.questions == []


@pytest.mark.parametrize(
    "contract",
    [
        "Contract: N 250 in spades",
        "Contract: 250 ♠ by North",
        "Contract: N 250 S\nTrump: spades",
        "Bid: North 250\nTrump: S",
        "Bidder: Ann\nBid: 250\nTrump: S\nAnn = North",
    ],
)
def test_the_contract_may_name_trump_or_come_in_two_lines(contract):
    reading = audit(read_record(f"{contract}\nN: AH")).reading
    assert {"North took the bid at 250.", "Trump is spades."} <= set(reading)


@pytest.mark.parametrize("some", ["a heart", "A heart", "?H", "h?", "xH", "a ♥", "a small heart"])
def test_a_suit_with_no_rank_proves_a_failure_to_follow_and_never_a_failure_to_beat(some):
    assert audit(read_record(f"Trump: S\n5. N: KH 9H\nEast holds: {some}")).findings == []
    assert audit(read_record(f"Trump: S\n5. N: KH, {some}\nEast holds: AH")).findings == []
    (held,) = audit(read_record(f"Trump: S\n5. N: KH 9C\nEast holds: {some}")).findings
    assert (held.seat, held.proof.card, held.proof.suit) == ("E", None, "H")
    (played,) = audit(read_record(f"Trump: S\n5. N: KC, {some}\nEast holds: 9C")).findings
    assert played.text == "East played a heart to trick 5 while holding a club: 9C, still in hand."


def test_a_trump_with_no_rank_may_win_a_trick_and_no_suit_has_more_cards_than_the_deck():
    reading = audit(read_record("Trump: S\n1. N: AH, a trump, 9H, ?D\n2. AC")).reading
    assert "Trick 2: East led AC." in reading
    with pytest.raises(BadRecord, match="one heart more than the deck has"):
        audit(read_record(f"Trump: S\n1. N: AH KH\nHolds S: {'?H ' * 11}"))


@pytest.mark.parametrize(
    "meld", ["Meld: E KH QH", "East melded king and queen of hearts", "Meld: NS 0, E K♥ Q♥ 20"]
)
def test_cards_shown_in_meld_were_held_at_the_first_trick_and_perhaps_no_later(meld):
    (found,) = audit(read_record(f"{meld}\nTrump: S\n1. N: AH 9C")).findings
    assert (found.seat, found.reason) == ("E", "must_follow")
    for later in ("3. N: AH 9C", "N: AH 9C"):
        assert audit(read_record(f"{meld}\nTrump: S\n{later}")).findings == []


def test_a_name_is_known_however_its_accents_are_saved():
    (trick,) = read_record("Trump: S\nWest: Zoë\nZoe\u0308: AH 9H").tricks
    assert trick.leader == "W"


def test_a_card_in_two_melds_is_one_card():
    text = "Trump: H\nMeld E: KS QS, QS JD\n1. N: AS KS 9S 9S\n2. N: AS QS JS JS\n3. N: TS 9H"
    assert audit(read_record(text)).findings == []


@pytest.mark.parametrize(
    ("above", "write"),
    [
        ("Friday, Hayward rules, table 3", "Rules: hayward"),
        ("Event: Hayward Open", "Rules: hayward"),
        ("Double-deck night", "Rules: double-deck"),
        ("Cutthroat, table 2", "Rules: auction"),
        ("We played classic", "Rules: classic"),
        ("Scored in tens", "Rules: standard, scale=tens"),
        ("Here you need only beat trumps", "Rules: standard, must_beat=trump_only"),
        ("We don't have to head the trick", None),
        ("Contract: N 25", "Rules: standard, scale=tens"),
        ("Meld: NS 20, EW 6", "Rules: standard, scale=tens"),
        ("Dealer: W\nBids: bunch", "Rules: hayward"),
        ("East kept the queen of hearts", "Holds E: QH"),
        ("Note: East had a heart left", "Holds E: ?H"),
        (f"{NAMES}Jack still had QH", "Holds E: QH"),
        ("Bob had the jack of hearts", None),
        ("Trump was really hearts", "Trump: H"),
        ("The last two tricks", None),
        ("Cards listed by seat", None),
    ],
)
def test_a_line_that_could_change_the_verdict_is_asked_about_and_nothing_is_judged(above, write):
    checked = audit(read_record(f"{above}\n{TRICK}Holds E: JH"))
    assert [question.write for question in checked.questions] == [write]
    assert checked.findings == []


@pytest.mark.parametrize(
    "title",
    [
        "Spring Classic",
        "Round 2 Table 3 Hand 4",
        "Played at the Elks Club",
        "Queen of Hearts Tournament, held 3 May",
        "East Side vs West Side",
        "Referee: Jack King",
        "Dispute about trick 6",
    ],
)
def test_a_harmless_title_is_said_back_and_changes_nothing(title):
    checked = audit(read_record(f"{title}\n{TRICK}Holds E: JH"))
    assert checked.reading[0] == f'Taken for a title, and not used: "{title}".'
    assert (checked.questions, [found.seat for found in checked.findings]) == ([], ["E"])


def test_a_rules_line_or_the_rules_given_answer_a_title():
    text = "Hayward rules, table 3\nTrump: S\n1. N: KH JS 9H\nHolds S: AH"
    for record in (read_record(f"{text}\nRules: hayward"), read_record(text, PRESETS["hayward"])):
        assert [found.seat for found in audit(record).findings] == ["S"]
    checked = audit(read_record(f"{text}\nRules: standard"))
    assert (checked.questions, checked.findings) == ([], [])


@pytest.mark.parametrize(
    ("changes", "write"),
    [
        ([("S 250", "S 25"), ("200, EW 60", "20, EW 6")], "Rules: standard, scale=tens"),
        ([("standard", "standard, scale=tens")], "Rules: standard"),
        ([("200, EW 60", "20, EW 6")], None),
    ],
)
def test_figures_in_another_scale_are_asked_about_even_under_a_rules_line(changes, write):
    checked = audit(read_record(edited(RENEGE, *changes)))
    assert [question.write for question in checked.questions] == [write]
    assert (checked.findings, checked.score) == ([], None)


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        ("Clubs were trumps. West led the ten of spades and North threw the nine of hearts.",
         "Write Trump: C, then W: TS 9H"),
        (f"{TRICK}East still had the jack of hearts", "Write Holds E: JH"),
        (f"{TRICK}East holds the jack of hearts", "Write Holds E: JH"),
        (f"{TRICK}East showed KH QH", "Write Meld E: KH QH"),
        (f"{TRICK}Meld: E marriage in hearts", "as in Meld E: KH QH"),
        (f"{TRICK}East played JH QH", "not clear who played"),
        (f"{TRICK}Ann: AD 9D", "add a line such as North: Ann"),
        (f"{TRICK}S: ÀH KH", "'ÀH' is not a card"),
        ("Trump: S\nN: AH\nS: KH", "East plays next"),
        ("Trump: S\nN AH, S KH, E 9H", "not in the order of play"),
        ("Trump: S\n1. N KH, E AH, S 9H, W JH\n2. N 9C, E AD, S JD, W QD", "Did North lead"),
        ("Trump: S\nN E S W\nKH* AH 9H JH", "the lead or the winner"),
        ("Trump: S\nN E S W\nKH AH 9H", "a card for each seat"),
        ("Trump: S\n1. N: KH AH 9H JH won by West", "By these cards East wins"),
        ("Trump: S\nContract: N 250 in hearts\nN: AH", "Another trump"),
        ("Trump: S\nContract: N S 250\nN: AH", "not a contract"),
    ],
)  # fmt: skip
def test_prose_and_unclear_layouts_are_refused_with_what_to_write(text, mend):
    with pytest.raises(BadRecord, match=re.escape(mend)):
        audit(read_record(text))


DUCKED = "Trump: S\n1. N: KH 9H JH QH\nHolds E: AH"


@pytest.mark.parametrize(
    "remark",
    [
        "Ducking is fine at this club",
        "At the Legion you can play low if you like",
        "Partner's trick may be left alone",
        "NO TOPPING AT THIS TABLE",
        "Easy Going Night, Ducking Permitted",
        "Lazy Pinochle",
        "Lazy Night",
        "Duck At Will",
        "Low Cards Welcome At Table 3",
        "Event: UNDERPLAY LEAGUE",
        "Regeln: kein Stichzwang",
        "Event: Friday social (going higher up to the player)",
        "Date: 3 May, free play on side suits",
        "Players: Ann, Bob, Cy, Di - no forced overplay",
    ],
)
def test_a_remark_in_any_words_is_asked_about_before_a_fault_that_rules_could_excuse(remark):
    for hand in (DUCKED, "Contract: N 200\nTrump: S\n1. N: AH"):
        record = read_record(f"{remark}\n{hand}")
        checked = audit(record)
        assert (checked.findings, [(q.about, q.line) for q in checked.questions]) == (
            [],
            [("rules", 1)],
        )
        with pytest.raises(BadRecord, match="change the rules"):
            record.settled(checked.questions)
        assert len(audit(read_record(f"{remark}\n{hand}\nRules: standard")).findings) == 1
    not_followed = audit(read_record(f"{remark}\n{TRICK}Holds E: JH"))
    assert (not_followed.questions, [found.seat for found in not_followed.findings]) == ([], ["E"])


@pytest.mark.parametrize(
    "caption",
    [
        "Friday night at the Elks, table 3",
        "RIVERSIDE PINOCHLE CLUB - 3rd March 2026",
        "Event: Spring Classic, semi-final",
        "Disputed hand from Tuesday's league",
        "Lincoln High School Winter Open",
        "Grants Pass Moose Lodge",
        "Baker & Zorn vs. Xu & Lee (hand no. 4)",
        "Referee: Jack King",
    ],
)
def test_a_caption_holds_back_no_finding(caption):
    checked = audit(read_record(f"{caption}\n{DUCKED}"))
    assert (checked.questions, [found.seat for found in checked.findings]) == ([], ["E"])


@pytest.mark.parametrize(
    "text",
    [
        DUCKED.replace("Trump: S", "Trump: S (ducking is fine)"),
        DUCKED.replace("Holds E", "Holds E (before the swap)"),
        DUCKED.replace("N:", "N (I think):"),
    ],
)
def test_a_remark_in_brackets_is_not_dropped_as_a_name(text):
    with pytest.raises(BadRecord):
        read_record(text)


@pytest.mark.parametrize(
    "title",
    [
        "East's last card was a heart",
        "East - hearts remaining",
        "Marriage in hearts on the table for Bob",
        "Starts with the fourth round",
        "Latest trick on top",
    ],
)
def test_evidence_or_an_order_of_play_in_a_title_is_asked_about(title):
    checked = audit(read_record(f"{title}\n{TRICK}Holds E: JH"))
    assert (checked.findings, [each.about for each in checked.questions]) == ([], ["line"])
