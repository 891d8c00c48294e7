"""A tournament, its entrants and its standings, as the public sees them."""

import datetime
from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import asdict

from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.setup import Enforcement
from meldhall_engine.refusals import NotFound
from meldhall_engine.rules import Rules
from meldhall_engine.rulings import DisputeTerms
from meldhall_engine.tournament import Entrant, Stage, Standing, Tournament
from meldhall_engine.tournament.events import Ending
from meldhall_engine.tournament.ranking.qualifying import Tie
from meldhall_engine.tournament.ranking.standings import deciding_stage, stage_standings
from meldhall_engine.tournament.ranking.standings import standings as overall_standings
from meldhall_engine.tournament.rounds.stages import unbroken_ties
from meldhall_engine.tournament.setup import PlayMode, Presence, Seeding
from meldhall_engine.tournament.state import StageState, Status
from meldhall_service.projections.tournament_dates import date_of
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.paging import Page, Window
from meldhall_service.tournaments import adjustments
from meldhall_service.tournaments.adjustments import AdjustmentView
from meldhall_service.tournaments.hidden_standings import check_may_see_standings, may_see_standings
from meldhall_service.tournaments.names import name_of_tournament, names_of


class TournamentSummary(Struct):
    id: str
    name: str
    status: Status
    director: str
    date: datetime.date
    archived: bool


class Reprint(Struct):
    """These entrants' tables, seats or partners have changed, in these rounds still to finish."""

    rounds: list[int]
    entrants: list[str]


class TournamentView(TournamentSummary, kw_only=True):
    """`stage` and `round` are those being played, and `rounds` is how many that stage has.

    The next stage waits for any `ties` to be broken. `clock_held` is a pause in which a round is
    seated and its clock has not started. `counted_rounds` is the round that it was ended after.
    """

    ending: Ending | None
    # A dispute awaits a ruling, so even a finished tournament's places may change.
    in_dispute: bool
    counted_rounds: int | None
    paused: bool
    clock_held: bool
    ties: list[Tie]
    reprint: Reprint | None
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
    hold_clock: bool
    repeats: str | None
    hide_standings: bool
    season: str | None
    # They are kept from this reader now, and so is who is level in `ties`.
    standings_hidden: bool
    co_directors: tuple[str, ...]
    scorers: tuple[str, ...]
    enforcement: Enforcement
    clock: TimeControl
    rated: bool
    pool: str | None
    disputes: DisputeTerms
    rules: Rules


class SubstitutionView(Struct):
    """With no `stage` and `from_round`, it has held for every game called since it was made."""

    leaving: str
    joining: str
    stage: int | None
    from_round: int | None


class EntrantView(Struct, kw_only=True):
    """`seed` is the one asked for until the start, and then the one drawn.

    `table` is kept for an entrant who cannot move about. `stage` is where the entrant was formed.
    `leaves_after` is the round after which they are to withdraw.
    """

    id: str
    name: str
    players: tuple[str, ...]
    names: tuple[str, ...]
    seed: int | None
    table: int | None
    presence: Presence
    stage: int
    leaves_after: int | None
    substitutions: list[SubstitutionView]


class StandingView(Standing, frozen=True, kw_only=True):
    """Those who are level share a rank, and the next rank skips: 1, 2, 3, 3, 5.

    `decided_by` is the tie-break that placed the entrant. `points` includes what byes scored.
    `players` are all who played for it in the stage, and `shared_with` names those of them who
    gave way to a substitute. `unfinished` counts matches that an early end cut off. One who is
    `left_out` missed over half of a round robin. `adjusted` is the sum of its `adjustments` in
    the stage, which `points` and `difference` include. `flight_rank` is its place in its `flight`.
    """

    name: str
    presence: Presence
    players: tuple[str, ...]
    shared_with: tuple[str, ...]
    adjustments: list[AdjustmentView]


async def tournament_view(
    ctx: AppContext, tournament_id: str, viewer: Caller | None = None
) -> TournamentView:
    tournament = (await ctx.tournaments.load(tournament_id)).state
    setup, stage = tournament.setup, tournament.stage if tournament.stages else None
    terms = asdict(setup)
    del terms["prizes"]  # They are for the directors, and have a route of their own.
    terms |= {"name": await name_of_tournament(ctx, tournament), "date": date_of(tournament)}
    hidden = not may_see_standings(viewer, tournament)
    return TournamentView(
        **terms,
        status=tournament.status,
        ending=tournament.ending,
        in_dispute=bool(tournament.disputed()),
        counted_rounds=stage.counted_rounds if stage else None,
        paused=tournament.paused,
        clock_held=tournament.clock_held,
        standings_hidden=hidden,
        ties=[Tie((), tie.places) if hidden else tie for tie in unbroken_ties(tournament)],
        reprint=changes_to_reprint(tournament),
        stage=stage.number if stage else None,
        round=current_round(tournament) if stage else None,
        rounds=stage.length if stage else None,
        entrants=sum(entrant.stage == 1 for entrant in tournament.entrants.values()),
    )


def changes_to_reprint(tournament: Tournament) -> Reprint | None:
    if tournament.status != "running" or not tournament.stage.moved:
        return None
    to_come = set(range(tournament.rounds_complete + 1, tournament.stage.length + 1))
    moved = {
        id_: rounds & to_come
        for id_, rounds in tournament.stage.moved.items()
        if rounds & to_come and not tournament.is_away(id_)
    }
    rounds = {number for each in moved.values() for number in each}
    return Reprint(sorted(rounds), list(moved)) if moved else None


def current_round(tournament: Tournament) -> int:
    """The earliest round that is still being played, since a knockout's rounds overlap."""
    live = (*tournament.tables.values(), *tournament.queue)
    return min((tournament.matches[id_].round for id_ in live), default=tournament.stage.started)


async def entrants(ctx: AppContext, tournament_id: str, window: Window) -> Page[EntrantView]:
    tournament = (await ctx.tournaments.load(tournament_id)).state
    page = window.of(list(tournament.entrants.values()))
    return Page(await _entrant_views(ctx, tournament, page.items), page.next)


async def entrant(ctx: AppContext, tournament_id: str, entrant_id: str) -> EntrantView:
    tournament = (await ctx.tournaments.load(tournament_id)).state
    return (await _entrant_views(ctx, tournament, [tournament.entrant(entrant_id)]))[0]


async def _entrant_views(
    ctx: AppContext, tournament: Tournament, shown: Sequence[Entrant]
) -> list[EntrantView]:
    names = await names_of(ctx, tournament, (each.id for each in shown))
    plans = tournament.stage.leaving if tournament.stages else {}
    seeds = {
        id_: seed
        # A later stage is seeded by the standings.
        for stage in reversed(tournament.stages[: 1 if tournament.hides_standings else None])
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
            leaves_after=plans[each.id].after_round if each.id in plans else None,
            substitutions=[
                SubstitutionView(change.leaving, change.joining, *(change.start or (None, None)))
                for change in tournament.substitutions.get(each.id, ())
            ],
        )
        for each in shown
    ]


async def standings(
    ctx: AppContext,
    tournament_id: str,
    stage: int | None,
    window: Window,
    viewer: Caller | None = None,
) -> Page[StandingView]:
    """One stage's standings, or with no `stage` the whole tournament's."""
    tournament = (await ctx.tournaments.load(tournament_id)).state
    check_may_see_standings(viewer, tournament)
    if stage is None:
        page = window.of(overall_standings(tournament))
    else:
        page = window.of(stage_standings(tournament, begun_stage(tournament, stage)))
    return Page(await _standing_views(ctx, tournament, page.items), page.next)


async def deciding_stage_number(ctx: AppContext, tournament_id: str) -> int | None:
    """The stage that the overall standings begin with."""
    tournament = (await ctx.tournaments.load(tournament_id)).state
    return deciding_stage(tournament).number if tournament.stages else None


async def winners(
    ctx: AppContext, tournament_id: str, places: int = 1, viewer: Caller | None = None
) -> list[list[StandingView]]:
    """All who have one of the first places, by flight, or by group if no final followed."""
    tournament = (await ctx.tournaments.load(tournament_id)).state
    check_may_see_standings(viewer, tournament)
    if not tournament.stages:
        return []
    last = deciding_stage(tournament)
    is_divided = last.groups or last.flights
    rows = [
        row
        for row in overall_standings(tournament)
        if row.place <= places and not row.left_out and (row.stage == last.number or not is_divided)
    ]
    views = await _standing_views(ctx, tournament, rows)
    parts = groupby(views, lambda row: is_divided and (row.group, row.flight))
    return [list(part) for _, part in parts]


async def _standing_views(
    ctx: AppContext, tournament: Tournament, rows: Sequence[Standing]
) -> list[StandingView]:
    names = await names_of(ctx, tournament, (row.entrant for row in rows))
    adjusted = await adjustments.by_entrant(ctx, tournament)
    views = []
    for row in rows:
        lineups = _lineups_behind(tournament, row)
        everyone = tuple(dict.fromkeys(player for lineup in lineups for player in lineup))
        by_players = " & ".join(names[player] for player in lineups[-1])
        view = StandingView(
            **asdict(row),
            name=names[row.entrant] if tournament.entrants[row.entrant].name else by_players,
            presence=tournament.presence[row.entrant],
            adjustments=[each for each in adjusted[row.entrant] if each.stage == row.stage],
            players=everyone,
            shared_with=tuple(names[player] for player in everyone if player not in lineups[-1]),
        )
        views.append(view)
    return views


def _lineups_behind(tournament: Tournament, row: Standing) -> list[tuple[str, ...]]:
    """The lineups that earned a place, in order. A substitute who never played has no share."""
    present = [tournament.entrants[row.entrant].players]
    if row.entrant not in tournament.substitutions or not tournament.stages:
        return present
    stage = tournament.stages[row.stage - 1]
    last = stage.started if stage.counted_rounds is None else stage.counted_rounds
    played = [
        match.playing_for(row.entrant, leg.players)
        for match in tournament.matches_in(stage)
        if match.round <= last and row.entrant in match.entrants
        for leg in match.legs
        if leg.outcome
    ]
    is_over = stage.frozen is not None or tournament.ending
    return played if is_over and played else played + present


def begun_stage(tournament: Tournament, number: int) -> StageState:
    if not 0 < number <= len(tournament.stages):
        raise NotFound("unknown_stage", f"Stage {number} has not begun.")
    return tournament.stages[number - 1]
