"""Saying how a spreadsheet was read, and what is left to settle."""

import shlex
from collections import defaultdict

import click

from meldhall_api.cli.shared.remote import Json
from meldhall_engine.refusals import Invalid

_MOST_SHOWN = 50


def show_reading(reading: Json, *, err: bool = False) -> None:
    """Print which sheet was read, what each column was taken for, and which rows were skipped."""
    lines = []
    if (sheets := reading["sheets"])[1:]:
        read, unread = ([repr(s["name"]) for s in sheets if s["read"] is x] for x in (True, False))
        lines.append(f"Sheet read: {read[0]}. Not read: {', '.join(unread)}.")
    lines += map(_column_in_words, reading["columns"])
    skipped = defaultdict(list)
    for row in reading["skipped"]:
        skipped[row["reason"]].append(f"{row['row']} ({row['text'][:30]!r})")
    lines += _truncated(
        [f"Skipped row {', '.join(_truncated(rows))}: {why}" for why, rows in skipped.items()]
    )
    click.echo(_printable([*lines, *_truncated(reading["notes"])]), err=err)


def check_settled(reply: Json, consequence: str = "Nothing was imported.") -> None:
    """Refuse to go on if an import's reply has errors or open questions."""
    if reply["errors"] or reply["questions"]:
        raise unsettled_error(consequence, reply)


def unsettled_error(consequence: str, reply: Json) -> Invalid:
    """Make the refusal that lists an import's errors, and its questions with their options."""
    lines = [consequence]
    if errors := reply["errors"]:
        lines.append("Mend these rows, or leave them out with --skip:")
        lines += _truncated([f"  Row {error['row']}: {error['detail']}" for error in errors])
    questions = reply["questions"]
    for question in questions[:_MOST_SHOWN]:
        lines.append(question["detail"])
        lines += (f"  {each['label']}: {_answer_as_options(each)}" for each in question["answers"])
        if question["topic"] == "columns":
            roles = ", ".join(reply["reading"]["roles"])
            lines.append(f"  Give --column COLUMN=ROLE for each. The roles are: {roles}.")
    if questions[_MOST_SHOWN:]:
        lines.append(f"There are {len(questions) - _MOST_SHOWN} more questions.")
    return Invalid("bad_rows" if errors else "open_questions", _printable(lines))


def _column_in_words(column: Json) -> str:
    heading = f" ({column['heading']!r})" if column["heading"] else ""
    uses = [column["role"], column["filter"] and "a filter"]
    return f"Column {column['letter']}{heading}: {', '.join(filter(None, uses)) or 'not read'}"


def _answer_as_options(answer: Json) -> str:
    given = answer["parameters"].items()
    return shlex.join(word for name, values in given for v in values for word in (f"--{name}", v))


def _truncated(items: list[str]) -> list[str]:
    more = len(items) - _MOST_SHOWN
    return items[:_MOST_SHOWN] + [f"and {more:,} more"] * (more > 0)


def _printable(lines: list[str]) -> str:
    """Join lines without control characters, so that a file cannot steer the terminal."""
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines)
