"""Hosting ladders for bots, and reading their tables."""

import click

from meldhall_api.cli.shared.lookup import exactly_one, list_choices, matching_name
from meldhall_api.cli.shared.options import WholeNumberRange, json_option, rules_option
from meldhall_api.cli.shared.remote import Json, Remote, with_remote
from meldhall_api.cli.shared.replies import Columns, show, show_list
from meldhall_engine.refusals import Invalid, NotFound

_ladder_option = click.option(
    "--ladder",
    "typed",
    metavar="NAME",
    help="A ladder's name or id.  [default: the only one that is not closed]",
)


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
@click.option(
    "--move-seconds",
    type=WholeNumberRange(1),
    default=10,
    show_default=True,
    help="The time for each move.",
)
@click.option(
    "--bank-seconds",
    type=WholeNumberRange(0),
    default=30,
    show_default=True,
    help="A seat's spare time in a game.",
)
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
    import msgspec

    from meldhall_engine.text.notation import parse_rules

    body = {
        "name": name,
        "mode": mode,
        "trusted": trusted,
        "rules": msgspec.to_builtins(parse_rules(rules_text)),
        "clock": {"move_seconds": move_seconds, "bank_seconds": bank_seconds},
    }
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
        "Id": "id",
    }
    show_list(as_json, remote.items("/v1/ladders"), columns, "There are no ladders.")


@ladder.command()
@_ladder_option
@json_option
@with_remote
def table(remote: Remote, typed: str | None, as_json: bool) -> None:
    """Show the ratings, ranked by the low end of their 95% intervals.

    \b
    Example:
      meldhall ladder table
    """
    columns: Columns = {
        ">Rank": "rank",
        "Bot": "name",
        ">Rating": lambda each: each["rating"] and round(each["rating"]),
        ">Low": lambda each: each["low"] and round(each["low"]),
        ">High": lambda each: each["high"] and round(each["high"]),
        ">Games": "games",
        ">Won": "wins",
        "Status": "status",
    }
    show_list(as_json, remote.items(f"{_ladder_path(remote, typed)}/table"), columns, "")


@ladder.command("head-to-head")
@click.argument("bot")
@_ladder_option
@json_option
@with_remote
def head_to_head(remote: Remote, bot: str, typed: str | None, as_json: bool) -> None:
    """Show a bot's record against each opponent.

    \b
    Example:
      meldhall ladder head-to-head my_bot
    """
    path = _entry_path(remote, typed, bot)
    columns: Columns = {
        "Opponent": "name",
        ">Games": "games",
        ">Won": "wins",
        ">Drawn": "draws",
        ">Lost": "losses",
    }
    show_list(as_json, remote.items(f"{path}/head-to-head"), columns, "It has finished no game.")


@ladder.command()
@_ladder_option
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
@_ladder_option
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


def _ladder_path(remote: Remote, typed: str | None) -> str:
    """The API path of the ladder that was named, or of the only one that is not closed."""
    ladders = remote.items("/v1/ladders")
    found = ladders if typed is None else matching_name(typed, ladders)
    found = [each for each in found if each["status"] != "closed"] or found
    if typed is not None:
        found = [exactly_one("ladder", typed, found, (each["name"] for each in ladders))]
    if not found:
        raise NotFound("no_ladder", "There is no ladder. See `meldhall ladder create`.")
    if len(found) > 1:
        raise Invalid("which_ladder", f"Say which ladder with --ladder:{list_choices(found)}")
    return f"/v1/ladders/{found[0]['id']}"


def _entry_path(remote: Remote, typed: str | None, bot: str) -> str:
    """The API path of a bot's entry on a ladder."""
    path = _ladder_path(remote, typed)
    entries: list[Json] = [each | {"id": each["player"]} for each in remote.items(f"{path}/table")]
    # `bot run` ends a bot's name with its version.
    versions = matching_name(bot, entries, lambda each: [each["name"].rpartition(" ")[0]])
    found = exactly_one(
        "bot", bot, matching_name(bot, entries) or versions, (e["name"] for e in entries)
    )
    return f"{path}/entries/{found['id']}"
