"""Comparing two bots on this machine."""

import random
import re
import sys
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

import click

from meldhall_api.cli.shared.options import WholeNumberRange, json_option, rules_option
from meldhall_api.cli.shared.output import print_json
from meldhall_engine.comparison.mirror import mirrored_tables
from meldhall_engine.comparison.statistics import Interval, MatchStatistics
from meldhall_engine.game.setup import HOUSE
from meldhall_engine.refusals import Malformed
from meldhall_engine.rules import Rules
from meldhall_engine.text.notation import parse_rules

if TYPE_CHECKING:
    from meldhall_api.local_match.contenders import Contender

INTERRUPTED = 130


@click.command()
@click.argument("a")
@click.argument("b")
@click.option(
    "--hands",
    type=WholeNumberRange(min=1),
    default=2000,
    show_default=True,
    help="Play whole games until there have been this many hands.",
)
@click.option("--sequential", is_flag=True, help="Stop as soon as one bot is known to score more.")
@click.option("--seed", type=int, help="Fixes the deals.  [default: a new one]")
@rules_option
@json_option
def match(
    a: str, b: str, hands: int, sequential: bool, seed: int | None, rules_text: str, as_json: bool
) -> None:
    """Compare two bots on mirrored deals, with no server.

    Each of A and B is `expert`, `steady`, `random`, a Python file with a function `choose(view)`,
    or `http:PORT`: a seat on this machine, which a bot in any language plays as it would a server.

    \b
    Examples:
      meldhall match my_bot.py steady --hands 2000
      meldhall match new.py old.py --hands 100000 --sequential
      meldhall match http:8001 steady
    """
    from meldhall_api.cli.bots.bot_files import reporting_failure

    rules, tally = parse_rules(rules_text), MatchStatistics(sequential)
    seed = random.randrange(1_000_000) if seed is None else seed
    # For bots that use the module's own generator, so that a seed repeats their games too.
    random.seed(seed)
    finished = False
    # What a bot prints must not get into the JSON.
    with reporting_failure(), redirect_stdout(sys.stderr), ExitStack() as stack:
        contenders = [
            _load_contender(name, place, seed, stack) for place, name in enumerate((a, b))
        ]
        try:
            _play_match(contenders, rules, seed, hands, tally)
            finished = True
        except KeyboardInterrupt:
            click.echo(f"Stopped after {tally.hands:,} hands.", err=True)
        except Exception as error:
            error.add_note(f"To play the same deals again, add --seed {seed}.")
            raise
    if tally.sets and as_json:
        print_json({"a": a, "b": b, "rules": rules_text, "seed": seed} | _tally_as_json(tally))
    elif tally.sets:
        click.echo(_tally_in_words(a, b, seed, tally))
    if not finished:
        sys.exit(INTERRUPTED)


def _load_contender(name: str, place: int, seed: int, stack: ExitStack) -> "Contender":
    """Make the contender that an argument names: a house bot, a Python file or an HTTP seat."""
    from meldhall_api.cli.bots.bot_files import load_bot
    from meldhall_api.local_match.contenders import AuthorsBot, HouseBot
    from meldhall_engine.bots import HOUSE_BOTS

    if bot := HOUSE_BOTS.get(HOUSE + name.removeprefix(HOUSE)):
        return HouseBot(name, bot, random.Random(f"{seed} {place}"))
    if (asked := re.fullmatch(r"http(?::([0-9]{1,5}))?", name)) and int(asked[1] or 0) < 2**16:
        from meldhall_api.local_match.http_seat import http_seat

        seat = stack.enter_context(http_seat(place, int(asked[1] or 0)))
        click.echo(f"Start bot {'AB'[place]} with MELDHALL_URL={seat.name} and any token.")
        return seat
    if name.lower().endswith(".py"):
        return AuthorsBot(name, load_bot(Path(name)).choose)
    house = ", ".join(each.removeprefix(HOUSE) for each in HOUSE_BOTS)
    choices = f"Name a house bot ({house}), a .py file, or http:PORT for a bot that connects."
    raise Malformed("unknown_bot", f"{name!r} is not a bot. {choices}")


def _play_match(
    contenders: list["Contender"], rules: Rules, seed: int, hands: int, tally: MatchStatistics
) -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from meldhall_api.local_match.contenders import play_game

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as progress:
        bar = progress.add_task("Hands", total=hands)
        while tally.hands < hands and not (tally.sequential and tally.stronger is not None):
            tables = mirrored_tables(rules, seed, tally.sets + 1)
            tally.add([play_game(table, contenders) for table in tables])
            so_far = f"{tally.points_per_hand:+.1f} a hand"
            progress.update(bar, completed=tally.hands, description=so_far)


def _tally_as_json(tally: MatchStatistics) -> dict[str, object]:
    return {
        "hands": tally.hands,
        "games": tally.games,
        "win_rate": tally.win_rate,
        "win_rate_interval": tally.win_rate_interval,
        "points_per_hand": tally.points_per_hand,
        "points_per_hand_interval": tally.points_interval,
        "sequential": tally.sequential,
        "stronger": None if tally.stronger is None else "ab"[tally.stronger],
    }


def _tally_in_words(a: str, b: str, seed: int, tally: MatchStatistics) -> str:
    def between(interval: Interval | None, form: str) -> str:
        if interval is None:
            return "too few games for an interval"
        return f"95% interval {interval[0]:{form}} to {interval[1]:{form}}"

    verdict = "These games do not show which is stronger."
    if tally.stronger is not None:
        verdict = f"{(a, b)[tally.stronger]} is stronger."
    return (
        f"{a} against {b}: {tally.hands:,} hands in {tally.games:,} games, with seed {seed}.\n"
        f"Points a hand: {tally.points_per_hand:+.1f} ({between(tally.points_interval, '+.1f')})\n"
        f"Games won: {tally.win_rate:.1%} ({between(tally.win_rate_interval, '.1%')})\n{verdict}"
    )
