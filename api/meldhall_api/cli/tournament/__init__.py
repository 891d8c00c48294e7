"""The director's commands."""

import click

from meldhall_api.cli.tournament import (
    creating,
    entrants,
    exports,
    imports,
    matches,
    reports,
    running,
)


@click.group(
    commands=[
        command
        for module in (creating, entrants, exports, matches, reports, running, imports)
        for command in vars(module).values()
        if isinstance(command, click.Command)
    ]
)
def tournament() -> None:
    """Run a tournament, on this machine's server or any other.

    Give a tournament, an entrant or a player by name or id, and a match by table or id.

    \b
    Examples:
      meldhall tournament create "Friday night" --format rotation --rounds 4
      meldhall tournament import roster.xlsx
      meldhall tournament start
      meldhall tournament result 3 1520 -140
      meldhall tournament standings
    """
