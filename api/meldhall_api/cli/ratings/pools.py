"""Adding pools, and filling one with a club's past results."""

from functools import partial
from typing import BinaryIO

import click
import msgspec

from meldhall_api.cli.shared.import_options import (
    date_options,
    file_argument,
    layout_options,
    name_options,
    preview_option,
    read_upload,
    send_sheet_asking_questions,
)
from meldhall_api.cli.shared.import_report import check_settled, show_reading
from meldhall_api.cli.shared.lookup import exactly_one
from meldhall_api.cli.shared.options import WholeNumberRange, json_option
from meldhall_api.cli.shared.output import print_json
from meldhall_api.cli.shared.remote import Json, Remote, with_remote
from meldhall_api.cli.shared.replies import Columns, show, show_list
from meldhall_engine.refusals import Malformed
from meldhall_engine.text.notation import counted

TARGET = WholeNumberRange(1, 100_000)


class _SavedFit(msgspec.Struct):
    parameters: Json
    target: int | None


@click.command("pools")
@json_option
@with_remote
def list_pools(remote: Remote, as_json: bool) -> None:
    """List the pools. Ratings can be compared only within one.

    \b
    Example:
      meldhall ratings pools
    """
    columns: Columns = {
        "Pool": "id",
        "Model": lambda pool: f"plain Elo, K = {pool['k']:g}" if pool["k"] else "default",
        ">Players a game": lambda pool: 3 if pool["three_handed"] else 4,
        "Note": lambda pool: "built in" if pool["built_in"] else None,
    }
    show_list(as_json, remote.items("/v1/ratings/pools"), columns, "There are no pools.")


@click.command("add-pool")
@click.argument("name")
@click.option(
    "--model", type=click.Choice(["default", "elo"]), default="default", show_default=True
)
@click.option("--k", type=WholeNumberRange(1, 400), help="Plain Elo's step.  [default: 32]")
@click.option(
    "--parameters",
    type=click.File("rb"),
    help="What `ratings fit --target N --json` printed, for the default model.",
)
@click.option("--three-handed", is_flag=True, help="It is for games of three.")
@json_option
@with_remote
def add_pool(remote: Remote, parameters: BinaryIO | None, as_json: bool, **body: object) -> None:
    """Add a pool for a club or a season. A tournament joins it with --pool.

    \b
    Examples:
      meldhall ratings add-pool friday-club
      meldhall ratings add-pool season-2025 --model elo --k 16
    """
    body["parameters"] = _read_saved_fit(parameters) if parameters else None
    created = remote.send("POST", "/v1/ratings/pools", body)
    show(as_json, created, f"Added the pool {created['id']}.")


def _read_saved_fit(file: BinaryIO) -> Json:
    import json  # Unlike msgspec, it reads the UTF-16 in which PowerShell saves output.

    try:
        saved = msgspec.convert(json.loads(read_upload(file)), _SavedFit)
    except (ValueError, RecursionError, msgspec.ValidationError):
        raise Malformed(
            "bad_fit", f"{file.name} is not what `ratings fit --json` prints."
        ) from None
    if saved.target is None:
        detail = "This fit does not read margins as a pool does. Fit again with --target."
        raise Malformed("bad_fit", detail)
    return saved.parameters


@click.command("import")
@file_argument
@click.option("--pool", default="people", show_default=True)
@preview_option
@click.option("--target", type=TARGET, help="The score that games were played to.  [default: 1500]")
@click.option(
    "--action",
    type=click.Choice(["add", "correct", "void"]),
    help="`correct` replaces games that were imported with another result, and `void` takes the"
    " file's games out again.  [default: add]",
)
@date_options
@layout_options
@name_options
@json_option
@with_remote
def import_results(
    remote: Remote, file: BinaryIO, pool: str, as_json: bool, **terms: object
) -> None:
    """Rate every past game in a CSV or xlsx file, or none. New names become players.

    The columns are date, winners, losers, winners' score and losers' score; or date, team 1,
    team 2, score 1 and score 2. Games that were imported before are left as they are.

    \b
    Examples:
      meldhall ratings import results.xlsx --preview
      meldhall ratings import results.xlsx --pool friday-club --sheet 2024
      meldhall ratings import games.csv --column "Score=losers score" --skip 12-14
    """
    known = [each["id"] for each in remote.items("/v1/ratings/pools")]
    exactly_one("pool", pool, [{"id": pool}] if pool in known else [], known)
    path = f"/v1/ratings/pools/{pool}/results"
    reply = send_sheet_asking_questions(
        partial(remote.send, "POST", path, read_upload(file)), terms, as_json=as_json
    )
    if as_json:
        print_json(reply)
    else:
        show_reading(reply["reading"])
    check_settled(reply)
    if not as_json:
        _print_import_summary(reply)


def _print_import_summary(reply: Json) -> None:
    if reply["new_players"]:
        columns: Columns = {
            "New player": "name",
            ">Games": "games",
            "Or is it": lambda player: " or ".join(player["similar"]),
        }
        show_list(False, reply["new_players"], columns, "")
    kinds = ("added", "corrected", "voided", "unchanged")
    done = ", ".join(f"{counted(reply[kind], 'game')} {kind}" for kind in kinds if reply[kind])
    click.echo(f"From {reply['first_date']} to {reply['last_date']}: {done}.")
    if reply["added"] or reply["corrected"]:
        click.echo(f"Margins are read for games to {reply['target']:,}, which --target sets.")
    if reply["unscored"]:
        click.echo(f"No score was found for {counted(reply['unscored'], 'game')}.")
    if not reply["imported"]:
        click.echo("This is a preview: nothing was imported.")
