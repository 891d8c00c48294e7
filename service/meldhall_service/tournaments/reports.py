"""A tournament as the public sees it."""

from collections.abc import Iterable

from msgspec import Struct

from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.setup import Enforcement
from meldhall_engine.rules import Rules
from meldhall_engine.rulings import DisputeTerms
from meldhall_engine.tournament import Entrant, Match, Stage, Tournament
from meldhall_engine.tournament.setup import PlayMode
from meldhall_engine.tournament.standings import standings as rank_entrants
from meldhall_engine.tournament.state import MatchStatus, Status
from meldhall_service import players, texts
from meldhall_service.hall import Hall
from meldhall_service.paging import Page, Window


class TournamentSummary(Struct):
    id: str
    name: str
    status: Status


class TournamentView(TournamentSummary):
    director: str
    entrants: int
    stages: tuple[Stage, ...]
    play: PlayMode
    enforcement: Enforcement
    clock: TimeControl
    rated: bool
    disputes: DisputeTerms
    rules: Rules


class EntrantView(Struct):
    """`seed` is the one asked for until the start, and then the one drawn."""

    id: str
    name: str
    players: tuple[str, ...]
    seed: int | None


class MatchView(Struct):
    """A side is empty while it is to be decided, and also opposite a bye; `bye` tells which."""

    id: str
    stage: int
    round: int
    table: int | None
    status: MatchStatus
    sides: tuple[tuple[str, ...], ...]
    bye: bool
    held: bool
    scores: tuple[int, ...] | None
    winner: int | None
    games: tuple[str, ...]


class StandingView(Struct):
    """Entrants who are level share a rank, and the next rank skips: 1, 2, 3, 3, 5."""

    entrant: str
    name: str
    rank: int
    wins: int
    losses: int


async def list_all(hall: Hall, window: Window) -> Page[TournamentSummary]:
    rows = await hall.pool.fetch(
        """
        SELECT number, tournaments.id, text, status FROM tournaments JOIN texts ON texts.id = name
        WHERE number < $1 ORDER BY number DESC LIMIT $2
        """,
        window.below,
        window.limit + 1,
    )
    return window.of_rows(rows, lambda row: row["number"], lambda row: TournamentSummary(*row[1:]))


async def overview(hall: Hall, tournament_id: str) -> TournamentView:
    tournament = (await hall.tournaments.load(tournament_id)).state
    setup = tournament.setup
    return TournamentView(
        id=setup.id,
        name=(await texts.fetch(hall.pool, [setup.name]))[setup.name.id],
        status=tournament.status,
        director=setup.director,
        entrants=len(tournament.entrants),
        stages=setup.stages,
        play=setup.play,
        enforcement=setup.enforcement,
        clock=setup.clock,
        rated=setup.rated,
        disputes=setup.disputes,
        rules=setup.rules,
    )


async def entrants(hall: Hall, tournament_id: str, window: Window) -> Page[EntrantView]:
    tournament = (await hall.tournaments.load(tournament_id)).state
    page = window.of(list(tournament.entrants.values()))
    names = await _names(hall, page.items)
    seeds = {entrant: seed for seed, entrant in enumerate(tournament.seeding, 1)}
    items = [EntrantView(e.id, names[e.id], e.players, seeds.get(e.id, e.seed)) for e in page.items]
    return Page(items, page.next)


async def matches(hall: Hall, tournament_id: str, window: Window) -> Page[MatchView]:
    tournament = (await hall.tournaments.load(tournament_id)).state
    page = window.of(list(tournament.matches.values()))
    return Page(match_views(tournament, page.items), page.next)


async def standings(hall: Hall, tournament_id: str, window: Window) -> Page[StandingView]:
    tournament = (await hall.tournaments.load(tournament_id)).state
    page = window.of(rank_entrants(tournament))
    names = await _names(hall, [tournament.entrants[row.entrant] for row in page.items])
    items = [
        StandingView(s.entrant, names[s.entrant], s.rank, s.wins, s.losses) for s in page.items
    ]
    return Page(items, page.next)


def match_views(tournament: Tournament, shown: Iterable[Match]) -> list[MatchView]:
    held, online = tournament.held_matches(), tournament.setup.play == "online"
    return [_match_view(match, match.id in held, online) for match in shown]


def _match_view(match: Match, held: bool, online: bool) -> MatchView:
    return MatchView(
        id=match.id,
        stage=match.stage,
        round=match.round,
        table=match.table,
        status=match.status,
        sides=tuple(side or () for side in match.sides),
        bye=match.is_bye,
        held=held,
        scores=match.result.scores if match.result and not match.result.void else None,
        winner=match.winner,
        games=(match.game,) if match.game and online else (),
    )


async def _names(hall: Hall, shown: Iterable[Entrant]) -> dict[str, str]:
    """An entrant's own name, or else its players' names."""
    shown = list(shown)
    given = await texts.fetch(hall.pool, (entrant.name for entrant in shown))
    people = await players.find(hall, (player for entrant in shown for player in entrant.players))
    return {
        entrant.id: given.get(entrant.name.id if entrant.name else "")
        or " & ".join(people[player].name for player in entrant.players)
        for entrant in shown
    }
