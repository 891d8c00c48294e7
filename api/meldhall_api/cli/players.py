"""A server's players and their tokens."""

import click

from meldhall_api.cli.shared.lookup import (
    find_player,
    format_choices,
    matching_name,
    unerased_players,
    warn_of_doubles,
)
from meldhall_api.cli.shared.options import json_option
from meldhall_api.cli.shared.remote import Json, Remote, with_remote
from meldhall_api.cli.shared.replies import Columns, show, show_list
from meldhall_engine.refusals import Conflict


@click.group()
def player() -> None:
    """Add players to a server, and give them tokens.

    \b
    Examples:
      meldhall player add Ann --director
      meldhall player token Bob
    """


@player.command()
@click.argument("name")
@click.option("--director", is_flag=True, help="Let them host tournaments.")
@click.option("--bot", is_flag=True, help="It is a program, not a person.")
@click.option("--namesake", is_flag=True, help="Add them though somebody else has this name.")
@json_option
@with_remote
def add(
    remote: Remote, name: str, director: bool, bot: bool, namesake: bool, as_json: bool
) -> None:
    """Add a player, and print their first token.

    \b
    Example:
      meldhall player add Ann --director
    """
    if not namesake and (others := matching_name(name, unerased_players(remote))):
        advice = "Add --namesake if this is somebody else."
        raise Conflict("name_taken", f"That name is known. {advice}{format_choices(others)}")
    body = {"name": name, "kind": "bot" if bot else "human", "director": director}
    added = remote.send("POST", "/v1/players", body)
    warn_of_doubles(name, added)
    show(as_json, added, f"Added {name} ({added['id']}). {_token_notice(added)}")


@player.command("list")
@json_option
@with_remote
def list_players(remote: Remote, as_json: bool) -> None:
    """List the players, oldest first.

    \b
    Example:
      meldhall player list
    """
    columns: Columns = {
        "Name": "name",
        "Kind": lambda each: "director" if each["director"] else each["kind"],
        "Id": "id",
    }
    show_list(as_json, unerased_players(remote), columns, "There are no players.")


@player.command()
@click.argument("who", metavar="PLAYER")
@json_option
@with_remote
def token(remote: Remote, who: str, as_json: bool) -> None:
    """Print a new token for a player. Their other tokens go on working.

    \b
    Example:
      meldhall player token Bob
    """
    found = find_player(who, unerased_players(remote))
    issued = remote.send("POST", f"/v1/players/{found['id']}/tokens")
    show(as_json, issued, f"{found['name']} has a new token. {_token_notice(issued)}")


@player.command()
@click.argument("who", metavar="[PLAYER]", required=False)
@json_option
@with_remote
def link(remote: Remote, who: str | None, as_json: bool) -> None:
    """Print a link that signs a browser in once: as a player, or with no name as you.

    \b
    Examples:
      meldhall player link
      meldhall player link Ann
    """
    body = {"player": find_player(who, unerased_players(remote))["id"]} if who else {}
    made = remote.send("POST", "/v1/sign-in-links", body)
    show(as_json, made, made["url"])


@player.command()
@click.argument("who", metavar="PLAYER")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@with_remote
def erase(remote: Remote, who: str, yes: bool) -> None:
    """Remove a player's name, texts and tokens for good. Their games stay.

    \b
    Example:
      meldhall player erase Bob
    """
    from meldhall_service.local.backup_folder import KEPT_DAYS, KEPT_DAYS_OF_USE

    found = find_player(who, unerased_players(remote))
    if not yes:
        click.confirm(f"Erase {found['name']} ({found['id']})? It cannot be undone.", abort=True)
    remote.act(f"/v1/players/{found['id']}/erase")
    click.echo(
        f"Erased {found['id']}. The server's automatic backups, if it makes any, keep the name for"
        f" {KEPT_DAYS} days, or until it has run on {KEPT_DAYS_OF_USE} more days if that is later."
        " A backup taken by hand keeps it until you delete the file."
    )


@player.command()
@click.argument("who", metavar="[PLAYER]", required=False)
@click.option("--nobody", is_flag=True, help="You are none of the players.")
@json_option
@with_remote
def me(remote: Remote, who: str | None, nobody: bool, as_json: bool) -> None:
    """Say which player you, the administrator, are. Others then rule on that player's games.

    \b
    Example:
      meldhall player me Ann
    """
    if who and nobody:
        raise click.UsageError("Either name a player, or give --nobody.")
    known = unerased_players(remote)
    if who or nobody:
        remote.send("PUT", "/v1/admin/player", {"player": who and find_player(who, known)["id"]})
    reply = remote.get("/v1/admin/player")
    name = next((each["name"] for each in known if each["id"] == reply["player"]), None)
    show(as_json, reply, f"You play as {name}." if name else "You are none of the players.")


def _token_notice(credential: Json) -> str:
    return f"The token is shown only this once:\n{credential['token']}"
