"""What entrants are called."""

import re
from collections.abc import Iterable, Mapping

from meldhall_engine.tournament import Entrant, Tournament
from meldhall_service import players, texts
from meldhall_service.hall import Hall

_ID = re.compile(r"\b[pe]_\w+")


async def names_of(hall: Hall, entrants: Iterable[Entrant]) -> dict[str, str]:
    """By id, for the entrants and for their players. An entrant with no name goes by theirs."""
    entrants = list(entrants)
    given = await texts.fetch(hall.pool, (entrant.name for entrant in entrants))
    people = await players.find(hall, (player for each in entrants for player in each.players))
    return {id_: player.name for id_, player in people.items()} | {
        entrant.id: given.get(entrant.name.id if entrant.name else "")
        or " & ".join(people[player].name for player in entrant.players)
        for entrant in entrants
    }


async def all_names(hall: Hall, tournament: Tournament) -> dict[str, str]:
    return await names_of(hall, tournament.entrants.values())


async def with_names(hall: Hall, tournament: Tournament, sentence: str) -> str:
    """The engine knows people only by id, and a director only by name."""
    if not _ID.search(sentence):
        return sentence
    return put_names(sentence, await all_names(hall, tournament))


def put_names(sentence: str, names: Mapping[str, str]) -> str:
    return _ID.sub(lambda id_: names.get(id_[0], id_[0]), sentence)
