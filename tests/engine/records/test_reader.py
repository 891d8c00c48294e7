import codecs
import itertools
import re

import pytest
from msgspec.structs import replace

from meldhall_engine.audit.hand import audit
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import BadRecord, read_record, read_records
from meldhall_engine.refusals import Malformed
from meldhall_engine.text.lines import decode_lines
from tests.support.engine.hand_records import CLEAN, RENEGE, edited

LINES = RENEGE.splitlines(keepends=True)
SYMBOLS = dict(zip("SHDC", "♠♥♦♣", strict=True))
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
RANKS = {"A": "ace", "T": "ten", "K": "king", "Q": "queen", "J": "jack", "9": "nine"}
SEATS = {"N": "North", "E": "East", "S": "South", "W": "West"}


def cards(spell, text=RENEGE):
    return re.sub(r"\b([ATKQJ9])([SHDC])\b", lambda card: spell(*card.groups()), text)


def leaders(spell, text=RENEGE):
    number = itertools.count(1)
    return re.sub(r"(?m)^([NESW]): ", lambda start: spell(next(number), start[1]), text)


def between_cards(mark):
    return re.sub(r"(?<=[ATKQJ9][SHDC]) ", mark, RENEGE)


def ten(rank):
    return rank.replace("T", "10")


TYPED = {
    "lower case": RENEGE.lower(),
    "upper case": RENEGE.upper(),
    "10 for T": cards(lambda r, s: ten(r) + s),
    "symbols": cards(lambda r, s: r + SYMBOLS[s]).replace("Trump: C", "Trump: ♣"),
    "hollow symbols": cards(lambda r, s: r + "♤♡♢♧"["SHDC".index(s)]),
    "emoji": cards(lambda r, s: f"{r}{SYMBOLS[s]}\ufe0f").replace("♥", "❤"),
    "symbols run together": cards(lambda r, s: r + SYMBOLS[s], between_cards("\ufe0f")),
    "suit first": cards(lambda r, s: s + ten(r)),
    "suit first and apart": cards(lambda r, s: f"{SYMBOLS[s]} {r}"),
    "suits in words": cards(lambda r, s: f"{r} {SUITS[s]}").replace("Trump: C", "Trump: Clubs"),
    "cards in words": cards(lambda r, s: f"{RANKS[r]} of {SUITS[s]},"),
    "seats in words": edited(
        leaders(lambda _, seat: f"{SEATS[seat]}: "),
        ("Dealer: E", "Dealer: East"),
        ("S 250", "250 by South"),
        ("NS 200, EW 60", "North-South 200; East and West: 60"),
    ),
    "commas": between_cards(","),
    "semicolons": between_cards("; "),
    "tabs": RENEGE.replace(" ", "\t"),
    "non-breaking spaces": RENEGE.replace(" ", "\xa0"),
    "a spreadsheet's rows": leaders(lambda n, seat: f"{n},{seat},", between_cards(",")),
    **{
        f"tricks as {form}": leaders(form.format)
        for form in ("{}. {}: ", "{}) {}: ", "{} {} ", "({}) {}: ", "Trick {}: {}: ", "#{} {}: ")
    },
    "no leaders": leaders(lambda *_: ""),
    "no leaders, and cards in two words": leaders(
        lambda *_: "", cards(lambda r, s: f"{ten(r)} {SUITS[s]}")
    ),
    "no Tricks line": edited(RENEGE, ("Tricks:\n", "")),
    "blank lines and indents": RENEGE.replace("\n", " \n\n  "),
    "comments": "#1 table\n" + RENEGE.replace("\n", "  # AS was seen: KS\n"),
    "a title": f"Spring Classic\nTable 3: round 2\n9 March\n\n{RENEGE}",
    "a title with words that are cards": f"Knights of Columbus, 5th of May\n{RENEGE}",
    "a title with cards in it": f"Ace of Spades Club\nHand 3 as typed by Ed, as seen\n{RENEGE}",
    "an underlined title": f"West Side Club\n--------------\n{RENEGE}",
    "headers in any order": "".join([LINES[-1], *LINES[4:1:-1], *LINES[5:-1], *LINES[:2]]),
    "a phone's full stops": edited(RENEGE, ("standard", "Standard."), ("Trump: C", "Trump: C.")),
    "a form with blanks": f"Bids:\nPass: -\n{RENEGE}",
    "no last line end": RENEGE.rstrip(),
}
ACCENTED = "Café Müller \u2013 table 3\n" + RENEGE.replace(" ", "\xa0")
SAVED = {
    "utf-8": ACCENTED.encode(),
    "utf-8 with a mark": TYPED["emoji"].encode("utf-8-sig"),
    "utf-16 little-endian": codecs.BOM_UTF16_LE + TYPED["emoji"].encode("utf-16-le"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + TYPED["emoji"].encode("utf-16-be"),
    "utf-16 with no mark": RENEGE.encode("utf-16-le"),
    "windows-1252": ACCENTED.encode("cp1252"),
    "windows line ends": RENEGE.replace("\n", "\r\n").encode(),
    "old mac line ends": RENEGE.replace("\n", "\r").encode(),
}


@pytest.mark.parametrize("way", TYPED | SAVED)
def test_a_record_gives_the_same_audit_however_it_is_typed_or_saved(way):
    text = (TYPED | SAVED)[way]
    assert text != RENEGE
    checked, plain = audit(read_record(text)), audit(read_record(RENEGE))
    titles = [line for line in checked.reading if line.startswith("Taken for a title")]
    assert bool(titles) == ("title" in way or way in ("utf-8", "windows-1252"))
    assert checked == replace(plain, reading=titles + plain.reading)


@pytest.mark.parametrize("way", SAVED)
def test_a_file_gives_the_same_lines_wherever_its_chunks_end(way):
    saved = SAVED[way]
    chunks = [saved[:4], *(bytes([byte]) for byte in saved[4:])]
    assert list(decode_lines(chunks)) == list(decode_lines([saved]))


@pytest.mark.parametrize("saved", [b"PK\x03\x04", b"%PDF-1.7", b"{\\rtf1", b"x" * 600_000], ids=len)
def test_a_file_that_is_not_plain_text_is_called_so(saved):
    with pytest.raises(Malformed, match=r"not plain text|not a text file"):
        read_record(saved)


# What is changed, the line that is blamed, and then the cause and the mend.
SLIPS = [
    ("AH JH AH JH", "AH JH AH 8H", 7, "'8H' is not a card. Write a rank"),
    ("AH JH AH JH", "A? J? A? J?", 7, "'A?' is not a card. Write a rank"),
    ("AH JH AH JH", "AH JH AH JH 9H", 7, "has 5 cards. Leave 4"),
    ("AH JH AH JH", "AH JH AH", 7, "has 3 cards. Write ??"),
    ("S: AH JH AH JH", "S:", 7, "has no cards. Write ??"),
    ("W: QC TS QH QH", "W: .", 18, "has no cards. Write ??"),
    ("QC TS QH QH", "QC AS QH QH", 18, "AS too many: the deck has 2, on lines 9 and 15. Should one"
     " be TS?"),
    ("S: 9C", "1. S: 9C", 8, "Trick 1 cannot come after trick 1. Count from 1"),
    ("S: AH", "Suoth: AH", 7, "'Suoth' is not a header. Start a trick with its leader"),
    ("Score", "W: ?? ?? ?? ??\nScore", 19, "have 12 tricks. Check Rules:"),
    ("Trump: C", "Trmup: C", 4, "'Trmup' is not a header. Did you mean Trump:?"),
    ("Trump: C", "Trump C", 4, "A colon is missing. Write Trump: C"),
    ("Trump: C", "Trump: X", 4, "'X' is not a suit. Write S, H, D or C"),
    ("Trump: C", "Trump: C\nTrump: S", 5, "already given on line 4. Put a line of ---"),
    ("Trump: C\n", "", 1, "Trump is not given. Add a line"),
    ("Trump: C", "Trump: C\nNote: late", 5, "'Note' is not a header. Start a comment with #"),
    ("Trump: C", "Trump: C\nGo set: yes", 5, "before any play. Leave it out"),
    ("Trump: C", "Trump: C\nGo set: maybe", 5, "'MAYBE' is not an answer. Write yes or no"),
    ("Rules: standard", "Rule: hayward", 1, "'Rule' is not a header. Did you mean Rules:?"),
    ("Rules: standard", "Game: hayward", 1, "'Game' is not a header. Did you mean Rules:?"),
    ("Rules: standard", "Ruels - hayward", 1, "A colon is missing. Write Rules: HAYWARD"),
    ("Rules: standard", "Hayward rules", 1, "A colon is missing. Write Rules: HAYWARD"),
    ("Rules: standard", "Hayward", 1, "reads as rules. Write Rules: hayward, or start a comment"),
    ("Rules: standard", "Counters: old", 1, "reads as rules. Write Rules: counters=old"),
    ("Rules: standard", "scale=tens", 1, "reads as rules. Write Rules: scale=tens"),
    ("Rules: standard", "Holds E TH", 1, "A colon is missing. Write Holds E: TH"),
    ("Score", "Deal E AS 9S\nScore", 19, "A colon is missing. Write Deal E: AS 9S"),
    ("Rules: standard", "Total: NS 10, EW 20", 1, "not a header. Did you mean Meld: or Score:?"),
    ("Rules: standard", "Taken: S 250", 1, "not a header. Did you mean Contract:?"),
    ("standard", "haywood", 1, "no preset 'haywood'. Choose from standard"),
    ("standard", "standard, counter=old", 1, "no option 'counter'. Did you mean counters?"),
    ("standard", "standard, old", 1, "Write 'old' as option=value"),
    ("standard", "double deck", 8, "This deck has no 9C. Is Rules: right?"),
    ("standard", "auction", 9, "no West in a game of three. The seats are N, E and S"),
    ("Dealer: E", "Dealer: X", 2, "'X' is not a seat. Write N, E, S or W"),
    ("Dealer: E", "Bids: 250 pass", 2, "Bids start at the dealer's left. Add a line"),
    ("S 250", "NS 250", 3, "not a contract. Write the bidder and the bid"),
    ("S 250", "S 250\nBids: 250 no", 4, "'NO' is not a call. From the dealer's left"),
    ("S 250", "S 250\nBids: 260 pass pass pass", 3, "The bids give S 260. Check Dealer:"),
    ("S 250", "S 250\nBids: 250 p p p p", 4, "over after 4 calls. Skip a player"),
    ("NS 200, EW 60", "We 200, They 60", 5, "'WE' is not a side or a seat. Write NS or EW"),
    ("NS 200, EW 60", "200, 60", 5, "not a side and its figure, as in NS 240"),
    ("NS 200, EW 60", "NS 200, N 10", 5, "N has more than one figure. Give each"),
    ("NS 340", "N 340", 19, "N keeps no score. Give it for NS, EW"),
    ("Contract: S 250\nTrump: C\nMeld: NS 200, EW 60\nTricks:\nS: ", "Trump: C\n", 4,
     "does not show who led this trick. Put the leader first"),
    ("W: QC TS QH QH", "Holds W: QC TS", 18, "West has 1 card left, and this is 2. Leave out"),
    ("Tricks:", "Deal E: AH", 6, "East shows up with AS, which does not fit with this line. Check"),
    ("Tricks:", "Widow: AS", 6, "these rules deal 0. Is Rules: right?"),
    ("Score", "---\nTrump: S\nScore", 20, "a second hand. Send one hand at a time"),
    (RENEGE, "", 1, "There are no tricks. Write one to a line"),
]  # fmt: skip


@pytest.mark.parametrize(("old", "new", "line", "words"), SLIPS, ids=[slip[3] for slip in SLIPS])
def test_what_is_ambiguous_or_impossible_is_refused_with_line_cause_and_mend(old, new, line, words):
    with pytest.raises(BadRecord, match=rf"^Line {line}: .*{re.escape(words)}"):
        audit(read_record(edited(RENEGE, (old, new))))


@pytest.mark.parametrize(
    "trick",
    [
        "1) N: A hearts, 9 diamonds, K hearts, Q hearts",
        "north ace of hearts, nine of diamonds, king of hearts, queen of hearts",
        "#1 N: ♥ A ♦ 9 ♥ K ♥ Q",
        "N A♥9♦K♥Q♥",
    ],
)
def test_a_trick_on_the_first_line_is_not_taken_for_a_title(trick):
    rest = "\nN: AD 9H\nTrump: S"
    first, _ = read_record(trick + rest).tricks
    assert (first.leader, first.cards) == ("N", ("AH", "9D", "KH", "QH"))


def test_a_last_trick_of_one_card_is_not_taken_for_a_comment():
    assert read_record("Trump: S\n#2 N: AD").tricks == read_record("Trump: S\n2. N: AD").tricks


def test_eight_of_one_card_are_not_mistaken_for_one_of_the_next():
    with pytest.raises(BadRecord, match="one AS too many"):
        audit(read_record("Trump: S\nN: AS AS AS AS\nN: AS AS AS AS"))


def test_a_bid_may_have_a_thousands_comma_and_a_score_a_phones_minus_sign():
    record = read_record(edited(RENEGE, ("S 250", "S 1,000"), ("NS 340", "NS \u22121,000")))
    assert (record.contract.amount, record.score["NS"]) == (1000, -1000)


def test_a_record_without_rules_takes_those_it_is_given_and_else_standard():
    bare, hayward = edited(RENEGE, ("Rules: standard\n", "")), PRESETS["hayward"]
    assert read_record(bare).rules == read_record(RENEGE, hayward).rules == PRESETS["standard"]
    assert read_record(bare, hayward).rules == hayward


def test_each_hand_of_a_file_has_its_own_header_and_a_bad_one_hides_no_other():
    hands = [edited(RENEGE, ("standard", "hayward")), "Trump: X\n", "".join(LINES[1:]), ""]
    first, bad, last = read_records("---\n".join(hands).splitlines())
    assert (first.rules.preset, bad.line) == ("hayward", 21)
    assert replace(last, lines={}) == replace(read_record(RENEGE), lines={})


def test_hands_are_read_one_at_a_time_from_a_file_without_end():
    hands = read_records(itertools.cycle([*CLEAN.splitlines(), "---"]))
    assert [hand.lines["trump"] for hand in itertools.islice(hands, 3)] == [4, 24, 44]
