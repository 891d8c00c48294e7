"""Which of each author's bots plays the final."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

# A bot that stopped this long before another of its author's is taken for an old version.
_RUNNING_TOGETHER = 60_000


class Candidate(NamedTuple):
    """A bot that has entered. `place` is its row in the ladder's table, and `seen_at` a time."""

    bot: str
    author: str
    nominated: bool
    has_left: bool
    seen_at: int
    place: int


def choose_finalists(candidates: Iterable[Candidate]) -> dict[str, Candidate]:
    """Give each author's finalist: the one nominated, or the best of those that ran last."""
    by_author = defaultdict(list)
    for candidate in candidates:
        by_author[candidate.author].append(candidate)
    return {author: _finalist(bots) for author, bots in sorted(by_author.items())}


def _finalist(bots: list[Candidate]) -> Candidate:
    bots = [bot for bot in bots if bot.nominated] or bots
    bots = [bot for bot in bots if not bot.has_left] or bots
    lately = max(bot.seen_at for bot in bots) - _RUNNING_TOGETHER
    return min((bot for bot in bots if bot.seen_at >= lately), key=lambda bot: (bot.place, bot.bot))
