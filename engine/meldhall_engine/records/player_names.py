"""Reading who sat where, so that a player's name can stand for a seat anywhere in a record."""

import re
from functools import cached_property

from meldhall_engine.cards import SUIT_SPELLINGS
from meldhall_engine.core.seats import SEAT_NAMES, Seat
from meldhall_engine.records import tokens
from meldhall_engine.records.captions import is_a_sentence
from meldhall_engine.records.words import SEAT_WORDS

_LONGEST_LINE = 300
_SEAT = "NORTH|EAST|SOUTH|WEST|[NESW]"
_NAME = r"[^\W\d_](?:[^\W\d_]|[ .'\u0300-\u036f-]){0,40}?"
_END = rf"(?= ?[,;|] ?| (?:{_SEAT}) ?[:=(]|\.?$)[ ,;|.]*"
_COMMA = r"(?: ?[,;|] ?|\.?$)"
_SURE_FORMS = (
    rf"(?P<seat>{_SEAT})(?: ?[:=] ?| - | IS | WAS )(?P<name>{_NAME}){_END}",
    rf"(?P<seat>{_SEAT}) ?\((?P<name>{_NAME})\)[ ,;|.]*",
    rf"(?P<name>{_NAME}) ?\((?P<seat>{_SEAT})\)[ ,;|.]*",
    rf"(?P<name>{_NAME})(?: ?[:=] ?| - | IS | WAS | SITS | SAT )(?P<seat>{_SEAT}){_COMMA}",
)
# Alone on a line, these would also fit a title such as "West Side Club".
_LISTED_FORMS = (
    rf"(?P<seat>{_SEAT}) (?P<name>{_NAME}){_END}",
    rf"(?P<name>{_NAME}) (?P<seat>{_SEAT}){_COMMA}",
)
_FORMS = [re.compile(form, re.IGNORECASE) for form in (*_SURE_FORMS, *_LISTED_FORMS)]
_LABEL = re.compile(r"(?:PLAYERS|SEATS|SEATING|NAMES) ?: ?", re.IGNORECASE)
_NOT_IN_A_NAME = {
    *(word for word in SUIT_SPELLINGS if len(word) > 1),
    *tokens.PLAYED,
    *tokens.LED,
    *("TRUMP", "TRUMPS", "DEALER", "DEALT", "DEAL", "MISDEAL", "CALL", "BID", "BIDDER", "PASS"),
    *(
        "PASSED",
        "CONTRACT",
        "DECLARER",
        "MELD",
        "HOLDS",
        "TRICK",
        "TRICKS",
        "WINNER",
        "WON",
        "WINS",
    ),
    *("NO", "NONE", "NOTHING", "NOT", "VOID", "OUT", "RENEGE", "RENEGED", "REVOKED", "SET"),
}
_WITH_A_NAME = re.compile(
    rf"(?<![^ ,;|])(?:(?P<seat>{_SEAT}) ?\((?P<name>{_NAME})\)"
    rf"|(?P<before>[A-Z]{{2,20}}) ?\((?P<after>{_SEAT})\))"
)
_LETTERS = re.compile(r"[^\W\d_]+")
_MISTYPED_CARD = re.compile(r"[ATKQJ][A-Z]|[atkqj][a-z]")


def read_seating(line: str) -> dict[Seat, str]:
    """Read the names in a line like `North: Ann` or `Players: Ann (N), Bob (E)`, if it is one."""
    if len(line) > _LONGEST_LINE:
        return {}
    label = _LABEL.match(line)
    line = line[label.end() :] if label else line
    for place, form in enumerate(_FORMS):
        found, at = dict[Seat, str](), 0
        while (match := form.match(line, at)) and _is_a_name(name := match["name"].strip()):
            if found.setdefault(SEAT_WORDS.get(match["seat"].upper(), "N"), name) != name:
                break
            at = match.end()
        if at == len(line) and (label or len(found) > 2 or place < len(_SURE_FORMS)):
            return found
    return {}


def _is_a_name(text: str) -> bool:
    found = tokens.scan(text.upper())
    words = tokens.values(found, "word")
    return (
        any(len(word) > 1 for word in words)
        and 0 < len(words) <= 4
        # An initial may be a seat's letter.
        and all(
            kind == "word" or (kind == "seat" and place) for place, (kind, _) in enumerate(found)
        )
        and _NOT_IN_A_NAME.isdisjoint(words)
        and not (len(words) > 2 and is_a_sentence(text))
        and not all(map(_MISTYPED_CARD.fullmatch, text.split()))
    )


class PlayerNames:
    """The players named in a record.

    A name stands for its seat, whole or by its first word, unless two players share it.
    """

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines

    def to_seats(self, text: str) -> str:
        """Put seats in place of the players' names in this text."""
        text = _WITH_A_NAME.sub(self._seat_alone, text)
        if not self._seats:
            return text
        return self._pattern.sub(lambda name: SEAT_NAMES[self._seats[name[0]]].upper(), text)

    @cached_property
    def _seats(self) -> dict[str, Seat]:
        seatings = (read_seating(" ".join(line.partition("#")[0].split())) for line in self._lines)
        owners: dict[str, set[Seat]] = {}
        for seat, name in {s: n.upper() for each in seatings for s, n in each.items()}.items():
            for alias in (name, name.split()[0]):
                owners.setdefault(alias, set()).add(seat)
        return {alias: seats.pop() for alias, seats in owners.items() if len(seats) == 1}

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        aliases = "|".join(map(re.escape, sorted(self._seats, key=len, reverse=True)))
        # Jack may be a player, but not in "jack of hearts".
        suit = "|".join(word for word in SUIT_SPELLINGS if word != "S")
        return re.compile(rf"(?<!\w)(?:{aliases})(?!\w| OF | (?:{suit})(?!\w))")

    @cached_property
    def _with_capitals(self) -> set[str]:
        words = (word for line in self._lines for word in _LETTERS.findall(line))
        return {word.upper() for word in words if word[0].isupper()}

    def _seat_alone(self, both: re.Match[str]) -> str:
        """Cut `North (Ann)` or `Ann (N)` down to its seat, and leave `North (earlier)`."""
        seat, name = both["seat"] or both["after"], both["name"] or both["before"]
        is_remark = (
            both["name"]
            and name not in self._seats
            and (is_a_sentence(name) or _LETTERS.findall(name)[-1] not in self._with_capitals)
        )
        is_rank = name in tokens.RANKS.keys() - {"JACK"}
        return both[0] if is_remark or is_rank or not _is_a_name(name.title()) else seat
