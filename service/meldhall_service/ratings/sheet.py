"""Past results in a spreadsheet: a row a game, with its date, its two sides and their scores."""

import re
from datetime import date, datetime
from functools import cache

from msgspec import Struct

from meldhall_engine.rating.model import DAY
from meldhall_engine.refusals import Malformed
from meldhall_engine.scores.results import Result
from meldhall_service.accounts.name_matching import name_key
from meldhall_service.ratings.sheet_columns import (
    BOTH,
    LOSERS_FIRST,
    RESULTS,
    WINNERS_HIGHER,
    ResultColumns,
)
from meldhall_service.ratings.sheet_dates import dates_by_row
from meldhall_service.spreadsheets.headers import heading_key
from meldhall_service.spreadsheets.labels import is_placeholder
from meldhall_service.spreadsheets.names import check_name, joins_names, share_surname, split_names
from meldhall_service.spreadsheets.numbers import is_blank, split_score_pair
from meldhall_service.spreadsheets.reading import rows_in_words
from meldhall_service.spreadsheets.rows import Row, quote
from meldhall_service.spreadsheets.selection import select_rows
from meldhall_service.spreadsheets.table import Table, Upload

SAME_PLAYER = "The same player is in this game twice."

# As the first team would say it, unless the heading names the second.
_OUTCOMES = {
    **dict.fromkeys(("w", "win", "won"), 0),
    **dict.fromkeys(("l", "loss", "lost"), 1),
    **dict.fromkeys(("draw", "drawn", "tie", "tied")),
}
_REPLIES = {"y": 0, "yes": 0, "true": 0, "n": 1, "no": 1, "false": 1}
_MARKED_AS_WINNERS = re.compile(r"[(\[](w|won|wins?|winners?)[)\]]", re.IGNORECASE)

_Sides = tuple[tuple[str, ...], ...]


class PastGame(Struct, frozen=True):
    """One game, as read from a row."""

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


def read_games(upload: Upload, target: int | None) -> tuple[Table, list[PastGame]]:
    """Read the games that have nothing wrong, by date and then as the file has them.

    `target` stands for the winners' score in a sheet that has only the losers'.
    """
    table = Table(upload, RESULTS)
    layout = ResultColumns(table)
    if table.is_unclear:
        return table, []
    reader, rows, games = _Reader(table, layout, target), [], []
    for row in select_rows(table, layout.name_places):
        if reader.has_a_game(row):
            rows.append(row)
        else:
            table.skip(row, "No game.")
    dates = dates_by_row(table, layout.date, rows)
    for row in rows:
        try:
            sides, scores, winner = reader.read(row)
        except Malformed as fault:
            table.fail(row.number, fault.detail)
        else:
            if row.number in dates:
                games.append(PastGame(row.number, dates[row.number], sides, scores, winner))
    if odd := [game.row for game in games if _won_with_less(game)]:
        layout.ask_about_order(odd[0])
        table.notes.append(f"The winners have fewer points in {rows_in_words(odd)}.")
    best = max((score for game in games for score in game.scores), default=0)
    if target and 0 < 4 * best < target:
        table.notes.append(
            f"No score is over {best}, so beside a target of {target:,} every game counts as close."
            " Check the score that they were played to."
        )
    table.check_not_empty(games, "no_games", "There are no games to read. Put one in each row.")
    return table, sorted(games, key=lambda game: game.played)


def _won_with_less(game: PastGame) -> bool:
    scores = game.scores
    return bool(scores) and game.winner is not None and scores[game.winner] < max(scores)


class _Reader:
    def __init__(self, table: Table, layout: ResultColumns, target: int | None) -> None:
        self._table, self._layout, self._target = table, layout, target
        self._side, self._is_one_name = cache(self._partners), cache(_is_one_name)
        self._number = cache(table.number)
        self._places = [*layout.name_places, *layout.scores, layout.both_scores]
        self._losers_alone = layout.scores[0] is None and layout.scores[1] is not None
        if self._losers_alone and layout.both_scores is None:
            if target is None:
                raise Malformed("no_target", "With only the losers' scores, give the `target`.")
            table.notes.append(f"The winners have no score, and are given the target, {target:,}.")

    def has_a_game(self, row: Row) -> bool:
        """Whether a row holds a game. A spare line does not, nor one that says only "Week 2"."""
        cells = [cell for cell in map(row.cell, self._places) if cell]
        return bool(cells) and (bool(row.filled[1:]) or joins_names(cells[0]))

    def read(self, row: Row) -> tuple[_Sides, tuple[int, ...], int | None]:
        layout = self._layout
        sides = tuple(self._side(*map(row.cell, places)) for places in layout.sides)
        scores = self._scores(row)
        if layout.names_winners:
            return sides, self._by_side(scores, 0), 0
        if not is_blank(row.cell(layout.won_by)):
            winner = self._named_winner(row, sides)
            return sides, self._by_side(scores, winner), winner
        if not scores:
            raise Malformed("no_score", "Give both sides' scores, or say who won.")
        if not any(scores):
            raise Malformed("no_score", "Both scores are 0. If it was not played, leave it out.")
        if layout.score_order != BOTH:
            raise Malformed(
                "no_winner", "Say who won, since the order of the scores depends on it."
            )
        winner = None if scores[0] == scores[1] else scores.index(max(scores))
        for index, side in enumerate(sides):
            if index != winner and any(map(_MARKED_AS_WINNERS.search, side)):
                detail = "A side is marked as winning, and its score is not the higher."
                raise Malformed("no_winner", f"{detail} Say who won in a column headed Won by.")
        return sides, scores, winner

    def _by_side(self, scores: tuple[int, ...], winner: int | None) -> tuple[int, ...]:
        order = self._layout.score_order
        if order == BOTH or winner is None:
            return scores
        if order == WINNERS_HIGHER:
            return tuple(sorted(scores, reverse=winner == 0))
        return scores[::-1] if (order == LOSERS_FIRST) == (winner == 0) else scores

    def _partners(self, *cells: str) -> tuple[str, ...]:
        filled = [cell for cell in cells if not is_blank(cell)]
        names = split_names(filled[0]) if len(filled) == 1 else filled
        if len(names) != 2 or not all(map(self._is_one_name, names)):
            found = f"{quote(' & '.join(filled))} is not two names" if filled else "A side is empty"
            raise Malformed("not_a_pair", f"{found}. Give each side two players, as in Ann & Bob.")
        if not filled[1:] and (shared := share_surname(filled[0], names)) != names:
            self._table.notes.append(f"{quote(filled[0])} is read as {' & '.join(shared)}.")
            return tuple(shared)
        return tuple(names)

    def _scores(self, row: Row) -> tuple[int, ...]:
        layout = self._layout
        cells = [cell for cell in map(row.cell, layout.scores) if not is_blank(cell)]
        if not is_blank(both := row.cell(layout.both_scores)):
            if not (halves := split_score_pair(both)):
                raise Malformed("no_score", f"{quote(both)} is not two scores, as in 1520-900.")
            cells = list(halves)
        scores = tuple(self._number(cell.strip(), "score") for cell in cells)
        if len(scores) != 1:
            return scores
        if self._losers_alone and self._target:
            return self._target, *scores
        spare = ", or neither" if layout.names_winners else ""
        raise Malformed("no_score", f"Give both sides' scores{spare}.")

    def _named_winner(self, row: Row, sides: _Sides) -> int | None:
        """Find the winning side from its heading, number or letter, or from its players."""
        layout = self._layout
        cell = row.cell(layout.won_by)
        outcomes = _OUTCOMES if layout.speaks_for is None else _OUTCOMES | _REPLIES
        if heading_key(cell) in outcomes:
            outcome = outcomes[heading_key(cell)]
            is_reversed = layout.names_losers and heading_key(cell) in _REPLIES
            return None if outcome is None else outcome ^ (layout.speaks_for or 0) ^ is_reversed
        said, found = set(map(name_key, split_names(cell))) if not cell.isdigit() else {cell}, []
        for index, places in enumerate(self._layout.sides):
            typed = [name for p in places if row.cell(p) for name in split_names(row.cell(p))]
            names = {name_key(name) for name in (*sides[index], *typed)}
            labels = (heading_key(self._table.header.cell(places[0])), "12"[index], "ab"[index])
            by_label = (
                heading_key(cell) in labels or RESULTS.spellings.role(cell) == f"team {index + 1}"
            )
            if by_label or (said and said <= names):
                found.append(index)
        found = found or [index for index in (0, 1) if layout.is_side(row, index, cell)]
        if len(found) != 1:
            who = "loser" if layout.names_losers else "winner"
            detail = f"The {who}, {quote(cell)}, is not one of the sides. Write Team 1 or Team 2."
            raise Malformed("no_winner", detail)
        return found[0] ^ layout.names_losers


def _is_one_name(text: str) -> bool:
    return not (joins_names(check_name(text)) or is_placeholder(text))
