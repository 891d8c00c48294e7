"""A table that waits for its players, and becomes an unrated game once it is full.

An invitation is the id that its game will have, which nothing makes public before then.
"""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from hashlib import sha256
from typing import NamedTuple

import msgspec

from meldhall_engine.bots import HOUSE_BOTS
from meldhall_engine.core.seats import PARTNER, SEATS, Seat
from meldhall_engine.game import Setup
from meldhall_engine.refusals import Conflict, Forbidden, NotFound
from meldhall_service.accounts import sign_in
from meldhall_service.games import hosting, quota
from meldhall_service.runtime.callers import Account, Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.database import Connection, DbPool
from meldhall_service.store.ids import could_be_id
from meldhall_service.store.texts import clean_name

HOSTS_SEAT: Seat = "S"
HOURS_OPEN = 48


class Guest(NamedTuple):
    """Somebody who only typed a name. Their browser's `ticket`, sent twice, seats them once."""

    name: str
    ticket: str


class Seated(NamedTuple):
    game: str
    player: str


class Lobby(NamedTuple):
    """A table that is waiting for its players."""

    host: str
    setup: Setup

    @property
    def free(self) -> list[Seat]:
        return [seat for seat in SEATS[self.setup.rules.players] if seat not in self.setup.seats]

    def seat_of(self, player: str | None) -> Seat | None:
        return next((seat for seat, each in self.setup.seats.items() if each == player), None)


def may_invite(ctx: AppContext, holder: sign_in.Pass | None) -> bool:
    return holder is not None or ctx.settings.open_signup


async def open_lobby(
    ctx: AppContext,
    holder: sign_in.Pass | None,
    account: Account,
    host: Caller | Guest,
    ticket: str,
    setup: Setup,
) -> Seated:
    """Open a lobby, and seat its host.

    `setup` seats only house bots. Its id is set here, and the same ticket gives the same one.
    """
    if not may_invite(ctx, holder):
        raise Forbidden("not_invited", "Sign in to start a game, or ask a player to invite you.")
    # Not from the host, who is a guest with a session by the second click.
    game = _derived_id("g", ticket, repr((account.id, setup)))
    expires_at = ctx.now() + HOURS_OPEN * 3_600_000
    await quota.reserve(ctx, account, game, expires_at)
    async with ctx.db.acquire() as connection, connection.transaction():
        player = await _player_id_for(connection, game, host)
        setup = msgspec.structs.replace(setup, id=game, seats=setup.seats | {HOSTS_SEAT: player})
        lapsed = "DELETE FROM invitations WHERE expires_at <= $1"
        await connection.execute(lapsed, ctx.heartbeat.surely_past())
        await connection.execute(
            """
            INSERT INTO invitations (game, host, setup, expires_at) VALUES ($1, $2, $3, $4)
            ON CONFLICT DO NOTHING
            """,
            game,
            player,
            msgspec.json.encode(setup).decode(),
            expires_at,
        )
    await load_lobby_and_begin_if_full(ctx, game)
    return Seated(game, player)


async def load_lobby_and_begin_if_full(ctx: AppContext, game: str) -> Lobby:
    """Read a lobby, and begin its game if it is full, in case the server stopped before it did."""
    lobby = await _read(ctx.db, game, ctx.now())
    if not lobby.free:
        await hosting.begin(ctx, lobby.setup, lobby.host)
    return lobby


async def lobbies_seating(ctx: AppContext, players: Collection[str]) -> list[Lobby]:
    """The lobbies in which any of these players has a seat."""
    sql = """
        SELECT host, setup FROM invitations
        WHERE expires_at > $2 AND NOT EXISTS (SELECT FROM games WHERE id = game)
            AND EXISTS (SELECT FROM jsonb_each_text(setup::jsonb -> 'seats') WHERE value = ANY($1))
        ORDER BY expires_at DESC
    """
    rows = await ctx.db.fetch(sql, list(players), ctx.now()) if players else []
    return [Lobby(row["host"], msgspec.json.decode(row["setup"], type=Setup)) for row in rows]


async def has_begun(ctx: AppContext, game: str) -> bool:
    """Whether an invitation has become a game, to which its link then leads for good."""
    sql = "SELECT EXISTS (SELECT FROM games WHERE id = $1)"
    return could_be_id(game) and bool(await ctx.db.fetchval(sql, game))


async def sit(ctx: AppContext, game: str, who: Caller | Guest, seat: Seat) -> Seated:
    """Give somebody a free seat in a lobby. If they already have one, they move."""
    async with _locked_lobby(ctx, game) as (connection, lobby):
        player = await _player_id_for(connection, game, who)
        if (held := lobby.seat_of(player)) != seat:
            _check_waiting(lobby)
            if seat not in lobby.free:
                raise Conflict("seat_taken", "That seat is not free. Choose another.")
            if held:
                del lobby.setup.seats[held]
            lobby.setup.seats[seat] = player
    return Seated(game, player)


async def free_seat(ctx: AppContext, caller: Caller, game: str, seat: Seat) -> None:
    """Empty one's own seat; or, as the host, anybody else's."""
    async with _locked_lobby(ctx, game) as (_, lobby):
        _check_waiting(lobby)
        sitter = lobby.setup.seats.get(seat)
        if sitter == lobby.host:
            raise Conflict("hosts_seat", "The host keeps a seat.")
        if sitter and caller.id not in (sitter, lobby.host):
            raise Forbidden("not_host", "Only the host frees somebody else's seat.")
        lobby.setup.seats.pop(seat, None)


async def fill_with_bots(ctx: AppContext, caller: Caller, game: str) -> None:
    """Seat `expert` wherever a person lacks a partner, and `steady` in the other free seats."""
    async with _locked_lobby(ctx, game) as (_, lobby):
        if caller.id != lobby.host:
            raise Forbidden("not_host", "Only the host starts the game early.")
        setup = lobby.setup
        people = [seat for seat, player in setup.seats.items() if player not in HOUSE_BOTS]
        for seat in lobby.free:
            partners_a_person = setup.rules.players == 4 and PARTNER[seat] in people
            setup.seats[seat] = "house:expert" if partners_a_person else "house:steady"


@asynccontextmanager
async def _locked_lobby(ctx: AppContext, game: str) -> AsyncIterator[tuple[Connection, Lobby]]:
    """Lock a lobby, and keep what is done to its seats."""
    async with ctx.db.acquire() as connection, connection.transaction():
        lobby = await _read(connection, game, ctx.now(), "FOR UPDATE")
        yield connection, lobby
        sql = "UPDATE invitations SET setup = $2, version = version + 1 WHERE game = $1"
        await connection.execute(sql, game, msgspec.json.encode(lobby.setup).decode())
    await load_lobby_and_begin_if_full(ctx, game)
    ctx.wakeups.wake(game)


async def _read(database: DbPool | Connection, game: str, now: int, lock: str = "") -> Lobby:
    sql = f"SELECT host, setup FROM invitations WHERE game = $1 AND expires_at > $2 {lock}"
    row = await database.fetchrow(sql, game, now) if could_be_id(game) else None
    if row is None:
        raise NotFound(
            "bad_invitation", "This invitation has run out, or is mistyped. Ask for a new one."
        )
    return Lobby(row["host"], msgspec.json.decode(row["setup"], type=Setup))


def _check_waiting(lobby: Lobby) -> None:
    if not lobby.free:
        raise Conflict("table_full", "The table is full, and the game has begun.")


async def _player_id_for(connection: Connection, game: str, who: Caller | Guest) -> str:
    """Return a caller's id, or add a guest as a player and return theirs."""
    if isinstance(who, Caller):
        return who.id
    player = _derived_id("p", who.ticket, game)
    await connection.execute(
        """
        INSERT INTO players (id, name, kind, guest) VALUES ($1, $2, 'human', true)
        ON CONFLICT DO NOTHING
        """,
        player,
        clean_name(who.name),
    )
    return player


def _derived_id(prefix: str, ticket: str, subject: str) -> str:
    return f"{prefix}_{sha256(repr((prefix, ticket, subject)).encode()).hexdigest()[:20]}"
