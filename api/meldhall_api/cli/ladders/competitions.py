"""Hosting a competition among bots, and reading its result."""

from datetime import datetime
from pathlib import Path

import click

from meldhall_api.cli.ladders.lookup import choose
from meldhall_api.cli.ladders.terms import clock_options, terms_body
from meldhall_api.cli.shared.lookup import find_player, unerased_players
from meldhall_api.cli.shared.options import WholeNumberRange, json_option, rules_option
from meldhall_api.cli.shared.remote import Json, Remote, with_remote
from meldhall_api.cli.shared.replies import Columns, local_time, show, show_list
from meldhall_api.cli.shared.saving import output_option, save
from meldhall_engine.text.notation import counted

_DEADLINE = click.DateTime(
    [
        f"%Y-%m-%d{gap}%H:%M{seconds}{zone}"
        for gap in " T"
        for seconds in ("", ":%S")
        for zone in ("", "%z", " %z")
    ]
)
_AUTHORS: Columns = {
    "Author": "name",
    "Id": "id",
    "Finalist": lambda each: each["bot_name"] or "(has entered no bot)",
    "Chosen": lambda each: each["bot"] and ("nominated" if each["nominated"] else "by default"),
}
_TABLE: Columns = {
    ">Rank": "rank",
    "Bot": "name",
    "Author": "author_name",
    ">Points": lambda each: f"{each['points']:g}",
    ">Games": "games",
    ">Forfeits": lambda each: each["forfeits"] or None,
}

_competition_option = click.option(
    "--competition",
    "typed",
    metavar="NAME",
    help="A competition's name or id.  [default: the only one that is not over]",
)


@click.group()
def competition() -> None:
    """Host a competition: a ladder with a deadline and a final.

    \b
    Examples:
      meldhall competition create "Spring Cup" --deadline "2031-03-01 18:00"
      meldhall competition admit Ann
      meldhall competition show
      meldhall competition export -o result.jsonl
    """


@competition.command()
@click.argument("name")
@click.option(
    "--deadline",
    type=_DEADLINE,
    required=True,
    metavar="'YYYY-MM-DD HH:MM'",
    help="When the final begins. Local time, unless it ends in Z or an offset.",
)
@click.option(
    "--games",
    type=WholeNumberRange(1, 1000),
    default=40,
    show_default=True,
    help="The games between each two finalists.",
)
@click.option(
    "--grace-seconds",
    type=WholeNumberRange(0, 86_400),
    default=300,
    show_default=True,
    help="How long a finalist may be away, in all, before it forfeits.",
)
@click.option("--open", "is_open", is_flag=True, help="Admit every account, unasked.")
@click.option("--trusted", is_flag=True, help="Play each deal twice, sides swapped.")
@rules_option
@clock_options
@json_option
@with_remote
def create(
    remote: Remote,
    name: str,
    deadline: datetime,
    games: int,
    grace_seconds: int,
    is_open: bool,
    trusted: bool,
    rules_text: str,
    move_seconds: int,
    bank_seconds: int,
    as_json: bool,
) -> None:
    """Create a competition. Bots practise on its ladder until the deadline.

    \b
    Example:
      meldhall competition create "Spring Cup" --deadline "2031-03-01 18:00" --games 100
    """
    body = terms_body(name, trusted, rules_text, move_seconds, bank_seconds)
    body |= {"games": games, "grace_seconds": grace_seconds, "open": is_open}
    made = remote.send("POST", "/v1/competitions", body | {"deadline": _with_zone(deadline)})
    joining = f"Bots join it with `meldhall bot run FILE --ladder {made['id']}`."
    admitting = [] if is_open else ["Admit each author with `meldhall competition admit`."]
    show(as_json, made, f"Created {name}. {joining}", *admitting)


@competition.command("show")
@_competition_option
@json_option
@with_remote
def show_competition(remote: Remote, typed: str | None, as_json: bool) -> None:
    """Show the authors and their finalists; or from the deadline on, the final's table.

    \b
    Example:
      meldhall competition show
    """
    found = remote.get(_path(remote, typed))
    show(as_json, found, _stage_in_words(found))
    if not as_json and found["stage"] == "practice":
        show_list(False, found["authors"], _AUTHORS, "It has no authors yet.")
    elif not as_json:
        show_list(False, found["table"], _TABLE, "Nobody entered.")


@competition.command()
@click.argument("authors", nargs=-1, required=True)
@_competition_option
@json_option
@with_remote
def admit(remote: Remote, authors: tuple[str, ...], typed: str | None, as_json: bool) -> None:
    """Let authors enter bots. Give each one's name or id, and admit one account for each person.

    \b
    Example:
      meldhall competition admit Ann Bob
    """
    path, known = _path(remote, typed), unerased_players(remote)
    found = [find_player(author, known) for author in authors]
    replies = [remote.send("PUT", f"{path}/authors/{author['id']}") for author in found]
    show(as_json, replies[-1], *(f"Admitted {each['name']} ({each['id']})." for each in found))


@competition.command()
@click.argument("author")
@_competition_option
@with_remote
def remove(remote: Remote, author: str, typed: str | None) -> None:
    """Take an author and their bots out, before the deadline. An author may withdraw so too.

    \b
    Example:
      meldhall competition remove Bob
    """
    found = find_player(author, remote.items("/v1/players"))
    remote.delete(f"{_path(remote, typed)}/authors/{found['id']}")
    show(False, None, f"{found['name']} is out of the competition.")


@competition.command("deadline")
@click.argument("when", type=_DEADLINE, metavar="'YYYY-MM-DD HH:MM'")
@_competition_option
@json_option
@with_remote
def move_deadline(remote: Remote, when: datetime, typed: str | None, as_json: bool) -> None:
    """Move a deadline that has not passed.

    \b
    Example:
      meldhall competition deadline "2031-03-08 18:00"
    """
    moved = remote.send("PATCH", _path(remote, typed), {"deadline": _with_zone(when)})
    show(as_json, moved, _stage_in_words(moved))


@competition.command()
@_competition_option
@json_option
@with_remote
def begin(remote: Remote, typed: str | None, as_json: bool) -> None:
    """Begin the final now, before its deadline. This cannot be undone.

    \b
    Example:
      meldhall competition begin
    """
    begun = remote.send("POST", f"{_path(remote, typed)}/final")
    show(as_json, begun, _stage_in_words(begun))


@competition.command()
@output_option
@_competition_option
@with_remote
def export(remote: Remote, output: Path | None, typed: str | None) -> None:
    """Save the frozen table with its games' signed logs. `meldhall verify` checks the file.

    \b
    Example:
      meldhall competition export -o result.jsonl
    """
    found = _find(remote, typed)
    with remote.client() as client:
        save(client.download_result(found), output)


def _find(remote: Remote, typed: str | None) -> str:
    competitions = [each for each in remote.items("/v1/ladders") if each["stage"]]
    return str(choose("competition", competitions, typed)["id"])


def _path(remote: Remote, typed: str | None) -> str:
    return f"/v1/competitions/{_find(remote, typed)}"


def _with_zone(moment: datetime) -> str:
    try:
        return moment.astimezone().isoformat()
    except (ValueError, OverflowError, OSError):
        raise click.UsageError("Check the deadline's year.") from None


def _stage_in_words(found: Json) -> str:
    name, total = found["name"], counted(found["games_in_all"], "game")
    if found["stage"] == "finished":
        return f"{name} is over, after {total}. Its table is frozen."
    if found["status"] == "closed":
        return f"{name} was closed before its final was over, and has no result."
    if found["stage"] == "practice":
        return f"The final of {name} begins at {local_time(found['deadline'])}."
    paused = " It is paused." if found["status"] == "paused" else ""
    return f"The final of {name} has begun: {found['games_played']:,} of {total} played.{paused}"
