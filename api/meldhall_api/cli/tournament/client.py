"""Requests about one tournament, in the names and table numbers that a director types."""

import functools
from collections.abc import Collection, Iterator, Sequence
from urllib.parse import quote

import click

from meldhall_api.cli.shared.lookup import exactly_one, find_tournament, matching_name
from meldhall_api.cli.shared.options import WHOLE_NUMBER
from meldhall_api.cli.shared.remote import Callback, Json, Remote, with_remote
from meldhall_client import Refused
from meldhall_engine.refusals import Conflict, Invalid, NotFound
from meldhall_engine.text.notation import scores_in_words
from meldhall_engine.text.whole_numbers import whole_number

tournament_option = click.option(
    "-t",
    "--tournament",
    envvar="MELDHALL_TOURNAMENT",
    show_envvar=True,
    help="Its name or id. The default is the only unfinished one, or if none the newest.",
)
confirm_option = click.option(
    "--confirm", is_flag=True, help="Go on even if this voids results that have been played."
)
sure_option = click.option("--sure", is_flag=True, help="Enter a figure that looks like a slip.")
rulings_option = click.option(
    "--includes-rulings/--as-played",
    "includes_rulings",
    default=None,
    help="Whether a figure that equals a ruled total has the rulings in it.",
)
stage_option = click.option("--stage", type=WHOLE_NUMBER, help="The stage, counted from 1.")


class TournamentClient:
    """Sends requests about one tournament, and finds and describes its entrants and matches."""

    def __init__(self, remote: Remote, tournament: str) -> None:
        self.remote = remote
        self.path = f"/v1/tournaments/{tournament}"

    def overview(self) -> Json:
        return self.remote.get(self.path)

    def items(self, route: str, **params: object) -> list[Json]:
        return self.remote.items(f"{self.path}/{route}", **params)

    def send(
        self, method: str, route: str, body: Json | bytes | None = None, **params: object
    ) -> Json:
        return self.remote.send(method, f"{self.path}/{route}", body, **params)

    @functools.cached_property
    def entrants(self) -> dict[str, Json]:
        return {each["id"]: each for each in self.items("entrants")}

    @functools.cached_property
    def _player_names(self) -> dict[str, str]:
        """Every player's name by id, with those who gave way to a substitute."""
        entrants = self.entrants.values()
        names = {
            p: name for e in entrants for p, name in zip(e["players"], e["names"], strict=True)
        }
        changes = (change for each in entrants for change in each["substitutions"])
        others = {change[who] for change in changes for who in ("leaving", "joining")} - set(names)
        return names | {id_: self.remote.get(f"/v1/players/{id_}")["name"] for id_ in others}

    def entrant(self, typed: str, among: Collection[str] | None = None) -> Json:
        """Find an entrant by its own name or id, or by those of its players."""
        pool = [self.entrants[id_] for id_ in (self.entrants if among is None else among)]
        found = matching_name(typed, pool, _aliases)
        # A stage that pairs individuals off forms new entrants, and those are the ones in play.
        latest = max((each["stage"] for each in found), default=None)
        known = (name for each in pool for name in (each["name"], *each["names"]))
        return exactly_one("entrant", typed, [e for e in found if e["stage"] == latest], known)

    def entrant_in(self, match: Json, typed: str) -> str:
        """Return the id of the entrant in `match` whom `typed` names."""
        try:
            return str(self.entrant(typed, [id_ for side in match["sides"] for id_ in side])["id"])
        except NotFound:
            raise NotFound("not_in_match", f"{typed!r} is not in {self.describe(match)}") from None

    def match(self, typed: str, round_: int | None = None, stage: int | None = None) -> Json:
        """Find a match by its id or table.

        A bare table means only the match in play, so that a slip never overwrites a score.
        """
        if (table := whole_number(typed)) is None:
            return self.send("GET", f"matches/{quote(typed, safe='', errors='replace')}")
        if round_ is None:
            matches = self.items("matches", stage=stage, status="ready")
        else:
            matches = self.items("matches", stage=stage or self.overview()["stage"], round=round_)
        found = [match for match in matches if match["table"] == table]
        if len(found) > 1:
            choices = "".join(f"\n  {self.describe(match)}" for match in found)
            raise Invalid("which_match", f"Table {typed} had several matches. Give an id:{choices}")
        if found:
            return found[0]
        if round_ is not None:
            raise NotFound("unknown_match", f"Round {round_} has no match at table {typed}.")
        advice = "For a match that is over, add --round."
        raise NotFound("unknown_match", f"Nothing is being played at table {typed}. {advice}")

    def side(self, match: Json, index: int) -> str:
        """Name one side of a match."""
        entrants = [self.entrants[id_] for id_ in match["sides"][index]]
        names = [each["name"] for each in entrants]
        has_team_name = any(each["name"] != " & ".join(each["names"]) for each in entrants)
        if any(each["substitutions"] for each in entrants) and not has_team_name:
            names = [self._player_names[player] for player in match["players"][index]]
        # Until somebody comes to a match with a bye, there is no telling which side that is.
        is_bye = match["bye"] and (any(match["sides"]) or match["status"] == "done")
        return " & ".join(names) or ("(bye)" if is_bye else "(to be decided)")

    def describe(self, match: Json) -> str:
        """Put a match in words: `s1r2m1 (round 2, table 1): Ann & Bob 1500, Cara & Dan 900.`"""
        place = f"round {match['round']}" + (f", table {match['table']}" if match["table"] else "")
        sides = [self.side(match, index) for index in range(len(match["sides"]))]
        if match["scores"]:
            lineup = ", ".join(map("{} {}".format, sides, match["scores"]))
        else:
            lineup = " against ".join(sides)
        return " ".join([f"{match['id']} ({place}): {lineup}.", *rulings_in_words(match)])


def rulings_in_words(match: Json) -> Iterator[str]:
    """Say how rulings have made a match's total, if they have."""
    for number, game in enumerate(match["results"], 1):
        if game["lines"] and len(match["results"]) > 1:
            yield f"Game {number}."
        if game["lines"] and game["played"]:
            yield f"As played {scores_in_words(game['played'])}."
        for line in game["lines"]:
            hand = f" on hand {line['hand']}" if line["hand"] else ""
            points = " and ".join(f"{each:+}" for each in line["points"])
            effect = f" {points}" if any(line["points"]) else ""
            yield f"Ruling{hand}: {line['type']}{effect} ({line['dispute']})."


def check_unlikely_figures(sure: bool, unlikely: Sequence[str]) -> None:
    """Refuse figures that look like slips, unless --sure was given."""
    if unlikely and not sure:
        listed = "".join(f"\n  {each}" for each in unlikely)
        advice = "Nothing was entered. If it is right, add --sure."
        raise Conflict("unlikely", f"That is possible, but very unusual:{listed}\n{advice}")


def _aliases(entrant: Json) -> Iterator[str]:
    names = entrant["names"]
    yield from (*entrant["players"], *names)
    for joint in (" & ", " and ", "/"):
        yield from (joint.join(names), joint.join(reversed(names)))


def with_tournament(command: Callback) -> Callback:
    """Add the options that name a tournament, and pass a `TournamentClient` in their place."""

    @with_remote
    @tournament_option
    @functools.wraps(command)
    def at_desk(remote: Remote, tournament: str | None, **options: object) -> None:
        client = TournamentClient(remote, find_tournament(remote, tournament)["id"])
        try:
            command(client, **options)
        except Refused as refusal:
            if refusal.code == "would_void":
                raise would_void_error(client, set(refusal.problem["voids"])) from None
            if refusal.code == "ruled_total":
                raise _ruled_total_error(refusal.problem["ruled"]) from None
            raise

    return at_desk


def _ruled_total_error(games: list[Json]) -> Conflict:
    listed = "".join(
        f"\n  {game['match']}: {scores_in_words(game['sent'])}, where it is"
        f" {scores_in_words(game['played'])} as played and"
        f" {scores_in_words(game['total'])} with the ruling."
        for game in games
    )
    advice = "Nothing was entered. Add --includes-rulings, or --as-played."
    return Conflict("ruled_total", f"That has a side's total after a ruling:{listed}\n{advice}")


def would_void_error(client: TournamentClient, ids: set[str]) -> Conflict:
    """Make the refusal that lists the results which a change would void."""
    voided = "".join(f"\n  {client.describe(m)}" for m in client.items("matches") if m["id"] in ids)
    advice = "Nothing was changed. Add --confirm to go on."
    return Conflict("would_void", f"This would void the results of:{voided}\n{advice}")
