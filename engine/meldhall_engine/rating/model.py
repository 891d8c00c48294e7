"""Elo with a step that shrinks as a player becomes known, and that reads the margin."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from math import log, pi, sqrt
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from meldhall_engine.results import Result

START = 1500.0
_DAY = 86_400_000
_Q = log(10) / 400

Pair = tuple[str, str]
Team = tuple[str, ...]


class Parameters(Struct, frozen=True, kw_only=True):
    sd: float = 60
    day: float = 1
    a: float = 100
    b: float = 420
    noise: float = 300
    seed: float = 0
    gap: float = 0
    new_pair: float = 0
    pair_sd: float = 20
    floor: bool = True


class Skill(Struct, frozen=True):
    """A player's rating, or a partnership's own term, as of its last game."""

    value: float
    variance: float
    games: int = 0
    at: int = 0


def pair_of(team: Team) -> Pair | None:
    return (min(team), max(team)) if len(team) == 2 else None


class Ratings:
    """The skills in a pool, or those that some games need. `rate` moves them on by one game."""

    def __init__(self, parameters: Parameters) -> None:
        self.parameters = parameters
        self.players: dict[str, Skill] = {}
        self.pairs: dict[Pair, Skill] = {}

    def rate(self, result: Result) -> None:
        """Every pairing of a three-handed game is rated from the skills before the game."""
        if not counts(result):
            return
        players, pairs = self._at_the_table(result.sides, result.at)
        player_steps: dict[str, list[tuple[float, float]]] = defaultdict(list)
        pair_steps: dict[Pair, list[tuple[float, float]]] = defaultdict(list)
        for winners, losers, shown in self._pairings(result):
            table = _Table(self.parameters, players, pairs, winners, losers)
            surprise = shown - table.lead
            if self.parameters.floor and shown:
                surprise = max(surprise, 0)
            doubt = table.variance + self.parameters.noise**2
            for player, weight in table.player_weights.items():
                player_steps[player].append(_step(players[player], weight, surprise, doubt))
            for pair, weight in table.pair_weights.items():
                pair_steps[pair].append(_step(pairs[pair], weight, surprise, doubt))
        self.players |= {p: _after(s, player_steps[p], result.at) for p, s in players.items()}
        self.pairs |= {p: _after(s, pair_steps[p], result.at) for p, s in pairs.items()}

    def forecast(self, first: Team, second: Team, at: int) -> float:
        """The chance that `first` beats `second`."""
        table = _Table(self.parameters, *self._at_the_table((first, second), at), first, second)
        damping = 1 / sqrt(1 + pi * _Q**2 * table.variance / 8)
        return 1 / (1 + 10 ** (-damping * table.lead / 400))

    def partnership(self, pair: Pair) -> Skill:
        """A partnership's whole rating: its players' mean, and its own term."""
        own = self.pairs[pair]
        shares = {player: seats / 2 for player, seats in Counter(pair).items()}
        mean = sum(share * self.players[player].value for player, share in shares.items())
        spread = sum(share**2 * self.players[player].variance for player, share in shares.items())
        return replace(
            own, value=mean + _pair_term(self.parameters, own), variance=spread + own.variance
        )

    def _at_the_table(
        self, teams: tuple[Team, ...], at: int
    ) -> tuple[dict[str, Skill], dict[Pair, Skill]]:
        p = self.parameters
        seated = dict.fromkeys(player for team in teams for player in team)
        known = [self.players[player].value for player in seated if player in self.players]
        entry = START + p.seed * (fmean(known) - START) - p.gap if known else START
        players = {}
        for player in seated:
            skill = self.players.get(player) or Skill(entry, p.sd**2, at=at)
            away = p.day**2 * max(0, at - skill.at) / _DAY
            players[player] = replace(skill, variance=min(skill.variance + away, p.sd**2))
        newly_paired = Skill(0, p.pair_sd**2)
        pairs = {pair: self.pairs.get(pair, newly_paired) for pair in map(pair_of, teams) if pair}
        return players, pairs

    def _pairings(self, result: Result) -> Iterator[tuple[Team, Team, float]]:
        """Winners, losers, and the gap between them that the game showed: 0 for a draw."""

        def standing(side: int) -> tuple[bool, bool, int]:
            won = side == result.winner and result.ending != "seeding"
            return won, side != result.absent, result.scores[side]

        best_first = sorted(range(len(result.sides)), key=standing, reverse=True)
        for better, worse in combinations(best_first, 2):
            lead = (result.scores[better] - result.scores[worse]) / result.span
            margin = 1 if worse == result.absent else min(max(lead, 0), 1)
            shown = self.parameters.a + self.parameters.b * margin
            drawn = standing(better) == standing(worse)
            yield result.sides[better], result.sides[worse], 0 if drawn else shown


def counts(result: Result) -> bool:
    return not result.void and result.ending != "no_show"


class _Table:
    """Two teams as weights: a half for each of two winners, minus a half for each loser.

    A house bot in several seats gets the sum, so one that plays itself learns nothing.
    """

    def __init__(
        self,
        parameters: Parameters,
        players: dict[str, Skill],
        pairs: dict[Pair, Skill],
        first: Team,
        second: Team,
    ) -> None:
        self.player_weights: dict[str, float] = defaultdict(float)
        self.pair_weights: dict[Pair, float] = defaultdict(float)
        for team, sign in ((first, 1), (second, -1)):
            for player in team:
                self.player_weights[player] += sign / len(team)
            if pair := pair_of(team):
                self.pair_weights[pair] += sign
        self.lead = self.variance = 0.0
        for player, weight in self.player_weights.items():
            self.lead += weight * players[player].value
            self.variance += weight**2 * players[player].variance
        for pair, weight in self.pair_weights.items():
            self.lead += weight * _pair_term(parameters, pairs[pair])
            self.variance += weight**2 * pairs[pair].variance


def _pair_term(parameters: Parameters, own: Skill) -> float:
    return own.value - parameters.new_pair * 10 / (10 + own.games)


def _step(skill: Skill, weight: float, surprise: float, doubt: float) -> tuple[float, float]:
    """What one pairing adds to a skill, and the factor by which it shrinks the variance."""
    gain = weight * skill.variance / doubt
    return gain * surprise, 1 - gain * weight


def _after(skill: Skill, steps: list[tuple[float, float]], at: int) -> Skill:
    value, variance = skill.value, skill.variance
    for gained, shrunk in steps:
        value += gained
        variance *= shrunk
    return Skill(value, variance, skill.games + 1, max(at, skill.at))
