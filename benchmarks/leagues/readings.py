"""What ratings might be told of a game: its luck, nothing more, or the meld on a score sheet."""

from collections.abc import Callable

from msgspec import UNSET
from msgspec.structs import replace

from benchmarks.leagues.playing import Played
from meldhall_engine.luck.sheets import meld_beyond_usual
from meldhall_engine.scores.results import Result

Reading = Callable[[Played], Result]


def with_luck(game: Played) -> Result:
    return game.result


def without_luck(game: Played) -> Result:
    return replace(game.result, luck=UNSET)


def with_meld(game: Played) -> Result:
    return replace(without_luck(game), extra_meld=meld_beyond_usual(game.melds))


def with_raw_meld(game: Played) -> Result:
    """All of the meld, whoever won the bids."""
    totals = tuple(sum(hand[1 + side] for hand in game.melds) for side in range(2))
    return replace(without_luck(game), extra_meld=totals)
