"""Working out which players' own pages a change to a tournament affects.

Only the events listed here are taken to be one table's or one entrant's business. Any other
concerns everybody, so a new kind of event leaves no page stale.
"""

import asyncio
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from meldhall_engine.tournament import Match, Tournament
from meldhall_engine.tournament import events as ev
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.changes import EditionChange
from meldhall_service.runtime.context import AppContext, per_worker
from meldhall_service.store import log
from meldhall_service.tournaments.hidden_standings import may_see_standings
from meldhall_service.tournaments.player_index import EntrantPlacing, PlayerIndex, index_of

_AT_ONE_TABLE = (
    ev.MatchCalled
    | ev.GameCalled
    | ev.TimeCalled
    | ev.ResultReported
    | ev.OffersSet
    | ev.RecordAttached
    | ev.ResultEntered
    | ev.ResultRecorded
    | ev.MatchDecided
)
_MOST_KEPT = 16


class AffectedPlayers(NamedTuple):
    """Whose pages a change has altered in more than their place: `concerned`, or with None all."""

    players: PlayerIndex
    concerned: set[str] | None

    def concerns(self, player: str) -> bool:
        return self.concerned is None or player in self.concerned

    def place_of(self, caller: Caller) -> EntrantPlacing | None:
        """The place that the caller's page shows. One who is at a table is shown none."""
        tournament, entrant = self.players.tournament, self.players.present_entrant(caller.id)
        if entrant is None or entrant in tournament.seated or not tournament.stages:
            return None
        return self.players.places.get(entrant) if may_see_standings(caller, tournament) else None


class _Recent:
    def __init__(self) -> None:
        self.affected: dict[tuple[str, EditionChange], AffectedPlayers] = {}
        self.reading = asyncio.Lock()


@per_worker
def _recent(ctx: AppContext) -> _Recent:
    return _Recent()


async def of_change(ctx: AppContext, tournament_id: str, change: EditionChange) -> AffectedPlayers:
    """Return whom a change affects. The first of a crowd to ask works it out, for all."""
    recent, key = _recent(ctx), (tournament_id, change)
    async with recent.reading:
        if key not in recent.affected:
            head = await ctx.tournaments.load(tournament_id)
            concerned = await _concerned(ctx, head.state, change)
            recent.affected[key] = AffectedPlayers(index_of(ctx, head), concerned)
            if len(recent.affected) > _MOST_KEPT:
                del recent.affected[next(iter(recent.affected))]
        return recent.affected[key]


async def _concerned(
    ctx: AppContext, tournament: Tournament, change: EditionChange
) -> set[str] | None:
    before, after = change
    if before.names != after.names or not (before.version and after.version):
        return None
    records = await log.read(ctx.db, tournament.setup.id, before.version - 1, after.version)
    if not records or (records[0].hash, records[-1].hash) != (before.hash, after.hash):
        return None  # The log has not simply grown, as when commits were lost.
    events = [ctx.tournaments.decider.decode(record.body) for record in records[1:]]
    if (players := players_concerned(tournament, events)) is None:
        return None
    for hold in tournament.holds.values():
        if hold.held and (referee := (await ctx.disputes.load(hold.dispute)).state.referee):
            players.add(referee)
    return players


def players_concerned(tournament: Tournament, events: Iterable[ev.Event]) -> set[str] | None:
    """Who is concerned by the events that led to this state, or None for everybody."""
    if tournament.stages and not tournament.tables:
        return None  # Each page says why nobody is playing.
    entrants: set[str] = set()
    # A dispute's notes also change with the dispute's own stream, and with the time.
    matches = {hold.match for hold in tournament.holds.values()}
    for event in events:
        if isinstance(event, _AT_ONE_TABLE):
            matches.add(event.match)
        elif isinstance(event, ev.EntrantAdded) and not tournament.stages:
            entrants.add(event.entrant.id)
        elif isinstance(event, ev.PresenceSet) and not tournament.stages:
            entrants.add(event.entrant)
        else:
            return None
    for match in (*_with_onward(tournament, matches), *_scored_by_averages(tournament)):
        entrants.update(match.entrants)
    still_in = entrants & tournament.entrants.keys()
    return {*tournament.setup.desk, *(p for id_ in still_in for p in tournament.everyone_in(id_))}


def _with_onward(tournament: Tournament, ids: set[str]) -> Iterator[Match]:
    """These matches, and all that they feed, whose players see who is to come."""
    left, seen = list(ids), set(ids)
    while left:
        if match := tournament.matches.get(left.pop()):
            yield match
            left += set(match.onward) - seen
            seen.update(match.onward)


def _scored_by_averages(tournament: Tournament) -> Iterator[Match]:
    """Byes and walkovers, whose points may follow from any other table's."""
    for stage in tournament.stages:
        for match in () if stage.terms.is_knockout else tournament.matches_in(stage):
            if match.round <= stage.started and match.status == "done" and not match.games_played:
                yield match
