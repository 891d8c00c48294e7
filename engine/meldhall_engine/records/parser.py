"""Parsing the lines of one hand. Each is understood, kept as a title, asked about or refused."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from meldhall_engine.core.seats import SEAT_NAMES, Seat
from meldhall_engine.records import (
    ambiguities,
    conditional_questions,
    headers,
    tokens,
    trick_lines,
    words,
)
from meldhall_engine.records.fields import HeaderFields, LineTracker
from meldhall_engine.records.headers import BY_SEAT, FREE_TEXT, HEADERS, OTHER_NAMES
from meldhall_engine.records.player_names import PlayerNames, read_seating
from meldhall_engine.records.record import (
    BadRecord,
    ConditionalQuestion,
    HandRecord,
    Question,
    WrittenTrick,
)
from meldhall_engine.records.trick_lines import Columns, TrickLine
from meldhall_engine.records.validation import validation_errors
from meldhall_engine.refusals import Refusal
from meldhall_engine.rules import Rules

MOST_TITLE_LINES = 20
_LONGEST_FREE_LINE = 5000
# Most lines are tricks that start in one of these ways, and they are looked up before all else.
_USUAL_STARTS = {
    f"{number}. {word}" if number else word: (number, seat)
    for number in (None, *range(1, trick_lines.MOST_TRICKS + 1))
    for word, seat in words.SEAT_WORDS.items()
}
# In "a ♥" the a is no ace, unless the line's other cards are spaced in that way.
_SOME_SYMBOL = re.compile(r"\ba (?=[♠♤♥♡❤♦♢♣♧])")
_RANK_APART = re.compile(r"\b(?:10|[TKQJ9tkqj]) [♠♤♥♡❤♦♢♣♧]|[♠♤♥♡❤♦♢♣♧] a\b")
_MELDED = re.compile(r"(NORTH|EAST|SOUTH|WEST|[NESW]) (MELDED|MELDS) (?!:)")
_SAYS_TRICKS = re.compile(r"^TRICKS\b|\b(?:LED|LEADS?|LEADER)\b", re.IGNORECASE)
_MARKS = re.compile(r"[(\[?]")
_OF_CARDS = ("deal", "holds", "shown", "widow", "passed", "returned", "buried")


class HandParser:
    """Reads the lines of one hand into a record. `typed` has each line with its number."""

    def __init__(self, typed: list[tuple[int, str]]) -> None:
        self._typed = typed
        self._place = LineTracker(typed[-1][0] if typed else 1)
        self._lines = self._place.lines
        self._names = PlayerNames([line for _, line in typed])
        self._fields = HeaderFields(self._place, self._names.to_seats)
        self._plays: list[TrickLine] = []
        self._tricks: list[TrickLine] = []
        self._columns: Columns | None = None
        self._seated: dict[Seat, str] = {}
        self._titles: list[tuple[int, str]] = []
        self._questions: list[Question] = []

    @property
    def has_begun(self) -> bool:
        """Whether there has been anything but titles."""
        return "" in self._lines

    def read(self, rules: Rules) -> HandRecord | BadRecord:
        try:
            for number, line in self._typed:
                self._place.line = number
                self._read_line(line)
            record = self._build_record(rules)
        except BadRecord as bad:
            return bad
        except Refusal as refusal:
            return self._place.bad(str(refusal))
        if questions := tuple(self._find_questions(record)):
            record = replace(record, questions=questions)
        if open_points := tuple(self._conditional_questions(record)):
            record = replace(record, conditional_questions=open_points)
        for fault in validation_errors(record):
            # What was not understood is the likelier cause.
            return BadRecord(questions[0].line, questions[0].text) if questions else fault
        return record

    def _read_line(self, line: str) -> None:
        if not line.isascii() and not _RANK_APART.search(line):
            line = _SOME_SYMBOL.sub("some ", line)
        text = line.upper()
        head, colon, value = (text.partition("#")[0] if "#" in text else text).partition(":")
        if colon and not self._columns and (start := _USUAL_STARTS.get(head)):
            cards = tuple(map(tokens.CARD_WORDS.get, words.split(value)))
            if len(cards) > 1 and None not in cards:
                self._keep_play(TrickLine(self._place.line, *start, cards))  # type: ignore[arg-type]
                return
        head = " ".join(head.split())
        if colon and head in FREE_TEXT:
            self._fields.keep_text(head.lower(), line.partition(":")[2].strip())
        elif colon and head == "TITLE":
            self._keep_title(line.partition(":")[2].strip())
        elif colon and (head in HEADERS or head in BY_SEAT):
            self._fields.read(head, " ".join(value.split()).strip(" ,;"))
        elif head == "TRICKS" and not value.strip():
            self._place.begin()
        elif len(line.partition("#")[0]) > _LONGEST_FREE_LINE:
            raise self._place.bad(
                "This line is too long for a trick or a title. Start a comment with #."
            )
        elif not self._read_heading(line):
            self._read_other_line(line.partition("#")[0])

    def _read_heading(self, line: str) -> bool:
        """Take in a line of players' names, or a heading of seats."""
        spaced = " ".join(line.split())
        if seated := read_seating(spaced.partition("#")[0].strip()):
            for seat, name in seated.items():
                if self._seated.setdefault(seat, name) != name:
                    raise self._place.bad(
                        f"{SEAT_NAMES[seat]} already has a name. Give each seat one."
                    )
            if len(seated) < 3 or ":" in line or "\t" not in line:
                return True
            columns: Columns | None = Columns([], tuple(seated), [])
        else:
            columns = trick_lines.read_seat_columns(self._names.to_seats(spaced.upper()))
        if columns:
            self._columns = columns
            self._lines.setdefault("columns", self._place.line)
        return columns is not None

    def _read_other_line(self, line: str) -> None:
        """Read a line that is neither a plain header nor a trick in the usual form."""
        text = self._names.to_seats(" ".join(line.upper().split()))
        head, colon, value = _MELDED.sub(r"\1 \2: ", text, count=1).partition(":")
        head, value = head.strip(), value.strip(" ,;")
        if colon and (head in BY_SEAT or head in OTHER_NAMES):
            begun = self.has_begun
            try:
                self._fields.read(OTHER_NAMES.get(head, head), value)
            except Refusal:
                if begun or head in ("BID", *(f"{word} HOLDS" for word in words.SEAT_WORDS)):
                    raise
                self._lines.pop("", None)
                self._keep_title(line.strip())
            return
        scanned = trick_lines.scan_trick_line(value if head == "TRICKS" else text)
        if self._is_play(text, scanned):
            self._questions += ambiguities.ask_about_slash(self._place.line, text)
            self._read_play_line(scanned)
        elif trick_lines.is_ignorable_heading(text):
            self._keep_title(line.strip())
        elif any(map(str.isalnum, text)):
            self._read_title(line, head, value if colon else None)

    def _is_play(self, text: str, scanned: trick_lines.ScannedLine) -> bool:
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
            return not ambiguities.suggested_lines(text)
        # A slip in a card is short. Longer words make it prose.
        slips = [word for word in scanned.strange if len(word) < 3 or not word.isalpha()]
        if len(slips) < len(scanned.strange):
            return len(cards) > 2 * len(scanned.strange) and len(seats) < 2
        return len(cards) >= max(2, len(slips)) or (self.has_begun and bool(cards))

    def _read_play_line(self, scanned: trick_lines.ScannedLine) -> None:
        """Read a line of play, and ask if it does not fit the heading of seats."""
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
        self._keep_play(trick_lines.read_trick_line(self._place.line, scanned, columns))

    def _keep_play(self, play: TrickLine) -> None:
        """Keep a line of play."""
        self._place.begin()
        self._plays.append(play)
        if len(self._plays) > 5 * trick_lines.MOST_TRICKS:
            raise self._place.bad(
                "No hand has this many tricks. Put a line of --- between two hands."
            )

    def _read_title(self, line: str, head: str, value: str | None) -> None:
        """Keep a line above the headers as a title, unless it looks like a header gone wrong."""
        if any(map(str.isalpha, head)) and (meant := headers.suggest_rules_line(head, value)):
            raise self._place.bad(f"This reads as rules. Write {meant}, or start a comment with #.")
        text = f"{head} {value or ''}"
        told = ambiguities.suggested_lines(text)
        if value is None:
            if meant := headers.suggest_header_with_colon(
                head, certain=self.has_begun and not told
            ):
                raise self._place.bad(f"A colon is missing. Write {meant}")
        elif not told and (mend := headers.suggest_header(head, value)):
            raise self._place.bad(f"{head[:40].title()!r} is not a header. {mend}")
        if not self.has_begun:
            self._keep_title(line.strip())
        elif value is not None and not told:
            raise self._place.bad(f"{head[:40].title()!r} is not a header. Start a comment with #.")
        else:
            mend = ambiguities.rewrite_advice(text)[1]
            raise self._place.bad(
                f"This line was not understood. {mend} (or start a comment with #)."
            )

    def _keep_title(self, line: str) -> None:
        self._titles.append((self._place.line, line))
        if len(self._titles) > MOST_TITLE_LINES:
            raise self._place.bad(
                "There is no hand record here. One starts with a line such as Trump: S"
            )

    def _build_record(self, rules: Rules) -> HandRecord:
        fields = self._fields.for_a_record(rules)
        trump, contract = fields.get("trump"), fields.get("contract")
        if self._seated:
            seated = ", ".join(f"{SEAT_NAMES[seat]} {name}" for seat, name in self._seated.items())
            fields["players"] = "; ".join(filter(None, (fields.get("players"), seated)))
        tricks, players = list[WrittenTrick](), fields["rules"].players
        bidder, in_columns = contract.seat if contract else None, self._columns is not None
        unnumbered = fields.pop("unnumbered", ())
        self._tricks = list(trick_lines.join_trick_lines(self._plays, players))
        for line, trick in trick_lines.tricks_of(self._tricks, players, trump, bidder, in_columns):
            self._lines[f"trick {trick.number}"] = line
            if unnumbered is None or trick.number in unnumbered:
                if trick.number > (tricks[-1].number if tricks else 0) + 1:
                    raise BadRecord(
                        line, "This trick has a number of its own. Take out Unnumbered:"
                    )
                trick = replace(trick, numbered=False)
            tricks.append(trick)
        titles = tuple(
            " ".join(title[: ambiguities.LONGEST_QUOTED].split()) for _, title in self._titles
        )
        lines = {"": self._place.line} | self._lines
        return HandRecord(**fields, titles=titles, tricks=tuple(tricks), lines=lines)

    def _conditional_questions(self, record: HandRecord) -> Iterator[ConditionalQuestion]:
        """Yield the questions to ask only if their answer would change the audit."""
        if "rules" not in self._lines:
            yield from conditional_questions.ask_if_remark_changes_rules(record, self._titles)
        yield from conditional_questions.ask_about_early_holds(record)
        yield from conditional_questions.ask_if_north_led(record, self._tricks)
        for rows in conditional_questions.ask_if_rows_are_holdings(record, self._tricks):
            if not any(_SAYS_TRICKS.search(line) for _, line in self._typed):
                yield rows

    def _ask_about_marks(self, players: int) -> Iterator[Question]:
        """Ask about brackets and question marks among cards.

        Where each card has a seat, a mark cannot pass for one more card.
        """
        counted = {n: False for part, n in self._lines.items() if part.startswith(_OF_CARDS)}
        for play in self._plays:
            if not play.seats:
                counted[play.line] = len(play.cards) == players and play is not self._plays[-1]
        for number, line in self._typed:
            if number in counted and _MARKS.search(line):
                text = self._names.to_seats((line.partition("#")[0] or line).upper())
                yield from ambiguities.ask_about_doubt_marks(number, text, counted[number])

    def _find_questions(self, record: HandRecord) -> Iterator[Question]:
        """Yield every question that must be settled before the hand is judged."""
        on_rules = []
        if "rules" not in self._lines:
            event = [(self._lines["event"], record.event)] if record.event else []
            on_rules = [
                ambiguities.ask_about_named_rules(record, *each) for each in (*self._titles, *event)
            ]
            on_rules.append(ambiguities.ask_about_default_rules(record))
        on_rules.append(ambiguities.ask_about_scale(record))
        if question := next(filter(None, on_rules), None):
            yield question
        yield from self._questions
        yield from self._ask_about_marks(record.rules.players)
        yield from self._fields.questions()
        if record.tricks and len(record.tricks[-1].cards) < record.rules.players:
            last = self._plays[-1].line
            typed = next(line for number, line in reversed(self._typed) if number == last)
            if blank := ambiguities.ask_about_missing_card(last, typed.partition("#")[0] or typed):
                yield blank
        for line, title in self._titles:
            text = self._names.to_seats(" ".join(title.upper().split()))
            if (not question or question.line != line) and (
                doubt := ambiguities.ask_about_title(record, line, title, text)
            ):
                yield doubt
