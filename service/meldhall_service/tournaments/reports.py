"""A tournament, its entrants and its standings, as the public sees them."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict

from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.setup import Enforcement
from meldhall_engine.refusals import NotFound
from meldhall_engine.rules import Rules
from meldhall_engine.rulings import DisputeTerms
from meldhall_engine.tournament import Entrant, Stage, Standing, Tournament
from meldhall_engine.tournament.events import Ending
from meldhall_engine.tournament.setup import PlayMode, Presence, Seeding
from meldhall_engine.tournament.standings import stage_standings
from meldhall_engine.tournament.standings import standings as overall_standings
from meldhall_engine.tournament.state import Progress, Status
from meldhall_service import texts
from meldhall_service.hall import Hall
from meldhall_service.paging import Page, Window
from meldhall_service.tournaments.names import names_of


class TournamentSummary(Struct):
    id: str
    name: str
    status: Status
    director: str


class TournamentView(TournamentSummary, kw_only=True):
    """`stage` and `round` are those being played, and `rounds` is how many that stage has."""

    ending: Ending | None
    paused: bool
    stage: int | None
    round: int | None
    rounds: int | None
    entrants: int
    stages: tuple[Stage, ...]
    play: PlayMode
    seeding: Seeding
    tables: int | None
    check_in: bool
    pause_between_rounds: bool
    enforcement: Enforcement
    clock: TimeControl
    rated: bool
    pool: str | None
    disputes: DisputeTerms
    rules: Rules


class EntrantView(Struct, kw_only=True):
    """`seed` is the one asked for until the start, and then the one drawn.

    `table` is kept for an entrant who cannot move about. `stage` is where the entrant was formed.
    """

    id: str
    name: str
    players: tuple[str, ...]
    names: tuple[str, ...]
    seed: int | None
    table: int | None
    presence: Presence
    stage: int


class StandingView(Standing, frozen=True, kw_only=True):
    """Those who are level share a rank, and the next rank skips: 1, 2, 3, 3, 5.

    `decided_by` is the tie-break that placed the entrant. `points` includes what byes scored.
    """

    name: str
    presence: Presence


async def list_all(hall: Hall, window: Window) -> Page[TournamentSummary]:
    rows = await hall.pool.fetch(
        """
        SELECT number, tournaments.id, text, status, director
        FROM tournaments JOIN texts ON texts.id = name
        WHERE number < $1 ORDER BY number DESC LIMIT $2
        """,
        window.below,
        window.limit + 1,
    )
    return window.of_rows(rows, lambda row: row["number"], lambda row: TournamentSummary(*row[1:]))


async def overview(hall: Hall, tournament_id: str) -> TournamentView:
    tournament = (await hall.tournaments.load(tournament_id)).state
    setup, stage = tournament.setup, tournament.stage if tournament.stages else None
    terms = asdict(setup)
    terms["name"] = (await texts.fetch(hall.pool, [setup.name]))[setup.name.id]
    return TournamentView(
        **terms,
        status=tournament.status,
        ending=tournament.ending,
        paused=tournament.paused,
        stage=stage.number if stage else None,
        round=current_round(tournament) if stage else None,
        rounds=stage.length if stage else None,
        entrants=sum(entrant.stage == 1 for entrant in tournament.entrants.values()),
    )


def current_round(tournament: Tournament) -> int:
    """A knockout's rounds overlap, so this is the earliest that is still being played."""
    live = (*tournament.tables.values(), *tournament.queue)
    return min((tournament.matches[id_].round for id_ in live), default=tournament.stage.started)


async def entrants(hall: Hall, tournament_id: str, window: Window) -> Page[EntrantView]:
    tournament = (await hall.tournaments.load(tournament_id)).state
    page = window.of(list(tournament.entrants.values()))
    return Page(await _entrant_views(hall, tournament, page.items), page.next)


async def entrant(hall: Hall, tournament_id: str, entrant_id: str) -> EntrantView:
    tournament = (await hall.tournaments.load(tournament_id)).state
    return (await _entrant_views(hall, tournament, [tournament.entrant(entrant_id)]))[0]


async def _entrant_views(
    hall: Hall, tournament: Tournament, shown: Sequence[Entrant]
) -> list[EntrantView]:
    names = await names_of(hall, shown)
    seeds = {
        id_: seed
        for stage in reversed(tournament.stages)
        for seed, id_ in enumerate(stage.seeding, 1)
    }
    return [
        EntrantView(
            id=each.id,
            name=names[each.id],
            players=each.players,
            names=tuple(names[player] for player in each.players),
            seed=seeds.get(each.id, each.seed),
            table=each.table,
            presence=tournament.presence[each.id],
            stage=each.stage,
        )
        for each in shown
    ]


async def standings(
    hall: Hall, tournament_id: str, stage: int | None, window: Window
) -> Page[StandingView]:
    """With no `stage`, the whole tournament's."""
    tournament = (await hall.tournaments.load(tournament_id)).state
    if stage is None:
        page = window.of(overall_standings(tournament))
    else:
        page = window.of(stage_standings(tournament, begun_stage(tournament, stage)))
    names = await names_of(hall, [tournament.entrants[row.entrant] for row in page.items])
    items = [
        StandingView(
            **asdict(row), name=names[row.entrant], presence=tournament.presence[row.entrant]
        )
        for row in page.items
    ]
    return Page(items, page.next)


def begun_stage(tournament: Tournament, number: int) -> Progress:
    if not 0 < number <= len(tournament.stages):
        raise NotFound("unknown_stage", f"Stage {number} has not begun.")
    return tournament.stages[number - 1]
