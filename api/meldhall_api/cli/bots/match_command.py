"""Comparing bots on this machine."""

import random
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from meldhall_api.cli.bots.report_options import jobs_option, report_options
from meldhall_api.cli.shared.options import WholeNumberRange, json_option, rules_option
from meldhall_api.cli.shared.output import print_json
from meldhall_engine.text.notation import parse_rules

if TYPE_CHECKING:
    from meldhall_api.cli.bots.report_output import NamedReport
    from meldhall_api.cli.bots.running_match import RunningMatch
    from meldhall_api.local_match.rounds import MatchPlan


@click.command()
@click.argument("versions", metavar="A...", nargs=-1, required=True)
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
@jobs_option
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the games to this new file as they end.",
)
@click.option("--report", is_flag=True, help="Say in which phase A loses its points.")
@report_options("B")
@rules_option
@json_option
def match(
    versions: tuple[str, ...],
    b: str,
    hands: int,
    sequential: bool,
    seed: int | None,
    jobs: int,
    save: Path | None,
    report: bool,
    stand_in: str | None,
    worst: int,
    show: bool,
    html: Path | None,
    rules_text: str,
    as_json: bool,
) -> None:
    """Compare bots on mirrored deals, with no server.

    Each of A and B is `expert`, `steady`, `random`, a Python file with a function `choose(view)`,
    or `http:PORT`: a seat on this machine, which a bot in any language plays as it would a server.
    If there are several As, each plays B on the same deals.

    \b
    Examples:
      meldhall match my_bot.py steady --report --html worst.html
      meldhall match new.py old.py --hands 100000 --sequential --jobs all
      meldhall match v1.py v2.py v3.py steady --save games.jsonl
      meldhall match http:8001 steady
    """
    from meldhall_api.cli.bots.bot_files import exit_on_bot_failure
    from meldhall_api.cli.bots.match_loading import http_port
    from meldhall_api.cli.bots.report_output import INTERRUPTED, write_page
    from meldhall_api.cli.bots.running_match import RunningMatch
    from meldhall_api.local_match.rounds import MatchPlan

    if stand_in is None and (report or show or html):
        # A bot over HTTP is shown only real games.
        stand_in = next(name for name in (b, *versions, "steady") if http_port(name) is None)
    seed = random.randrange(1_000_000) if seed is None else seed
    plan = MatchPlan((*versions, b), parse_rules(rules_text), seed, bool(save), stand_in, worst)
    running = RunningMatch(plan, hands, sequential)
    with exit_on_bot_failure():
        try:
            running.play(jobs, save)
        except KeyboardInterrupt:
            click.echo(f"Stopped after {running.hands:,} hands.", err=True)
        except Exception as error:
            error.add_note(f"To play the same deals again, add --seed {seed}.")
            raise
        finally:
            reports = _print_match(plan, running, rules_text, show, as_json)
            if html and reports:
                write_page(html, reports)
    if not running.is_over:
        sys.exit(INTERRUPTED)


def _print_match(
    plan: "MatchPlan", running: "RunningMatch", rules: str, show: bool, as_json: bool
) -> list["NamedReport"]:
    """Print the figures of the rounds that were finished, and return the reports among them."""
    from meldhall_api.cli.bots import match_output, report_output

    reports: list[NamedReport] = []
    if not running.hands:
        return reports
    if not as_json:
        click.echo(match_output.match_in_words(plan.labels, plan.seed, running.tallies))
    for version, tally in enumerate(running.tallies):
        found = {"a": plan.bots[version], "b": plan.bots[-1], "rules": rules, "seed": plan.seed}
        found |= match_output.tally_as_json(tally)
        if len(running.tallies) > 1:
            found |= match_output.gap_to_leader_as_json(tally, running.tallies)
        if plan.stand_in:
            search = reports[-1].searched if reports else bool(plan.worst)
            names = plan.labels[version], plan.labels[-1], plan.stand_in
            reports.append(
                report_output.report_with_worst_decisions(running.reports[version], search, names)
            )
            found["report"] = report_output.report_as_json(reports[-1])
        if as_json:
            print_json(found)
        elif plan.stand_in:
            click.echo(f"\n{report_output.report_in_words(reports[-1], show)}")
    return reports
