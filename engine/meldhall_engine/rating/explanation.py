"""Explaining in a sentence what one game did to one rating, and why."""

from collections.abc import Mapping
from statistics import fmean
from typing import Literal, NamedTuple

from meldhall_engine.rating.model import EloRatings, Ratings, Skill, Skills, ratings_under
from meldhall_engine.rating.pairings import Pairing, Team, pairings, subjects_in
from meldhall_engine.rating.parameters import Model
from meldhall_engine.scores.results import Result

Outcome = Literal["won", "lost", "drew"]


class Change(NamedTuple):
    side: int
    outcome: Outcome
    chance: float
    before: Skill
    after: Skill
    explanation: str


def explain(
    model: Model, prior: Skills, result: Result, subject: str, names: Mapping[str, str]
) -> Change:
    """Return how a game changed a subject's rating, and why.

    `prior` has the skills that the game was rated from. It is rated again, to see the cause.
    """
    ratings = ratings_under(model)
    ratings.skills |= prior
    table = ratings.seat(result.sides, result.at)
    side, *also = (n for n, team in enumerate(result.sides) if subject in subjects_in([team]))
    ours = result.sides[side]
    chance = ratings.forecast(table, result.sides)[side]
    ratings.rate(result)
    before, after = ratings.rating(table, subject), ratings.rating(ratings.skills, subject)

    played = [each for each in pairings(result) if ours in (each.winners, each.losers)]
    outcome = _won_lost_or_drew(ours, played)
    if also:
        cause = "it sat on more than one side, and those seats' shares offset each other"
    elif isinstance(ratings, EloRatings):
        cause = _elo_reason(ratings, table, ours, played)
    else:
        cause = _margin_reason(ratings, table, ours, played)
    sentence = (
        f"{_say_game(result, side, subject, outcome, names)}, from a chance of {chance:.0%}:"
        f" {_say_change(after.value - before.value)}{_say_experience(ratings, table, subject)},"
        f" because {cause}."
    )
    return Change(side, outcome, chance, before, after, sentence)


def _won_lost_or_drew(ours: Team, played: list[Pairing]) -> Outcome:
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


def _say_change(change: float) -> str:
    size = f"{abs(change):.1f}"
    return "no change" if size == "0.0" else f"{'up' if change > 0 else 'down'} {size}"


def _say_experience(ratings: Ratings, table: Skills, subject: str) -> str:
    gained = fmean(ratings.growth(player, table[player].games) for player in subject.split())
    if " " in subject:
        together = table[subject].games
        gained += ratings.handicap(together) - ratings.handicap(together + 1)
    return f" (counting {gained:+.1f} for experience)" if round(gained, 1) else ""


def _elo_reason(ratings: EloRatings, table: Skills, ours: Team, played: list[Pairing]) -> str:
    scored = expected = 0.0
    for winners, losers, _, drawn in played:
        scored += 0.5 if drawn else winners == ours
        expected += ratings.forecast(table, (ours, losers if winners == ours else winners))[0]
    return (
        f"the game counts {scored:g} where {expected:.2f} was expected,"
        f" and a whole game is worth {ratings.k:g} points"
    )


def _margin_reason(ratings: Ratings, table: Skills, ours: Team, played: list[Pairing]) -> str:
    shown, expected, floored = [], [], []
    for pairing in played:
        gap, lead = ratings.shown(pairing), ratings.lead(table, pairing.winners, pairing.losers)
        floored.append(ratings.parameters.floor and not pairing.drawn and gap < lead)
        sign = 1 if pairing.winners == ours else -1
        shown.append(sign * (lead if floored[-1] else gap))
        expected.append(sign * lead)
    if all(floored):
        return "the game was closer than the ratings expected, and a winner never loses points"
    return (
        f"that is the play of a side {_say_lead(fmean(shown))},"
        f" and the ratings had it {_say_lead(fmean(expected))}"
    )


def _say_lead(lead: float) -> str:
    if not (points := round(abs(lead))):
        return "level"
    return f"{points} {'stronger' if lead > 0 else 'weaker'}"
