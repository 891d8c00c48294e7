"""Starting, stopping and going back."""

import click

from meldhall_api.cli.output import json_option
from meldhall_api.cli.replies import show
from meldhall_api.cli.tournament.desk import Desk, confirm_option, with_desk
from meldhall_api.cli.tournament.reports import progress


@click.command()
@json_option
@with_desk
def start(desk: Desk, as_json: bool) -> None:
    """Seed the field and call the first round.

    \b
    Example:
      meldhall tournament start
    """
    _order(desk, "start", as_json)


@click.command()
@json_option
@with_desk
def pause(desk: Desk, as_json: bool) -> None:
    """Stop the clocks and call no more matches. Scores can still be entered.

    \b
    Example:
      meldhall tournament pause
    """
    _order(desk, "pause", as_json)


@click.command()
@json_option
@with_desk
def resume(desk: Desk, as_json: bool) -> None:
    """Go on after a pause or an early end, or start the round that waits.

    \b
    Example:
      meldhall tournament resume
    """
    _order(desk, "resume", as_json)


@click.command()
@click.argument("round_", metavar="ROUND", type=int)
@confirm_option
@json_option
@with_desk
def undo(desk: Desk, round_: int, confirm: bool, as_json: bool) -> None:
    """Take back a round and any after it, and pause.

    Taking back the very first round opens the tournament for entries again.

    \b
    Example:
      meldhall tournament undo 3
    """
    _order(desk, "undo", as_json, round=round_, confirm=confirm)


@click.command()
@json_option
@with_desk
def end(desk: Desk, as_json: bool) -> None:
    """End early. Finished games stand, and those being played are dropped.

    \b
    Example:
      meldhall tournament end
    """
    _order(desk, "end", as_json)


def _order(desk: Desk, route: str, as_json: bool, **body: object) -> None:
    reply = desk.send("POST", route, body or None)
    show(as_json, reply, progress(reply))
