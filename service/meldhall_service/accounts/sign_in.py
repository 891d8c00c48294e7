"""Signing a browser in with no password. A link or a card is exchanged for a session.

All three are passes: random secrets, stored hashed. A link works once. A printed card works again
and again, but only in its own tournament, since its director could otherwise pass for anybody.
"""

import secrets
from collections.abc import Sequence
from typing import Literal, NamedTuple

import asyncpg

from meldhall_engine.refusals import Conflict, Forbidden, NotFound
from meldhall_service.accounts import issuers, players
from meldhall_service.accounts.tokens import hash_secret
from meldhall_service.runtime.callers import ADMIN, Caller
from meldhall_service.runtime.context import AppContext, per_worker
from meldhall_service.store.batched_lookups import BatchedLookups

Kind = Literal["link", "card", "session"]

_HOUR = 3_600_000
SESSION_DAYS = 180
PASS_MILLISECONDS = SESSION_DAYS * 24 * _HOUR
_PLAYERS_LINK, _ADMINS_LINK = 7 * 24 * _HOUR, _HOUR

_HAS_SAT = """
    SELECT true FROM games JOIN seat_devices ON game = id AND player = $1
    WHERE players @> ARRAY[$1] AND $2 = ANY(devices) LIMIT 1
"""


class Pass(NamedTuple):
    """A link, card or session, with whom it signs in.

    `scope` is the one tournament or game that it is good for. `issuer` made the card that it comes
    from, and did not play at the time.
    """

    caller: Caller
    name: str
    scope: str | None
    secret: str
    issuer: str | None = None

    @property
    def guest(self) -> bool:
        return self.caller.guest

    @property
    def is_full(self) -> bool:
        return self.scope is None and not self.guest

    @property
    def tournament(self) -> str | None:
        return self.scope if (self.scope or "").startswith("t_") else None


async def link_for(ctx: AppContext, caller: Caller, player: str | None) -> str:
    """Make a sign-in link for a player whom the caller manages, or with none for the caller."""
    if player is None and caller.is_admin:
        return await _full_link(ctx, ADMIN.id, _ADMINS_LINK)
    found = await players.check_may_manage(ctx, caller, player or caller.id)
    if found.erased:
        raise Conflict("erased", "This player has been erased.")
    await issuers.check_may_issue_link_or_token(ctx, caller, found.id)
    return await _full_link(ctx, found.id, _PLAYERS_LINK)


async def link_for_another_device(ctx: AppContext, holder: Pass) -> str:
    """Make a link for another device of a pass's holder. It is good for no more than theirs."""
    if holder.scope is None:
        return await link_for(ctx, holder.caller, None)
    return await scoped_link(ctx, holder.caller.id, holder.scope, holder.issuer)


async def scoped_link(ctx: AppContext, player: str, scope: str, issuer: str | None) -> str:
    """Make a link that is good for one tournament or game. The caller's right has been checked."""
    (secret,) = await issue_passes(ctx, "link", [player], scope, _PLAYERS_LINK, issuer=issuer)
    return secret


async def peek(ctx: AppContext, secret: str) -> Pass:
    """Whom a link or card would sign in. This uses nothing up."""
    found = await _find(ctx, [secret], "link", "card")
    if not found:
        raise _bad_link()
    if stop := await _stopped_by_issuer(ctx, found[0]):
        raise Forbidden(
            "card_stopped",
            "This card no longer works. Whoever made it now plays in the tournament or has left"
            " its desk, and could see your hand with it."
            f" Ask {' or '.join(stop.ask)} for a new one.",
        )
    return found[0]


async def redeem(ctx: AppContext, secret: str) -> Pass:
    """Whom a link or card signs in. A link is used up."""
    found = await peek(ctx, secret)
    kind = await ctx.db.fetchval(
        """
        WITH spent AS (DELETE FROM passes WHERE hash = $1 AND kind = 'link' RETURNING kind)
        SELECT kind FROM spent UNION SELECT kind FROM passes WHERE hash = $1 AND kind = 'card'
        """,
        hash_secret(secret),
    )
    if kind is None:
        raise _bad_link()
    return found


async def open_session(
    ctx: AppContext, player: str, used: Pass | None, held: Sequence[Pass]
) -> Pass:
    """Start a browser's session, perhaps from a `used` link or card. The caller has checked it.

    A browser that has `held` passes stays the same device, so signing in again alarms no table.
    """
    device = held[0].caller.device if held else secrets.token_hex(8)
    scope, issuer = (used.scope, used.issuer) if used else (None, None)
    made = await issue_passes(ctx, "session", [player], scope, PASS_MILLISECONDS, device, issuer)
    return (await _find(ctx, made, "session"))[0]


async def find_valid_sessions(ctx: AppContext, secrets_: Sequence[str]) -> list[Pass]:
    """Return the sessions with these secrets that are still good, in the same order.

    One from a stopped card is good if it has been at a table, so nobody is put out of a game. It is
    then the player's own device, or one that every table is told of.
    """
    good = []
    for each in await _find(ctx, secrets_, "session") if secrets_ else ():
        if not await _stopped_by_issuer(ctx, each):
            good.append(each)
        elif await ctx.db.fetchval(_HAS_SAT, each.caller.id, each.caller.device):
            good.append(each._replace(issuer=None))
    return good


async def _stopped_by_issuer(ctx: AppContext, held: Pass) -> issuers.CardsStopped | None:
    if held.issuer is None or held.tournament is None:
        return None
    tournament = (await ctx.tournaments.load(held.tournament)).state
    stop = await issuers.find_stop_on_cards(ctx, tournament, held.issuer)
    return stop if stop and held.caller.id not in stop.own else None


async def sign_out(ctx: AppContext, held: Sequence[Pass]) -> None:
    hashes = [hash_secret(each.secret) for each in held]
    await revoke_passes(ctx, "hash = ANY($1)", hashes)


async def sign_out_everywhere(ctx: AppContext, holder: Pass, keeping: Sequence[Pass] = ()) -> None:
    """Sign the holder out everywhere. A card ends only what is good for its own tournament."""
    await revoke_passes(
        ctx,
        """
        (player = $1 OR ($2 AND player IS NULL))
            AND ($3::text IS NULL OR scope = $3) AND hash <> ALL($4)
        """,
        holder.caller.id,
        holder.caller.is_admin,
        holder.scope,
        [hash_secret(each.secret) for each in keeping],
    )


async def revoke_passes(ctx: AppContext, where: str, *arguments: object) -> None:
    """Delete passes, and keep their hashes until they run out, so that no restore revives them."""
    sql = f"""
        WITH gone AS (DELETE FROM passes WHERE {where} RETURNING hash, expires_at)
        INSERT INTO revoked_passes SELECT * FROM gone ON CONFLICT DO NOTHING
    """
    await ctx.db.execute(sql, *arguments)


@per_worker
def _passes(ctx: AppContext) -> BatchedLookups:
    """A hall full of phones shares its queries. No pass is cached, so a sign-out holds at once."""
    sql = """
        SELECT hash, player, director, owner, guest, name, scope, issuer, passes.kind, expires_at,
            admin_key, coalesce(device, md5(hash)) AS device
        FROM passes LEFT JOIN players ON id = player WHERE hash = asked.secret
    """
    return BatchedLookups(ctx.db, sql, secret="bytea")


async def _find(ctx: AppContext, secrets_: Sequence[str], *kinds: Kind) -> list[Pass]:
    found = []
    for secret in dict.fromkeys(secrets_):
        row = next(iter(await _passes(ctx).find(hash_secret(secret))), None)
        if row is None or row["kind"] not in kinds or row["expires_at"] <= ctx.now():
            continue
        if row["player"] is not None or row["admin_key"] == hash_secret(ctx.admin_token):
            found.append(_pass_from_row(row, secret))
    return found


def _pass_from_row(row: asyncpg.Record, secret: str) -> Pass:
    if row["player"] is None:
        return Pass(ADMIN._replace(device=row["device"]), "Administrator", None, secret)
    hosts = row["director"] and row["scope"] is None
    caller = Caller(row["player"], hosts, row["device"], row["owner"], row["guest"])
    return Pass(caller, row["name"], row["scope"], secret, row["issuer"])


async def _full_link(ctx: AppContext, holder: str, life: int) -> str:
    return (await issue_passes(ctx, "link", [holder], None, life))[0]


async def issue_passes(
    ctx: AppContext,
    kind: Kind,
    holders: Sequence[str],
    scope: str | None,
    life: int,
    device: str | None = None,
    issuer: str | None = None,
) -> list[str]:
    """Store a new pass for each holder, and return their secrets."""
    # 128 bits keep a QR code coarse enough for an old phone.
    made = [secrets.token_urlsafe(16) for _ in holders]
    await ctx.db.execute(
        """
        WITH lapsed AS (DELETE FROM passes WHERE expires_at <= $6),
            forgotten AS (DELETE FROM revoked_passes WHERE expires_at <= $6)
        INSERT INTO passes (hash, kind, player, admin_key, scope, expires_at, device, issuer)
        SELECT hash, $3, player, CASE WHEN player IS NULL THEN $4::bytea END, $5, $7, $8, $9
        FROM unnest($1::bytea[], $2::text[]) AS made (hash, player)
        """,
        [hash_secret(secret) for secret in made],
        [None if holder == ADMIN.id else holder for holder in holders],
        kind,
        hash_secret(ctx.admin_token),
        scope,
        ctx.heartbeat.surely_past(),
        ctx.now() + life,
        device,
        issuer,
    )
    return made


def _bad_link() -> NotFound:
    return NotFound(
        "bad_link", "This link has been used, has run out, or is mistyped. Ask for a new one."
    )
