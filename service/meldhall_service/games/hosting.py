"""Creating a game, and agreeing that it is rated."""

import secrets
from functools import partial

from meldhall_engine.game import Accept, Create, Setup, View, view
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.setup import Enforcement, is_house
from meldhall_engine.refusals import Forbidden
from meldhall_engine.rules import Rules
from meldhall_engine.seats import Seat
from meldhall_service import players
from meldhall_service.callers import Caller
from meldhall_service.hall import Hall
from meldhall_service.ids import new_id
from meldhall_service.store.database import Write
from meldhall_service.store.request_keys import RequestKey, once


def new_secret() -> str:
    return secrets.token_hex(32)


async def create(
    hall: Hall,
    caller: Caller,
    key: RequestKey | None,
    *,
    rules: Rules,
    seats: dict[Seat, str],
    enforcement: Enforcement,
    rated: bool,
    clock: TimeControl | None,
    dealer: Seat | None,
) -> str:
    seated = await players.find(hall, seats.values())
    if not (caller.director or any(caller.id in (p.id, p.owner) for p in seated.values())):
        raise Forbidden("not_seated", "Take a seat yourself, or give one to a bot of yours.")
    asked = [seat for seat, id_ in seats.items() if id_ != caller.id and not is_house(id_)]
    setup = Setup(
        id=new_id("g"),
        rules=rules,
        seats=seats,
        enforcement=enforcement,
        clock=clock,
        first_dealer=dealer,
        rated=rated,
        must_accept=tuple(asked) if rated and not caller.director else (),
    )
    return await once(hall.pool, key, setup.id, partial(begin, hall, setup, caller.id))


async def begin(hall: Hall, setup: Setup, actor: str, *writes: Write) -> None:
    command = Create(setup, new_secret(), new_secret(), actor, hall.now())
    await hall.games.execute(setup.id, command, *writes)


async def accept(hall: Hall, caller: Caller, game_id: str) -> View:
    await hall.games.recall(game_id)
    game = (await hall.games.execute(game_id, Accept(caller.id, hall.now()))).state
    return view(game, game.setup.seats_of(caller.id)[0])
