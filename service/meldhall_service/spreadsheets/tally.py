"""A night's tally cards, typed into a sheet: a row an entrant, and a column a round."""

from msgspec import Struct

from meldhall_engine.refusals import Malformed
from meldhall_service.spreadsheets.cells import read_rows
from meldhall_service.spreadsheets.headers import Header, Spellings, body, find_header, fold
from meldhall_service.spreadsheets.name_columns import NAME_COLUMNS, name_columns
from meldhall_service.spreadsheets.names import Repeats, check_name
from meldhall_service.spreadsheets.numbers import is_blank, whole_number
from meldhall_service.spreadsheets.rows import Row, RowError
from meldhall_service.spreadsheets.workbook import UNCALCULATED

_NOT_PLAYED = ("bye", "out", "satout", "sitout", "absent", "dnp")
_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def _round_headings(number: int) -> list[str]:
    marks = [str(number), f"{number:02}", f"#{number}", *_WORDS[number - 1 : number]]
    nouns = ("r", "rd", "rnd", "round", "g", "gm", "game", "score")
    ordinals = [f"{number}{ending}" for ending in ("st", "nd", "rd", "th")]
    plain = [f"{noun} {mark}" for noun in nouns for mark in marks]
    plain += [f"{ordinal} {noun}" for ordinal in ordinals for noun in ("round", "game")]
    scored = [f"{each} {unit}" for each in plain for unit in ("score", "points")]
    return [*marks, *ordinals, *plain, *scored]


_ROUNDS = {str(number): _round_headings(number) for number in range(1, 100)}
_SPELLINGS = Spellings(
    {
        **NAME_COLUMNS,
        **_ROUNDS,
        "total": ["total", "totals", "tot", "sum", "total score", "total points", "grand total"],
    },
    needed=NAME_COLUMNS,
)


class TallyRow(Struct, frozen=True):
    row: int
    name: str
    scores: tuple[int | None, ...]
    """From round 1, with `None` for a round that was not played."""


class Tally(Struct, frozen=True):
    rows: list[TallyRow]
    """Only those with nothing wrong."""
    errors: list[RowError]


def read_tally(data: bytes) -> Tally:
    """A fault of the whole file raises `Malformed`."""
    rows = read_rows(data, _SPELLINGS)
    header = find_header(rows, _SPELLINGS)
    if not header or header.columns.keys().isdisjoint(_ROUNDS):
        detail = "A tally needs a header above the scores, such as: Name, Round 1, Round 2, Total."
        raise Malformed("no_header", detail)
    columns, rounds, total_at = name_columns(header), _rounds(header), header.place("total")
    rows, errors = body(rows, header, columns.places)
    cards, repeats = [], Repeats()
    for row in rows:
        name = " & ".join(columns.names(row)) or row.cell(columns.team)
        if not name and not any(map(row.cell, rounds)):
            continue  # A spare line, with only its number or the formula for its total.
        try:
            if not name:
                raise Malformed("no_name", "These scores have no name. Add it, or delete the row.")
            repeats.check_name(row.number, check_name(name))
            cards.append(TallyRow(row.number, name, _scores(row, rounds, total_at)))
        except Malformed as fault:
            errors.append(RowError(row.number, fault.detail))
    if not cards and not errors:
        raise Malformed("no_names", "There are no scores in this file. Put a card in each row.")
    return Tally(cards, sorted(errors, key=lambda error: error.row))


def _rounds(header: Header) -> list[int]:
    last = max(int(key) for key in header.columns if key in _ROUNDS)
    places = []
    for number in range(1, last + 1):
        if (place := header.place(str(number))) is None:
            raise Malformed(
                "missing_round",
                f"Row {header.row.number} has a column for round {last} and none for round "
                f"{number}. Add one headed Round {number}, even if it is empty.",
            )
        places.append(place)
    return places


def _scores(row: Row, rounds: list[int], total_at: int | None) -> tuple[int | None, ...]:
    scores = tuple(
        _score(row.cell(place), f"score for round {number}")
        for number, place in enumerate(rounds, 1)
    )
    cell, added = row.cell(total_at), sum(filter(None, scores))
    total = None if cell == UNCALCULATED else _score(cell, "total")
    if total not in (None, added):
        detail = f"The total is {total}, and the rounds add up to {added}. Check the card."
        raise Malformed("bad_total", detail)
    return scores


def _score(cell: str, noun: str) -> int | None:
    return None if is_blank(cell) or fold(cell) in _NOT_PLAYED else whole_number(cell, noun)
