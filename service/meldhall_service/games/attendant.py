"""What the server does in a game unasked: house bots' moves, the clock, cancelling."""

from contextlib import suppress
from random import SystemRandom

from meldhall_engine.bots import HOUSE_BOTS
from meldhall_engine.game import Cancel, Command, MakeMove, Tick, due, view
from meldhall_engine.refusals import Conflict, NotFound
from meldhall_service import jobs
from meldhall_service.games.hosting import new_secret
from meldhall_service.hall import Hall

_rng = SystemRandom()


async def attend(hall: Hall, game_id: str) -> tuple[int, int | None]:
    head = await hall.games.load(game_id)
    game, seat = head.state, head.state.to_act
    command: Command
    if seat and (bot := HOUSE_BOTS.get(player := game.setup.seats[seat])):
        move = bot(view(game, seat), _rng)
        command = MakeMove(seat, game.turn, move, new_secret(), player, hall.now())
    else:
        command = Tick(new_secret(), hall.now(), hall.heartbeat.outages)
    # Another worker may have got there first.
    with suppress(Conflict):
        head = await hall.games.execute(game_id, command)
    return head.tip.version, due(head.state)


async def cancel(hall: Hall, job: jobs.CancelGame) -> None:
    # A game that is not there yet is cancelled by the job that creates it, if that ever does.
    with suppress(NotFound):
        await hall.games.execute(job.game, Cancel(at=hall.now()))
