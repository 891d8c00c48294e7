"""Which columns of a sheet of past results hold the sides, the scores and the winner."""

import re
from itertools import pairwise

from meldhall_service.spreadsheets.headerless import mostly
from meldhall_service.spreadsheets.headers import KnownHeadings, heading_key, words_of
from meldhall_service.spreadsheets.names import joins_names
from meldhall_service.spreadsheets.numbers import is_number, split_score_pair
from meldhall_service.spreadsheets.rows import Row, quote
from meldhall_service.spreadsheets.table import IGNORE, FileKind, Table

# A sheet names the winners and the losers, or two teams.
_SIDES = {
    "winners": ("winner", "winners", "winning team", "winning", "won", "winning pair"),
    "losers": ("loser", "losers", "losing team", "losing", "lost", "losing pair", "who lost"),
    "team 1": (
        "team 1",
        "team a",
        "side 1",
        "side a",
        "pair 1",
        "pair a",
        "ns",
        "home",
        "us",
        "we",
    ),
    "team 2": ("team 2", "team b", "side 2", "side b", "pair 2", "pair b", "ew", "away", "them"),
}
_ALSO = {
    "team 1": ["north", "north south", "team one", "home team"],
    "team 1 partner": ["south"],
    "team 2": ["east", "east west", "team two", "away team", "they", "visitors"],
    "team 2 partner": ["west"],
    "team 1 score": ["score 1", "score a", "points 1", "points a", "pts 1", "pts a", "total 1"],
    "team 2 score": ["score 2", "score b", "points 2", "points b", "pts 2", "pts b", "total 2"],
}
_UNITS = ("points", "score", "pts", "total")
_WINNING = {"won", "win", "wins", "winner", "winners", "winning", "victor", "result", "outcome"}
# Beside any other word, as in "Bid winner" or "Hands won", it may not be the game that was won.
_OF_THE_GAME = {
    *words_of("who which did the of by is was game match final overall or loss lost w l s name"),
    *(word for side in ("team 1", "team 2") for each in _SIDES[side] for word in words_of(each)),
    *words_of("north south east west one two they visitors"),
}
_SAYS_WHO_WON = re.compile(r"^[wl]$|\b(won|wins?|lost|loss|(bid|went) out)\b", re.IGNORECASE)
_MAY_SAY_WHO_WON = re.compile(r"\b(champ(ion)?s?|victors|(bid|went) out)\b", re.IGNORECASE)

# The ways to read a cell such as 900-1520. In the plain one, the winners or team 1 come first.
BOTH = "both scores"
WINNERS_FIRST = "both scores, winners first"
LOSERS_FIRST = "both scores, losers first"
WINNERS_HIGHER = "both scores, winners higher"
_ONE_CELL = (BOTH, WINNERS_FIRST, LOSERS_FIRST, WINNERS_HIGHER)


def _roles() -> dict[str, list[str]]:
    roles = {
        "date": ["played on", "date played", "datum", "game date", "match date", "date of game"]
    }
    for side, words in _SIDES.items():
        forms = [
            f"{word} {noun}"
            for word in words
            for noun in ("", "player", "name", "names", "players")
        ]
        roles[side] = [f"{form} {mark}" for form in forms for mark in ("1", "a", "#1", "")]
        roles[f"{side} partner"] = [f"{form} {mark}" for form in forms for mark in ("2", "b", "#2")]
        roles[f"{side} partner"] += [f"{word} partner" for word in words]
        roles[f"{side} score"] = [f"{word} {unit}" for word in words for unit in _UNITS]
        roles[f"{side} score"] += [f"{unit} {word}" for word in words for unit in _UNITS]
    for role, more in _ALSO.items():
        roles[role] += more
    return roles | {role: [] for role in _ONE_CELL} | {"won by": ["who won"], "lost by": []}


def _infer(words: set[str], cells: list[str]) -> str | None:
    if words & {*_UNITS, "scores", "result"} and mostly(split_score_pair, cells):
        return BOTH
    if mostly(is_number, cells) and not words.isdisjoint(_UNITS[:3]):
        winners, losers = words & _WINNING, words & {"loser", "losers", "losing"}
        return "winners score" if winners else "losers score" if losers else None
    if words & {"date", "dates"} and words.isdisjoint(("birth", "entered", "modified", "updated")):
        return "date"
    return None


_ROLES = _roles()
RESULTS = FileKind(
    "results", KnownHeadings(_ROLES, _SIDES, ("losers", "team 2")), list(_ROLES), _infer
)


class ResultColumns:
    """Which columns hold what. Whatever is unclear becomes one of the table's questions."""

    def __init__(self, table: Table) -> None:
        self._table = table
        if table.places("losers") and not table.places("winners"):
            table.roles |= dict.fromkeys(table.places("won by"), "winners")
        self.names_winners = not (table.places("team 1") and table.places("team 2")) or bool(
            table.places("winners") and table.places("losers")
        )
        sides = ("winners", "losers") if self.names_winners else ("team 1", "team 2")
        self._settle_roles(sides)
        self.sides = [table.places(side, f"{side} partner") for side in sides]
        self.date, self.won_by = table.place("date"), table.place("won by")
        self.names_losers = self.won_by is None and bool(table.places("lost by"))
        if self.names_losers:
            self.won_by = table.place("lost by")
        self.speaks_for = _side_in(table.header.cell(self.won_by))
        """The side whose W or L is in that column, if its heading says."""
        self.score_order = next((role for role in _ONE_CELL[::-1] if table.places(role)), BOTH)
        self._unread(*(role for role in _ONE_CELL if role != self.score_order))
        self.both_scores = table.place(self.score_order)
        self.scores = [table.place(f"{side} score") for side in sides]
        if not all(self.sides):
            detail = "Which columns hold the sides? Name winners and losers, or team 1 and team 2."
            table.ask_about_columns(detail)
        else:
            self._check_scores(sides)
            if not self.names_winners and self.won_by is None:
                self._check_for_a_winner()

    @property
    def name_places(self) -> list[int]:
        return self.sides[0] + self.sides[1]

    def is_side(self, row: Row, index: int, text: str) -> bool:
        """Whether it has only words of that side's names, as Lee/Ng has of Ann Lee & Bob Ng."""
        theirs = {word for place in self.sides[index] for word in words_of(row.cell(place))}
        said = set(words_of(text)) - {"and"}
        return bool(said) and said <= theirs

    def ask_about_order(self, row: int) -> None:
        """Ask whose score comes first in a cell, since the winners seem to have fewer points."""
        table, place = self._table, self.both_scores
        if place is None or place in table.named:
            return
        if self.names_winners:
            orders = {"The winners'": BOTH, "The losers'": LOSERS_FIRST}
        else:
            orders = {"Team 1's": BOTH, "The winners'": WINNERS_FIRST}
        orders["Either: the winners' is always the higher"] = WINNERS_HIGHER
        detail = (
            f"The winners seem to have fewer points in row {row}. "
            f"Whose score comes first in column {table.describe(place)}?"
        )
        answers = [table.naming(label, {place: role}) for label, role in orders.items()]
        table.ask("columns", detail, answers, [row])

    def _settle_roles(self, sides: tuple[str, str]) -> None:
        table, roles = self._table, self._table.roles
        if "date" not in roles.values():
            for place in self._headed("timestamp", "when", "played", "day", "time")[:1]:
                roles[place] = "date"
        if not self.names_winners and not table.places("won by", "lost by"):
            hinted = [p for p in table.unread() if _heads_the_winner(table.header.cell(p))]
            roles |= dict.fromkeys(table.places("winners") or hinted, "won by")
            if not table.places("won by"):
                roles |= dict.fromkeys(table.places("losers"), "lost by")
        for side in sides:  # In "North, South, East, West, NS, EW", the last two are scores.
            for place in table.places(side)[1:]:
                if place not in table.named and mostly(is_number, table.sample(place)):
                    roles[place] = f"{side} score"
        for place in self._headed("partner"):
            if (before := roles.get(place - 1, "")) in _SIDES:
                roles[place] = f"{before} partner"
        # In "Winners, Score, Losers, Score", each score is that of the side before it.
        if len(bare := self._headed(*_UNITS)) == 2:
            first, second = (min(table.places(side), default=table.width) for side in sides)
            owners = sides if first < second else sides[::-1]
            if min(first, second) < bare[0] < max(first, second) < bare[1]:
                roles |= {place: f"{side} score" for place, side in zip(bare, owners, strict=True)}
        if table.places(*(f"{side} score" for side in sides))[1:]:
            self._unread(*_ONE_CELL)
        others = (side for side in _SIDES if side not in sides)
        if all(map(table.places, sides)):
            self._unread(
                *(f"{side}{part}" for side in others for part in ("", " partner", " score"))
            )
        if self.names_winners and all(map(table.places, sides)):
            self._unread("won by", "lost by")

    def _headed(self, *headings: str) -> list[int]:
        header, unread = self._table.header, self._table.unread()
        return [p for heading in headings for p in unread if heading_key(header.cell(p)) == heading]

    def _unread(self, *roles: str) -> None:
        for place in self._table.places(*roles):
            del self._table.roles[place]

    def _check_scores(self, sides: tuple[str, str]) -> None:
        """Ask about scores under an unknown heading, or their games would seem to have none."""
        table = self._table
        if self.both_scores is not None or None not in self.scores:
            return
        roles = [f"{s} score" for s, at in zip(sides, self.scores, strict=True) if at is None]
        spare = [place for place in table.unread() if self._may_be_scores(place)]
        if spare:
            answers = [
                table.naming(
                    f"{table.describe(one)} is {roles[0]}, and {table.describe(other)} {roles[1]}",
                    {one: roles[0], other: roles[1]},
                )
                for one, other in ([spare, spare[::-1]] if len(spare) == len(roles) == 2 else [])
            ] or [
                table.naming(f"{table.describe(place)} is {role}", {place: role})
                for place in spare[:4]
                for role in ([BOTH] if mostly(split_score_pair, table.sample(place)) else roles)
            ]
            answers.append(table.naming("Do not read them", dict.fromkeys(spare, IGNORE)))
            columns = " and ".join(map(table.describe, spare[:4]))
            table.ask_about_columns(f"Whose scores are in column {columns}?", answers)
        elif not self.names_winners and (self.won_by is None or len(roles) == 1):
            table.ask_about_columns("Which columns hold each side's score, or say who won?")
        elif self.scores[0] is not None:
            table.notes.append("The winners' score alone shows no margin, so it is not read.")
            self._unread("winners score")
            self.scores[0] = None

    def _check_for_a_winner(self) -> None:
        """Ask about any column that may say who won, since the higher score may have lost."""
        table = self._table

        def tells(row: Row, cell: str) -> bool:
            is_a_side = joins_names(cell) and any(self.is_side(row, n, cell) for n in (0, 1))
            is_a_side = is_a_side or RESULTS.spellings.role(cell) in _SIDES
            return is_a_side or bool(_SAYS_WHO_WON.search(cell[:300]))

        for place in table.unread():
            rows = {row.cell(place): row for row in table.below if row.cell(place)}
            heading = table.header.cell(place)[:300]
            hint = _MAY_SAY_WHO_WON.search(heading) or _WINNING.intersection(words_of(heading))
            hinted = bool(hint) and not mostly(_is_large, table.sample(place))
            if said := next((c for c, row in rows.items() if hinted or tells(row, c)), None):
                detail = f"Column {table.describe(place)} has {quote(said)}. Does it say who won?"
                answers = {
                    "Yes": "won by",
                    "It says who lost": "lost by",
                    "No, the scores do": IGNORE,
                }
                named = [table.naming(label, {place: role}) for label, role in answers.items()]
                table.ask_about_columns(detail, named)

    def _may_be_scores(self, place: int) -> bool:
        heading, cells = self._table.header.cell(place).casefold(), self._table.sample(place)
        return any(unit in heading for unit in _UNITS) or mostly(_is_large, cells)


def _heads_the_winner(heading: str) -> bool:
    words = set(words_of(heading))
    return bool(words & _WINNING) and words <= _WINNING | _OF_THE_GAME


def _side_in(heading: str) -> int | None:
    """Which side a heading speaks of, as 1 for "Away result" or "Did team 2 win?"."""
    words = words_of(heading)
    phrases = {*words, *map(" ".join, pairwise(words))}
    for index, side in ((1, "team 2"), (0, "team 1")):
        if not phrases.isdisjoint((*_SIDES[side], *_ALSO[side])):
            return index
    return None


def _is_large(cell: str) -> bool:
    """Whether a cell looks like a pinochle score, and not like a table's number or a year."""
    figure = (split_score_pair(cell) or [cell])[0].replace(",", "").replace(".", "")
    return (
        figure.isdigit() and len(figure) in (3, 4) and figure.endswith("0") and figure[:2] != "20"
    )
