"""Made-up clubs, whose members' true strengths are known."""

from datetime import date, timedelta
from random import Random

from meldhall_engine.rating.model import DAY
from meldhall_engine.scores.results import Result


def season(games, members, seed=0, spread=100):
    """Ten games a day. Each margin is the true lead and a good deal of luck."""
    rng = Random(seed)
    strength = {member: rng.gauss(0, spread) for member in members}
    results = []
    for number in range(games):
        a, b, c, d = rng.sample(members, 4)
        lead = (strength[a] + strength[b] - strength[c] - strength[d]) / 2
        margin = round(2 * rng.gauss(lead, 300)) or 1
        result = Result(
            id=f"g_{number:06}",
            revision=1,
            at=number // 10 * DAY,
            sides=((a, b), (c, d)),
            scores=(1500 + min(margin, 0), 1500 - max(margin, 0)),
            winner=int(margin < 0),
            span=1500,
        )
        results.append(result)
    return results


def as_csv(results):
    lines = ["date,winner1,winner2,loser1,loser2,winner_points,loser_points"]
    for each in results:
        won, lost = each.winner, 1 - each.winner
        day = date(2015, 1, 1) + timedelta(each.at // DAY)
        cells = (day, *each.sides[won], *each.sides[lost], each.scores[won], each.scores[lost])
        lines.append(",".join(map(str, cells)))
    return "\n".join(lines) + "\n"
