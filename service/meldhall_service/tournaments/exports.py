"""A tournament's lists as CSV."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict

from meldhall_engine.game.setup import is_house
from meldhall_engine.text.notation import code_in_words, points_as_written
from meldhall_engine.tournament import Entrant, Match, Tournament
from meldhall_engine.tournament.setup import flight_name
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.spreadsheets.csv_writing import Cell, to_csv
from meldhall_service.spreadsheets.roster import ROSTER_HEADER
from meldhall_service.store.paging import EVERYTHING
from meldhall_service.tournaments import reports
from meldhall_service.tournaments.hidden_standings import check_may_see_standings
from meldhall_service.tournaments.matches import matches_without_unused_reset
from meldhall_service.tournaments.names import all_names, side_names

_STANDINGS = (
    *("rank", "name", "stage", "group", "played", "wins", "draws", "losses", "byes", "points"),
    *("difference", "opponents_strength", "decided_by", "presence", "entrant"),
    *("shared_with", "unfinished", "left_out", "adjusted", "adjustments", "flight", "flight_rank"),
)


def _scale(tournament: Tournament, written: bool) -> Callable[[int], int]:
    return partial(points_as_written, tournament.setup.rules) if written else int


async def standings(
    ctx: AppContext,
    tournament_id: str,
    stage: int | None,
    *,
    written: bool,
    viewer: Caller | None = None,
) -> bytes:
    """The standings as CSV. `written` gives points as the table writes them."""
    tournament = (await ctx.tournaments.load(tournament_id)).state
    scale, rows = _scale(tournament, written), []
    for row in (await reports.standings(ctx, tournament_id, stage, EVERYTHING, viewer)).items:
        cells = asdict(row) | {
            "points": scale(row.points),
            "difference": scale(row.difference),
            "shared_with": " & ".join(row.shared_with),
            "adjusted": scale(row.adjusted),
            "adjustments": "; ".join(f"{a.reason} ({scale(a.points):+})" for a in row.adjustments),
            "flight": row.flight and flight_name(row.flight),
            "left_out": "yes" if row.left_out else None,
        }
        if tournament.setup.stages[row.stage - 1].rank_by == "points":
            cells["opponents_strength"] = scale(row.opponents_strength)
        # Without a check-in, nobody is ever marked as here.
        if tournament.stages and row.presence == "expected":
            cells["presence"] = "present"
        rows.append([cells[column] for column in _STANDINGS])
    return to_csv(map(code_in_words, _STANDINGS), rows)


async def roster(ctx: AppContext, tournament_id: str) -> bytes:
    """The roster as CSV, in the form that an import reads, for the next time these people meet.

    It has the seeds that were asked for, since those that were drawn would repeat the draw.
    """
    tournament = (await ctx.tournaments.load(tournament_id)).state
    names, rows = await all_names(ctx, tournament), []
    for each in _entered_once(tournament):
        people = [names[player] for player in each.players]
        own_name = None if names[each.id] == " & ".join(people) else names[each.id]
        rows.append((each.seed, own_name, *(*people, None)[:2], each.table))
    return to_csv(ROSTER_HEADER, rows)


def _entered_once(tournament: Tournament) -> list[Entrant]:
    """The first stage's entrants.

    Somebody who played for two is listed with the one that stayed.
    """
    entrants = [each for each in tournament.entrants.values() if each.stage == 1]
    listed: set[str] = set()
    kept = set()
    for each in sorted(entrants, key=lambda entrant: tournament.is_away(entrant.id)):
        if listed.isdisjoint(each.players):
            listed.update(player for player in each.players if not is_house(player))
            kept.add(each.id)
    return [each for each in entrants if each.id in kept]


async def matches(
    ctx: AppContext, tournament_id: str, *, written: bool, viewer: Caller | None = None
) -> bytes:
    tournament = (await ctx.tournaments.load(tournament_id)).state
    check_may_see_standings(viewer, tournament)
    names, scale = await all_names(ctx, tournament), _scale(tournament, written)
    places = range(3 if tournament.setup.rules.players == 3 else 2)
    header = ["match", "stage", "round", "group", "bracket", "table", "status"]
    header += [f"{noun} {place + 1}" for noun in ("side", "score") for place in places]
    rows: list[list[Cell]] = []
    for m in matches_without_unused_reset(tournament):
        sides = dict(enumerate(side_names(tournament, m, names)))
        scores = dict(enumerate(map(scale, m.points or ())))
        terms = tournament.stage_of(m).terms
        is_won = not m.is_bye or terms.is_knockout or terms.bye == "win"
        rows.append(
            [
                *(m.id, m.stage, m.round, m.group, m.bracket, m.table, m.status),
                *map(sides.get, places),
                *map(scores.get, places),
                sides[m.winner] if is_won and m.winner is not None else None,
                match_note(tournament, m),
                m.flight and flight_name(m.flight),
            ]
        )
    return to_csv([*header, "winner", "note", "flight"], rows)


def match_note(tournament: Tournament, match: Match) -> str | None:
    if tournament.ending and match.status != "done" and not match.is_bye:
        return "no result"
    if match.is_bye:
        return "missed" if match.absent else "bye"
    forfeited = match.absent or any(game.absent is not None for game in match.outcomes)
    if forfeited:
        return "forfeit"
    is_ruled = any(any(line.points) for leg in match.legs for line in leg.lines)
    return "includes a ruling" if is_ruled else None
