"""Loading the bots that a command names, here or in the processes that share its work."""

import random
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import cache
from pathlib import Path

import click

from meldhall_api.cli.bots.bot_files import keep_traceback, load_bot
from meldhall_api.local_match.contenders import AuthorsBot, Contender, HouseBot, LocalBot
from meldhall_api.local_match.rounds import MatchPlan, VersionRoundResult, play_round
from meldhall_client.bots import BotFailed
from meldhall_engine.bots import HOUSE_BOTS
from meldhall_engine.comparison.mirror import A, B
from meldhall_engine.comparison.phases import StandIn
from meldhall_engine.comparison.report import GameReview, review_game
from meldhall_engine.comparison.saved_games import Game
from meldhall_engine.game.setup import HOUSE
from meldhall_engine.refusals import Malformed

_HOUSE_NAMES = ", ".join(each.removeprefix(HOUSE) for each in HOUSE_BOTS)


def http_port(name: str) -> int | None:
    """Return the port of `http:PORT`, 0 for `http`, and None for any other bot."""
    asked = re.fullmatch(r"http(?::([0-9]{1,5}))?", name)
    return port if asked and (port := int(asked[1] or 0)) < 2**16 else None


def load_stand_in(name: str, seed: int = 0) -> LocalBot:
    """Load a copy of its own, so that what a report asks cannot change a bot in the match."""
    if bot := _load_local(name, seed):
        return bot
    choices = f"Name a house bot ({_HOUSE_NAMES}) or a .py file."
    raise Malformed("unknown_bot", f"{name!r} cannot be the stand-in. {choices}")


def load_round_runner(
    plan: MatchPlan, stack: ExitStack
) -> Callable[[int], list[VersionRoundResult]]:
    """Load a match's bots, and return the function that plays the round with a given number."""
    stand_in = load_stand_in(plan.stand_in, plan.seed) if plan.stand_in else None
    contenders = [_load_contender(plan, place, stack) for place in range(len(plan.bots))]
    return lambda number: play_round(plan, contenders, stand_in, number)


def review_mirrored_games(
    games: list[Game], player: str, stand_in: LocalBot, worst: int
) -> GameReview:
    review = GameReview()
    for game in games:
        seats = game[0].setup.seats_of(player)
        review.add(review_game(game, seats, StandIn(stand_in.stand_in), worst))
    return review


def play_in_worker(plan: MatchPlan, number: int) -> list[VersionRoundResult]:
    with _as_worker():
        return _workers_match(plan)(number)


def review_in_worker(player: str, stand_in: str, worst: int, games: list[Game]) -> GameReview:
    with _as_worker():
        return review_mirrored_games(games, player, _workers_stand_in(stand_in), worst)


@cache
def _workers_match(plan: MatchPlan) -> Callable[[int], list[VersionRoundResult]]:
    return load_round_runner(plan, ExitStack())


_workers_stand_in = cache(load_stand_in)


@contextmanager
def _as_worker() -> Iterator[None]:
    try:
        with redirect_stdout(sys.stderr):
            yield
    except BotFailed as failure:
        keep_traceback(failure)
        raise


def _load_local(name: str, seed: int) -> LocalBot | None:
    if bot := HOUSE_BOTS.get(HOUSE + name.removeprefix(HOUSE)):
        return HouseBot(name, bot)
    if not name.lower().endswith(".py"):
        return None
    # For a bot that draws on the module's generator as it loads.
    random.seed(seed)
    return AuthorsBot(name, load_bot(Path(name)).choose)


def _load_contender(plan: MatchPlan, place: int, stack: ExitStack) -> Contender:
    """Make the contender that an argument names: a house bot, a Python file or an HTTP seat."""
    name, is_last = plan.bots[place], place == len(plan.bots) - 1
    if bot := _load_local(name, plan.seed):
        return bot
    if (port := http_port(name)) is None:
        choices = (
            f"Name a house bot ({_HOUSE_NAMES}), a .py file, or http:PORT for a bot that connects."
        )
        raise Malformed("unknown_bot", f"{name!r} is not a bot. {choices}")
    from meldhall_api.local_match.http_seat import http_seat

    seat = stack.enter_context(http_seat(B if is_last else A, port))
    called = "B" if is_last else "A" if len(plan.bots) == 2 else f"A{place + 1}"
    click.echo(f"Start bot {called} with MELDHALL_URL={seat.name} and any token.")
    return seat
