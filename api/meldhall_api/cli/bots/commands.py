"""A bot author's commands for a server."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from meldhall_api.cli.shared.options import WholeNumberRange, json_option
from meldhall_api.cli.shared.output import print_json
from meldhall_api.cli.shared.remote import server_option
from meldhall_api.cli.shared.replies import show
from meldhall_engine.refusals import NotFound

_token_option = click.option(
    "--token",
    envvar="MELDHALL_TOKEN",
    show_envvar=True,
    help="Your token, or a bot's.  [default: the one kept from signing up]",
)


@click.command()
@click.argument("name")
@server_option
@json_option
def signup(name: str, server: str, as_json: bool) -> None:
    """Get an account on a server that has open sign-up, and keep its token for `meldhall bot`.

    \b
    Example:
      meldhall signup Ann --server https://pinochle.example.org
    """
    from meldhall_api.cli.bots import credentials
    from meldhall_api.cli.bots.keyring import keyring_path

    author = credentials.sign_up(server, name)
    kept = f"Your token is kept in {keyring_path(server)}"
    show(as_json, author, f"Signed up as {name} ({author.id}). {kept}")


@click.group()
def bot() -> None:
    """Play a Python bot on a server, and fetch its games.

    \b
    Examples:
      meldhall bot run my_bot.py
      meldhall bot records my_bot.py > games.jsonl
    """


@bot.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--name", help="What the bot is called.  [default: the file's name]")
@click.option("--ladder", help="A ladder's name or id.  [default: the server's default]")
@click.option("--no-ladder", is_flag=True, help="Play only games in which somebody seats it.")
@click.option("--games-at-once", type=WholeNumberRange(1, 64), default=4, show_default=True)
@click.option("--games", type=WholeNumberRange(min=1), help="Stop after at least this many games.")
@server_option
@_token_option
@json_option
def run(
    file: Path,
    name: str | None,
    ladder: str | None,
    no_ladder: bool,
    games_at_once: int,
    games: int | None,
    server: str,
    token: str | None,
    as_json: bool,
) -> None:
    """Play FILE's `choose(view)` on a ladder, and print its rating as it goes.

    With no token it signs up. When the file has changed, it enters as a new bot.
    Ctrl-C leaves the ladder and finishes the open games; a second Ctrl-C stops at once.

    \b
    Examples:
      meldhall bot run my_bot.py
      meldhall bot run my_bot.py --games 200 --games-at-once 16
    """
    from meldhall_api.cli.bots import bot_session, credentials
    from meldhall_api.cli.bots.bot_files import exit_on_bot_failure, load_bot

    if ladder and no_ladder:
        raise click.UsageError("--ladder cannot go with --no-ladder.")
    report = bot_session.ResultPrinter(sys.stdout, as_json)
    # What a bot prints must not get into the JSON.
    with exit_on_bot_failure(), redirect_stdout(sys.stderr):
        choose, version = load_bot(file)
        player = credentials.find_or_add_bot(server, token, name or file.stem, version)
        if no_ladder:
            bot_session.play_without_ladder(server, player, choose, games, report)
        else:
            bot_session.play_on_ladder(server, player, choose, ladder, games_at_once, games, report)


@bot.command()
@click.argument("which", metavar="BOT")
@click.option("--ladder", help="The competition's name or id.  [default: the only one]")
@server_option
@_token_option
def nominate(which: str, ladder: str | None, server: str, token: str | None) -> None:
    """Choose the bot that plays a competition's final for you. It must have been run there.

    BOT is its file, its name in the table, or its id.

    \b
    Example:
      meldhall bot nominate my_bot.py --ladder "Spring Cup"
    """
    from meldhall_api.cli.bots import bot_session, credentials

    player = credentials.find_bot(server, token, which)
    with credentials.short_timeout_client(server, player.token) as client:
        competitions = [each for each in client.items("/v1/ladders") if each["stage"]]
        if all(each["status"] == "closed" for each in competitions):
            raise NotFound("no_competition", "This server has no competition under way.")
        found = bot_session.find_ladder(competitions, ladder)
        client.nominate(found["id"], player.id)
        name = client.entry(found["id"], player.id).name
    show(False, None, f"{name!r} will play the final of {found['name']}. Have it running then.")


@bot.command()
@click.argument("which", metavar="BOT")
@click.option("--after", metavar="CURSOR", help="Only games after the line with this `cursor`.")
@server_option
@_token_option
def records(which: str, after: str | None, server: str, token: str | None) -> None:
    """Print a bot's finished games with their hand records, as JSON Lines.

    BOT is its file, its name in the table, or its id.

    \b
    Example:
      meldhall bot records my_bot.py > games.jsonl
    """
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    from meldhall_api.cli.bots import credentials
    from meldhall_client import Client

    player, console = credentials.find_bot(server, token, which), Console(stderr=True)
    hidden = sys.stdout.isatty() or not console.is_terminal
    columns = BarColumn(), "{task.completed:,} games"
    with (
        Client(server, player.token) as client,
        Progress(*columns, console=console, redirect_stdout=False, disable=hidden) as progress,
    ):
        for game in progress.track(client.records(player.id, after)):
            print_json(game)
