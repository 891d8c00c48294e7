"""Reading disputes and ruling on them."""

from collections.abc import Iterator
from typing import get_args
from urllib.parse import quote

import click

from meldhall_api.cli.shared.lookup import find_player, find_tournament, unerased_players
from meldhall_api.cli.shared.options import WHOLE_NUMBER, json_option
from meldhall_api.cli.shared.remote import Json, Remote, with_remote
from meldhall_api.cli.shared.replies import Columns, local_time, show, show_list
from meldhall_api.cli.tournament.client import (
    TournamentClient,
    confirm_option,
    would_void_error,
)
from meldhall_client import Refused
from meldhall_engine.core.seats import SEAT_NAMES, Side
from meldhall_engine.rulings import RulingType
from meldhall_engine.text.notation import code_in_words, scores_in_words

_AWAITING_RULING = ("open", "appealed")
_OFFICES = {"admin": "the administrator"}

_dispute_argument = click.argument("id_", metavar="DISPUTE")


@click.group()
def dispute() -> None:
    """Read disputes and rule on them.

    \b
    Examples:
      meldhall dispute list
      meldhall dispute rule DISPUTE stands --reason "The score sheet is right."
    """


@dispute.command("list")
@click.option("-t", "--tournament", help="Only this one's, by name or id.")
@click.option("--status", type=click.Choice([*_AWAITING_RULING, "ruled", "lapsed", "withdrawn"]))
@json_option
@with_remote
def list_disputes(
    remote: Remote, tournament: str | None, status: str | None, as_json: bool
) -> None:
    """List the disputes that you play in or may judge, newest first.

    \b
    Example:
      meldhall dispute list --status open
    """
    only = find_tournament(remote, tournament)["id"] if tournament else None
    disputes = remote.items("/v1/disputes", tournament=only, status=status)
    names = _PlayerNames(remote)
    columns: Columns = {
        "Dispute": "id",
        "Status": "status",
        "Match": "match",
        "Players": lambda each: ", ".join(map(names.__getitem__, each["seats"].values())),
    }
    show_list(as_json, disputes, columns, "There are no disputes.")


@dispute.command("show")
@_dispute_argument
@json_option
@with_remote
def show_dispute(remote: Remote, id_: str, as_json: bool) -> None:
    """Show who sat where, each step so far, and what the audit of the hands found.

    \b
    Example:
      meldhall dispute show DISPUTE
    """
    _show_dispute(remote, as_json, remote.get(_dispute_path(id_)))


@dispute.command()
@_dispute_argument
@click.argument("ruling", type=click.Choice(get_args(RulingType)))
@click.option("--reason", required=True, help="Why, for the players to read.")
@click.option(
    "--points",
    type=(click.Choice(get_args(Side), case_sensitive=False), WHOLE_NUMBER),
    multiple=True,
    metavar="SIDE POINTS",
    help="For adjust: what to add to a side's score.",
)
@click.option("--at-fault", metavar="PLAYER", help="By name or seat. A forfeit needs it.")
@click.option(
    "--trick", type=WHOLE_NUMBER, help="For penalty.  [default: that of the first renege]"
)
@click.option("--record", help="Which hand record, if the dispute has several.")
@click.option(
    "--played",
    multiple=True,
    type=WHOLE_NUMBER,
    metavar="POINTS",
    help="Once for each side: the figure that you rule on, if it has changed meanwhile.",
)
@confirm_option
@json_option
@with_remote
def rule(
    remote: Remote,
    id_: str,
    ruling: str,
    points: tuple[tuple[str, int], ...],
    at_fault: str | None,
    played: tuple[int, ...],
    as_json: bool,
    **fields: object,
) -> None:
    """Rule on a dispute, or on its appeal.

    \b
    Examples:
      meldhall dispute rule DISPUTE penalty --reason "East reneged on trick 4."
      meldhall dispute rule DISPUTE adjust --points NS -40 --reason "Meld counted twice."
      meldhall dispute rule DISPUTE forfeit --at-fault Bob --reason "Left the table."
    """
    seat = at_fault and _seat_of(remote, id_, at_fault)
    body = {"type": ruling, "points": dict(points), "seat": seat, "played": played or None}
    try:
        _show_dispute(
            remote, as_json, remote.send("POST", f"{_dispute_path(id_)}/rulings", body | fields)
        )
    except Refused as refusal:
        if refusal.code == "would_void":
            client = TournamentClient(remote, remote.get(_dispute_path(id_))["tournament"])
            raise would_void_error(client, set(refusal.problem["voids"])) from None
        if now := refusal.problem.get("played"):
            options = " ".join(f"--played {points}" for points in now)
            refusal.detail = (
                f"The figure as played has changed from {scores_in_words(refusal.problem['was'])}"
                f" to {scores_in_words(now)}. To add this ruling to the new one, add {options}."
            )
        raise


@dispute.command()
@_dispute_argument
@json_option
@with_remote
def withdraw(remote: Remote, id_: str, as_json: bool) -> None:
    """Take back a complaint or an appeal, for the side that made it.

    \b
    Example:
      meldhall dispute withdraw DISPUTE
    """
    _show_dispute(remote, as_json, remote.send("POST", f"{_dispute_path(id_)}/withdrawal"))


@dispute.command()
@_dispute_argument
@click.argument("player")
@json_option
@with_remote
def referee(remote: Remote, id_: str, player: str, as_json: bool) -> None:
    """Name somebody else to rule, as a director must who played, or whose ruling is appealed.

    \b
    Example:
      meldhall dispute referee DISPUTE Ivy
    """
    chosen = find_player(player, unerased_players(remote))
    reply = remote.send("PUT", f"{_dispute_path(id_)}/referee", {"player": chosen["id"]})
    show(as_json, reply, f"{chosen['name']} is to rule on {id_}.")


def _dispute_path(id_: str) -> str:
    return f"/v1/disputes/{quote(id_, safe='', errors='replace')}"


class _PlayerNames(dict[str, str]):
    """Names by id. Guests and merged records are not in the list, and are fetched one by one."""

    def __init__(self, remote: Remote) -> None:
        super().__init__({each["id"]: each["name"] for each in remote.items("/v1/players")})
        self.update(_OFFICES)
        self._remote = remote

    def __missing__(self, id_: str) -> str:
        return self.setdefault(id_, self._remote.get(f"/v1/players/{id_}")["name"])


def _seat_of(remote: Remote, id_: str, typed: str) -> str:
    for seat, name in SEAT_NAMES.items():
        if typed.capitalize() in (seat, name):
            return seat
    names, seats = _PlayerNames(remote), remote.get(_dispute_path(id_))["seats"]
    seated = [{"id": who, "name": names[who], "seat": seat} for seat, who in seats.items()]
    return str(find_player(typed, seated)["seat"])


def _show_dispute(remote: Remote, as_json: bool, case: Json) -> None:
    show(as_json, case, *_dispute_in_words(case, _PlayerNames(remote)))


def _dispute_in_words(case: Json, names: dict[str, str]) -> Iterator[str]:
    about = f"hand {case['hand']}" if case["hand"] else "the result"
    yield f"{case['id']}, about {about} of {case['match'] or case['game']}: {case['status']}."
    if case["status"] in _AWAITING_RULING:
        yield f"A ruling is due by {local_time(case['deadline'])}."
    for seat, player in case["seats"].items():
        yield f"  {SEAT_NAMES[seat]:6}{names[player]}"
    for step in case["steps"]:
        yield f"\n{local_time(step['at'])}  {_step_in_words(step, names)}"
        yield from (f"  {line}" for line in step.get("text", "").splitlines())
    for record in case["records"]:
        yield f"\nAudit of record {record['id']}:"
        findings = [finding["text"] for finding in record["audit"]["findings"]]
        yield from (f"  {text}" for text in findings or ["It proves nothing wrong."])


def _step_in_words(step: Json, names: dict[str, str]) -> str:
    said = code_in_words(step["type"]).capitalize()
    if by := step.get("by"):
        said += f" by {names.get(by, by)}"
    if chosen := step.get("referee"):
        said += f": {names[chosen]}"
    if ruling := step.get("ruling"):
        points = (f"{side} {added:+}" for side, added in ruling["points"].items())
        fault = [f"{SEAT_NAMES[ruling['seat']]} at fault"] if ruling["seat"] else []
        said += f": {', '.join([ruling['type'], *points, *fault])}"
    return said
