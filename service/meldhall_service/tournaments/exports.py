"""A tournament's lists as CSV."""

from meldhall_service.hall import Hall
from meldhall_service.paging import EVERYTHING
from meldhall_service.spreadsheets.roster import ROSTER_HEADER
from meldhall_service.spreadsheets.writing import Cell, to_csv
from meldhall_service.tournaments import reports
from meldhall_service.tournaments.matches import shown_matches
from meldhall_service.tournaments.names import all_names

_STANDINGS = (
    *("rank", "name", "stage", "group", "played", "wins", "draws", "losses", "byes", "points"),
    *("difference", "opponents_strength", "decided_by", "presence", "entrant"),
)


async def standings(hall: Hall, tournament_id: str, stage: int | None) -> bytes:
    rows = (await reports.standings(hall, tournament_id, stage, EVERYTHING)).items
    header = (column.replace("_", " ") for column in _STANDINGS)
    return to_csv(header, ([getattr(row, column) for column in _STANDINGS] for row in rows))


async def roster(hall: Hall, tournament_id: str) -> bytes:
    """In the form that an import reads, for the next time that the same people meet."""
    rows = []
    for each in (await reports.entrants(hall, tournament_id, EVERYTHING)).items:
        own_name = None if each.name == " & ".join(each.names) else each.name
        if each.stage == 1:
            rows.append((each.seed, own_name, *(*each.names, None)[:2], each.table))
    return to_csv(ROSTER_HEADER, rows)


async def matches(hall: Hall, tournament_id: str) -> bytes:
    tournament = (await hall.tournaments.load(tournament_id)).state
    names = await all_names(hall, tournament)
    places = range(3 if tournament.setup.rules.players == 3 else 2)
    header = ["match", "stage", "round", "group", "bracket", "table", "status"]
    header += [f"{noun} {place + 1}" for noun in ("side", "score") for place in places]
    rows: list[list[Cell]] = []
    for m in shown_matches(tournament):
        sides = dict(enumerate(" & ".join(names[e] for e in side or ()) for side in m.sides))
        scores = dict(enumerate(m.points or ()))
        note = "bye" if m.is_bye else "forfeit" if m.absent else None
        rows.append(
            [
                *(m.id, m.stage, m.round, m.group, m.bracket, m.table, m.status),
                *map(sides.get, places),
                *map(scores.get, places),
                None if m.winner is None else sides[m.winner],
                note,
            ]
        )
    return to_csv([*header, "winner", "note"], rows)
