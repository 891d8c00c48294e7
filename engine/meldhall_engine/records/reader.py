"""Reading hand records, one hand at a time. Nothing is guessed: what is unclear is refused."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from meldhall_engine.auction import Contract
from meldhall_engine.lines import decode_lines
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import words
from meldhall_engine.records.form import faults_of_form
from meldhall_engine.records.headers import (
    BY_SEAT,
    FREE_TEXT,
    HEADERS,
    header_without_colon,
    mend_for_header,
    rules_without_header,
)
from meldhall_engine.records.record import BadRecord, HandRecord, WrittenTrick
from meldhall_engine.refusals import Refusal
from meldhall_engine.rules import Rules
from meldhall_engine.seats import Seat

_TRICK_NUMBER = re.compile(r"(?:TRICK *|\()?([0-9]{1,3}) *([.):-]+ *)?")
_NUMBER_SIGN = re.compile(r"(?:TRICK *)?#([0-9][^#]*)", re.IGNORECASE)
_MOST_TITLE_LINES = 20
_MOST_TRICKS = 20
# Most lines are tricks that start in one of these ways, and they are looked up before all else.
_USUAL_STARTS = {
    f"{number}. {word}" if number else word: (number, seat)
    for number in (None, *range(1, _MOST_TRICKS + 1))
    for word, seat in words.SEAT_WORDS.items()
}


def read_record(text: str | bytes, rules: Rules = PRESETS["standard"]) -> HandRecord:
    """Exactly one hand. `rules` apply unless the record names its own."""
    saved = text.encode(errors="replace") if isinstance(text, str) else text
    hands = read_records(decode_lines([saved]), rules)
    first = next(hands)
    if isinstance(first, BadRecord):
        raise first
    if second := next(hands, None):
        line = second.line if isinstance(second, BadRecord) else second.lines[""]
        raise BadRecord(line, "This is a second hand. Send one hand at a time.")
    return first


def read_records(
    lines: Iterable[str], rules: Rules = PRESETS["standard"]
) -> Iterator[HandRecord | BadRecord]:
    """Each hand, or what is wrong with it: one bad hand does not hide those after it."""
    sheet, hands = _Sheet(), 0
    for number, line in enumerate(lines, 1):
        line = words.plain(line)
        # `#5 E: KD QD` is a numbered trick. Dropped as a comment, it would renumber the rest.
        if (
            "#" in line
            and (match := _NUMBER_SIGN.match(line))
            and words.has_cards(match[1].upper())
        ):
            line = f"Trick {match[1]}"
        if line.startswith("--") and not line.strip("- "):
            # Dashes under a title only underline it.
            if sheet.lines or sheet.error or (hands and sheet.titles > 1):
                yield sheet.finish(rules)
                hands += 1
            sheet = _Sheet()
        elif line and line[0] != "#" and not sheet.error:
            sheet.add(number, line)
    if sheet.lines or sheet.error or sheet.titles or not hands:
        yield sheet.finish(rules)


class _Sheet:
    """The lines of one hand so far."""

    def __init__(self) -> None:
        self.fields: dict[str, Any] = {"deal": {}, "holds": {}}
        self.tricks: list[WrittenTrick] = []
        self.lines: dict[str, int] = {}
        self.titles = 0
        self.last_line = 1
        self.error: BadRecord | None = None

    def add(self, number: int, line: str) -> None:
        self.last_line = number
        try:
            self._read(line)
        except Refusal as refusal:
            self.error = self._bad(str(refusal)) if not isinstance(refusal, BadRecord) else refusal

    def _bad(self, cause: str) -> BadRecord:
        return BadRecord(self.last_line, cause)

    def _note(self, part: str) -> None:
        if earlier := self.lines.get(part):
            raise self._bad(
                f"This was already given on line {earlier}. Put a line of --- between two hands."
            )
        self.lines.setdefault("", self.last_line)
        self.lines[part] = self.last_line

    def _read(self, line: str) -> None:
        text = line.upper().partition("#")[0] if "#" in line else line.upper()
        head, colon, value = text.partition(":")
        if colon and (start := _USUAL_STARTS.get(head)):
            self._trick(start[0], start[1], words.split(value))
            return
        head, value = " ".join(head.split()), value.strip(" ,;")
        if colon and head in FREE_TEXT:
            self._note(head.lower())
            self.fields[head.lower()] = line.partition(":")[2].strip()
        elif head == "TRICKS":
            self.lines.setdefault("", self.last_line)
            if value:
                self._loose_trick(value)
        elif colon and (head in HEADERS or head in BY_SEAT):
            self._header(head, value)
        elif self._is_a_trick(text, colon):
            self._loose_trick(text)
        else:
            self._title(head, value if colon else None)

    def _header(self, head: str, value: str) -> None:
        if not value.strip("-. "):
            # A form that was left blank here, or struck through.
            self.lines.setdefault("", self.last_line)
        elif head in BY_SEAT:
            field, seat = BY_SEAT[head]
            self._note(f"{field} {seat}")
            self.fields[field][seat] = words.cards(words.split(value))
        else:
            field, read = HEADERS[head]
            self._note(field)
            self.fields[field] = read(value)

    def _is_a_trick(self, text: str, colon: str) -> bool:
        """Whether a line that is no header is meant as a trick."""
        first = re.split(r"[^A-Z]", text, maxsplit=1)[0]
        named = first in HEADERS or first in ("DEAL", "HOLDS")
        if first not in ("", "TRICK", *words.SEAT_WORDS) and (colon or named):
            return False
        return bool(self.lines) or words.has_cards(text)

    def _title(self, head: str, value: str | None) -> None:
        """A line above the header is a title, unless it looks like a header gone wrong."""
        if any(map(str.isalpha, head)) and (meant := rules_without_header(head, value)):
            raise self._bad(f"This reads as rules. Write {meant}, or start a comment with #.")
        if value is None:
            if meant := header_without_colon(head, certain=bool(self.lines)):
                raise self._bad(f"A colon is missing. Write {meant}")
        elif mend := mend_for_header(head, value):
            raise self._bad(f"{head[:40].title()!r} is not a header. {mend}")
        if self.lines:
            raise self._bad(f"{head[:40].title()!r} is not a header. Start a comment with #.")
        self.titles += 1
        if self.titles > _MOST_TITLE_LINES:
            raise self._bad("There is no hand record here. One starts with a line such as Trump: S")

    def _loose_trick(self, text: str) -> None:
        """A trick with a number, or with no colon after its leader, or with no leader."""
        number = leader = None
        if match := _TRICK_NUMBER.match(text):
            rest = text[match.end() :]
            # A 9 or a 10 may instead be the rank of the first card.
            if match[2] or match[1] not in ("9", "10") or _starts_a_trick(rest, match[0]):
                number, text = int(match[1]), rest
        head, colon, rest = text.partition(":")
        typed = words.split(rest if colon else text)
        if colon:
            leader = words.seat(head.strip())
        elif len(typed) > 1 and _names_a_leader(typed):
            leader = words.seat(typed.pop(0))
        self._trick(number, leader, typed)

    def _trick(self, number: int | None, leader: Seat | None, typed: list[str]) -> None:
        last = self.tricks[-1].number if self.tricks else 0
        if number is None:
            number = last + 1
        elif number <= last:
            where = f"after trick {last}" if last else "first"
            raise self._bad(f"Trick {number} cannot come {where}. Count from 1, in order.")
        if number > _MOST_TRICKS:
            raise self._bad("No hand has this many tricks. Put a line of --- between two hands.")
        if not (cards := words.cards(typed)):
            raise self._bad("This trick has no cards. Write ?? for each that nobody remembers.")
        self._note(f"trick {number}")
        self.tricks.append(WrittenTrick(number, leader, cards))

    def finish(self, rules: Rules) -> HandRecord | BadRecord:
        if self.error:
            return self.error
        fields: dict[str, Any] = {"rules": rules} | self.fields
        if fields["rules"].scale == "tens":
            fields |= _to_full_scale(fields)
        record = HandRecord(
            **fields, tricks=tuple(self.tricks), lines=self.lines or {"": self.last_line}
        )
        return next(faults_of_form(record), record)


def _names_a_leader(typed: list[str]) -> bool:
    # S is also spades, as in `S A`.
    first = typed[0].rstrip(".")
    return first in words.SEAT_WORDS and (first != "S" or typed[1] in (*words.CARD_WORDS, "-"))


def _starts_a_trick(rest: str, number: str) -> bool:
    typed = words.split(rest)
    if "TRICK" in number or ":" in rest:
        return True
    spaced = number.endswith(" ") or rest.startswith((",", ";"))
    return spaced and len(typed) > 1 and (typed[0] in words.CARD_WORDS or _names_a_leader(typed))


def _to_full_scale(fields: dict[str, Any]) -> dict[str, Any]:
    scaled: dict[str, Any] = {
        name: {who: points * 10 for who, points in fields.get(name, {}).items()}
        for name in ("meld", "score")
    }
    if contract := fields.get("contract"):
        scaled["contract"] = Contract(contract.seat, contract.amount * 10)
    if bids := fields.get("bids"):
        scaled["bids"] = tuple(call * 10 if isinstance(call, int) else call for call in bids)
    return scaled
