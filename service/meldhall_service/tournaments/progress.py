"""What happens unasked: matches go out to games, results come back, and time is called."""

from contextlib import suppress

from meldhall_engine.game import Abandon, CallTime, Cancel, SetPaused
from meldhall_engine.game.ending import result_of
from meldhall_engine.refusals import NotFound
from meldhall_engine.tournament import RecordResult, Tick, Tournament, due
from meldhall_engine.tournament.matches.game_setup import game_setup
from meldhall_service import jobs
from meldhall_service.games import hosting
from meldhall_service.hall import Hall
from meldhall_service.tournaments.stream import Orders, orders_in


async def sync_game(hall: Hall, job: jobs.SyncGame) -> None:
    """Jobs overtake each other, so this goes on until the match has not changed behind its back."""
    done: list[Orders | None] = []
    while True:
        tournament = (await hall.tournaments.load(job.tournament)).state
        orders = orders_in(tournament, job.match, tournament.held_matches()).get(job.game)
        if [orders] == done:
            return
        await _carry_out(hall, tournament, job, orders)
        done = [orders]


async def _carry_out(
    hall: Hall, tournament: Tournament, job: jobs.SyncGame, orders: Orders | None
) -> None:
    leg = tournament.leg(job.match, job.game)
    if leg is None or orders is None:
        with suppress(NotFound):
            await hall.games.execute(job.game, Cancel(at=hall.now()))
        return
    await hosting.begin(hall, game_setup(tournament, tournament.match(job.match), leg), "system")
    await hall.games.execute(job.game, SetPaused(orders.paused, at=hall.now()))
    if orders.time_called:
        await hall.games.execute(job.game, CallTime(at=hall.now()))
    if orders.walked_out:
        await hall.games.execute(job.game, Abandon(orders.walked_out, at=hall.now()))


async def catch_up(hall: Hall, tournament_id: str, match_id: str, game_id: str) -> None:
    """Do now what the outbox would, so that a reply shows the game and its match as they end."""
    await sync_game(hall, jobs.SyncGame(tournament_id, match_id, game_id))
    game = (await hall.games.load(game_id)).state
    if game.end:
        await advance(hall, jobs.AdvanceTournament(tournament_id, match_id, result_of(game)))


async def attend(hall: Hall, tournament_id: str) -> tuple[int, int | None]:
    at, outages = await hall.heartbeat.reading()
    head = await hall.tournaments.execute(tournament_id, Tick(outages, actor="clock", at=at))
    return head.tip.version, due(head.state)


async def advance(hall: Hall, job: jobs.AdvanceTournament) -> None:
    command = RecordResult(job.match, job.result, at=hall.now())
    await hall.tournaments.execute(job.tournament, command)
