"""Finding the ladder, and the bot on it, that somebody means."""

import click

from meldhall_api.cli.shared.lookup import exactly_one, format_choices, matching_name
from meldhall_api.cli.shared.remote import Json, Remote
from meldhall_engine.refusals import Invalid, NotFound

ladder_option = click.option(
    "--ladder",
    "typed",
    metavar="NAME",
    help="A ladder's name or id.  [default: the only one that is not closed]",
)


def find_ladder(remote: Remote, typed: str | None) -> Json:
    """Return the ladder that was named, or the only one that is not closed."""
    return choose("ladder", remote.items("/v1/ladders"), typed)


def choose(noun: str, ladders: list[Json], typed: str | None) -> Json:
    """Choose among ladders or competitions. One that is closed is chosen only if no other fits."""
    found = ladders if typed is None else matching_name(typed, ladders)
    found = [each for each in found if each["status"] != "closed"] or found
    if typed is not None:
        return exactly_one(noun, typed, found, (each["name"] for each in ladders))
    if not found:
        raise NotFound(f"no_{noun}", f"There is no {noun}. See `meldhall {noun} create`.")
    if len(found) > 1:
        raise Invalid(f"which_{noun}", f"Say which {noun} with --{noun}:{format_choices(found)}")
    return found[0]


def find_entry(remote: Remote, ladder: str, bot: str) -> str:
    """Return the id of the bot on a ladder that has this name or id."""
    entries = [
        each | {"id": each["player"]} for each in remote.items(f"/v1/ladders/{ladder}/table")
    ]
    # `bot run` ends a bot's name with its version, and a house bot's ends with "(house)".
    versions = matching_name(bot, entries, lambda each: [each["name"].rpartition(" ")[0]])
    found = matching_name(bot, entries) or versions
    return str(exactly_one("bot", bot, found, (each["name"] for each in entries))["id"])
