"""The lines of one hand, each of them understood, set aside as a title, asked about or refused."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from meldhall_engine.auction import Contract
from meldhall_engine.cards import in_order
from meldhall_engine.records import doubts, headers, plays, tokens, words
from meldhall_engine.records.form import faults_of_form
from meldhall_engine.records.headers import BY_SEAT, FREE_TEXT, HEADERS, OTHER_NAMES
from meldhall_engine.records.names import Names, seating
from meldhall_engine.records.plays import Columns, PlayLine
from meldhall_engine.records.record import BadRecord, HandRecord, Question, WrittenTrick
from meldhall_engine.refusals import Refusal
from meldhall_engine.rules import Rules
from meldhall_engine.seats import SEAT_NAMES, Seat

MOST_TITLE_LINES = 20
_LONGEST_FREE_LINE = 5000
# Most lines are tricks that start in one of these ways, and they are looked up before all else.
_USUAL_STARTS = {
    f"{number}. {word}" if number else word: (number, seat)
    for number in (None, *range(1, plays.MOST_TRICKS + 1))
    for word, seat in words.SEAT_WORDS.items()
}
_MELDER = re.compile(rf"(?<![\w/-])({'|'.join(words.SEAT_WORDS)})(?![\w/-]):?")
# In "a ♥" the a is no ace, unless the line's other cards are spaced in that way.
_SOME_SYMBOL = re.compile(r"\ba (?=[♠♤♥♡❤♦♢♣♧])")
_RANK_APART = re.compile(r"\b(?:10|[TKQJ9tkqj]) [♠♤♥♡❤♦♢♣♧]|[♠♤♥♡❤♦♢♣♧] a\b")
_NAMED_MELD = re.compile(r"MARRIAGE|RUN|PINOCHLE|AROUND|ACES|KINGS|QUEENS|JACKS|DIX")
_MELDED = re.compile(r"(NORTH|EAST|SOUTH|WEST|[NESW]) (MELDED|MELDS) (?!:)")


class Sheet:
    """`typed` has each line with its number."""

    def __init__(self, typed: list[tuple[int, str]]) -> None:
        self._typed = typed
        self._fields: dict[str, Any] = {"deal": {}, "holds": {}, "shown": {}, "meld": {}}
        self._lines: dict[str, int] = {}
        self._plays: list[PlayLine] = []
        self._columns: Columns | None = None
        self._half_a_contract = ""
        self._seated: dict[Seat, str] = {}
        self._titles: list[tuple[int, str]] = []
        self._questions: list[Question] = []
        self._line = typed[-1][0] if typed else 1

    @property
    def has_begun(self) -> bool:
        """Whether there has been anything but titles."""
        return "" in self._lines

    def read(self, rules: Rules) -> HandRecord | BadRecord:
        try:
            for number, line in self._typed:
                self._line = number
                self._read(line)
            record = self._record(rules)
        except BadRecord as bad:
            return bad
        except Refusal as refusal:
            self._lines.setdefault("", self._line)
            return self._bad(str(refusal))
        if questions := tuple(self._ask(record)):
            record = replace(record, questions=questions)
        for fault in faults_of_form(record):
            # What was not understood is the likelier cause.
            return BadRecord(questions[0].line, questions[0].text) if questions else fault
        return record

    @cached_property
    def _names(self) -> Names:
        return Names(seating(" ".join(line.partition("#")[0].split())) for _, line in self._typed)

    def _bad(self, cause: str) -> BadRecord:
        self._lines.setdefault("", self._line)
        return BadRecord(self._line, cause)

    def _note(self, part: str) -> None:
        if earlier := self._lines.get(part):
            raise self._bad(
                f"This was already given on line {earlier}. Put a line of --- between two hands."
            )
        self._lines.setdefault("", self._line)
        self._lines[part] = self._line

    def _read(self, line: str) -> None:
        if not line.isascii() and not _RANK_APART.search(line):
            line = _SOME_SYMBOL.sub("some ", line)
        text = line.upper()
        head, colon, value = (text.partition("#")[0] if "#" in text else text).partition(":")
        if colon and not self._columns and (start := _USUAL_STARTS.get(head)):
            cards = tuple(map(tokens.CARD_WORDS.get, words.split(value)))
            if len(cards) > 1 and None not in cards:
                self._play(PlayLine(self._line, *start, cards))  # type: ignore[arg-type]
                return
        head = " ".join(head.split())
        if colon and head in FREE_TEXT:
            self._note(head.lower())
            self._fields[head.lower()] = line.partition(":")[2].strip()
        elif colon and head == "TITLE":
            self._keep_title(line.partition(":")[2].strip())
        elif colon and (head in HEADERS or head in BY_SEAT):
            self._header(head, " ".join(value.split()).strip(" ,;"))
        elif head == "TRICKS" and not value.strip():
            self._lines.setdefault("", self._line)
        elif len(line.partition("#")[0]) > _LONGEST_FREE_LINE:
            raise self._bad("This line is too long for a trick or a title. Start a comment with #.")
        elif not self._heading(line):
            self._unusual(line.partition("#")[0])

    def _heading(self, line: str) -> bool:
        """Take in a line of players' names, or a heading of seats."""
        spaced = " ".join(line.split())
        if seated := seating(spaced.partition("#")[0].strip()):
            for seat, name in seated.items():
                if self._seated.setdefault(seat, name) != name:
                    raise self._bad(f"{SEAT_NAMES[seat]} already has a name. Give each seat one.")
            if len(seated) < 3 or ":" in line or "\t" not in line:
                return True
            columns: Columns | None = Columns([], tuple(seated), [])
        else:
            columns = plays.columns_in(self._names.to_seats(spaced.upper()))
        if columns:
            self._columns = columns
            self._lines.setdefault("columns", self._line)
        return columns is not None

    def _unusual(self, line: str) -> None:
        text = self._names.to_seats(" ".join(line.upper().split()))
        head, colon, value = _MELDED.sub(r"\1 \2: ", text, count=1).partition(":")
        head, value = head.strip(), value.strip(" ,;")
        if colon and (head in BY_SEAT or head in OTHER_NAMES):
            begun = self.has_begun
            try:
                self._header(OTHER_NAMES.get(head, head), value)
            except Refusal:
                if begun or head in ("BID", *(f"{word} HOLDS" for word in words.SEAT_WORDS)):
                    raise
                self._lines.pop("", None)
                self._keep_title(line.strip())
            return
        scanned = plays.scan_play(value if head == "TRICKS" else text)
        if self._is_play(text, scanned):
            self._column_or_play(scanned)
        elif plays.heads_the_play(text):
            self._keep_title(line.strip())
        elif any(map(str.isalnum, text)):
            self._title(line, head, value if colon else None)

    def _is_play(self, text: str, scanned: plays.Scanned) -> bool:
        """Whether a line that is no header is meant as a trick, or as part of one."""
        cards, seats = (tokens.values(scanned.found, kind) for kind in ("card", "seat"))
        if not scanned.strange:
            if self.has_begun:
                return bool(cards or seats or scanned.number)
            if not cards:
                return scanned.number is not None and "TRICK" in text and not seats
            return len(cards) > 1 or bool(seats) or text in tokens.CARD_WORDS
        first = re.split(r"[^A-Z]", text, maxsplit=1)[0]
        if first not in ("", "TRICK", *words.SEAT_WORDS) and (
            ":" in text or first in (*HEADERS, "DEAL", "HOLDS")
        ):
            return False
        if self.has_begun and text.partition(":")[0] in _USUAL_STARTS:
            return not doubts.lines_meant(text)
        # A slip in a card is short. Longer words make it prose.
        slips = [word for word in scanned.strange if len(word) < 3 or not word.isalpha()]
        if len(slips) < len(scanned.strange):
            return len(cards) > 2 * len(scanned.strange) and len(seats) < 2
        return len(cards) >= max(2, len(slips)) or (self.has_begun and bool(cards))

    def _column_or_play(self, scanned: plays.Scanned) -> None:
        columns = self._columns
        if (
            columns
            and not columns.before
            and [t.kind for t in scanned.found[:3]] == ["seat", "card", "card"]
        ):
            columns = columns._replace(before=["leader"])
            text = (
                "Are the cards in the columns' order, or as they fell? Add Leader before the seats"
                " of this heading, or take the heading out."
            )
            self._questions[:] = [Question(about="line", line=self._lines["columns"], text=text)]
        self._play(plays.play_line(self._line, scanned, columns))

    def _play(self, play: PlayLine) -> None:
        self._lines.setdefault("", self._line)
        self._plays.append(play)
        if len(self._plays) > 5 * plays.MOST_TRICKS:
            raise self._bad("No hand has this many tricks. Put a line of --- between two hands.")

    def _header(self, head: str, value: str) -> None:
        if not value.strip("-. "):
            # A form that was left blank here, or struck through.
            self._lines.setdefault("", self._line)
        elif head in BY_SEAT:
            field, seat = BY_SEAT[head]
            if field == "shown":
                self._melded(seat, value)
            else:
                self._note(f"{field} {seat}")
                self._fields[field][seat] = tokens.cards(value)
        else:
            field, read = HEADERS[head]
            try:
                found = read(value)
            except Refusal:
                if field not in ("contract", "meld"):
                    found = read(self._names.to_seats(value))
                else:
                    loose = self._loose_contract if field == "contract" else self._loose_meld
                    loose(self._names.to_seats(value))
                    return
            self._set(field, found)

    def _set(self, field: str, value: Any) -> None:
        if field == "contract":
            value, trump = value
            if trump:
                self._set("trump", trump)
        # Trump may be in the contract too, and each player's meld may have a line.
        if field == "meld" and set("".join(value)).isdisjoint("".join(self._fields["meld"])):
            self._lines.setdefault("", self._line)
            self._lines.setdefault("meld", self._line)
            self._fields["meld"] |= value
        elif field == "trump" and (given := self._fields.get("trump")):
            if given != value:
                raise self._bad(
                    f"Another trump was already given on line {self._lines['trump']}."
                    " Put a line of --- between two hands."
                )
        else:
            self._note(field)
            self._fields[field] = value

    def _loose_contract(self, value: str) -> None:
        """The bidder and the bid may be on two lines."""
        value = f"{self._half_a_contract} {value}".strip()
        self._half_a_contract = ""
        if len(value.split()) == 1 and (value in words.SEAT_WORDS or value.isdigit()):
            self._half_a_contract = value
            self._lines["half a contract"] = self._line
        else:
            self._set("contract", words.contract(value))

    def _loose_meld(self, value: str) -> None:
        """Cards after each seat, as in `E KH QH, W 9S`."""
        before, *parts = _MELDER.split(value)
        if not (tokens.values(tokens.scan(value), "card") or _NAMED_MELD.search(value)):
            before, parts = value, []
        elif tokens.values(tokens.scan(before), "card") or _NAMED_MELD.search(before):
            raise self._bad("Say which player showed these cards, as in Meld E: KH QH")
        if before.strip(" ,;"):
            self._set("meld", words.figures(before))
        for seat, cards in zip(parts[::2], parts[1::2], strict=True):
            self._melded(words.SEAT_WORDS[seat], cards)

    def _melded(self, seat: Seat, value: str) -> None:
        """A seat's cards, its figure, or both."""
        found = tokens.scan(value)
        others = [
            value for kind, value in found if kind != "card" and value not in ("FOR", "POINTS")
        ]
        if len(others) > 1 or not found or not all(map(str.isdigit, others)) or {*others} & {"9"}:
            raise self._bad(f"Write the cards that were shown, as in Meld {seat}: KH QH")
        if others:
            self._set("meld", {seat: words.amount(others[0])})
        if cards := list(filter(None, tokens.known(tuple(tokens.values(found, "card"))))):
            self._lines.setdefault("", self._line)
            self._lines.setdefault(f"shown {seat}", self._line)
            # One card may be listed in two melds, so a second mention proves no second copy.
            self._fields["shown"][seat] = in_order({*self._fields["shown"].get(seat, ()), *cards})

    def _title(self, line: str, head: str, value: str | None) -> None:
        """A line above the header is a title, unless it looks like a header gone wrong."""
        if any(map(str.isalpha, head)) and (meant := headers.rules_without_header(head, value)):
            raise self._bad(f"This reads as rules. Write {meant}, or start a comment with #.")
        text = f"{head} {value or ''}"
        told = doubts.lines_meant(text)
        if value is None:
            if meant := headers.header_without_colon(head, certain=self.has_begun and not told):
                raise self._bad(f"A colon is missing. Write {meant}")
        elif not told and (mend := headers.mend_for_header(head, value)):
            raise self._bad(f"{head[:40].title()!r} is not a header. {mend}")
        if not self.has_begun:
            self._keep_title(line.strip())
        elif value is not None and not told:
            raise self._bad(f"{head[:40].title()!r} is not a header. Start a comment with #.")
        else:
            mend = doubts.advice(text)[1]
            raise self._bad(f"This line was not understood. {mend} (or start a comment with #).")

    def _keep_title(self, line: str) -> None:
        self._titles.append((self._line, line))
        if len(self._titles) > MOST_TITLE_LINES:
            raise self._bad("There is no hand record here. One starts with a line such as Trump: S")

    def _record(self, rules: Rules) -> HandRecord:
        fields: dict[str, Any] = {"rules": rules} | self._fields
        if half := self._half_a_contract:
            given = fields.get("contract")
            if not given or words.SEAT_WORDS.get(half, half) not in (given.seat, str(given.amount)):
                text = "Give the bidder and the bid once, as in Contract: E 280"
                line = self._lines["half a contract"]
                self._questions.append(Question(about="line", line=line, text=text))
        if fields["rules"].scale == "tens":
            fields |= _to_full_scale(fields)
        trump, contract = fields.get("trump"), fields.get("contract")
        fields["held_suits"] = {
            seat: suits
            for seat, cards in fields["holds"].items()
            if (suits := tuple(filter(None, tokens.suits(cards, trump))))
        }
        for field in ("deal", "holds"):
            fields[field] = {seat: tokens.known(cards) for seat, cards in fields[field].items()}
        if self._seated:
            seated = ", ".join(f"{SEAT_NAMES[seat]} {name}" for seat, name in self._seated.items())
            fields["players"] = "; ".join(filter(None, (fields.get("players"), seated)))
        tricks, players = list[WrittenTrick](), fields["rules"].players
        bidder, in_columns = contract.seat if contract else None, self._columns is not None
        unnumbered = fields.pop("unnumbered", ())
        for line, trick in plays.tricks_of(self._plays, players, trump, bidder, in_columns):
            self._lines[f"trick {trick.number}"] = line
            if unnumbered is None or trick.number in unnumbered:
                if trick.number > (tricks[-1].number if tricks else 0) + 1:
                    raise BadRecord(
                        line, "This trick has a number of its own. Take out Unnumbered:"
                    )
                trick = replace(trick, numbered=False)
            tricks.append(trick)
        titles = tuple(
            " ".join(title[: doubts.LONGEST_QUOTED].split()) for _, title in self._titles
        )
        lines = {"": self._line} | self._lines
        return HandRecord(**fields, titles=titles, tricks=tuple(tricks), lines=lines)

    def _ask(self, record: HandRecord) -> Iterator[Question]:
        on_rules = []
        if "rules" not in self._lines:
            event = [(self._lines["event"], record.event)] if record.event else []
            on_rules = [doubts.about_rules_in(record, *each) for each in (*self._titles, *event)]
            on_rules.append(doubts.about_the_default(record))
        on_rules.append(doubts.about_the_figures(record))
        if question := next(filter(None, on_rules), None):
            yield question
        yield from self._questions
        if record.tricks and len(record.tricks[-1].cards) < record.rules.players:
            last = self._plays[-1].line
            typed = next(line for number, line in reversed(self._typed) if number == last)
            if blank := doubts.about_a_blank(last, typed.partition("#")[0] or typed):
                yield blank
        for line, title in self._titles:
            text = self._names.to_seats(" ".join(title.upper().split()))
            if (not question or question.line != line) and (
                doubt := doubts.about_a_title(record, line, title, text)
            ):
                yield doubt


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
