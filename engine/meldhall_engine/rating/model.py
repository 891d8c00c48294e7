"""The rating models. The default is Elo that reads the margin, and steadies with each game."""

from collections.abc import Sequence
from math import exp, log, pi, sqrt

from msgspec import Struct

from meldhall_engine.rating.pairings import (
    PairwiseResult,
    Team,
    is_rateable,
    pairwise_results,
    subject_of,
    weights,
)
from meldhall_engine.rating.parameters import Elo, Model, Parameters
from meldhall_engine.scores.results import Result

START = 1500.0
DAY = 86_400_000
Q = log(10) / 400
# After this many games together, half of a new partnership's handicap is gone.
SETTLING_GAMES = 10
PROVISIONAL_GAMES = 20


class Skill(Struct, frozen=True, array_like=True, gc=False):
    """A player's rating, or a partnership's own term, as of its last game."""

    value: float
    variance: float
    games: int = 0
    at: int = 0


Skills = dict[str, Skill]
# By subject: what a pairing adds to its skill, and the factor by which it shrinks the variance.
Steps = dict[str, tuple[float, float]]


class Rater:
    """The skills in a pool, or those that some games need. `rate` moves them on by one game."""

    def __init__(self, parameters: Parameters) -> None:
        self.parameters = parameters
        self.skills: Skills = {}

    def rate(self, result: Result) -> None:
        """Update the skills of everybody in a game.

        Every pairing of a three-handed game is rated from the skills before the game.
        """
        if not is_rateable(result):
            return
        table = self.seat(result.sides, result.at)
        steps = [self._steps(table, pairing) for pairing in pairwise_results(result)]
        for subject, skill in table.items():
            value, variance = skill.value + self.growth(subject, skill.games), skill.variance
            for step in steps:
                gained, shrunk = step.get(subject, (0, 1))
                value += gained
                variance *= shrunk
            self.skills[subject] = Skill(value, variance, skill.games + 1, max(result.at, skill.at))

    def seat(self, teams: Sequence[Team], at: int) -> Skills:
        """Return the skills that teams bring to a game, allowing for newcomers and time away."""
        p, skills, table = self.parameters, self.skills, {}
        for team in teams:
            for player in team:
                skill = skills.get(player) or Skill(self._newcomer_rating(teams), p.sd**2, at=at)
                variance = min(skill.variance + p.day**2 * max(0, at - skill.at) / DAY, p.sd**2)
                table[player] = Skill(skill.value, variance, skill.games, skill.at)
            if len(team) == 2:
                pair = subject_of(team)
                table[pair] = skills.get(pair) or Skill(0, p.pair_sd**2, at=at)
        return table

    def rating(self, table: Skills, subject: str) -> Skill:
        """Return a rating as it is shown. A partnership's is its players' mean and own term."""
        own = table[subject]
        value, variance = self._weighted_sum(table, weights(tuple(subject.split()), ()))
        return Skill(value, variance, own.games, own.at)

    def lead(self, table: Skills, first: Team, second: Team) -> float:
        """Return how many points stronger the first team is than the second."""
        return self._weighted_sum(table, weights(first, second))[0]

    def log_odds(self, table: Skills, first: Team, second: Team) -> float:
        """Return the log odds of `first` beating `second`. Doubt pulls them towards even."""
        lead, variance = self._weighted_sum(table, weights(first, second))
        return Q * lead / sqrt(1 + pi * Q**2 * variance / 8)

    def forecast(self, table: Skills, teams: Sequence[Team]) -> list[float]:
        """Return each team's chance of winning. Among three, it comes from the pairings."""
        against = [
            sum(exp(min(self.log_odds(table, other, team), 500)) for other in teams)
            for team in teams
        ]
        return [1 / odds / sum(1 / each for each in against) for odds in against]

    def shown(self, pairing: PairwiseResult) -> float:
        """Return the gap in strength between winners and losers that the game showed."""
        p = self.parameters
        if pairing.luck is not None and pairing.margin is not None:
            earned = pairing.margin - pairing.luck
            earned = min(max(earned, -1), 1) if p.floor else earned
            scale = 1 if pairing.by_meld else p.luck_scale
            return scale * ((0 if pairing.drawn else p.a) + p.b * earned)
        if pairing.drawn:
            return 0
        if pairing.margin is None:
            return p.unscored
        return p.a + p.b * (min(max(pairing.margin, 0), 1) if p.floor else pairing.margin)

    def surprise(self, pairing: PairwiseResult, lead: float) -> float:
        """Return how much better the winners did than their lead in the ratings."""
        surprise = self.shown(pairing) - lead
        return max(surprise, 0) if self.parameters.floor and not pairing.drawn else surprise

    def growth(self, subject: str, games: int) -> float:
        """Return what a player gains from one more game's experience, win or lose."""
        p = self.parameters
        return 0 if " " in subject else p.growth * p.growth_games / (p.growth_games + games)

    def handicap(self, games_together: int) -> float:
        """Return what a partnership gives up for being new to each other."""
        return self.parameters.new_pair * SETTLING_GAMES / (SETTLING_GAMES + games_together)

    def _newcomer_rating(self, teams: Sequence[Team]) -> float:
        """Return the rating that a newcomer to this table starts from."""
        seated = dict.fromkeys(player for team in teams for player in team)
        known = [self.skills[player].value for player in seated if player in self.skills]
        if not known:
            return START
        return (
            START + self.parameters.seed * (sum(known) / len(known) - START) - self.parameters.gap
        )

    def _weighted_sum(self, table: Skills, shares: dict[str, float]) -> tuple[float, float]:
        """Return the weighted sum of these skills, and its variance."""
        total = variance = 0.0
        for subject, share in shares.items():
            skill = table[subject]
            total += share * (skill.value - (self.handicap(skill.games) if " " in subject else 0))
            variance += share * share * skill.variance
        return total, variance

    def _steps(self, table: Skills, pairing: PairwiseResult) -> Steps:
        """Return how one pairing changes each skill and its variance."""
        p, shares = self.parameters, weights(pairing.winners, pairing.losers)
        lead, variance = self._weighted_sum(table, shares)
        surprise = self.surprise(pairing, lead)
        noise = p.unscored_noise if pairing.margin is None else p.noise
        steps: Steps = {}
        if pairing.luck is not None:
            # The cards win many games. One that may not move the ratings must not steady them.
            if not surprise:
                return steps
            noise *= 1 if pairing.by_meld else p.luck_noise
        doubt = variance + noise**2
        for subject, share in shares.items():
            gain = share * table[subject].variance / doubt
            steps[subject] = gain * surprise, 1 - gain * share
        return steps


class EloRater(Rater):
    """Plain Elo. Its forecast is the default model's with no doubt and no partnership term."""

    def __init__(self, elo: Elo) -> None:
        super().__init__(Parameters(sd=0, pair_sd=0))
        self.k = elo.k

    def _steps(self, table: Skills, pairing: PairwiseResult) -> Steps:
        winners, losers, _, drawn, *_ = pairing
        expected, _ = self.forecast(table, (winners, losers))
        step = self.k * ((0.5 if drawn else 1) - expected) * len(winners)
        shares = weights(winners, losers)
        return {player: (shares[player] * step, 1) for player in (*winners, *losers)}


def make_rater(model: Model) -> Rater:
    return EloRater(model) if isinstance(model, Elo) else Rater(model)
