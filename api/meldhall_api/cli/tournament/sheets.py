"""Sending a roster or a night's tally cards from a spreadsheet."""

from typing import BinaryIO

import click

from meldhall_api.cli.output import json_option, print_json
from meldhall_api.cli.remote import Json, Refused
from meldhall_api.cli.replies import Columns, show_list
from meldhall_api.cli.tournament.desk import Desk, confirm_option, with_desk
from meldhall_api.cli.tournament.reports import progress
from meldhall_engine.notation import counted
from meldhall_engine.refusals import Invalid

_MOST_BYTES = 10 * 1024 * 1024
_ONLY_A_PREVIEW = "This is a preview: nothing was entered."

_file_argument = click.argument("file", type=click.File("rb"))
_preview_option = click.option("--preview", is_flag=True, help="Show it, and enter nothing.")


@click.command("import")
@_file_argument
@_preview_option
@json_option
@with_desk
def import_roster(desk: Desk, file: BinaryIO, preview: bool, as_json: bool) -> None:
    """Enter everybody in a CSV or xlsx file, or nobody. New names become players.

    \b
    Examples:
      meldhall tournament import roster.xlsx --preview
      meldhall tournament import roster.xlsx
    """
    reply = _upload(desk, "POST", "roster", file, preview=preview)
    columns: Columns = {
        ">Row": "row",
        "Players": lambda row: " & ".join(each["name"] for each in row["players"]),
        "Name": "name",
        ">Seed": "seed",
        ">Table": "table",
        "Note": _roster_note,
    }
    added = sum(not row["already_entered"] for row in reply["rows"])
    _report(reply, as_json, columns, f"Added {counted(added, 'entrant')}.")


@click.command()
@_file_argument
@_preview_option
@confirm_option
@json_option
@with_desk
def tally(desk: Desk, file: BinaryIO, preview: bool, confirm: bool, as_json: bool) -> None:
    """Enter tally cards from a CSV or xlsx file: a row an entrant, a column a round.

    \b
    Example:
      meldhall tournament tally cards.csv --preview
    """
    reply = _upload(desk, "PUT", "tally/sheet", file, preview=preview, confirm=confirm)
    columns: Columns = {
        ">Row": "row",
        "Name": "name",
        "Scores": lambda row: ", ".join("·" if n is None else str(n) for n in row["scores"]),
    }
    done = f"Entered {counted(len(reply['rows']), 'card')}. {progress(desk.overview())}"
    _report(reply, as_json, columns, done)


def _upload(desk: Desk, method: str, route: str, file: BinaryIO, **params: bool) -> Json:
    content = file.read(_MOST_BYTES + 1)
    if len(content) > _MOST_BYTES:
        raise Invalid("too_large", "An import may be at most 10 MB.")
    try:
        return desk.send(method, route, content, **params)
    except Refused as refusal:
        if errors := refusal.problem.get("errors"):
            raise _bad_rows(errors) from None
        raise


def _report(reply: Json, as_json: bool, columns: Columns, done: str) -> None:
    if as_json:
        print_json(reply)
    else:
        show_list(False, reply["rows"], columns, "No row can be used.")
    if reply["errors"]:
        raise _bad_rows(reply["errors"])
    if not as_json:
        click.echo(done if reply["imported"] else _ONLY_A_PREVIEW)


def _bad_rows(errors: list[Json]) -> Invalid:
    rows = "".join(f"\n  Row {error['row']}: {error['detail']}" for error in errors)
    return Invalid("bad_rows", f"Nothing was entered. Mend these, and send the file again:{rows}")


def _roster_note(row: Json) -> str:
    if row["already_entered"]:
        return "already entered"
    new = [
        each["name"] + (f" (or is it {' or '.join(each['similar'])}?)" if each["similar"] else "")
        for each in row["players"]
        if each["new"]
    ]
    return f"new: {', '.join(new)}" if new else ""
