"""The hands that a match needs to measure points a hand to within 5, mirrored and not."""

from functools import partial
from pathlib import Path

from benchmarks import noisy
from benchmarks.measure import Figure
from meldhall_api.cli.bots.bot_files import load_bot
from meldhall_api.local_match.contenders import AuthorsBot, Contender, HouseBot, play_game
from meldhall_engine.bots import random, steady
from meldhall_engine.comparison.mirror import mirrored_tables
from meldhall_engine.comparison.statistics import MatchStatistics
from meldhall_engine.presets import choose_rules

_PAIRS = 1000
_WITHIN = 5
_EXAMPLE = Path(__file__).parents[1] / "docs" / "bots" / "my_bot.py"


def _hands_needed(tally: MatchStatistics) -> float:
    assert tally.points_interval is not None
    low, high = tally.points_interval
    return tally.hands * ((high - low) / 2 / _WITHIN) ** 2


def _against_steady(bot: Contender) -> Figure:
    both = [bot, HouseBot("steady", steady.choose)]
    games = [
        [play_game(table, both).outcome() for table in mirrored_tables(choose_rules(), 1, number)]
        for number in range(_PAIRS)
    ]
    mirrored, fresh = MatchStatistics(), MatchStatistics()
    for number, pair in enumerate(games):
        mirrored.add(pair)
        # The same games, each paired with one that had other cards.
        fresh.add([pair[0], games[number - 1][1]])
    needed = _hands_needed(mirrored), _hands_needed(fresh)
    key, what = f"mirrored_{bot.name}", f"{bot.name}, mirrored"
    return Figure(key, what, needed[0], "fresh deals", needed[1], "hands")


def measure() -> list[Figure]:
    bots = [
        HouseBot("erring", partial(noisy.choose, 0.1)),
        AuthorsBot("example", load_bot(_EXAMPLE).choose),
        HouseBot("random", random.choose),
    ]
    return [_against_steady(bot) for bot in bots]
