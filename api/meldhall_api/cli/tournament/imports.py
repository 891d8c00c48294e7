"""Sending a roster or a night's tally cards from a spreadsheet."""

from functools import partial
from typing import BinaryIO

import click

from meldhall_api.cli.shared.import_options import (
    file_argument,
    layout_options,
    name_options,
    preview_option,
    read_upload,
    send_sheet_asking_questions,
)
from meldhall_api.cli.shared.import_report import check_settled, show_reading
from meldhall_api.cli.shared.options import WholeNumberRange, json_option
from meldhall_api.cli.shared.output import print_json
from meldhall_api.cli.shared.remote import Json
from meldhall_api.cli.shared.replies import Columns, show_list
from meldhall_api.cli.tournament.client import (
    TournamentClient,
    check_unlikely_figures,
    confirm_option,
    rulings_option,
    sure_option,
    with_tournament,
)
from meldhall_api.cli.tournament.reports import progress_in_words
from meldhall_engine.text.notation import counted, scores_in_words

_ONLY_A_PREVIEW = "This is a preview: nothing was entered."


@click.command("import")
@file_argument
@preview_option
@layout_options
@name_options
@json_option
@with_tournament
def import_roster(
    client: TournamentClient, file: BinaryIO, as_json: bool, **choices: object
) -> None:
    """Enter everybody in a CSV or xlsx file, or nobody. New names become players.

    \b
    Examples:
      meldhall tournament import roster.xlsx --preview
      meldhall tournament import roster.xlsx --sheet "Jan 12" --only Paid=yes
    """
    send = partial(client.send, "POST", "roster", read_upload(file))
    reply = send_sheet_asking_questions(send, choices, as_json=as_json)
    columns: Columns = {
        ">Row": "row",
        "Players": lambda row: " & ".join(each["name"] for each in row["players"]),
        "Name": "name",
        ">Seed": "seed",
        ">Table": "table",
        "Note": _roster_note,
    }
    added = sum(not row["already_entered"] for row in reply["rows"])
    done = f"Added {counted(added, 'entrant')}." if reply["imported"] else _ONLY_A_PREVIEW
    _show_import(reply, as_json, columns, done)


@click.command()
@file_argument
@preview_option
@confirm_option
@rulings_option
@sure_option
@click.option(
    "--version",
    type=WholeNumberRange(0),
    help="Refuse if a score has changed since that --preview.",
)
@layout_options
@name_options
@json_option
@with_tournament
def tally(
    client: TournamentClient,
    file: BinaryIO,
    preview: bool,
    sure: bool,
    as_json: bool,
    **choices: object,
) -> None:
    """Enter tally cards from a CSV or xlsx file: a row an entrant, a column a round.

    \b
    Examples:
      meldhall tournament tally cards.csv --preview
      meldhall tournament tally cards.csv --column "PF1=round 1" --column "PF2=round 2"
    """
    send = partial(client.send, "PUT", "tally/sheet", read_upload(file))

    def ask_and_send(**terms: object) -> Json:
        seen = send(preview=True, **terms)
        if terms["version"] is None:
            terms["version"] = seen["version"]
        check_unlikely_figures(sure, _unlikely_scores(seen))
        return send(**terms)

    reply = send_sheet_asking_questions(
        partial(send, preview=True) if preview else ask_and_send, choices, as_json=as_json
    )
    columns: Columns = {
        ">Row": "row",
        "Name": "name",
        "Scores": lambda row: ", ".join("·" if n is None else str(n) for n in row["scores"]),
    }
    if preview:
        guard = (
            f"To enter them only if no score changes meanwhile, give --version {reply['version']}."
        )
        said = [f"Very unusual: {each}" for each in _unlikely_scores(reply)]
        said += [f"{each['match']} has a total after a ruling." for each in reply["ruled"]]
        said += [_ONLY_A_PREVIEW, guard]
    else:
        said = [
            f"Entered {counted(len(reply['rows']), 'card')}. {progress_in_words(client.overview())}"
        ]
    _show_import(reply, as_json, columns, "\n".join(said))


def _unlikely_scores(reply: Json) -> list[str]:
    return [
        f"Round {each['round']}: {scores_in_words(each['scores'])}" for each in reply["unlikely"]
    ]


def _show_import(reply: Json, as_json: bool, columns: Columns, done: str) -> None:
    if as_json:
        print_json(reply)
    else:
        show_reading(reply["reading"])
        show_list(False, reply["rows"], columns, "No row can be used.")
    check_settled(reply)
    if not as_json:
        click.echo(done)


def _roster_note(row: Json) -> str:
    if row["has_left"]:
        return f"has left (--keep {row['row']} brings them back)"
    if row["already_entered"] or row["returns"]:
        return "comes back" if row["returns"] else "already entered"
    new = [
        each["name"] + (f" (like {' and '.join(each['similar'])})" if each["similar"] else "")
        for each in row["players"]
        if each["new"]
    ]
    return f"new: {', '.join(new)}" if new else ""
