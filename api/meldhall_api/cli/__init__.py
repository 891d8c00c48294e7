"""The `meldhall` command. Heavy modules are imported where they are used, so it starts at once."""

import io
import sys
from typing import Any

import click

from meldhall_api.cli import audit, disputes, hands, players, ratings, tournament, verify
from meldhall_api.cli.bots.commands import bot, signup
from meldhall_api.cli.bots.match_command import match
from meldhall_api.cli.bots.report_command import report
from meldhall_api.cli.hosting import commands, upkeep
from meldhall_api.cli.ladders.commands import ladder
from meldhall_api.cli.ladders.competitions import competition
from meldhall_api.cli.screen import screen
from meldhall_api.cli.shared.output import UNUSABLE_INPUT, print_error
from meldhall_engine.compiled import describe_build
from meldhall_engine.refusals import Refusal


class _MainGroup(click.Group):
    """The top command, which sets the output's encoding and prints a refusal as an error."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # On Windows, redirected output is in a code page that lacks many a name, and the suits.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                encoding = stream.encoding if stream.isatty() else "utf-8"
                stream.reconfigure(encoding=encoding, errors="backslashreplace")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            print_error(str(refusal))
            sys.exit(UNUSABLE_INPUT)


@click.group(cls=_MainGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="meldhall", message=f"meldhall %(version)s ({describe_build()})")
def main() -> None:
    """Tournaments, ratings and renege audits for partnership pinochle.

    \b
    Examples:
      meldhall demo
      meldhall serve
      meldhall tournament standings
      meldhall audit table-3.txt
      meldhall meld --trump S AS TS KS QS JS JD
    """


for command in (
    commands.serve,
    commands.demo,
    commands.migrate,
    upkeep.backup,
    upkeep.restore,
    upkeep.rebuild,
    hands.meld,
    hands.legal,
    audit.audit,
    screen,
    verify.verify,
    tournament.tournament,
    disputes.dispute,
    players.player,
    ladder,
    competition,
    ratings.ratings,
    match,
    report,
    bot,
    signup,
):
    main.add_command(command)
