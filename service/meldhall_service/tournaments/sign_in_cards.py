"""Issuing and cancelling the printed cards with which a tournament's players sign in."""

from typing import NamedTuple

from meldhall_engine.refusals import Forbidden, NotFound
from meldhall_engine.tournament import Tournament
from meldhall_service.accounts import issuers, players
from meldhall_service.accounts.name_matching import name_key
from meldhall_service.accounts.sign_in import PASS_MILLISECONDS, issue_passes, revoke_passes
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext


class StoppedCards(NamedTuple):
    """The players whose cards no longer work, and whom to `ask` for new ones."""

    players: set[str]
    ask: list[str]


async def issue_cards(
    ctx: AppContext, caller: Caller, tournament_id: str, player: str | None = None
) -> dict[str, str]:
    """Issue a card to each of a tournament's people, or just one. Earlier cards go on working."""
    people = [*await card_holders(ctx, caller, tournament_id, player)]
    tournament = (await ctx.tournaments.load(tournament_id)).state
    issuer = await issuers.issuer_to_record(ctx, caller, tournament)
    cards = await issue_passes(ctx, "card", people, tournament_id, PASS_MILLISECONDS, issuer=issuer)
    return dict(zip(people, cards, strict=True))


async def stopped_cards(ctx: AppContext, tournament: Tournament) -> StoppedCards:
    """The players who have cards, none of which works since its issuer entered."""
    sql = (
        "SELECT issuer, array_agg(player) FROM passes WHERE kind = 'card' AND scope = $1 GROUP BY 1"
    )
    stopped: set[str] = set()
    working: set[str] = set()
    ask: list[str] = []
    for issuer, holders in await ctx.db.fetch(sql, tournament.setup.id):
        if stop := issuer and await issuers.find_stop_on_cards(ctx, tournament, issuer):
            stopped |= set(holders) - stop.own
            ask = stop.ask
        else:
            working.update(holders)
    return StoppedCards(stopped - working, ask)


async def cancel_cards(ctx: AppContext, caller: Caller, tournament_id: str, player: str) -> None:
    """Cancel a player's cards, as when one is lost. Whoever has used one is signed out too."""
    people = [*await card_holders(ctx, caller, tournament_id, player)]
    await revoke_passes(ctx, "player = ANY($1) AND scope = $2", people, tournament_id)


async def card_holders(
    ctx: AppContext, caller: Caller, tournament_id: str, only: str | None = None
) -> dict[str, str]:
    """The names of a tournament's people, by player and in order, for whoever issues its cards."""
    tournament = (await ctx.tournaments.load(tournament_id)).state
    await issuers.check_may_issue_cards(ctx, caller, tournament, only)
    people = await _people_in(ctx, tournament, None if only is None else {only})
    if only is not None and not people:
        raise NotFound("unknown_player", "That is not one of this tournament's people.")
    withheld = _withheld_from(caller, tournament)
    if only in withheld:
        detail = "That card runs the tournament, so only its holder or the director can see to it."
        raise Forbidden("not_director", detail)
    return {id_: name for id_, name in people.items() if id_ not in withheld}


async def withheld_card_holders(
    ctx: AppContext, caller: Caller, tournament_id: str
) -> dict[str, str]:
    """Those of a tournament's people whose cards the caller must leave to the director."""
    tournament = (await ctx.tournaments.load(tournament_id)).state
    return await _people_in(ctx, tournament, _withheld_from(caller, tournament))


def _withheld_from(caller: Caller, tournament: Tournament) -> set[str]:
    """A card carries its holder's role, so a co-director could use it to act as another."""
    if caller.is_in_charge(tournament.setup.director):
        return set()
    return set(tournament.setup.directors) - {caller.id}


async def callers_own_players(
    ctx: AppContext, caller: Caller, tournament_id: str
) -> dict[str, str]:
    """Those of a tournament's people who are the caller."""
    tournament = (await ctx.tournaments.load(tournament_id)).state
    return await _people_in(ctx, tournament, await issuers.own_players(ctx, caller))


async def _people_in(
    ctx: AppContext, tournament: Tournament, among: set[str] | None
) -> dict[str, str]:
    entered = {player for id_ in tournament.entrants for player in tournament.everyone_in(id_)}
    found = await players.find(ctx, entered if among is None else entered & among)
    people = [each for each in found.values() if each.kind == "human" and not each.erased]
    return {each.id: each.name for each in sorted(people, key=lambda each: name_key(each.name))}
