"""Reporting on a bot's games that are in files."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from meldhall_api.cli.bots.report_options import jobs_option, report_options
from meldhall_api.cli.shared.files import FILE, lines_of
from meldhall_api.cli.shared.options import json_option, rules_option
from meldhall_api.cli.shared.output import (
    UNUSABLE_INPUT,
    print_error,
    print_json,
    printable,
    progress_bar,
)
from meldhall_engine.refusals import Invalid, Refusal
from meldhall_engine.rules import Rules
from meldhall_engine.text.notation import parse_rules

if TYPE_CHECKING:
    from meldhall_engine.comparison.report import GameReview
    from meldhall_engine.comparison.saved_games import Game
    from meldhall_engine.decisions import PlayedHand


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--player", help="A name or id.  [default: the player whose games these are]")
@report_options("steady")
@jobs_option
@rules_option
@json_option
def report(
    files: tuple[str, ...],
    player: str | None,
    stand_in: str | None,
    worst: int,
    show: bool,
    html: Path | None,
    jobs: int,
    rules_text: str,
    as_json: bool,
) -> None:
    """Say where a bot lost its points in downloaded or saved games.

    It reads a ladder's download, exports, hand records with their deals, and the files of
    `bot records` and `match --save`. --rules is for hand records that name none. Exits 2 if a
    hand cannot be read; the others are reported on all the same.

    \b
    Examples:
      meldhall report games.jsonl --stand-in my_bot.py
      meldhall report games.jsonl --player v2.py --html worst.html
    """
    from meldhall_api.cli.bots import report_output
    from meldhall_api.cli.bots.bot_files import exit_on_bot_failure
    from meldhall_engine.comparison.report import ReportTally
    from meldhall_engine.comparison.saved_games import find_player, group_games_by_deal

    hands, status = _read_files(files, parse_rules(rules_text))
    player = find_player(hands, player)
    if not (sets := group_games_by_deal(hands, player)):
        raise Invalid("no_hands", f"{player} finished no hand here against another player.")
    name = next((hand.names[player] for hand in hands if player in hand.names), player)
    tally, stand_in, done = ReportTally(worst), stand_in or "steady", 0
    try:
        with exit_on_bot_failure(), redirect_stdout(sys.stderr), ExitStack() as stack:
            show_progress = stack.enter_context(progress_bar("Reviewing"))
            for review in _reviews(sets, player, stand_in, worst, jobs, stack):
                tally.add(review)
                show_progress(done := done + 1, len(sets))
    except KeyboardInterrupt:
        click.echo("Stopped before the last game.", err=True)
        status = report_output.INTERRUPTED
    if done:
        named = report_output.report_with_worst_decisions(
            tally, bool(worst), (name, "its opponents", stand_in)
        )
        total, games = named.report.total, sum(map(len, sets[:done]))
        if as_json:
            figures = {"a": name, "player": player, "hands": total.hands, "games": games}
            figures |= {"points_per_hand": -total.points_per_hand}
            print_json(figures | {"report": report_output.report_as_json(named)})
        else:
            click.echo(printable(f"{name}: {total.hands:,} hands in {games:,} games.\n"))
            click.echo(printable(report_output.report_in_words(named, show)))
        if html:
            report_output.write_page(html, [named])
    sys.exit(status)


def _read_files(names: tuple[str, ...], rules: Rules) -> tuple[list["PlayedHand"], int]:
    """Return the hands that can be read, and the exit status that the others call for."""
    from meldhall_engine.decisions import PlayedHand, read_hands

    hands, status = [], 0
    for name in names:
        try:
            with click.open_file(name, "rb") as file:
                for hand in read_hands(lines_of(file), rules):
                    if isinstance(hand, PlayedHand):
                        hands.append(hand)
                    else:
                        print_error(f"{name}: {hand}")
                        status = UNUSABLE_INPUT
        except (Refusal, OSError) as error:
            print_error(f"{name}: {error}")
            status = UNUSABLE_INPUT
    if not hands:
        raise Invalid("no_hands", "There is no finished hand to report on.")
    return hands, status


def _reviews(
    sets: list[list["Game"]], player: str, stand_in: str, worst: int, jobs: int, stack: ExitStack
) -> Iterator["GameReview"]:
    from meldhall_api.cli.bots import match_loading

    if jobs == 1:
        bot = match_loading.load_stand_in(stand_in)
        return (match_loading.review_mirrored_games(games, player, bot, worst) for games in sets)
    from meldhall_api.local_match.workers import map_in_processes

    work = partial(match_loading.review_in_worker, player, stand_in, worst)
    return stack.enter_context(closing(map_in_processes(work, sets, jobs)))
