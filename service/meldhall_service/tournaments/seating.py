"""Who sits where, by name."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from meldhall_engine.core.seats import SEATS, SIDE_OF, SIDES, Seat
from meldhall_engine.refusals import NotFound
from meldhall_engine.tournament import Match, Tournament
from meldhall_engine.tournament.state import StageState
from meldhall_service.accounts import players
from meldhall_service.accounts.name_matching import name_key
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import texts
from meldhall_service.tournaments.matches import MatchView, views_of
from meldhall_service.tournaments.reports import begun_stage, current_round


class Sitter(NamedTuple):
    player: str
    name: str
    seat: Seat


class NamedSide(NamedTuple):
    """One side's players, with their names. `team` is a partnership's own name, if it has one."""

    sitters: tuple[Sitter, ...]
    team: str | None

    @property
    def people(self) -> str:
        return " & ".join(sitter.name for sitter in self.sitters)

    @property
    def name(self) -> str:
        return self.team or self.people


class NamedMatch(NamedTuple):
    """A match with its players' names. `dispute` is one that is still to be settled."""

    view: MatchView
    sides: tuple[NamedSide, ...]
    dispute: str | None

    def side_of(self, player: str) -> int | None:
        seated = ([sitter.player for sitter in side.sitters] for side in self.sides)
        return next((number for number, side in enumerate(seated) if player in side), None)


class SeatInMatch(NamedTuple):
    """One person's seat in one match."""

    sitter: Sitter
    side: int
    match: NamedMatch

    @property
    def entrant(self) -> str:
        """The entrant in this seat.

        A side of individuals is two entrants, and a partnership one.
        """
        entrants, sitters = self.match.view.sides[self.side], self.match.sides[self.side].sitters
        return entrants[sitters.index(self.sitter) % len(entrants)]


class Seating(NamedTuple):
    """Who sits where, in a round or a whole stage.

    `round` is None where the matches are of several. `drawn` counts each stage's rounds.
    """

    stage: int
    round: int | None
    matches: list[NamedMatch]
    drawn: list[int]

    @property
    def tables(self) -> list[NamedMatch]:
        played = (each for each in self.matches if not each.view.bye)
        return sorted(played, key=lambda m: (m.view.table is None, m.view.table or 0))

    @property
    def idle(self) -> list[str]:
        byes = (each for each in self.matches if each.view.bye and not each.view.absent)
        return [side.name for each in byes for side in each.sides if side.sitters]

    @property
    def deadline(self) -> datetime | None:
        """The round's, if every table in play has the same."""
        deadlines = {each.view.deadline for each in self.matches if each.view.status == "ready"}
        return deadlines.pop() if len(deadlines) == 1 else None

    @property
    def by_name(self) -> list[list[SeatInMatch]]:
        """Each person's places, in order of play."""
        places = defaultdict(list)
        for match in self.matches:
            for number, side in enumerate(match.sides):
                for sitter in side.sitters:
                    places[sitter.player].append(SeatInMatch(sitter, number, match))
        return sorted(places.values(), key=lambda each: name_key(each[0].sitter.name))


async def of_round(
    ctx: AppContext,
    tournament_id: str,
    stage_number: int | None,
    number: int | None,
    viewer: Caller | None = None,
) -> Seating | None:
    """A round's seating: by default, the one that people are looking for. None before the start."""
    tournament = (await ctx.tournaments.load(tournament_id)).state
    if not tournament.stages:
        return None
    stage = begun_stage(tournament, stage_number or len(tournament.stages))
    is_current = stage is tournament.stage
    in_play = [*tournament.tables.values(), *tournament.queue] if is_current else []
    if number is None and len({tournament.match(id_).round for id_ in in_play}) > 1:
        return await _seating(
            ctx, tournament, stage, None, [*map(tournament.match, in_play)], viewer
        )
    if number is None:
        # During a break, people want the round to come.
        waits = is_current and not (in_play or tournament.ending)
        number = current_round(tournament) + waits if is_current else stage.started
        number = min(number, len(stage.rounds))
    if not 0 < number <= len(stage.rounds):
        raise NotFound("unknown_round", f"Round {number} has not been drawn.")
    return await _seating(ctx, tournament, stage, number, tournament.round(stage, number), viewer)


async def of_stage(ctx: AppContext, tournament_id: str) -> Seating | None:
    """Every round of the current stage that has been drawn."""
    tournament = (await ctx.tournaments.load(tournament_id)).state
    if not tournament.stages:
        return None
    stage = tournament.stage
    return await _seating(ctx, tournament, stage, None, [*tournament.matches_in(stage)], None)


async def of_match(
    ctx: AppContext, tournament_id: str, match_id: str, viewer: Caller | None = None
) -> NamedMatch:
    tournament = (await ctx.tournaments.load(tournament_id)).state
    return (await with_player_names(ctx, tournament, [tournament.match(match_id)], viewer))[0]


async def _seating(
    ctx: AppContext,
    tournament: Tournament,
    stage: StageState,
    number: int | None,
    matches: list[Match],
    viewer: Caller | None,
) -> Seating:
    needed = [match for match in matches if not match.is_unused_reset]
    drawn = [len(each.rounds) for each in tournament.stages]
    return Seating(
        stage.number, number, await with_player_names(ctx, tournament, needed, viewer), drawn
    )


async def with_player_names(
    ctx: AppContext, tournament: Tournament, matches: Sequence[Match], viewer: Caller | None
) -> list[NamedMatch]:
    """Add to matches the names of those who sat down to them, whoever has stood in since."""
    lineups = list(map(tournament.lineups, matches))
    people = await players.find(ctx, {id_ for each in lineups for side in each for id_ in side})
    refs = {id_: tournament.entrants[id_].name for match in matches for id_ in match.entrants}
    words = await texts.fetch(ctx.db, refs.values())
    teams = {id_: words.get(ref.id) for id_, ref in refs.items() if ref}
    count = tournament.setup.rules.players
    seats = [[s for s in SEATS[count] if SIDE_OF[count][s] == side] for side in SIDES[count]]
    holds = tournament.holds.items()
    disputes = {h.match: id_ for id_, h in holds if h.held and tournament.leg(h.match, h.game)}

    def side(entrants: tuple[str, ...], ids: tuple[str, ...], chairs: list[Seat]) -> NamedSide:
        sitters = (Sitter(p, people[p].name, s) for p, s in zip(ids, chairs, strict=False))
        return NamedSide(tuple(sitters), teams.get(entrants[0]) if len(entrants) == 1 else None)

    return [
        NamedMatch(view, tuple(map(side, view.sides, lineup, seats)), disputes.get(view.id))
        for view, lineup in zip(views_of(tournament, matches, viewer), lineups, strict=True)
    ]
