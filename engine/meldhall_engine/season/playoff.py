"""Who goes on from a season to its playoff, and as which entrants."""

from collections.abc import Collection, Iterable, Sequence

from meldhall_engine.refusals import Conflict, Invalid
from meldhall_engine.season.night import Team
from meldhall_engine.season.standings import SeasonRow
from meldhall_engine.sentences import Sentence, Who, joined
from meldhall_engine.tournament.setup import Stage


def qualifiers(rows: Iterable[SeasonRow], size: int, without: Collection[str]) -> list[Team]:
    """Take the best `size` ranked teams, passing over any that has a player in `without`.

    A player goes on only with their best partnership. A tie for the last place is refused.
    """
    going: list[SeasonRow] = []
    taken = set(without)
    for row in rows:
        if row.rank is not None and taken.isdisjoint(row.team):
            going.append(row)
            taken.update(row.team)
    if len(going) < size:
        detail = f"That takes {size} who have a rank, and there are {len(going)}."
        raise Conflict("too_few_entrants", detail)
    if going[size:] and going[size].rank == going[size - 1].rank:
        level = (_named(row.team) for row in going if row.rank == going[size].rank)
        raise Conflict(
            "level",
            Sentence(
                joined(", ", level),
                " are level for the last place. Leave out whoever does not go on, or take more.",
            ),
        )
    return [row.team for row in going[:size]]


def playoff_entrants(teams: Sequence[Team], stage: Stage, seats: int) -> list[Team]:
    """Form the stage's entrants in order of seeding. Lone players are paired best with last."""
    players = [player for team in teams for player in team]
    seen: set[str] = set()
    for player in players:
        if player in seen:
            raise Invalid("wrong_players", Sentence(Who(player), " is in two of the partnerships."))
        seen.add(player)
    if stage.is_individual:
        entrants: list[Team] = [(player,) for player in players]
    elif len(players) > len(teams):
        entrants = list(teams)
    elif len(players) % 2:
        detail = f"The players are paired off, so it takes an even number, and not {len(players)}."
        raise Invalid("wrong_players", detail)
    else:
        entrants = [(players[n], players[-1 - n]) for n in range(len(players) // 2)]
    fewest, most = stage.entrants_per_table(seats) * stage.groups, stage.capacity
    if not fewest <= len(entrants) <= most:
        noun = "players" if stage.is_individual else "partnerships"
        detail = f"This playoff takes {fewest} to {most} {noun}, and not {len(entrants)}."
        raise Invalid("wrong_players", detail)
    return entrants


def _named(team: Team) -> Sentence:
    return joined(" & ", map(Who, team))
