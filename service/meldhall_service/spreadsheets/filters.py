"""Leaving out rows for what one of their cells says, such as the No of somebody who cannot come."""

import re
from typing import NamedTuple

from meldhall_service.spreadsheets.choices import split_choice
from meldhall_service.spreadsheets.headers import words_of
from meldhall_service.spreadsheets.names import caseless_key
from meldhall_service.spreadsheets.rows import Row, clean_cell, quote
from meldhall_service.spreadsheets.table import Table

_MOST_KEPT = 200

_COMING = re.compile(
    r"rsvp|play(ing)?|attend(ing|ance)?|coming|come|going|available|confirmed|present|here|in|make"
    r"|join(ing)?|participating|status|active|response|reply|there|count"
)
_ASKING = re.compile(
    r"will|it|us|we|you|be|are|can|able|to|do|plan|on|this|next|week|night|tonight|y|n|yes|no|or"
    r"|\d+|\w+day"
)
_YES = re.compile(r"(y|yes|yep|x|1|true|in|going|coming|attending|playing|confirmed|accepted)\b.*")
# These need no question beside a Yes or a No, but do not show that a column holds replies.
_AS_GOOD_AS_YES = re.compile(
    r"(i (will|ll|am|m) )?(be )?(active|paid|registered|checked in|ok|okay|sure|yeah|present|here"
    r"|there|in|coming|playing|count me in|of course|definitely)|\d+"
)
_TICKS = "\u2713\u2714\u2705\u2611\u221a\U0001f44d"
_NO = re.compile(
    r"(n|0|false|out|nope|declined|regrets|absent|inactive)|no(?! (reply|response|answer))\b.*"
    r"|not (going|coming|attending|playing|this).*|can ?(no)?t .*|sorry.*"
)
_MAYBE = re.compile(r"(maybe|perhaps|tentative|unsure|not sure|no \w+|pending|invited|possibly).*")
# In any column, these put a row in doubt.
_CALLED_OFF = re.compile(
    r"\b(cancell?ed|withdr[ae]wn?|dropped out|wait ?list(ed)?|waiting list|no show|not coming"
    r"|not playing|can ?(no)?t (come|make it)|void(ed)?|forfeit(ed)?|walkover|postponed|abandoned"
    r"|unrated|not rated|practice|duplicate|declined|regrets|absent"
    r"|unfinished|incomplete|not (finished|played))\b|^out$"
)
# And these do, on a list of people.
_STAYS_AWAY = re.compile(
    r"\b(reserve|stand ?by|alternate|sub only|scratch(ed)?|refunded|sick|vacation|out of town"
    r"|(away|out) (this|until|till)|won ?t be|not attending)\b|^(away|sub|waiting)$"
)


class RowObjection(NamedTuple):
    """A cell that tells against its row. Unless it is `sure`, the sender is asked."""

    place: int
    value: str
    sure: bool


class Filters:
    """Judges rows by their cells, from the sender's choices and from words such as "cancelled"."""

    def __init__(self, table: Table, *, of_people: bool) -> None:
        """Gather the filters. `of_people` is for a list on which somebody may have declined."""
        self._table, kept = table, table.kept
        self._only: dict[int, dict[str, bool]] = {}
        for text in table.choices.only:
            place, value = self._parse("only", text)
            self._only.setdefault(place, {})[value] = True
        given: dict[int, dict[str, bool]] = {}
        for choice, texts in (("keep", table.choices.keep), ("skip", table.choices.skip)):
            for place, value in (self._parse(choice, text) for text in texts if "=" in text):
                given.setdefault(place, {})[value] = choice == "keep"
        for place in sorted({*kept.values, *kept.filtered} - self._only.keys()):
            table.notes.append(f"As you chose before, column {table.describe(place)} is a filter.")
        self._values = kept.values | self._only
        for place, values in given.items():
            self._values[place] = self._values.get(place, {}) | values
        self._filtered = {*kept.filtered, *self._only}
        self._watched = table.unread()
        self._of_people = of_people
        self.replies = {p for p in self._watched if of_people and self._holds_replies(p)}
        self._places = sorted({*self._values, *self._filtered, *self._watched})
        self._judged: dict[tuple[int, str], RowObjection | None] = {}
        table.filters = {*self._values, *self._filtered, *self.replies}
        if table.header.cells:
            kept.values, kept.filtered = self._values, sorted(self._filtered)

    def objection(self, row: Row) -> RowObjection | None:
        doubt = None
        for place in self._places:
            key = place, row.cell(place)
            if key not in self._judged:
                self._judged[key] = self._judge(*key)
            if (found := self._judged[key]) and found.sure:
                return found
            doubt = doubt or found
        return doubt

    def says(self, objection: RowObjection) -> str:
        what = f"says {quote(objection.value)}" if objection.value else "is empty"
        return f"Column {self._table.describe(objection.place)} {what}"

    def _parse(self, choice: str, text: str) -> tuple[int, str]:
        reference, value = split_choice(choice, text, "COLUMN=VALUE")
        return self._table.find_column(reference), caseless_key(clean_cell(value))

    def _holds_replies(self, place: int) -> bool:
        if not any(map(_COMING.fullmatch, words_of(self._table.header.cell(place)))):
            return False
        said = (_said(cell) or "x" for cell in self._table.sample(place))
        return any(each.fullmatch(text) for text in said for each in (_YES, _NO, _MAYBE))

    def _judge(self, place: int, cell: str) -> RowObjection | None:
        values = self._values.get(place, {})
        if (read := values.get(caseless_key(cell))) is not None:
            return None if read else RowObjection(place, cell, True)
        if place in self._filtered:
            if place in self._only and len(values) < _MOST_KEPT:
                values[caseless_key(cell)] = False
            return RowObjection(place, cell, place in self._only)
        if place not in self._watched:
            return None
        said, heading = _said(cell), words_of(self._table.header.cell(place))
        if place in self.replies:
            # "Will you be playing?" settles it, and "Coming to the supper?" does not.
            plain = all(_COMING.fullmatch(word) or _ASKING.fullmatch(word) for word in heading)
            if _NO.fullmatch(said) and not _MAYBE.fullmatch(said.removeprefix("no ")):
                return RowObjection(place, cell, plain)
            if _MAYBE.fullmatch(said) or not cell.strip("?- "):
                return RowObjection(place, cell, False)
            # There are too many ways of saying no to list them.
            if plain and not (_YES.fullmatch(said) or _AS_GOOD_AS_YES.fullmatch(said)):
                return RowObjection(place, cell, False)
        # As with an x under "Cancelled".
        is_ticked_off = _YES.fullmatch(said) and self._calls_off(" ".join(heading))
        return RowObjection(place, cell, False) if is_ticked_off or self._calls_off(said) else None

    def _calls_off(self, words: str) -> bool:
        return bool(_CALLED_OFF.search(words) or (self._of_people and _STAYS_AWAY.search(words)))


def _said(cell: str) -> str:
    return "yes" if cell.startswith(tuple(_TICKS)) else " ".join(words_of(cell))
