"""Two games that share their deals stay veiled until both have ended."""

from meldhall_engine.game import Cancel, Game, Unveil
from meldhall_service import jobs
from meldhall_service.callers import Caller
from meldhall_service.hall import Hall


async def unveil(hall: Hall, job: jobs.UnveilTwins) -> None:
    """The end of each game asks for this, so the later one finds both over."""
    both = _with_twin((await hall.games.recall(job.game)).state)
    if all([(await hall.games.load(game_id)).state.end for game_id in both]):
        for game_id in both:
            await hall.games.execute(game_id, Unveil(at=hall.now()))


async def cancel_both(hall: Hall, caller: Caller, game: Game) -> Game:
    """One half alone would give a side the luck of the cards."""
    for game_id in _with_twin(game):
        await hall.games.execute(game_id, Cancel(caller.id, hall.now()))
    await unveil(hall, jobs.UnveilTwins(game.setup.id))
    return (await hall.games.load(game.setup.id)).state


def _with_twin(game: Game) -> tuple[str, str]:
    assert game.setup.twin is not None
    return game.setup.id, game.setup.twin
