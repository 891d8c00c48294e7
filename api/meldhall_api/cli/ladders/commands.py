"""Hosting ladders for bots, and reading their tables."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

import click

from meldhall_api.cli.ladders.lookup import find_entry, find_ladder, ladder_option
from meldhall_api.cli.ladders.terms import clock_options, terms_body
from meldhall_api.cli.shared.options import WholeNumberRange, json_option, rules_option
from meldhall_api.cli.shared.remote import Json, Remote, with_remote
from meldhall_api.cli.shared.replies import Columns, show, show_list
from meldhall_api.cli.shared.saving import output_option, save


@click.group()
def ladder() -> None:
    """Host ladders for bots, and read their tables.

    \b
    Examples:
      meldhall ladder create Lab --mode pairs --trusted
      meldhall ladder table --ladder Lab
    """


@ladder.command()
@click.argument("name")
@click.option(
    "--mode",
    type=click.Choice(["individual", "pairs"]),
    default="individual",
    show_default=True,
    help="A bot has one seat, or both seats of a side.",
)
@click.option("--trusted", is_flag=True, help="In pairs, play each deal twice, sides swapped.")
@rules_option
@clock_options
@json_option
@with_remote
def create(
    remote: Remote,
    name: str,
    mode: str,
    trusted: bool,
    rules_text: str,
    move_seconds: int,
    bank_seconds: int,
    as_json: bool,
) -> None:
    """Create a ladder. It runs from now on.

    \b
    Example:
      meldhall ladder create "Quick games" --rules "standard, hands=4"
    """
    body = terms_body(name, trusted, rules_text, move_seconds, bank_seconds) | {"mode": mode}
    made = remote.send("POST", "/v1/ladders", body)
    joining = f"Bots join it with `meldhall bot run FILE --ladder {made['id']}`."
    show(as_json, made, f"Created {name}. {joining}")


@ladder.command("list")
@json_option
@with_remote
def list_ladders(remote: Remote, as_json: bool) -> None:
    """List the ladders, oldest first.

    \b
    Example:
      meldhall ladder list
    """
    columns: Columns = {
        "Name": "name",
        "Mode": lambda each: each["mode"] + (", trusted" if each["trusted"] else ""),
        "Status": "status",
        "Competition": "stage",
        "Id": "id",
    }
    show_list(as_json, remote.items("/v1/ladders"), columns, "There are no ladders.")


@ladder.command()
@ladder_option
@json_option
@with_remote
def table(remote: Remote, typed: str | None, as_json: bool) -> None:
    """Show the ratings, ranked by the low end of their 95% intervals.

    \b
    Example:
      meldhall ladder table
    """
    found = find_ladder(remote, typed)
    entries = remote.items(f"/v1/ladders/{found['id']}/table")
    columns: Columns = {
        ">Rank": "rank",
        "Bot": _told_apart(entries, "player"),
        ">Rating": lambda each: each["rating"] and round(each["rating"]),
        ">Low": lambda each: each["low"] and round(each["low"]),
        ">High": lambda each: each["high"] and round(each["high"]),
        ">Games": "games",
        ">Won": "wins",
        "Status": "status",
    }
    show_list(as_json, entries, columns, "")
    if found["stage"] and not as_json:
        command = f"meldhall competition show --competition {found['id']}"
        click.echo(f"These ratings do not decide the competition. For its places: {command}")


@ladder.command("head-to-head")
@click.argument("bot")
@ladder_option
@json_option
@with_remote
def head_to_head(remote: Remote, bot: str, typed: str | None, as_json: bool) -> None:
    """Show a bot's record against each opponent.

    \b
    Example:
      meldhall ladder head-to-head my_bot
    """
    found = find_ladder(remote, typed)["id"]
    path = f"/v1/ladders/{found}/entries/{find_entry(remote, found, bot)}"
    records = remote.items(f"{path}/head-to-head")
    columns: Columns = {
        "Opponent": _told_apart(records, "opponent"),
        ">Games": "games",
        ">Won": "wins",
        ">Drawn": "draws",
        ">Lost": "losses",
    }
    show_list(as_json, records, columns, "It has finished no game.")


@ladder.command()
@click.option("--bot", help="Only this bot's games: its name or id.")
@click.option("--games", type=WholeNumberRange(1), help="Only the latest.  [default: all]")
@output_option
@ladder_option
@with_remote
def download(
    remote: Remote, bot: str | None, games: int | None, output: Path | None, typed: str | None
) -> None:
    """Save finished games as signed logs, for `verify`, `audit` and `report`.

    \b
    Examples:
      meldhall ladder download -o games.jsonl
      meldhall ladder download --bot my_bot --games 500 -o mine.jsonl
    """
    found = find_ladder(remote, typed)["id"]
    player = find_entry(remote, found, bot) if bot else None
    with remote.client() as client:
        save(client.download_games(found, player, games), output)


@ladder.command()
@click.argument("bot", type=click.Choice(["expert"]))
@click.option("--games-at-once", type=WholeNumberRange(1, 64), default=2, show_default=True)
@ladder_option
@json_option
@with_remote
def seat(remote: Remote, bot: str, games_at_once: int, typed: str | None, as_json: bool) -> None:
    """Seat a house bot as a rung above `steady`. It thinks on the server's processors.

    \b
    Example:
      meldhall ladder seat expert
    """
    found = find_ladder(remote, typed)
    path = f"/v1/ladders/{found['id']}/entries/house:{bot}"
    entry = remote.send("PUT", path, {"games_at_once": games_at_once})
    show(as_json, entry, f"{entry['name']} is on {found['name']}.")


@ladder.command()
@click.argument("bot")
@ladder_option
@with_remote
def unseat(remote: Remote, bot: str, typed: str | None) -> None:
    """Give a bot no more games. Its open games go on, and its results stay.

    \b
    Example:
      meldhall ladder unseat expert
    """
    found = find_ladder(remote, typed)
    player = find_entry(remote, found["id"], bot)
    remote.delete(f"/v1/ladders/{found['id']}/entries/{player}")
    show(False, None, f"{bot} gets no more games on {found['name']}.")


@ladder.command()
@ladder_option
@json_option
@with_remote
def pause(remote: Remote, typed: str | None, as_json: bool) -> None:
    """Start no more games for now. Open games are played out.

    \b
    Example:
      meldhall ladder pause
    """
    _change_status(remote, typed, "pause", as_json)


@ladder.command()
@ladder_option
@json_option
@with_remote
def resume(remote: Remote, typed: str | None, as_json: bool) -> None:
    """Go on after a pause.

    \b
    Example:
      meldhall ladder resume
    """
    _change_status(remote, typed, "resume", as_json)


@ladder.command()
@click.argument("name")
@json_option
@with_remote
def close(remote: Remote, name: str, as_json: bool) -> None:
    """Close a ladder for good. Open games still count, and the table stays.

    \b
    Example:
      meldhall ladder close Lab
    """
    _change_status(remote, name, "close", as_json)


def _change_status(remote: Remote, typed: str | None, verb: str, as_json: bool) -> None:
    changed = remote.send("POST", f"{_ladder_path(remote, typed)}/{verb}")
    show(as_json, changed, f"{changed['name']} is {changed['status']}.")


def _told_apart(bots: list[Json], id_field: str) -> Callable[[Json], str]:
    """Give a bot's name, with its id below where another has the same name."""
    alike = Counter(each["name"] for each in bots)
    return lambda each: each["name"] + (f"\n{each[id_field]}" if alike[each["name"]] > 1 else "")


def _ladder_path(remote: Remote, typed: str | None) -> str:
    return f"/v1/ladders/{find_ladder(remote, typed)['id']}"
