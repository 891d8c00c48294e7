"""The jobs that carry matches out to games, and results back."""

from contextlib import suppress

from meldhall_engine.game import Cancel, SetPaused
from meldhall_engine.refusals import NotFound
from meldhall_engine.tournament import RecordResult
from meldhall_engine.tournament.games import game_setup
from meldhall_service import jobs
from meldhall_service.games import hosting
from meldhall_service.hall import Hall


async def sync_game(hall: Hall, job: jobs.SyncGame) -> None:
    """Jobs overtake each other, so this goes on until the match has not changed behind its back."""
    done = None
    while True:
        tournament = (await hall.tournaments.load(job.tournament)).state
        match = tournament.match(job.match)
        wanted = (match.game == job.game, match.id in tournament.held_matches())
        if wanted == done:
            return
        counts, held = done = wanted
        if counts:
            await hosting.begin(hall, game_setup(tournament, match), "system")
            await hall.games.execute(job.game, SetPaused(held, at=hall.now()))
        else:
            with suppress(NotFound):
                await hall.games.execute(job.game, Cancel(at=hall.now()))


async def advance(hall: Hall, job: jobs.AdvanceTournament) -> None:
    command = RecordResult(job.match, job.result, at=hall.now())
    await hall.tournaments.execute(job.tournament, command)
