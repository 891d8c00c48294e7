"""A night's tally cards, typed into a sheet: a row an entrant, and a column a round."""

import re
from collections import defaultdict
from itertools import product

from msgspec import Struct

from meldhall_engine.refusals import Malformed
from meldhall_service.spreadsheets.headerless import mostly
from meldhall_service.spreadsheets.headers import KnownHeadings, heading_key, words_of
from meldhall_service.spreadsheets.name_columns import (
    NAME_COLUMNS,
    NAME_ROLES,
    find_name_columns,
    guess_name_role,
)
from meldhall_service.spreadsheets.names import RepeatChecker, check_name
from meldhall_service.spreadsheets.numbers import is_blank, is_number
from meldhall_service.spreadsheets.reading import Answer
from meldhall_service.spreadsheets.rows import Row
from meldhall_service.spreadsheets.selection import select_rows
from meldhall_service.spreadsheets.table import IGNORE, FileKind, Table, Upload
from meldhall_service.spreadsheets.workbook import UNCALCULATED

_NOT_PLAYED = ("bye", "out", "satout", "sitout", "absent", "dnp")
_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def _round_headings(number: int) -> list[str]:
    marks = [str(number), f"{number:02}", f"#{number}", *_WORDS[number - 1 : number]]
    nouns = ("r", "rd", "rnd", "round", "g", "gm", "game", "score")
    ordinals = [f"{number}{ending}" for ending in ("st", "nd", "rd", "th")]
    plain = [f"{noun} {mark}" for noun in nouns for mark in marks]
    plain += [f"{ordinal} {noun}" for ordinal in ordinals for noun in ("round", "game")]
    scored = [f"{each} {unit}" for each in plain for unit in ("score", "points", "pts")]
    return [*marks, *ordinals, *plain, *scored]


_ROUNDS = {f"round {number}": _round_headings(number) for number in range(1, 100)}
TOTAL_HEADINGS = ["totals", "tot", "sum", "total score", "total points", "grand total"]
_SPELLINGS = KnownHeadings(
    {**NAME_COLUMNS, **_ROUNDS, "total": TOTAL_HEADINGS}, NAME_COLUMNS, _ROUNDS
)
TALLY = FileKind("tally", _SPELLINGS, [*NAME_ROLES, "total", "round 1"], guess_name_role)


class TallyRow(Struct, frozen=True):
    row: int
    name: str
    scores: tuple[int | None, ...]
    """From round 1, with `None` for a round that was not played."""


def read_tally(upload: Upload, *, individuals: bool = False) -> tuple[Table, list[TallyRow]]:
    """Read a tally sheet's rows that have nothing wrong."""
    table = Table(upload, TALLY)
    table.offered += list(_ROUNDS)[1 : table.width]
    if individuals:  # Beside an individual's name, a partner has a card of their own.
        table.roles = {p: role for p, role in table.roles.items() if not role.startswith("partner")}
    columns, rounds, total_at = find_name_columns(table, 2), _rounds(table), table.place("total")
    if table.is_unclear:
        return table, []
    cards, repeats = [], RepeatChecker()
    for row in select_rows(table, columns.places):
        name = " & ".join(columns.names(row)) or row.cell(columns.team)
        if not name and not any(map(row.cell, rounds)):
            table.skip(row, "No name and no scores.")
            continue
        try:
            if not name:
                raise Malformed("no_name", "These scores have no name. Add it, or leave them out.")
            repeats.check_name(row.number, check_name(name))
            cards.append(TallyRow(row.number, name, _scores(table, row, rounds, total_at)))
        except Malformed as fault:
            table.fail(row.number, fault.detail)
    table.check_not_empty(cards, "no_names", "There are no scores to read. Put a card in each row.")
    return table, cards


def _rounds(table: Table) -> list[int | None]:
    roles, found = list(_ROUNDS), set(table.roles.values())
    last = max((number for number, role in enumerate(roles, 1) if role in found), default=0)
    places = [table.place(role) for role in roles[:last]]
    if not last:
        detail = "Which columns hold the scores? Name them as round 1, round 2 and so on."
        table.ask_about_columns(detail, _likely_rounds(table))
    elif None in places:
        table.ask_about_columns(
            f"There is a column for round {last} and none for round {places.index(None) + 1}. "
            "Say which it is, or add one, even if it is empty.",
        )
    else:
        _check_for_another(table, roles[last : last + 1])
    return places


def _check_for_another(table: Table, following: list[str]) -> None:
    """Ask about a last round under an odd heading, which must not pass for one not played."""
    for role, place in product(following, table.unread()):
        is_numbered = role.split()[1] in words_of(table.header.cell(place))
        if is_numbered and mostly(_could_be_a_score, table.sample(place)):
            answers = [
                table.naming(label, {place: as_}) for label, as_ in (("Yes", role), ("No", IGNORE))
            ]
            table.ask_about_columns(f"Is column {table.describe(place)} {role}?", answers)


def _could_be_a_score(cell: str) -> bool:
    return is_number(cell) and len(cell) > 1


def _likely_rounds(table: Table) -> list[Answer]:
    """Columns that are numbered, as PF1 and PF2 are, or else all that hold figures."""
    figures = [place for place in table.unread() if mostly(_could_be_a_score, table.sample(place))]
    series = defaultdict(list)
    for place in table.unread():
        stem = re.sub(r"\d+", "#", heading_key(table.header.cell(place)))
        if "#" in stem and (place in figures or not table.sample(place)):
            series[stem].append(place)
    answers = []
    for places in list(series.values())[:10] or [figures] * bool(figures):
        label = ", ".join(map(table.describe, places)) + ", in that order" * (len(places) > 1)
        answers.append(table.naming(label, dict(zip(places, _ROUNDS, strict=False))))
    return answers


def _scores(
    table: Table, row: Row, rounds: list[int | None], total_at: int | None
) -> tuple[int | None, ...]:
    scores = tuple(
        _score(table, row.cell(place), f"score for round {number}")
        for number, place in enumerate(rounds, 1)
    )
    cell, added = row.cell(total_at), sum(filter(None, scores))
    total = None if cell == UNCALCULATED else _score(table, cell, "total")
    if total not in (None, added):
        detail = f"The total is {total}, and the rounds add up to {added}. Check the card."
        raise Malformed("bad_total", detail)
    return scores


def _score(table: Table, cell: str, noun: str) -> int | None:
    return None if is_blank(cell) or heading_key(cell) in _NOT_PLAYED else table.number(cell, noun)
