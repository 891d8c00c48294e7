"""Leaderboards, histories and forecasts."""

from collections import Counter
from collections.abc import Sequence

import click

from meldhall_api.cli.shared.lookup import find_player, matching_name, unerased_players
from meldhall_api.cli.shared.options import WholeNumberRange, json_option
from meldhall_api.cli.shared.remote import Json, Remote, with_remote
from meldhall_api.cli.shared.replies import Columns, local_time, show, show_list
from meldhall_engine.refusals import Invalid

_pool_option = click.option("--pool", help="Only this pool.")

_RATING: Columns = {
    ">Rating": lambda row: round(row["rating"]),
    ">Deviation": lambda row: None if row["deviation"] is None else round(row["deviation"]),
}


@click.command()
@_pool_option
@json_option
@with_remote
def players(remote: Remote, pool: str | None, as_json: bool) -> None:
    """List players by rating.

    \b
    Example:
      meldhall ratings players --pool people
    """
    _show_leaderboard(remote.items("/v1/ratings/players", pool=pool), as_json)


@click.command()
@_pool_option
@json_option
@with_remote
def partnerships(remote: Remote, pool: str | None, as_json: bool) -> None:
    """List partnerships by rating.

    \b
    Example:
      meldhall ratings partnerships --pool people
    """
    _show_leaderboard(remote.items("/v1/ratings/partnerships", pool=pool), as_json)


def _show_leaderboard(rows: list[Json], as_json: bool) -> None:
    listed: Counter[str] = Counter()

    def place(row: Json) -> int:
        listed[row["pool"]] += 1
        return listed[row["pool"]]

    columns: Columns = {
        "Pool": "pool",
        ">Place": place,
        "Name": _joined_names,
        **_RATING,
        ">Games": "games",
        "Note": _provisional_note,
    }
    show_list(as_json, rows, columns, "No games have been rated.")


@click.command()
@click.argument("who", metavar="PLAYER [PARTNER]", nargs=-1, required=True)
@_pool_option
@click.option(
    "--last", type=WholeNumberRange(1, 1000), default=20, show_default=True, help="How many games."
)
@json_option
@with_remote
def history(
    remote: Remote, who: tuple[str, ...], pool: str | None, last: int, as_json: bool
) -> None:
    """Say what each game did to a player's or a partnership's rating, and why. Newest first.

    \b
    Examples:
      meldhall ratings history Ann
      meldhall ratings history "Ann & Bob" --last 5
    """
    known = unerased_players(remote)
    team = [id_ for typed in who for id_ in _player_ids(typed, known)]
    if len(team) > 2:
        raise Invalid("wrong_sides", "Name one player, or the two of a partnership.")
    path = f"/v1/ratings/{'partnerships' if team[1:] else 'players'}/{'/'.join(team)}/history"
    changes = remote.get(path, pool=pool, limit=last)["items"]
    lines = [
        f"{_game_date(each)}  {each['pool']}  {each['rating']:.0f}  {each['explanation']}"
        for each in changes
    ]
    show(as_json, changes, *lines or ["No games have been rated."])


@click.command()
@click.argument("sides", metavar="SIDE SIDE [SIDE]", nargs=-1, required=True)
@click.option("--pool", help="The default is the one that such a game would go to.")
@json_option
@with_remote
def forecast(remote: Remote, sides: tuple[str, ...], pool: str | None, as_json: bool) -> None:
    """Give each side's chance of winning a game that is played now.

    \b
    Examples:
      meldhall ratings forecast "Ann & Bob" "Cy & Di"
      meldhall ratings forecast Ann Bob Cy
    """
    known = unerased_players(remote)
    teams = [_player_ids(side, known) for side in sides]
    if [len(team) for team in teams] not in ([2, 2], [1, 1, 1]):
        detail = 'Name two partnerships, as in "Ann & Bob" "Cy & Di", or three players.'
        raise Invalid("wrong_sides", detail)
    reply = remote.send("POST", "/v1/ratings/forecast", {"sides": teams, "pool": pool})
    if as_json:
        show(True, reply)
        return
    chance: Columns = {">Chance": lambda side: f"{side['chance']:.0%}"}
    show_list(
        False,
        reply["sides"],
        {"Side": _joined_names, **chance, **_RATING, "Note": _provisional_note},
        "",
    )


def _player_ids(typed: str, known: Sequence[Json]) -> list[str]:
    """Return the ids of the player, or of the partnership, that `typed` names."""
    names = [typed] if matching_name(typed, known) else typed.split("&")
    return [find_player(name.strip(), known)["id"] for name in names]


def _game_date(change: Json) -> str:
    """The day of a rated game. An imported one has no time, so no time zone may move it."""
    return str(change["at"] if change["imported"] else local_time(change["at"]))[:10]


def _joined_names(row: Json) -> str:
    return " & ".join(row["names"])


def _provisional_note(row: Json) -> str | None:
    return "provisional" if row["provisional"] else None
