"""Places in a table. On a ladder, a place is earned by what a bot's results prove."""

from collections.abc import Mapping

from meldhall_engine.ladder.standings import Standings
from meldhall_engine.ladder.terms import ANCHOR

# With fewer, an interval says more about the fit's prior than about the bot.
GAMES_TO_RANK = 30


def shared_places(scores: Mapping[str, float]) -> dict[str, int]:
    """Place the highest first. Equals share a place, and the next is skipped: 1, 2, 2, 4."""
    order = sorted(scores, key=lambda id_: (-scores[id_], id_))
    first_with: dict[float, int] = {}
    return {id_: first_with.setdefault(scores[id_], place) for place, id_ in enumerate(order, 1)}


def round_rating(rating: float) -> float:
    """Round a rating, or an end of its interval, as the API gives it."""
    return round(rating, 1)


def ranks(standings: Standings) -> dict[str, int | None]:
    """Rank by the lower end of the interval, in whole points. The unranked follow, with None."""
    floors = {id_: round(round_rating(each.low)) for id_, each in standings.estimates.items()}
    proven = {
        id_: floor
        for id_, floor in floors.items()
        if id_ == ANCHOR or standings.games_of(id_) >= GAMES_TO_RANK
    }
    ranked = shared_places(proven)
    return {id_: ranked.get(id_) for id_ in (*ranked, *shared_places(floors))}
