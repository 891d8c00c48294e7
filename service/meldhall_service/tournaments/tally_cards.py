"""Whose card each row of a tally is."""

from collections import defaultdict

from msgspec import Struct

from meldhall_engine.refusals import Malformed
from meldhall_engine.tournament import Tournament
from meldhall_service.accounts.name_matching import name_key
from meldhall_service.imports.name_resolver import MOST_OFFERED, NameChoices
from meldhall_service.imports.similar_names import SimilarNameIndex
from meldhall_service.spreadsheets.names import share_surname, split_names
from meldhall_service.spreadsheets.reading import answer
from meldhall_service.spreadsheets.rows import quote
from meldhall_service.spreadsheets.table import Table, Upload
from meldhall_service.spreadsheets.tally import TallyRow, read_tally

_Key = frozenset[str]


class TallyCard(Struct):
    row: int
    entrant: str
    name: str
    scores: tuple[int | None, ...]


def read_cards(
    upload: Upload, tournament: Tournament, names: dict[str, str]
) -> tuple[Table, list[TallyCard]]:
    """Read a tally sheet, and find whose card each row is."""
    individuals = all(len(tournament.entrants[e].players) == 1 for e in tournament.stage.seeding)
    table, rows = read_tally(upload, individuals=individuals)
    field = _Field(table, tournament, names)
    cards: dict[str, TallyCard] = {}
    doubtful = []
    for row in rows:
        found = field.called(row.name)
        if len(found) != 1:
            doubtful.append((row, found))
        elif not (card := cards.get(entrant := min(found))):
            cards[entrant] = TallyCard(row.row, entrant, names[entrant], row.scores)
        elif all(None in pair for pair in zip(card.scores, row.scores, strict=True)):
            # A player and their substitute each keep a part of the card.
            pairs = zip(card.scores, row.scores, strict=True)
            card.scores = tuple(other if one is None else one for one, other in pairs)
            table.notes.append(f"Rows {card.row} and {row.row} make one card, {card.name}'s.")
        elif card.scores == row.scores and len(tournament.entrants[entrant].players) > 1:
            table.notes.append(f"Rows {card.row} and {row.row} agree, and are {card.name}'s.")
        else:
            table.fail(row.row, f"Row {card.row} is this entrant's too.")
    without_card = [id_ for id_ in tournament.stage.seeding if id_ not in cards]
    for row, found in doubtful:
        field.ask_about(row, sorted(found), without_card)
    return table, list(cards.values())


class _Field:
    """Finds an entrant by its name or id, by its players in any order, or by either one."""

    def __init__(self, table: Table, tournament: Tournament, names: dict[str, str]) -> None:
        self._table, self._names, self._spelled = table, names, NameChoices(table)
        self._players = {id_: tournament.entrants[id_].players for id_ in tournament.stage.seeding}
        self._callings: dict[_Key, set[str]] = defaultdict(set)
        self._similar = SimilarNameIndex()
        for id_, seated in self._players.items():
            everyone = tournament.everyone_in(id_)
            people = [names[player] for player in everyone]
            together = _key(*(names[player] for player in seated))
            for key in (together, *map(_key, (id_, names[id_], *people, *everyone))):
                self._callings[key].add(id_)
            for name in {names[id_], *people}:
                self._similar.add(id_, name)

    def called(self, name: str) -> set[str]:
        meant = self._spelled.meant(name)
        found = self._find(meant or name)
        if meant and len(found) == 1:
            self._spelled.keep(name, self._players[min(found)][0])
        if not (meant or len(found) == 1) and (before := self._spelled.before(name)):
            # Tonight there may be a second Bill.
            recalled = self._find(before)
            if len(recalled) == 1 and recalled >= found | self._alike(name):
                self._spelled.recall(name, self._names[min(recalled)])
                return recalled
        return found

    def ask_about(self, row: TallyRow, namesakes: list[str], without_card: list[str]) -> None:
        if all(score is None for score in row.scores):
            self._table.notes.append(f"Row {row.row}, {quote(row.name)}, has no scores.")
            return
        alike = self._alike(row.name)
        offered = namesakes or sorted(alike) or without_card * (len(without_card) <= MOST_OFFERED)
        cause = "Several entrants are" if namesakes else "Nobody in this stage is"
        detail = f"{cause} called {quote(row.name)}."
        if not offered:
            self._table.fail(row.row, detail)
            return
        answers = []
        for id_ in offered[:MOST_OFFERED]:
            name = self._names[id_]
            plain = self._find(name) == {id_} and "=" not in name
            label = name if plain else f"{name}, number {offered.index(id_) + 1}"
            answers.append(
                answer(label, same=f"{row.name}={name if plain else self._players[id_][0]}")
            )
        answers.append(answer(f"Leave out row {row.row}", skip=str(row.row)))
        self._table.ask("name", f"{detail} Whose card is row {row.row}?", answers, [row.row])

    def _find(self, name: str) -> set[str]:
        parts = _parts(name)
        keys = (_key(name), _key(*parts), _key(*share_surname(name, parts)))
        return next(filter(None, map(self._callings.get, keys)), set())

    def _alike(self, name: str) -> set[str]:
        found = [set(self._similar.find(part)) for part in _parts(name)]
        return set.intersection(*found) or set.union(*found)


def _parts(name: str) -> list[str]:
    try:
        return split_names(name) or [name]
    except Malformed:  # A team may call itself anything.
        return [name]


def _key(*names: str) -> _Key:
    return frozenset(map(name_key, names))
