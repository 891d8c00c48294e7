"""Sending a spreadsheet, with the options that say how to read it."""

import sys
from collections.abc import Callable
from typing import Any, BinaryIO

import click

from meldhall_api.cli.shared.import_report import show_reading, unsettled_error
from meldhall_api.cli.shared.options import Command, WholeNumberRange
from meldhall_api.cli.shared.remote import Json
from meldhall_api.cli.shared.replies import show
from meldhall_client import Refused
from meldhall_engine.refusals import Invalid
from meldhall_service.spreadsheets.rows import MOST_BYTES

file_argument = click.argument("file", type=click.File("rb"))
preview_option = click.option("--preview", is_flag=True, help="Show it, and import nothing.")


def _repeatable_option(name: str, form: str, help_: str) -> Callable[[Command], Command]:
    return click.option(name, multiple=True, metavar=form, help=help_)


def _combine_options(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


layout_options = _combine_options(
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook to read."),
    click.option(
        "--header", type=WholeNumberRange(0), metavar="ROW", help="Its headings; 0: none."
    ),
    _repeatable_option(
        "--column", "COLUMN=ROLE", "Say what a column is, by its heading or letter."
    ),
    _repeatable_option("--only", "COLUMN=VALUE", "Read only the rows that have this."),
    _repeatable_option("--skip", "ROWS", "Leave out rows: 5,8-10, or COLUMN=VALUE."),
    _repeatable_option("--keep", "ROWS", "Read rows that would be left out, or asked about."),
)
name_options = _combine_options(
    _repeatable_option("--same", "NAME=PLAYER", "A name in the file means this player."),
    _repeatable_option("--new", "NAME", "A doubtful name is a new player. * stands for all."),
    click.option("--forget", is_flag=True, help="Drop your earlier choices for these headings."),
)
date_options = _combine_options(
    click.option(
        "--dates",
        type=click.Choice(["day_first", "month_first", "year_first"]),
        help="For dates such as 01/02/2024, if the file does not show which.",
    ),
    click.option("--date", metavar="YYYY-MM-DD", help="The date of games that have none."),
)


def read_upload(file: BinaryIO) -> bytes:
    """Read a file that is to be imported, and refuse one that is too large."""
    content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise Invalid("too_large", "An import may be at most 10 MB.")
    return content


def send_sheet_asking_questions(send: Callable[..., Json], choices: Json, *, as_json: bool) -> Json:
    """Send a spreadsheet until it is accepted.

    At a terminal the file's questions are asked, and the answers are added to `choices`.
    """
    while True:
        try:
            return send(**choices)
        except Refused as refusal:
            problem = refusal.problem
            if "reading" not in problem:
                raise
        questions = problem["questions"]
        can_ask = questions and all(question["answers"] for question in questions)
        if not as_json:
            show_reading(problem["reading"], err=True)
        if as_json or problem["errors"] or not can_ask or not _is_interactive():
            raise unsettled_error("Nothing was imported.", problem)
        for question in questions:
            for name, values in _ask_question(question).items():
                many = isinstance(choices[name], tuple)
                choices[name] = (*choices[name], *values) if many else values[0]


def _is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _ask_question(question: Json) -> Json:
    answers = question["answers"]
    labels = (f"  {number}. {each['label']}" for number, each in enumerate(answers, 1))
    show(False, None, question["detail"], *labels)
    number = click.prompt("Which", type=WholeNumberRange(1, len(answers)))
    return dict(answers[number - 1]["parameters"])
