"""Inviting co-directors and scorers, and taking their roles away.

An invitation is for a named person, so that the rules about those who play can know who they are.
Its link signs that person in for the one tournament.
"""

from typing import NamedTuple

from meldhall_engine.refusals import Conflict, Forbidden
from meldhall_engine.tournament import Tournament
from meldhall_engine.tournament.commands import SetRole
from meldhall_engine.tournament.setup import Role
from meldhall_service.accounts import issuers, players, sign_in
from meldhall_service.accounts.name_matching import known_players
from meldhall_service.imports.name_resolver import MOST_OFFERED
from meldhall_service.imports.similar_names import people_like
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.database import Write
from meldhall_service.store.texts import clean_name
from meldhall_service.tournaments.directing import execute, load_as_director
from meldhall_service.tournaments.entry_by_name import LikelyDouble


class Invitation(NamedTuple):
    """A volunteer's new role, with the way for them to sign in.

    `secret` is that of a sign-in link. If there is none, `ask` has those who may make it.
    """

    player: str
    name: str
    role: Role
    secret: str | None
    ask: list[str]


async def invite(
    ctx: AppContext, caller: Caller, tournament_id: str, player: str, role: Role
) -> Invitation:
    """Give somebody a role, and make a link for them. Sent again, it only makes another link."""
    await _load_to_change(ctx, caller, tournament_id, player, role)
    if (await players.find_unerased(ctx, [player]))[player].kind != "human":
        raise Conflict("not_a_person", "A volunteer is a person, and that is a bot.")
    return await _appoint(ctx, caller, tournament_id, player, role)


async def invite_by_name(
    ctx: AppContext, caller: Caller, tournament_id: str, name: str, role: Role, *, is_new: bool
) -> Invitation:
    """Invite the person who has this name. If nobody has it, they are added.

    A name that is like a member's is refused until it is said that it `is_new`. Under a second
    record, somebody could judge their own game.
    """
    tournament = await _load_to_change(ctx, caller, tournament_id, "", role)
    known = await known_players(ctx, with_bots=False)
    if player := known.find(clean_name(name), prefer=tournament.entered):
        return await invite(ctx, caller, tournament_id, player, role)
    if not is_new and (alike := list(people_like(name, known))[:MOST_OFFERED]):
        raise LikelyDouble(name, {id_: known.names[id_] for id_ in alike})
    player, insert = players.prepare_new_person(name)
    return await _appoint(ctx, caller, tournament_id, player, role, insert)


async def dismiss(ctx: AppContext, caller: Caller, tournament_id: str, player: str) -> None:
    """Take a role away. Somebody who is not playing has no more use for their links."""
    before = await _load_to_change(ctx, caller, tournament_id, player, None)
    await players.get(ctx, player)
    await _set_role(ctx, caller, tournament_id, player, None)
    if player not in before.entered:
        await sign_in.revoke_passes(ctx, "player = $1 AND scope = $2", player, tournament_id)


def may_choose_co_directors(caller: Caller, tournament: Tournament) -> bool:
    return caller.is_in_charge(tournament.setup.director)


async def _load_to_change(
    ctx: AppContext, caller: Caller, tournament_id: str, player: str, role: Role | None
) -> Tournament:
    tournament = await load_as_director(ctx, caller, tournament_id)
    about_a_co_director = role == "co_director" or player in tournament.setup.co_directors
    if about_a_co_director and not may_choose_co_directors(caller, tournament):
        raise Forbidden("not_director", "Only the tournament's own director chooses co-directors.")
    return tournament


async def _set_role(
    ctx: AppContext,
    caller: Caller,
    tournament_id: str,
    player: str,
    role: Role | None,
    *writes: Write,
) -> Tournament:
    """Change a role. Whoever is not a co-director keeps no way in that they made for the desk."""
    tournament = await execute(ctx, caller, tournament_id, SetRole(player, role), *writes)
    # Online, `issuers` stops everything that they made, but puts nobody out of a game.
    if player not in tournament.setup.directors and tournament.setup.play == "cards":
        others = [each for each in tournament.setup.desk if each != player]
        where = "scope = $1 AND issuer = $2 AND player = ANY($3)"
        await sign_in.revoke_passes(ctx, where, tournament_id, player, others)
    return tournament


async def _appoint(
    ctx: AppContext, caller: Caller, tournament_id: str, player: str, role: Role, *writes: Write
) -> Invitation:
    tournament = await _set_role(ctx, caller, tournament_id, player, role, *writes)
    name = (await players.get(ctx, player)).name
    try:
        # Online, this link would show the volunteer's hand just as their card would.
        await issuers.check_may_issue_cards(ctx, caller, tournament, player)
    except issuers.IssuerIsPlaying as refusal:
        return Invitation(player, name, role, None, refusal.ask)
    issuer = await issuers.issuer_to_record(ctx, caller, tournament)
    secret = await sign_in.scoped_link(ctx, player, tournament_id, issuer)
    return Invitation(player, name, role, secret, [])
