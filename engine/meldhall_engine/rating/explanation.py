"""Telling a club member what one game did to a rating, and why."""

from collections.abc import Mapping
from statistics import fmean
from typing import Literal, NamedTuple

from meldhall_engine.rating.model import EloRater, Rater, Skill, Skills, make_rater
from meldhall_engine.rating.pairings import PairwiseResult, Team, pairwise_results, subjects_in
from meldhall_engine.rating.parameters import Model
from meldhall_engine.scores.results import Result

Outcome = Literal["won", "lost", "drew"]

# Percentages either side of 50.
_EVEN, _NARROW = 2, 10


class ExplainedChange(NamedTuple):
    """What one game did to a rating, and why.

    `chance` and `points` are rounded as they are published, and `explanation` quotes those.
    """

    side: int
    outcome: Outcome
    chance: float
    points: float
    before: Skill
    after: Skill
    explanation: str


def explain(
    model: Model, prior: Skills, result: Result, subject: str, names: Mapping[str, str]
) -> ExplainedChange:
    """Return how a game changed a subject's rating, and why.

    `prior` has the skills that the game was rated from. It is rated again, to see the cause.
    """
    ratings = make_rater(model)
    ratings.skills |= prior
    table = ratings.seat(result.sides, result.at)
    side, *also = (n for n, team in enumerate(result.sides) if subject in subjects_in([team]))
    ours = result.sides[side]
    chance = round(ratings.forecast(table, result.sides)[side], 4)
    ratings.rate(result)
    before, after = ratings.rating(table, subject), ratings.rating(ratings.skills, subject)
    points = round(after.value - before.value, 2)

    played = [each for each in pairwise_results(result) if ours in (each.winners, each.losers)]
    outcome = _won_lost_or_drew(ours, played)
    who = [names[player] for player in dict.fromkeys(ours) if player in subject.split()]
    sentences = [
        _say_game(result, side, subject, outcome, names),
        _say_expectation(who, chance, len(result.sides)) + _say_margin(result, side, outcome),
    ]
    if also:
        sentences.append("Its seats on different sides offset each other")
    elif isinstance(ratings, EloRater):
        sentences.append("The score does not count in this list, only who won")
    else:
        sentences += [_say_luck(result, side), _say_special(ratings, table, result, ours, played)]
    sentences.append(_say_change(points, _from_experience(ratings, table, subject)))
    words = " ".join(f"{sentence}." for sentence in sentences if sentence)
    return ExplainedChange(side, outcome, chance, points, before, after, words)


def _won_lost_or_drew(ours: Team, played: list[PairwiseResult]) -> Outcome:
    if any(each.winners != ours and not each.drawn for each in played):
        return "lost"
    return "drew" if any(each.drawn for each in played) else "won"


def _say_game(
    result: Result, side: int, subject: str, outcome: Outcome, names: Mapping[str, str]
) -> str:
    others = [each for each in range(len(result.sides)) if each != side]
    story = outcome.capitalize()
    if result.absent == side:
        story = "Abandoned the game"
    elif result.absent is not None and len(others) == 1:
        story += " by forfeit"
    elif result.scores:
        theirs = " and ".join(f"{result.scores[each]:,}" for each in others)
        story += f" {result.scores[side]:,} to {theirs}"
    if partners := [player for player in result.sides[side] if player not in subject.split()]:
        story += f" with {names[partners[0]]}"
    opponents = (" & ".join(names[player] for player in result.sides[each]) for each in others)
    return f"{story} against {' and '.join(opponents)}"


def _say_expectation(who: list[str], chance: float, sides: int) -> str:
    name, percent = " & ".join(who), round(100 * chance)
    was = "were" if who[1:] else "was"
    if sides > 2:
        return f"{name} {was} given {percent}% to win"
    if abs(percent - 50) <= _EVEN:
        return f"{name} had an even chance ({percent}% to win)"
    narrowly = " narrowly" if abs(percent - 50) <= _NARROW else ""
    to = "win" if percent > 50 else "lose"
    return f"{name} {was} expected to {to}{narrowly} ({percent}% to win)"


def _say_margin(result: Result, side: int, outcome: Outcome) -> str:
    if len(result.sides) > 2 or not result.scores or result.absent is not None:
        return ""
    lead = result.scores[side] - result.scores[1 - side]
    if outcome == "drew" or not lead:
        return f", and {outcome}"
    if (lead > 0) != (outcome == "won"):
        return f", and {outcome} although {abs(lead):,} {'ahead' if lead > 0 else 'behind'}"
    return f", and {outcome} by {abs(lead):,}"


def _say_luck(result: Result, side: int) -> str:
    if not (worth := result.luck or result.extra_meld) or result.absent is not None:
        return ""
    theirs = fmean(luck for each, luck in enumerate(worth) if each != side)
    if not (edge := round(worth[side] - theirs)):
        return "The cards were even"
    cards = f"cards were worth {abs(edge):,} {'more' if edge > 0 else 'less'} than"
    cards = f"Their {cards}" if result.luck else f"To judge by the meld, their {cards}"
    if len(result.sides) > 2:
        return f"{cards} the others' on average, which is allowed for"
    left = result.scores[side] - result.scores[1 - side] - edge
    like = f"a {'win' if left > 0 else 'loss'} by {abs(left):,}" if left else "a draw"
    return f"{cards} the other side's, so the play was as good as {like}"


def _say_special(
    ratings: Rater, table: Skills, result: Result, ours: Team, played: list[PairwiseResult]
) -> str:
    """Name the rule that decided the change, if it was not simply the margin."""
    if result.absent is not None:
        return "A forfeit counts as the widest margin"
    if len(played) > 1:
        return "It counts as a game against each of the other two"
    (pairing,) = played
    lead = ratings.lead(table, pairing.winners, pairing.losers)
    if not pairing.drawn and not ratings.surprise(pairing, lead):
        if pairing.winners == ours:
            return "That is no better than was expected, but a winner never loses points"
        return "That is no worse than was expected, but a loser never gains points"
    if not pairing.drawn and pairing.luck is not None and pairing.luck >= (pairing.margin or 0):
        # The cards account for the whole win, so the reader expects no change.
        won = pairing.winners == ours
        if ratings.shown(pairing) > 0:
            return f"But the {'win' if won else 'loss'} itself counts for a little"
        return f"That is still {'better' if won else 'worse'} than was expected"
    return ""


def _from_experience(ratings: Rater, table: Skills, subject: str) -> float:
    gained = fmean(ratings.growth(player, table[player].games) for player in subject.split())
    if " " in subject:
        together = table[subject].games
        gained += ratings.handicap(together) - ratings.handicap(together + 1)
    return gained


def _say_change(points: float, experience: float) -> str:
    change = f"{'Up' if points > 0 else 'Down'} {abs(points):.1f}"
    counting = f", counting {experience:+.1f} for experience" if round(experience, 1) else ""
    return (change if round(points, 1) else "No change") + counting
