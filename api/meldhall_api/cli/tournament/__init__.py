"""The director's commands."""

import click

from meldhall_api.cli.tournament import entrants, exports, imports, matches, reports, running


class _TournamentGroup(click.Group):
    """Loads `create` only when it is asked for, since its choices need the tournament engine."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*self.commands, "create"])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name != "create":
            return super().get_command(ctx, cmd_name)
        from meldhall_api.cli.tournament.creating import create

        return create


@click.group(
    cls=_TournamentGroup,
    commands=[
        command
        for module in (entrants, exports, matches, reports, running, imports)
        for command in vars(module).values()
        if isinstance(command, click.Command)
    ],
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
