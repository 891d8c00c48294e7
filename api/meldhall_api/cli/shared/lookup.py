"""Finding what somebody means by a name or an id."""

import re
from collections.abc import Callable, Iterable, Sequence

import click

from meldhall_api.cli.shared.remote import Json, Remote
from meldhall_engine.refusals import Invalid, NotFound

_MOST_SHOWN = 10


def matching_name(
    typed: str, items: Sequence[Json], aliases: Callable[[Json], Iterable[str]] = lambda _: ()
) -> list[Json]:
    """Return the items with this id, name or alias.

    Failing that, match the name as a roster would.
    """

    def names(item: Json) -> list[str]:
        return [item["name"], *aliases(item)]

    if exact := [item for item in items if typed == item["id"] or typed in names(item)]:
        return exact
    from meldhall_service.accounts.name_matching import name_key

    key = name_key(typed)
    return [item for item in items if key in map(name_key, names(item))]


def exactly_one(noun: str, typed: str, found: Sequence[Json], known: Iterable[str]) -> Json:
    """Return the only item found, and refuse none or several.

    A near miss among the `known` names is only offered, since it may be somebody else.
    """
    if len(found) > 1:
        raise Invalid(
            "ambiguous_name",
            f"{len(found)} {noun}s are called {typed!r}. Give an id:{format_choices(found)}",
        )
    if not found:
        alike = " or ".join(map(repr, _similar_names(typed, known)))
        hint = f" Did you mean {alike}?" if alike else ""
        raise NotFound(f"unknown_{noun}", f"No {noun} is called {typed!r}.{hint}")
    return found[0]


def format_choices(items: Sequence[Json]) -> str:
    """List items by id and name, for a refusal that asks which is meant."""
    lines = [f"\n  {item['id']}  {item['name']}" for item in items[:_MOST_SHOWN]]
    return "".join(lines) + ("\n  and more" if items[_MOST_SHOWN:] else "")


def _similar_names(typed: str, known: Iterable[str]) -> list[str]:
    from difflib import get_close_matches

    typed, names = typed.casefold(), {name.casefold(): name for name in known}
    longer = [name for name in names if typed in name.split()]
    return [names[name] for name in longer[:3] or get_close_matches(typed, names, cutoff=0.7)]


def unerased_players(remote: Remote) -> list[Json]:
    return [player for player in remote.items("/v1/players") if not player["erased"]]


def warn_of_doubles(name: str, added: Json) -> None:
    """Say whom a player who has just been added may be."""
    if similar := " or ".join(each["name"] for each in added.get("similar", ())):
        click.echo(f"Is {name} {similar}? If so, merge them on the Members page.", err=True)


def find_player(typed: str, players: Sequence[Json]) -> Json:
    """Return the one player with this name or id."""
    return exactly_one(
        "player", typed, matching_name(typed, players), (each["name"] for each in players)
    )


def find_tournament(remote: Remote, typed: str | None) -> Json:
    """Fetch a tournament by its name or id.

    With nothing typed, the only unfinished one; or when all are over, the newest.
    """
    if typed and re.fullmatch("t_[0-9a-f]{20}", typed):
        return remote.get(f"/v1/tournaments/{typed}")
    everything = remote.items("/v1/tournaments")
    found = everything if typed is None else matching_name(typed, everything)
    # A club may give every week's the same name.
    unfinished = [each for each in found if each["status"] != "finished"]
    if typed is not None:
        names = (each["name"] for each in everything)
        return exactly_one("tournament", typed, unfinished or found[:1], names)
    if len(unfinished) > 1:
        advice = "Say which with --tournament or MELDHALL_TOURNAMENT:"
        raise Invalid(
            "which_tournament", f"Several tournaments are on. {advice}{format_choices(unfinished)}"
        )
    if not everything:
        raise NotFound("no_tournament", "There is no tournament. See `meldhall tournament create`.")
    return (unfinished or everything)[0]
