"""Matches as the public sees them."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from meldhall_engine.game.views import as_datetime
from meldhall_engine.scores.sheet import ScoredHand
from meldhall_engine.tournament import Match, Tournament
from meldhall_engine.tournament.events import Report
from meldhall_engine.tournament.ledger import Line
from meldhall_engine.tournament.pairing import Bracket, Slot
from meldhall_engine.tournament.state import Leg, MatchStatus
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.paging import Page, Window
from meldhall_service.tournaments.hidden_standings import may_see_result


class MatchGame(Struct):
    """`players` are those who sat down to it. `report` is a score that does not count yet.

    With real cards, `scores` are the figure as `played` plus the `lines`. While `disputes` await a
    ruling, a side's different figure is one of the `offers`. `forfeited_by` is a side that lost
    it by timing out, by walking out, or by a ruling.
    """

    players: tuple[tuple[str, ...], ...]
    scores: tuple[int, ...] | None
    winner: int | None
    hands: tuple[ScoredHand, ...]
    report: Report | None
    played: tuple[int, ...] | None
    lines: tuple[Line, ...]
    offers: tuple[Report, ...]
    disputes: tuple[str, ...]
    forfeited_by: int | None


class MatchView(Struct, kw_only=True):
    """A side is empty while it is to be decided, and also opposite a bye; `bye` tells which.

    `scores` add up the finished games. `games` has the ids of those played online. `held_by`
    are the disputed matches that it waits for. Send `version` with a change, to have it refused if
    somebody else's came first. `players` sat down to its last game, or have its chairs.
    `forfeited` are the sides that lost it by a forfeit of any kind. While the standings are kept at
    the desk, another table's match is `hidden`, and says nothing of how it came out.
    """

    id: str
    version: int
    stage: int
    round: int
    group: int | None
    flight: int | None
    bracket: Bracket | None
    table: int | None
    status: MatchStatus
    sides: tuple[tuple[str, ...], ...]
    players: tuple[tuple[str, ...], ...]
    bye: bool
    held: bool
    held_by: tuple[str, ...]
    scores: tuple[int, ...] | None
    winner: int | None
    absent: tuple[str, ...]
    forfeited: tuple[int, ...]
    winner_to: Slot | None
    loser_to: Slot | None
    deadline: datetime | None
    time_called: bool
    games: tuple[str, ...]
    results: tuple[MatchGame, ...]
    hidden: bool = False


class MatchFilter(NamedTuple):
    stage: int | None = None
    round: int | None = None
    status: MatchStatus | None = None
    entrant: str | None = None

    def has(self, match: Match) -> bool:
        return (
            self.stage in (None, match.stage)
            and self.round in (None, match.round)
            and self.status in (None, match.status)
            and (self.entrant is None or self.entrant in match.entrants)
        )


async def list_all(
    ctx: AppContext,
    tournament_id: str,
    which: MatchFilter,
    window: Window,
    viewer: Caller | None = None,
) -> Page[MatchView]:
    tournament = (await ctx.tournaments.load(tournament_id)).state
    page = window.of(list(filter(which.has, matches_without_unused_reset(tournament))))
    return Page(views_of(tournament, page.items, viewer), page.next)


async def get(
    ctx: AppContext, tournament_id: str, match_id: str, viewer: Caller | None = None
) -> MatchView:
    return view_of((await ctx.tournaments.load(tournament_id)).state, match_id, viewer)


def matches_without_unused_reset(tournament: Tournament) -> Iterator[Match]:
    """The matches round by round, without the reset of a grand final that needed none."""
    for stage in tournament.stages:
        yield from (m for m in tournament.matches_in(stage) if not m.is_unused_reset)


def forfeiting_sides(match: Match) -> tuple[int, ...]:
    """The sides that did not come, left, ran out of time or were ruled to forfeit."""
    if match.status != "done" or match.is_bye:
        return ()
    gave_up = {game.absent for game in match.outcomes} - {match.winner}
    absent = set(match.absent)
    return tuple(
        number
        for number, side in enumerate(match.sides)
        if number in gave_up or absent.intersection(side or ())
    )


def view_of(tournament: Tournament, match_id: str, viewer: Caller | None = None) -> MatchView:
    return views_of(tournament, [tournament.match(match_id)], viewer)[0]


def views_of(
    tournament: Tournament, matches: Iterable[Match], viewer: Caller | None
) -> list[MatchView]:
    held, views = tournament.held_by(), []
    for match in matches:
        view = _view(tournament, match, held.get(match.id, []))
        views.append(view if may_see_result(viewer, tournament, match) else _without_result(view))
    return views


def _without_result(view: MatchView) -> MatchView:
    return replace(view, hidden=True, scores=None, winner=None, absent=(), forfeited=(), results=())


def _view(tournament: Tournament, match: Match, held_by: list[str]) -> MatchView:
    deadline = None if tournament.paused else tournament.deadlines.get(match.id)
    return MatchView(
        id=match.id,
        version=match.version,
        stage=match.stage,
        round=match.round,
        group=match.group,
        flight=match.flight,
        bracket=match.bracket,
        table=match.table,
        status=match.status,
        sides=tuple(side or () for side in match.sides),
        players=tournament.lineups(match),
        bye=match.is_bye,
        held=bool(held_by),
        held_by=tuple(held_by),
        scores=match.points,
        winner=match.winner,
        absent=match.absent,
        forfeited=forfeiting_sides(match),
        winner_to=match.winner_to,
        loser_to=match.loser_to,
        deadline=as_datetime(deadline) if deadline else None,
        time_called=match.time_called,
        games=tuple(leg.id for leg in match.legs if tournament.setup.play == "online"),
        results=tuple(_game(tournament, leg) for leg in match.legs),
    )


def _game(tournament: Tournament, leg: Leg) -> MatchGame:
    outcome = leg.outcome
    return MatchGame(
        players=leg.players,
        scores=outcome.scores if outcome else None,
        winner=outcome.winner if outcome else None,
        hands=leg.hands if outcome else (),
        report=leg.report,
        played=leg.played,
        lines=leg.lines,
        offers=leg.offers,
        disputes=tuple(hold.dispute for hold in tournament.open_disputes(leg)),
        forfeited_by=outcome.absent if outcome and outcome.ending == "abandoned" else None,
    )
