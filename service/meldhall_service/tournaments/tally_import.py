"""A night's tally cards from a spreadsheet."""

import asyncio
from collections import defaultdict

from msgspec import Struct

from meldhall_engine.tournament import EnterTally, Tournament, decide
from meldhall_engine.tournament.scores import BadCard
from meldhall_service.callers import Caller
from meldhall_service.hall import Hall
from meldhall_service.name_matching import name_key
from meldhall_service.spreadsheets.names import split_names
from meldhall_service.spreadsheets.rows import BadRows, RowError, quote
from meldhall_service.spreadsheets.tally import read_tally
from meldhall_service.store.log import Tip
from meldhall_service.tournaments.directing import directed, perform
from meldhall_service.tournaments.names import all_names

_Key = frozenset[str]


class TallyCard(Struct):
    row: int
    entrant: str
    name: str
    scores: tuple[int | None, ...]


class TallyImport(Struct):
    imported: bool
    rows: list[TallyCard]
    errors: list[RowError]


async def import_tally(
    hall: Hall,
    caller: Caller,
    tournament_id: str,
    data: bytes,
    *,
    preview: bool,
    confirm: bool,
    unit: int = 1,
    only_at: Tip | None = None,
) -> TallyImport:
    """`unit` is 10 for cards that leave off the last zero."""
    tournament = await directed(hall, caller, tournament_id)
    names = await all_names(hall, tournament)
    cards, errors = await asyncio.to_thread(_read, tournament, names, data)
    for card in cards:
        card.scores = tuple(score and score * unit for score in card.scores)
    command = EnterTally({card.entrant: card.scores for card in cards}, confirm=confirm)
    try:
        if not errors and preview:
            await asyncio.to_thread(decide, tournament, command)
        elif not errors:
            await perform(hall, caller, tournament_id, command, only_at=only_at)
    except BadCard as fault:
        at_fault = [card for card in cards if card.entrant in fault.entrants]
        who = ", ".join(names[entrant] for entrant in fault.entrants)
        detail = f"{fault.detail} ({who})" if who else fault.detail
        errors = [RowError(card.row, detail) for card in at_fault or cards[:1]]
    if errors and not preview:
        raise BadRows(errors)
    return TallyImport(not preview, cards, errors)


def replaced(tournament: Tournament, cards: list[TallyCard]) -> dict[tuple[str, int], int]:
    """By entrant and round, the scores already given for which these cards have another."""
    written = {(c.entrant, n): score for c in cards for n, score in enumerate(c.scores, 1)}
    found = {}
    for match in tournament.matches_in(tournament.stage):
        reports = (leg.report.scores for leg in match.legs if leg.report and leg.report.final)
        for side, score in zip(match.sides, match.points or next(reports, ()), strict=False):
            for entrant in side or ():
                if written.get((entrant, match.round)) not in (None, score):
                    found[entrant, match.round] = score
    return found


def _read(
    tournament: Tournament, names: dict[str, str], data: bytes
) -> tuple[list[TallyCard], list[RowError]]:
    tally, callings = read_tally(data), _callings(tournament, names)
    cards: dict[str, TallyCard] = {}
    errors = tally.errors
    for row in tally.rows:
        found = callings.get(_key(row.name)) or callings.get(_key(*split_names(row.name)), set())
        if len(found) != 1:
            cause = "Several entrants are" if found else "Nobody in this stage is"
            errors.append(RowError(row.row, f"{cause} called {quote(row.name)}."))
        elif (entrant := min(found)) in cards:
            errors.append(RowError(row.row, f"Row {cards[entrant].row} is this entrant's too."))
        else:
            cards[entrant] = TallyCard(row.row, entrant, names[entrant], row.scores)
    return list(cards.values()), sorted(errors, key=lambda error: error.row)


def _key(*names: str) -> _Key:
    return frozenset(map(name_key, names))


def _callings(tournament: Tournament, names: dict[str, str]) -> dict[_Key, set[str]]:
    """An entrant goes by its name or id, by its players in any order, or by either one."""
    callings: dict[_Key, set[str]] = defaultdict(set)
    for id_ in tournament.stage.seeding:
        people = [names[player] for player in tournament.entrants[id_].players]
        for key in (_key(*people), *map(_key, (id_, names[id_], *people))):
            callings[key].add(id_)
    return callings
