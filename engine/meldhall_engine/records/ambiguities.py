"""Questions about a record that can be read, but perhaps not as its writer meant.

Nothing here changes how a record is read. It only decides whether to ask.
"""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from msgspec.structs import replace

from meldhall_engine.cards import SUIT_SPELLINGS
from meldhall_engine.hand.auction import is_stuck_bid
from meldhall_engine.hand.turn_rules import stuck_bid_amount
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import tokens
from meldhall_engine.records.record import HandRecord, Question
from meldhall_engine.refusals import Refusal
from meldhall_engine.rules import Rules, hand_size
from meldhall_engine.text.notation import parse_rules, write_rules

_ALONE = r"(?:^|[,;:(-] ?|PLAYING |PLAYED |PLAY ){}(?: ?[,;.)-]|$)"
_GAME = "(?:RULES?|PINOCHLE|GAME|STYLE|SCORING)"
# Words that name a preset or an option. "Spring Classic" and "charity auction" name none.
_NAMED_RULES = {
    name: re.compile(pattern)
    for name, pattern in {
        "hayward": r"\bHAYWARD|\bOREGON (?:GAME|STYLE)|\bBUNCH\b",
        "double-deck": r"(?<!TABLE )\b(?:DOUBLE|DBL|TWO|2)[ .-]?(?:DECK|PACK)|\bDOUBLE PINOCHLE"
        r"|\bDD\b|\b(?:80|EIGHTY)[ -]CARD|\b(?:NO|WITHOUT) (?:NINES|9'?S)\b",
        "auction": r"(?<!TABLE )\b(?:THREE|3)(?:[ -]?(?:HANDED|PLAYER|WAY)|-HAND| HAND PIN)"
        r"|\bCUT[ -]?THROAT|\bWIDOW\b|\bKITTY\b"
        rf"|\bAUCTION {_GAME}|{_ALONE.format('AUCTION')}",
        "classic": rf"\bCLASSIC {_GAME}|{_ALONE.format('CLASSIC')}",
        "standard": rf"\bSTANDARD {_GAME}|\bSINGLE[ -]?DECK",
    }.items()
}
_IN_TENS = re.compile(
    r"\b(?:IN|BY) (?:TENS|10'?S)\b|\b(?:DROP\w*|WITHOUT|NO) (?:THE )?(?:LAST )?ZERO"
)
HOUSE_RULE = re.compile(
    r"\b(?:RULES?|VARIANT|VARIATION|MUST|(?:HAVE|HAS|HAD|NEED|REQUIRED|OBLIGED|FORCED) TO|NEED NOT"
    r"|NEEDN'T|NO NEED|OPTIONAL|ALLOWED|WE (?:PLAY|DON'T|DO NOT|COUNT|USE|PASS)|OVER-?TRUMP\w*"
    r"|UNDER-?TRUMP\w*|CRAWL\w*|HEAD(?:ING)? THE|(?:MIN|MINIMUM|OPENING|LOWEST) BID|BIDS? STARTS?"
    r"|NO PASS\w*|PASS(?:ING)? (?:[0-9]|TWO|THREE|FOUR)|COUNTERS"
    r"|REQUIRED|COMPULSORY|FOLLOW SUIT|HOUSE GAME|COUNTING|BEAT|BEATING"
    r"|KILL\w* (?:IN|ONLY|THE TRICK)"
    r"|TRUMPS? ONLY|ONLY (?:IN|ON|WHEN) TRUMP|NO (?:HEAD|KILL)\w*)\b|[A-Z]_[A-Z]"
)
_ONLY_IN_TRUMP = re.compile(r"^(?=.*\b(?:BEAT|HEAD|CRAWL|KILL))(?=.*\bONLY\b)(?=.*\bTRUMP)")
_ON_LAYOUT = re.compile(
    r"\b(?:COLUMNS?|BY SEAT|BY PLAYER|SEAT ORDER|REVERSED?|BACKWARDS?"
    r"|(?:OUT OF|NOT IN|ANY|NO) ORDER"
    r"|(?:ANTI|COUNTER)-?CLOCKWISE|WINNER FIRST|LAST TRICK FIRST|PILES?"
    r"|(?:LAST|LATEST|NEWEST|RECENT)(?: \w+)? (?:FIRST|(?:ON|AT THE) TOP)|BOTTOM (?:UP|TO TOP))\b"
)
_SOME_TRICKS = re.compile(
    r"\b(?:LAST|FINAL|FROM|AFTER|AT)\b.{0,12}\bTRICKS?\b"
    r"|\b(?:START|BEGIN|BEGAN|PICK|JOIN)\w* (?:UP|WITH|FROM|AFTER|IN|LATE|(?:AT|ON) (?![0-9]))"
    r"|\b(?:MID|PART|HALF)[ -]?(?:WAY|HAND)|\b(?:MIDDLE|END|PART|REST) OF (?:THE|A) HAND"
    r"|\b(?:MISSED|MISSING|SKIPPED|LEFT OUT)\b"
)
_HELD = {"HAD", "HAS", "HELD", "HOLD", "HOLDS", "HOLDING", "KEPT", "STILL", "LEFT", "HAND", "FOUND"}
_MELDED = {"MELD", "MELDS", "MELDED", "SHOWED", "SHOWN"}
_BID = {"BID", "BIDS", "CONTRACT", "TOOK"}
_OF_PLAY = {
    *_HELD - {"HAND", "HELD"},
    *_MELDED,
    *tokens.PLAYED,
    *tokens.LED,
    "VOID",
    "OUT",
    "FOLLOW",
}
_NEGATIONS = {"NO", "NOT", "NEVER", "OUT", "VOID", "DIDN'T", "WITHOUT"}
_SUIT_NAMES = {word: suit for word, suit in SUIT_SPELLINGS.items() if word not in "SHDC"}
_CELLS = re.compile(r"\t|[,;|]|  ")
_A_GAP = re.compile(r"\.\.++|(?<= )[.*](?= )|[(\[] ?[)\]]")
_IN_BRACKETS = re.compile(r"[(\[][^()\[\]]*+[)\]]")
_BARE_MARK = re.compile(r"(?<![^ -])(?:\?|\?{3})(?![^ .]| OF )")
LONGEST_QUOTED = 200


def suggested_lines(text: str) -> list[str]:
    """Return the lines of a record that say what these sentences seem to."""
    sentences = text[: 2 * LONGEST_QUOTED].replace("'S ", " ").split(". ")
    return [line for each in sentences for line in _lines_for_sentence(tokens.scan(each))][:4]


def _lines_for_sentence(found: list[tokens.Token]) -> Iterator[str]:
    cards, seats, said = (tokens.values(found, kind) for kind in ("card", "seat", "word"))
    words, typed, seat = set(said), " ".join(cards), seats[0] if seats else None
    suits = [_SUIT_NAMES[word] for word in said if word in _SUIT_NAMES]
    figures = [word for word in said if word.isascii() and word.isdigit()]
    if words & _NEGATIONS:
        return
    if seat and figures and words & _BID:
        yield f"Contract: {seat} {figures[-1][:6]}"
    if suits and words & {"TRUMP", "TRUMPS", *_BID}:
        yield f"Trump: {suits[0]}"
    elif seat and len(set(seats)) == 1 and (cards or suits) and words & (_HELD | _MELDED):
        header = "Meld" if words & _MELDED else "Holds"
        yield f"{header} {seat}: {typed or f'?{suits[0]}'}"
    elif seat and cards and words & tokens.LED:
        yield f"{seat}: {typed}"


def rewrite_advice(text: str) -> tuple[str | None, str]:
    """Return the line to write in place of prose, if it can be told, and a sentence saying so."""
    if meant := suggested_lines(text):
        return "\n".join(meant), f"Write {', then '.join(meant)}"
    return None, (
        "Write a trick as N: AH 9C KH 9H, cards not yet played as Holds E: JH, and a player's name"
        " as North: Ann"
    )


def ask_about_title(record: HandRecord, line: int, typed: str, text: str) -> Question | None:
    """Ask about a title that may be part of the hand, or say how the hand is laid out.

    `text` is the title in upper case, with seats for names.
    """
    if _mentions_the_hand(typed, text):
        write, mend = rewrite_advice(text)
        why = (
            f"{quoted(typed)} was not read as part of the hand. {mend} (or start a comment with #)"
        )
        return Question(about="line", line=line, write=write, text=f"{why}.")
    if _ON_LAYOUT.search(text) or _may_head_columns(record, typed, text):
        why = (
            f"{quoted(typed)} may say how the cards are laid out. For a column a seat, write"
            " Trick North East South West. For tricks and cards as they fell, start it with #."
        )
        return Question(about="line", line=line, text=why)
    first = record.tricks[0] if record.tricks else None
    from_one = first and first.numbered and first.number == 1
    if from_one and len(record.tricks) < hand_size(record.rules) and _SOME_TRICKS.search(text):
        why = f"{quoted(typed)}: is trick 1 the first of the hand? Give each trick its own number,"
        return Question(about="line", line=line, text=f"{why} or start this line with #.")
    return None


def _mentions_the_hand(typed: str, text: str) -> bool:
    """Whether a title seems to tell of cards, bids or meld in this hand."""
    # The word "as" is not the ace of spades.
    text = re.sub(r"\b(?:HELD|PLAYED) (?:AT|ON|IN|[0-9]{1,2}\w* (?!OF))", "", text)
    text = re.sub(r"\b(NORTH|EAST|SOUTH|WEST)'S\b", r"\1", text)
    found = tokens.scan(text if "AS" in typed else re.sub(r"\bAS\b", "", text))
    cards, seats, words = (set(tokens.values(found, kind)) for kind in ("card", "seat", "word"))
    cards.discard("??")
    suits = words & _SUIT_NAMES.keys() - {"CLUB"}
    has_figure = any(word.isdigit() and len(word) > 1 for word in words)
    return bool(
        ((cards or suits - {"CLUBS"}) and seats)
        or (cards and re.search(r"\b(?:10|[ATKQJ9])[SHDC♠♥♦♣](?!\w)", typed))
        or ((cards or suits) and words & {*_OF_PLAY, "HELD", "TRUMP", "TRUMPS", "BID", "MARRIAGE"})
        or (seats and words & {"TRUMP", "TRUMPS", "MARRIAGE", "ACES", *_MELDED, *tokens.LED})
        or (has_figure and words & {"BID", "CONTRACT", "SCORE", "SCORED", *_MELDED})
    )


def _may_head_columns(record: HandRecord, typed: str, text: str) -> bool:
    """Whether this may be a heading of players, over cards that have no other sign of theirs."""
    if re.search(r"\b(?:1ST|2ND|FIRST|SECOND|CARD ?[12])\b", text):
        return False
    words = re.findall(r"[^\W\d_]+", text)
    if not words:
        # A column a trick, and so a row a seat.
        return re.fullmatch(r"\W*1\W+2\W+3[\W0-9]*", text) is not None
    if words[0] in ("SEAT", "PLAYER", "TRICK", "TRICKS") and re.search(r"1\D+2\D+3", text):
        return True
    if all(trick.leader or trick.by_seat for trick in record.tricks):
        return False
    players = record.rules.players
    cells = [cell for cell in _CELLS.split(typed) if cell.strip()]
    return (
        len(set(tokens.values(tokens.scan(text), "seat"))) > 2
        or re.search(r"\bNESW\b", text) is not None
        or (words[0] == "TRICK" and len(words) > players)
        or (len(cells) >= players and not any(map(str.isdigit, typed)))
    )


def ask_about_missing_card(line: int, typed: str) -> Question | None:
    """Ask whether a dash, dots or an empty cell in a short trick stands for a card."""
    words = re.findall(r"-+|[^\s,;|-]+", _A_GAP.sub(" - ", typed.upper()))
    dashes = (a for a, b in pairwise(words) if b[0] == "-")
    after_a_card = any(word in tokens.CARD_WORDS or word[-1] == ":" for word in dashes)
    if words[-1][0] != "-" and (after_a_card or re.search(r"[^\s,;|]([,;|\t]) ?\1[^,;|\t]", typed)):
        text = "Is a card missing from this trick? Write ?? for it, and spaces between the cards."
        return Question(about="line", line=line, text=text)
    return None


def ask_about_slash(line: int, text: str) -> Iterator[Question]:
    """Ask whether `9D/9S`, among cards with spaces between them, is two cards or one."""
    words = text.replace(",", " ").split()
    choices = (w for w in words if len(two := w.split("/")) == 2 and all(map(_is_a_card, two)))
    if any(map(_is_a_card, words)) and (choice := next(choices, None)):
        why = f"Is {choice} two cards, or one of the two? Write ?? for a card that is not certain."
        yield Question(about="line", line=line, text=why)


def _is_a_card(word: str) -> bool:
    return word in tokens.CARD_WORDS


def ask_about_doubt_marks(line: int, text: str, counted: bool) -> Iterator[Question]:
    """Ask whether `9D (?)`, `9D (9S)` or `9D ?` is one card that the writer is unsure of.

    A line is `counted` if it would be too short unless a bare `?` is a card.
    """
    for cell in re.split(r"[,;|\t]", text):
        outside = tokens.scan(_BARE_MARK.sub("*", _IN_BRACKETS.sub(" ", cell)))
        inside = tokens.scan(" , ".join(_IN_BRACKETS.findall(cell)))
        bare = (a for a, b in pairwise(outside) if a.kind == "card" and b.value == "*")
        if (
            (tokens.values(inside, "card") and tokens.values(outside, "card"))
            or re.search(r"\? ?:", cell)
            or (not counted and any(card.value != "??" for card in bare))
        ):
            why = (
                "Is the ? or the bracket on this line a card, or a doubt? Write ?? in place of"
                " each card that is not certain, and take out the other marks."
            )
            yield Question(about="line", line=line, text=why)
            return


def ask_about_named_rules(record: HandRecord, line: int, typed: str) -> Question | None:
    """Ask which rules apply, if a title or `Event` hints at some and no `Rules` are given."""
    text, rules = " ".join(typed.upper().split()), record.rules
    for name, pattern in _NAMED_RULES.items():
        if pattern.search(text):
            if rules.preset != name:
                return _ask_which_rules(rules, line, quoted(typed), name)
            text = re.sub(r"\bRULES?\b", "", text)
    if _IN_TENS.search(text) and rules.scale != "tens":
        return _ask_which_rules(rules, line, quoted(typed), _with_option(rules, "scale=tens"))
    if _ONLY_IN_TRUMP.search(text):
        if rules.must_beat == "trump_only":
            return None
        lenient = _with_option(replace(rules, head_after_trump=False), "must_beat=trump_only")
        return _ask_which_rules(rules, line, quoted(typed), lenient)
    return _ask_which_rules(rules, line, quoted(typed), None) if HOUSE_RULE.search(text) else None


def ask_about_scale(record: HandRecord) -> Question | None:
    """Ask which rules apply, if a bid or meld fits only another scale or game."""
    rules = record.rules
    bids = [call for call in record.bids or () if isinstance(call, int)]
    bids += [record.contract.amount] if record.contract else []
    part = "contract" if record.contract else "bids"
    if rules.scale == "tens":
        if bids and min(bids) >= 10 * stuck_bid_amount(rules) and max(bids) > rules.max_bid:
            full = write_rules(replace(rules, scale="full"))
            return _ask_which_rules(rules, record.line_of(part), f"A bid of {bids[-1] // 10}", full)
        return None
    if bids:
        if not 0 < max(bids) * 2.5 <= rules.min_bid or is_stuck_bid(rules, max(bids)):
            return None
        sign = f"A bid of {max(bids)}"
    else:
        figures = [*record.meld.values(), *record.score.values()]
        odd = [figure for figure in figures if figure % 10]
        if not odd or max(map(abs, figures)) >= 100 or not _with_option(rules, "scale=tens"):
            return None
        part, sign = "meld" if record.meld else "score", f"A figure of {odd[0]}"
    cards = chain(*(trick.cards for trick in record.tricks), *record.holds.values())
    double = PRESETS["double-deck"]
    if (
        bids
        and rules.deck == "single"
        and min(bids) >= double.min_bid
        and not any(card and card[0] == "9" for card in cards)
    ):
        return _ask_which_rules(
            rules, record.line_of(part), sign, "double-deck", _with_option(rules, "scale=tens")
        )
    tens = _with_option(rules, "scale=tens")
    return _ask_which_rules(rules, record.line_of(part), sign, tens) if tens else None


def ask_about_default_rules(record: HandRecord) -> Question | None:
    """Ask which rules apply, if none are given and `standard` cannot give this hand."""
    if record.rules != PRESETS["standard"]:
        return None
    for part, present, sign, name in (
        ("bids", "bunch" in (record.bids or ()), "A call of bunch", "hayward"),
        ("misdeal", record.misdeal, "A misdeal", "hayward"),
        ("widow", record.widow, "A widow", "auction"),
        ("buried", record.buried, "Burying cards", "auction"),
    ):
        if present:
            return _ask_which_rules(record.rules, record.line_of(part), sign, name)
    return None


def _with_option(rules: Rules, option: str) -> str | None:
    """Write out these rules with one option changed, or return None if they cannot have it."""
    try:
        return write_rules(parse_rules(f"{write_rules(rules)}, {option}"))
    except Refusal:
        return None


def _ask_which_rules(rules: Rules, line: int, sign: str, *meant: str | None) -> Question:
    now, choices = write_rules(rules), [f"Rules: {each}" for each in meant if each]
    mend = f"Write {' or '.join(choices)}" if choices else "Write a Rules: line with what differs"
    if sign.startswith('"'):
        mend += (
            f" (or Rules: {now}, if nothing does)" if not choices else f" (or else Rules: {now})"
        )
    text = f"{sign} suggests other rules than {now}. {mend}."
    return Question(about="rules", line=line, write=choices[0] if choices else None, text=text)


def quoted(typed: str) -> str:
    return f'"{" ".join(typed[:LONGEST_QUOTED].split())}"'
