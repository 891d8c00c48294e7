"""Entering somebody who has walked up to the desk and given their name."""

from collections.abc import Collection, Sequence

from meldhall_engine.refusals import Invalid
from meldhall_engine.tournament import Enter, Substitute, Tournament
from meldhall_service.accounts import players
from meldhall_service.accounts.name_matching import KnownPlayers, known_players, name_key
from meldhall_service.imports.name_resolver import MOST_OFFERED
from meldhall_service.imports.similar_names import Likeness, people_like
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.spreadsheets.names import split_names
from meldhall_service.spreadsheets.rows import clean_cell, quote
from meldhall_service.store.database import Write
from meldhall_service.store.request_keys import RequestKey
from meldhall_service.tournaments.directing import load_as_director
from meldhall_service.tournaments.entries import add, execute_substitution, new_entrant


class AmbiguousName(Invalid):
    """Refuses a name that several `players` have. Any of their ids may be given in its place."""

    def __init__(self, typed: str, players: list[str]) -> None:
        detail = f"{len(players)} players are called {quote(typed)}. Choose which one."
        super().__init__("ambiguous_name", detail)
        self.typed, self.players = typed, players


class LikelyDouble(Invalid):
    """Refuses a new name that may mean one of the known players in `alike`, which has names by id.

    Their id may be given in its place, or the name may be said to be `new`.
    """

    def __init__(self, typed: str, alike: dict[str, str]) -> None:
        detail = f"{quote(typed)} is not known. Is it {' or '.join(alike.values())}?"
        super().__init__("likely_double", detail)
        self.typed, self.alike = typed, alike


async def known_players_for(ctx: AppContext, tournament: Tournament) -> KnownPlayers:
    online = tournament.setup.play == "online"
    return await known_players(ctx, with_bots=online, entered=tournament.entered)


async def enter(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    tournament_id: str,
    *,
    names: Sequence[str],
    team: str | None,
    from_round: int | None,
    new: Collection[str] = (),
) -> str:
    """Enter players by name. A name that nobody has becomes a new player.

    One that is like a known player's is refused, unless it is among those said to be `new`.
    """
    tournament = await load_as_director(ctx, caller, tournament_id)
    known = await known_players_for(ctx, tournament)
    found = [_person(tournament, known, name, new) for name in names]
    if all(adding for _, adding in found) and len(set(map(name_key, names))) < len(names):
        raise Invalid("wrong_players", "A partnership is two different players.")
    entrant, writes = new_entrant(tuple(id_ for id_, _ in found), team, None, None)
    writes += [write for _, adding in found for write in adding]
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
    new: Collection[str] = (),
) -> None:
    tournament = await load_as_director(ctx, caller, tournament_id)
    joining, writes = _person(tournament, await known_players_for(ctx, tournament), name, new)
    command = Substitute(entrant, leaving, joining, from_round)
    await execute_substitution(ctx, caller, key, tournament, command, writes)


def _person(
    tournament: Tournament, known: KnownPlayers, typed: str, new: Collection[str]
) -> tuple[str, list[Write]]:
    name = clean_cell(typed)
    try:
        if id_ := known.find(name, prefer=tournament.entered):
            return id_, []
    except Invalid:
        raise AmbiguousName(typed, known.called(name)) from None
    names = split_names(name)
    if len(names) != 1:
        raise Invalid("bad_name", f"{quote(typed)} is not one person's name. Give one to a box.")
    # Beside somebody who is here already, a slight likeness is more likely a relative's.
    alike = [
        id_
        for id_, likeness in people_like(names[0], known).items()
        if likeness == Likeness.CLOSE or id_ not in tournament.entered
    ]
    if alike and typed not in new:
        raise LikelyDouble(typed, {id_: known.names[id_] for id_ in alike[:MOST_OFFERED]})
    id_, write = players.prepare_new_person(names[0])
    return id_, [write]
