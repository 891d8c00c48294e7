"""Past results in a spreadsheet: a row a game, with its date, its two sides and their scores."""

from collections.abc import Callable
from datetime import date, datetime
from functools import cache, partial

from msgspec import Struct

from meldhall_engine.rating.model import DAY
from meldhall_engine.refusals import Malformed
from meldhall_engine.results import Result
from meldhall_service.ratings.dates import DateOrder, order_shown, read_date
from meldhall_service.spreadsheets.cells import read_rows
from meldhall_service.spreadsheets.headers import Header, Spellings, body, find_header
from meldhall_service.spreadsheets.names import check_name, is_joined, split_names
from meldhall_service.spreadsheets.numbers import is_blank, whole_number
from meldhall_service.spreadsheets.rows import Row, RowError, quote

SAME_PLAYER = "The same player is in this game twice."

# A sheet names the winners and the losers, or names two teams and lets the scores decide.
_SIDES = {
    "winners": ("winner", "winners", "winning team", "winning", "won"),
    "losers": ("loser", "losers", "losing team", "losing", "lost"),
    "team 1": ("team 1", "team a", "side 1", "side a", "pair 1", "pair a", "ns", "home"),
    "team 2": ("team 2", "team b", "side 2", "side b", "pair 2", "pair b", "ew", "away"),
}
_LAYOUTS = (("winners", "losers"), ("team 1", "team 2"))
_UNITS = ("points", "score", "pts", "total")


def _columns() -> dict[str, list[str]]:
    columns = {"date": ["date", "day", "played", "played on", "date played", "game date", "when"]}
    for side, words in _SIDES.items():
        for key, marks in ((side, ("1", "a", "#1")), (f"{side} partner", ("2", "b", "#2"))):
            forms = (f"{word} {noun}" for word in words for noun in ("", "player"))
            columns[key] = [f"{form} {mark}" for form in forms for mark in marks]
        columns[side] += words
        columns[f"{side} partner"] += [f"{word} partner" for word in words]
        columns[f"{side} score"] = [f"{word} {unit}" for word in words for unit in _UNITS]
        columns[f"{side} score"] += [f"{unit} {word}" for word in words for unit in _UNITS]
    for side, marks_ in (("team 1", "1a"), ("team 2", "2b")):
        columns[f"{side} score"] += [f"{unit} {mark}" for unit in _UNITS for mark in marks_]
    return columns


_SPELLINGS = Spellings(_columns(), needed=_SIDES)


class PastGame(Struct, frozen=True):
    row: int
    played: datetime
    sides: tuple[tuple[str, ...], ...]
    scores: tuple[int, ...]
    winner: int | None

    @property
    def day(self) -> int:
        """Counted from 1970."""
        return (self.played.date() - date(1970, 1, 1)).days

    def as_result(self, id_: str, span: int, place_in_day: int = 0) -> Result:
        return Result(
            id=id_,
            revision=1,
            at=self.day * DAY + place_in_day,
            sides=self.sides,
            scores=self.scores,
            winner=self.winner,
            span=span,
        )


class PastGames(Struct, frozen=True):
    games: list[PastGame]
    """Only those with nothing wrong: by date, and within one date as the file has them."""
    errors: list[RowError]


def read_games(data: bytes, order: DateOrder | None = None) -> PastGames:
    """A fault of the whole file raises `Malformed`."""
    rows = read_rows(data, _SPELLINGS)
    header = find_header(rows, _SPELLINGS)
    if not header:
        raise _needs("a header")
    layout = _Layout(header)
    rows, errors = body(rows, header, [place for side in layout.names for place in side])
    order = order or order_shown({row.cell(layout.date) for row in rows})
    games, dated = [], cache(partial(read_date, order=order))
    for row in rows:
        if not any(map(row.cell, layout.places)):
            continue  # A spare line, with only its number or its date.
        try:
            games.append(layout.read(row, dated))
        except Malformed as fault:
            if fault.code == "unclear_date":
                raise Malformed(fault.code, f"Row {row.number}: {fault.detail}") from None
            errors.append(RowError(row.number, fault.detail))
    if not games and not errors:
        raise Malformed("no_games", "There are no games in this file. Put one in each row.")
    games.sort(key=lambda game: game.played)
    return PastGames(games, sorted(errors, key=lambda error: error.row))


def _needs(missing: str) -> Malformed:
    return Malformed(
        "no_header",
        f"This file needs {missing}. The usual columns are: date, winner1, winner2, loser1, loser2,"
        " winner_points, loser_points. Or: date, team 1, team 2, score 1, score 2.",
    )


class _Layout:
    def __init__(self, header: Header) -> None:
        def places(*keys: str) -> list[int]:
            return [place for place in map(header.place, keys) if place is not None]

        sides = next((each for each in _LAYOUTS if header.columns.keys() >= set(each)), None)
        if sides is None:
            raise _needs("a column for each side")
        self.names_winners = sides == _LAYOUTS[0]
        if not self.names_winners and "winners" in header.columns:
            # The side with more points may have lost, so this column cannot be passed over.
            detail = "With a column for the winner, put the sides under Winners and Losers."
            raise Malformed("unclear_columns", detail)
        self.date = header.place("date")
        self.names = [places(side, f"{side} partner") for side in sides]
        self.scores = places(*(f"{side} score" for side in sides))
        self.places = [*self.names[0], *self.names[1], *self.scores]
        if self.date is None:
            raise _needs("a column of dates")
        # Scores under a heading that is not known must not pass for games with no score.
        unread = any(
            unit in heading.casefold() for heading in header.row.cells for unit in _UNITS[:3]
        )
        if len(self.scores) < 2 and (self.scores or unread or not self.names_winners):
            raise _needs("a column for each side's score")

    def read(self, row: Row, dated: Callable[[str], datetime]) -> PastGame:
        sides = tuple(_partners([row.cell(place) for place in side]) for side in self.names)
        cells = [cell for cell in map(row.cell, self.scores) if not is_blank(cell)]
        scores = tuple(whole_number(cell, "score") for cell in cells)
        if len(scores) == 1 or not (scores or self.names_winners):
            spare = ", or neither" if self.names_winners else ""
            raise Malformed("no_score", f"Give both sides' scores{spare}.")
        winner: int | None = 0
        if not self.names_winners:
            winner = None if scores[0] == scores[1] else scores.index(max(scores))
        return PastGame(row.number, dated(row.cell(self.date)), sides, scores, winner)


def _partners(cells: list[str]) -> tuple[str, ...]:
    filled = [cell for cell in cells if not is_blank(cell)]
    names = split_names(filled[0]) if len(filled) == 1 else list(map(check_name, filled))
    if len(names) != 2 or any(map(is_joined, names)):
        found = f"{quote(' & '.join(filled))} is not two names" if filled else "A side has no names"
        raise Malformed("not_a_pair", f"{found}. Give each side two players, as in Ann & Bob.")
    return tuple(names)
