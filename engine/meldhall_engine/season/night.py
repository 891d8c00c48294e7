"""What one night brings to a season."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from meldhall_engine.season.terms import Ranking
from meldhall_engine.streams.text_refs import TextRef

# One player, or the two of a partnership in the order of their ids.
Team = tuple[str, ...]
# Gives the id that stands for a player now, which differs once their record has been merged.
PersonOf = Callable[[str], str]


class NightScore(Struct, frozen=True, omit_defaults=True, gc=False):
    """A player's or a partnership's night. A figure is None if the night does not record it.

    A draw is half a win. `name` is a partnership's own name, if it has one.
    """

    team: Team
    points: int | None = None
    wins: float | None = None
    place: int | None = None
    place_points: float | None = None
    name: TextRef | None = None


class NightScores(Struct, frozen=True):
    """Every player's and partnership's score on one night.

    `field` counts the entrants who played. `unit` is 10 where scores are written in tens.
    """

    players: tuple[NightScore, ...]
    partnerships: tuple[NightScore, ...]
    field: int
    unit: int = 1
    in_dispute: bool = False

    def of(self, ranking: Ranking) -> tuple[NightScore, ...]:
        return self.players if ranking == "players" else self.partnerships

    def merged(self, person_of: PersonOf) -> "NightScores":
        """Return the night with one score for each person, however many records they had."""
        players, partnerships = (
            combine_scores(_as_people(each, person_of) for each in scores)
            for scores in (self.players, self.partnerships)
        )
        return replace(self, players=players, partnerships=partnerships)


class PlayedGame(Struct, frozen=True, array_like=True, gc=False):
    """A game that was played to its end, with those who really sat down to it."""

    sides: tuple[tuple[str, ...], ...]
    scores: tuple[int, ...]
    winner: int | None


def sorted_team(players: Iterable[str]) -> Team:
    return tuple(sorted(players))


def combine_scores(scores: Iterable[NightScore]) -> tuple[NightScore, ...]:
    """Add up the parts of a night that belong to one team, which keeps its best place."""
    whole: dict[Team, NightScore] = {}
    for part in scores:
        if (other := whole.get(part.team)) is None:
            whole[part.team] = part
            continue
        whole[part.team] = NightScore(
            part.team,
            (other.points or 0) + (part.points or 0),
            (other.wins or 0) + (part.wins or 0),
            min(filter(None, (other.place, part.place)), default=None),
            name=other.name or part.name,
        )
    return tuple(whole.values())


def _as_people(score: NightScore, person_of: PersonOf) -> NightScore:
    team = sorted_team(map(person_of, score.team))
    return score if team == score.team else replace(score, team=team)
