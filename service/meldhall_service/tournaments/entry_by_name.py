"""Entering somebody who has walked up to the desk and given their name."""

from collections.abc import Sequence

from meldhall_engine.refusals import Invalid
from meldhall_engine.tournament import Enter, Substitute, Tournament
from meldhall_service.accounts import players
from meldhall_service.accounts.name_matching import KnownPlayers, known_players, name_key
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.spreadsheets.names import split_names
from meldhall_service.spreadsheets.rows import quote, tidy
from meldhall_service.store.database import Write
from meldhall_service.store.request_keys import RequestKey
from meldhall_service.tournaments.directing import load_as_director
from meldhall_service.tournaments.entries import add, new_entrant, put_in


class Namesakes(Invalid):
    """Refuses a name that several `players` have. Any of their ids may be given in its place."""

    def __init__(self, typed: str, players: list[str]) -> None:
        detail = f"{len(players)} players are called {quote(typed)}. Choose which one."
        super().__init__("ambiguous_name", detail)
        self.typed, self.players = typed, players


async def known_to(ctx: AppContext, tournament: Tournament) -> KnownPlayers:
    return await known_players(ctx, with_bots=tournament.setup.play == "online")


async def enter(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    tournament_id: str,
    *,
    names: Sequence[str],
    team: str | None,
    from_round: int | None,
) -> str:
    """Enter players by name. A name that nobody has becomes a new player."""
    tournament = await load_as_director(ctx, caller, tournament_id)
    known = await known_to(ctx, tournament)
    found = [_person(tournament, known, name) for name in names]
    if all(new for _, new in found) and len(set(map(name_key, names))) < len(names):
        raise Invalid("wrong_players", "A partnership is two different players.")
    entrant, writes = new_entrant(tuple(id_ for id_, _ in found), team, None, None)
    writes += [write for _, new in found for write in new]
    return await add(ctx, caller, key, tournament, Enter((entrant,), from_round), writes)


async def substitute(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    tournament_id: str,
    *,
    entrant: str,
    leaving: str,
    name: str,
    from_round: int | None,
) -> None:
    tournament = await load_as_director(ctx, caller, tournament_id)
    joining, writes = _person(tournament, await known_to(ctx, tournament), name)
    command = Substitute(entrant, leaving, joining, from_round)
    await put_in(ctx, caller, key, tournament, command, writes)


def _person(tournament: Tournament, known: KnownPlayers, typed: str) -> tuple[str, list[Write]]:
    name = tidy(typed)
    try:
        if id_ := known.find(name, prefer=tournament.entered):
            return id_, []
    except Invalid:
        alike = [id_ for id_, each in known.names.items() if name_key(each) == name_key(name)]
        raise Namesakes(typed, alike) from None
    names = split_names(name)
    if len(names) != 1:
        raise Invalid("bad_name", f"{quote(typed)} is not one person's name. Give one to a box.")
    id_, write = players.add_person(names[0])
    return id_, [write]
