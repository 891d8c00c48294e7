"""What entrants are called."""

from collections.abc import Collection, Iterable, Mapping

from meldhall_engine.sentences import Sentence, Who
from meldhall_engine.tournament import Entrant, Match, Tournament
from meldhall_service.accounts import players
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import texts


async def name_of_tournament(ctx: AppContext, tournament: Tournament) -> str:
    return (await texts.fetch(ctx.db, [tournament.setup.name]))[tournament.setup.name.id]


async def names_of(ctx: AppContext, tournament: Tournament, ids: Iterable[str]) -> dict[str, str]:
    """By id, for these entrants and all their players. One with no name goes by its players'."""
    entrants = [tournament.entrant(id_) for id_ in ids]
    return await _names(ctx, entrants, (p for e in entrants for p in tournament.everyone_in(e.id)))


async def names_of_removed(ctx: AppContext, tournament: Tournament) -> dict[str, str]:
    """By id, for the entrants who were removed, whom only the log still names."""
    removed = tournament.removed.values()
    return await _names(ctx, removed, (player for each in removed for player in each.players))


async def _names(
    ctx: AppContext, entrants: Collection[Entrant], player_ids: Iterable[str]
) -> dict[str, str]:
    given = await texts.fetch(ctx.db, (entrant.name for entrant in entrants))
    people = await players.find(ctx, player_ids)
    return {id_: player.name for id_, player in people.items()} | {
        entrant.id: given.get(entrant.name.id if entrant.name else "")
        or " & ".join(people[player].name for player in entrant.players)
        for entrant in entrants
    }


async def all_names(ctx: AppContext, tournament: Tournament) -> dict[str, str]:
    return await names_of(ctx, tournament, tournament.entrants)


def entrant_name_in_match(
    tournament: Tournament, match: Match, entrant: str, names: Mapping[str, str]
) -> str:
    """By those who sat there. A chair that changed hands between games is `Bob / Ivy`."""
    if entrant not in tournament.substitutions or tournament.entrants[entrant].name:
        return names[entrant]
    games = [leg.players for leg in match.legs] or [tournament.lineups(match)]
    chairs = zip(*(match.playing_for(entrant, each) for each in games), strict=True)
    return " & ".join(" / ".join(names[p] for p in dict.fromkeys(each)) for each in chairs)


def side_names(tournament: Tournament, match: Match, names: Mapping[str, str]) -> list[str]:
    return [
        " & ".join(
            entrant_name_in_match(tournament, match, entrant, names) for entrant in side or ()
        )
        for side in match.sides
    ]


def with_names(sentence: Sentence, names: Mapping[str, str]) -> Sentence:
    """Call the players and entrants in a sentence by name. One who is not known keeps their id."""
    return sentence.fill(Who, lambda who: names.get(who.value, who.value))
