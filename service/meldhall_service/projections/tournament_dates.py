"""A tournament's day by the club's calendar, and how its games go into the ratings.

The club's calendar is that of the server's time zone.
"""

from datetime import date, datetime, time

from msgspec.structs import replace

from meldhall_engine.game.views import as_datetime
from meldhall_engine.luck.sheets import has_standard_meld_rules, meld_beyond_usual
from meldhall_engine.scores.results import Result
from meldhall_engine.tournament import Tournament

# Room for each round of a stage and each game of a match, when they are put in order.
_ROUNDS, _GAMES = 1024, 16


def club_day_at(at: int) -> date:
    """The club's day at this time."""
    return as_datetime(at).astimezone().date()


def date_of(tournament: Tournament) -> date:
    """The date that its director gave; or else the day it was started, or until then created."""
    return tournament.setup.date or club_day_at(tournament.began_at)


def is_back_dated(tournament: Tournament) -> bool:
    """Whether it was played with real cards before the day on which it was started here."""
    return tournament.setup.play == "cards" and date_of(tournament) < club_day_at(
        tournament.began_at
    )


def result_for_rating(tournament: Tournament, match_id: str, result: Result) -> Result:
    """A real-card result as its rating pool is to have it.

    A back-dated night is rated at noon on its date, round by round, whenever it was typed in. Each
    change of date raises the revision, so that the pool takes the result at its new time.
    """
    at = result.at
    if is_back_dated(tournament) and (match := tournament.matches.get(match_id)):
        game = next((n for n, leg in enumerate(match.legs) if leg.id == result.id), 0)
        noon = int(datetime.combine(date_of(tournament), time(12)).timestamp()) * 1000
        at = noon + (match.stage * _ROUNDS + match.round) * _GAMES + game
    result = _with_meld(tournament, match_id, result)
    return replace(result, at=at, revision=result.revision + tournament.times_redated)


def _with_meld(tournament: Tournament, match_id: str, result: Result) -> Result:
    """Add what the meld says of the luck, if every hand of the game was written down."""
    leg = tournament.leg(match_id, result.id)
    if not (
        leg
        and leg.hands
        and result.absent is None
        and has_standard_meld_rules(tournament.setup.rules)
    ):
        return result
    if tuple(map(sum, zip(*(hand.scores for hand in leg.hands), strict=True))) != leg.played:
        return result
    hands = ((hand.written.bidder, *hand.written.meld) for hand in leg.hands)
    return replace(result, extra_meld=meld_beyond_usual(hands))
