"""The jobs that carry matches out to games, and results back."""

from meldhall_engine.tournament import RecordResult
from meldhall_engine.tournament.games import game_setup
from meldhall_service import jobs
from meldhall_service.games import attendant, hosting
from meldhall_service.hall import Hall


async def start_game(hall: Hall, job: jobs.StartGame) -> None:
    tournament = (await hall.tournaments.load(job.tournament)).state
    if (match := tournament.matches[job.match]).game == job.game:
        await hosting.begin(hall, game_setup(tournament, match), "system")
    # A correction may have unseated the match, and its cancelling job found no game yet.
    tournament = (await hall.tournaments.load(job.tournament)).state
    if tournament.matches[job.match].game != job.game:
        await attendant.cancel(hall, jobs.CancelGame(job.game))


async def advance(hall: Hall, job: jobs.AdvanceTournament) -> None:
    command = RecordResult(job.match, job.result, at=hall.now())
    await hall.tournaments.execute(job.tournament, command)
