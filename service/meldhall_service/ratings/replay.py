"""The computing in a re-rating: undo some games, and rate forward again."""

from math import sqrt
from typing import NamedTuple

from meldhall_engine.rating.model import make_rater
from meldhall_engine.rating.pairings import is_rateable, subjects_in
from meldhall_engine.rating.parameters import Elo, Model
from meldhall_service.ratings.rows import (
    as_copy_lines,
    as_json,
    priors_decoder,
    results_decoder,
    skills_decoder,
)


class Replayed(NamedTuple):
    priors: bytes
    ratings: bytes
    # The subjects whose rows those replace, and any that are left with no games.
    changed: str


def subjects_touched(undone: bytes, results: bytes) -> set[str]:
    """The players and partnerships whose ratings a replay would change."""
    rated = (subjects_in(result.sides) for result in results_decoder.decode_lines(results))
    return set().union(*priors_decoder.decode_lines(undone), *rated)


def replay(pool: str, model: Model, current: bytes, undone: bytes, results: bytes) -> Replayed:
    """Undo the games whose priors are in `undone`, newest first, and rate `results` in order."""
    ratings = make_rater(model)
    skills = dict(skills_decoder.decode_lines(current))
    restored = {
        s: skill for prior in priors_decoder.decode_lines(undone) for s, skill in prior.items()
    }
    ratings.skills = {s: skill for s, skill in (skills | restored).items() if skill}

    touched, priors = set(restored), []
    for result in filter(is_rateable, results_decoder.decode_lines(results)):
        prior = {subject: ratings.skills.get(subject) for subject in subjects_in(result.sides)}
        priors.append((pool, result.at, result.id, as_json(prior)))
        touched.update(prior)
        ratings.rate(result)

    # A partnership's rating moves with either of its players, whoever they played beside.
    changed = sorted(touched.union(s for s in skills if not touched.isdisjoint(s.split())))
    rows = []
    for subject in filter(ratings.skills.__contains__, changed):
        shown = ratings.rating(ratings.skills, subject)
        deviation = None if isinstance(model, Elo) else sqrt(shown.variance)
        own = as_json((subject, ratings.skills[subject]))
        rows.append((pool, subject, shown.value, deviation, shown.games, own))
    return Replayed(as_copy_lines(priors), as_copy_lines(rows), ",".join(changed))
