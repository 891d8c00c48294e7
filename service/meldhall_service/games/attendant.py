"""What the server does in a game unasked: house bots' moves, and the clock."""

from contextlib import suppress
from random import SystemRandom

from meldhall_engine.bots import HOUSE_BOTS, SLOW_BOTS
from meldhall_engine.game import Command, MakeMove, Tick, due, view
from meldhall_engine.refusals import Conflict
from meldhall_service.games import pondering
from meldhall_service.games.hosting import new_secret
from meldhall_service.hall import Hall
from meldhall_service.store.leasing import LEASE_MILLISECONDS

_rng = SystemRandom()


async def attend(hall: Hall, game_id: str) -> tuple[int, int | None]:
    head = await hall.games.load(game_id)
    game, seat = head.state, head.state.to_act
    if seat and game.setup.seats[seat] in SLOW_BOTS:
        pondering.begin(hall, head, seat)
        return head.tip.version, hall.now() + LEASE_MILLISECONDS
    command: Command
    if seat and (bot := HOUSE_BOTS.get(player := game.setup.seats[seat])):
        move = bot(view(game, seat), _rng)
        command = MakeMove(seat, game.turn, move, new_secret(), player, hall.now())
    else:
        outages = await hall.heartbeat.outages()
        command = Tick(new_secret(), hall.now(), outages)
    # Another worker may have got there first.
    with suppress(Conflict):
        head = await hall.games.execute(game_id, command)
    return head.tip.version, due(head.state)
