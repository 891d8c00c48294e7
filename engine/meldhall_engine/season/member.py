"""One member's games in a season: their best, and how they did with each partner."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from meldhall_engine.season.night import PersonOf, PlayedGame


class OwnGame(NamedTuple):
    """A game from one player's chair. With three hands there is no partner."""

    night: str
    partner: str | None
    points: int
    against: int
    won: bool


class PartnerRecord(NamedTuple):
    partner: str
    games: int
    wins: int
    average: float


def own_games(
    games: Iterable[tuple[str, PlayedGame]], person: str, person_of: PersonOf
) -> Iterator[OwnGame]:
    """Pick out a person's games from these, each of which comes with its night."""
    for night, game in games:
        for side, seated in enumerate(game.sides):
            if person in (people := [*map(person_of, seated)]):
                partner = next((each for each in people if each != person), None)
                against = max(game.scores[:side] + game.scores[side + 1 :])
                yield OwnGame(night, partner, game.scores[side], against, game.winner == side)


def best_games(games: Iterable[OwnGame], count: int) -> list[OwnGame]:
    return sorted(games, key=lambda game: game.points, reverse=True)[:count]


def partner_records(games: Iterable[OwnGame]) -> list[PartnerRecord]:
    """List a player's partners: the most games first, and then the most wins and points."""
    together: dict[str, list[OwnGame]] = defaultdict(list)
    for game in games:
        if game.partner:
            together[game.partner].append(game)
    records = [
        PartnerRecord(
            partner,
            len(theirs),
            sum(game.won for game in theirs),
            sum(game.points for game in theirs) / len(theirs),
        )
        for partner, theirs in together.items()
    ]
    return sorted(records, key=lambda each: (each.games, each.wins, each.average), reverse=True)
