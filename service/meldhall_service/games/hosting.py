"""Creating a game, agreeing that it is rated, and calling it off."""

import secrets

from meldhall_engine.core.seats import Seat
from meldhall_engine.game import Accept, Cancel, Create, Setup, View, view
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.setup import Enforcement, check_setup, is_house
from meldhall_engine.presets import PRESETS
from meldhall_engine.refusals import Conflict, Forbidden, Invalid
from meldhall_engine.rules import Rules
from meldhall_service.accounts import merges, players
from meldhall_service.games import devices, quota, twins
from meldhall_service.ratings import pools
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.database import Write
from meldhall_service.store.ids import new_id
from meldhall_service.store.request_keys import RequestKey, run_once

# A game that has not been stored this long after it was counted has failed to begin.
_MILLISECONDS_TO_BEGIN = 60_000


def new_secret() -> str:
    """A random secret, for a deal or a draw."""
    return secrets.token_hex(32)


async def create(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    *,
    rules: Rules,
    seats: dict[Seat, str],
    enforcement: Enforcement,
    rated: bool,
    pool: str | None,
    clock: TimeControl | None,
    dealer: Seat | None,
) -> str:
    """Start a game that a player or a director asks for, and return its id."""
    seated = await players.find_unerased(ctx, seats.values())
    if (await merges.load(ctx.db)).has_double(seated):
        raise Invalid(
            "one_person", "Two of those players are one person, whose records were merged."
        )
    if not (caller.director or any(caller.id in (p.id, p.owner) for p in seated.values())):
        raise Forbidden("not_seated", "Take a seat yourself, or give one to a bot of yours.")
    if rated and not caller.director and (dealer or rules != PRESETS[rules.preset]):
        # House bots accept anything, and rules can be written so that one seat is sure to lose.
        raise Forbidden(
            "not_director", "Only a director rates a game with its own rules or dealer."
        )
    await pools.check_choice(ctx, caller, pool, rated=rated, seats=rules.players)
    asked = [seat for seat, id_ in seats.items() if id_ != caller.id and not is_house(id_)]
    setup = Setup(
        id=new_id("g"),
        rules=rules,
        seats=seats,
        enforcement=enforcement,
        clock=clock,
        first_dealer=dealer,
        rated=rated,
        pool=pool,
        must_accept=tuple(asked) if rated and not caller.director else (),
    )
    check_setup(setup)

    async def start(*writes: Write) -> None:
        await quota.reserve(ctx, caller.account, setup.id, ctx.now() + _MILLISECONDS_TO_BEGIN)
        await begin(ctx, setup, caller.id, *writes)

    return await run_once(ctx.db, key, setup.id, start)


async def begin(ctx: AppContext, setup: Setup, actor: str, *writes: Write) -> None:
    """Create a game's stream from a setup that has been checked."""
    command = Create(setup, new_secret(), new_secret(), actor, ctx.now())
    await ctx.games.execute(setup.id, command, *writes)


async def accept(ctx: AppContext, caller: Caller, game_id: str) -> View:
    """Agree to play a rated game that somebody else has set up."""
    await ctx.games.load_cached(game_id)
    game = (await ctx.games.execute(game_id, Accept(caller.id, ctx.now()))).state
    return view(await devices.record_device(ctx, caller, game), game.setup.seats_of(caller.id)[0])


async def cancel(ctx: AppContext, caller: Caller, game_id: str) -> View:
    """Call off a game.

    Anybody can be seated by anybody, so anybody can walk away from a game that binds nobody.
    """
    game = (await ctx.games.load(game_id)).state
    seats = game.setup.seats_of(caller.id)
    if game.setup.tournament or not (caller.is_admin or (seats and not game.rated)):
        raise Forbidden(
            "cannot_cancel",
            "A player may cancel an unrated game of their own, and the administrator a rated one."
            " A tournament's games cannot be cancelled.",
        )
    if game.veiled:
        return view(await twins.cancel_both(ctx, caller, game))
    if game.end and not game.cancelled:
        raise Conflict("game_over", "The game is over. Dispute its result to change it.")
    game = (await ctx.games.execute(game_id, Cancel(caller.id, ctx.now()))).state
    return view(game, seats[0] if seats else None)
