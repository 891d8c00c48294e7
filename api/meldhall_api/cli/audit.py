"""Auditing hand records, with no server."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from meldhall_api.cli.shared.files import FILE, lines_of
from meldhall_api.cli.shared.options import json_option, rules_option
from meldhall_api.cli.shared.output import (
    FINDING,
    UNUSABLE_INPUT,
    print_error,
    print_json,
    printable,
)
from meldhall_engine.audit.findings import Audit, Review
from meldhall_engine.audit.hand import audit as audit_hand
from meldhall_engine.audit.review import audit_with_review
from meldhall_engine.core.seats import SEAT_NAMES
from meldhall_engine.luck.records import with_luck
from meldhall_engine.records import BadRecord, HandRecord
from meldhall_engine.refusals import Refusal
from meldhall_engine.text.notation import (
    code_in_words,
    counted,
    figure_unit,
    parse_rules,
    points_as_written,
)


@click.command()
@rules_option
@click.option("--solve", is_flag=True, help="Say what each renege and each card gained or cost.")
@click.option("--luck", is_flag=True, help="Say what each side's cards were worth, as dealt.")
@json_option
@click.argument("files", nargs=-1, required=True, type=FILE)
def audit(rules_text: str, solve: bool, luck: bool, as_json: bool, files: tuple[str, ...]) -> None:
    """Audit hand records: reneges, bids, meld and the score.

    A file holds typed records, a game's export or a ladder's download. --rules is for records that
    name none. Exits 1 if there is a finding, and 2 if a hand cannot be read, or not without asking
    what it means; the other hands are audited all the same.

    \b
    Examples:
      meldhall audit table-3.txt
      meldhall audit --solve --luck table-3.txt
      meldhall audit --rules hayward --json night.txt
    """
    from meldhall_engine.decisions.files import read_hand_records

    rules, status = parse_rules(rules_text), 0
    for name in files:
        try:
            with click.open_file(name, "rb") as file, _with_progress_bar(name, file) as source:
                for record in read_hand_records(lines_of(source), rules):
                    status = max(status, _audit_and_print(name, record, solve, luck, as_json))
        except (Refusal, OSError) as error:
            print_error(f"{name}: {error}")
            status = UNUSABLE_INPUT
    sys.exit(status)


def _with_progress_bar(name: str, file: Any) -> Any:
    """Wrap a long file in a progress bar, unless the audits themselves are going to the screen."""
    size = 0 if name == "-" else Path(name).stat().st_size
    if size < 1_000_000 or sys.stdout.isatty() or not sys.stderr.isatty():
        return file
    from rich.console import Console
    from rich.progress import wrap_file

    return wrap_file(file, size, description="Auditing", console=Console(stderr=True))


def _audit_and_print(
    name: str, record: HandRecord | BadRecord, solve: bool, luck: bool, as_json: bool
) -> int:
    """Audit one hand, print what was found, and return the exit status that it calls for."""
    try:
        if isinstance(record, BadRecord):
            raise record
        checked = audit_with_review(record) if solve else audit_hand(record)
    except BadRecord as bad:
        print_error(f"{name}: {bad}")
        return UNUSABLE_INPUT
    if luck:
        checked = with_luck(record, checked)
    if as_json:
        print_json(checked)
    else:
        click.echo(printable("\n".join(_audit_in_words(name, record, checked))))
    if any(question.about != "order" for question in checked.questions):
        return UNUSABLE_INPUT
    return FINDING if checked.findings else 0


def _audit_in_words(name: str, record: HandRecord, checked: Audit) -> Iterator[str]:
    extent = "the whole hand" if checked.complete else "part of the hand"
    where = f"line {record.lines['']}"
    if record.event.startswith("game g_"):
        where += f" ({record.event})"
    yield f"{name}, {where}: {extent}, under {checked.rules}"
    yield "  Read as:"
    yield from (f"    {sentence}" for sentence in checked.reading)
    for seat, cards in checked.hands.items():
        yield f"  {SEAT_NAMES[seat]:6}{' '.join(cards)}"
    for question in checked.questions:
        yield f"  Question on line {question.line}: {question.text}"
    if checked.is_withheld:
        yield "  Nothing is judged until that is settled.\n"
        return
    for finding in checked.findings:
        yield f"  {code_in_words(finding.kind).capitalize()}: {finding.text}"
    if not checked.findings:
        yield "  Nothing is wrong." if checked.complete else "  These cards prove nothing wrong."
    for side, got in (checked.arithmetic or {}).items():
        score, meld, tricks = (
            points_as_written(record.rules, n) for n in (got.score, got.meld, got.tricks)
        )
        yield f"  {side} score {score}: meld {meld}, tricks {tricks}."
    if not checked.score:
        yield "  The hand is void." if checked.outcome else "  The record is too short to score."
    if checked.luck:
        unit = figure_unit(record.rules)
        worth = ", ".join(f"{side} {round(n / unit)}" for side, n in checked.luck.items())
        yield f"  On average these cards score: {worth}."
    elif checked.luck is None:
        yield "  To say what the cards were worth takes a whole Deal line for each seat."
    if checked.review:
        yield from _review_in_words(record, checked.review)
    yield ""


def _review_in_words(record: HandRecord, review: Review) -> Iterator[str]:
    for effect in review.reneges:
        yield f"  Effect: {effect.text}"
    losses = [play for play in review.plays if play.gave_away]
    if weighed := sum(play.exact for play in review.plays):
        of = f"{len(losses)} of the {counted(weighed, 'card')} weighed"
        yield f"  With every hand open, {of} gave trick points away."
    for play in losses:
        points = points_as_written(record.rules, play.gave_away)
        yield f"    Trick {play.trick}, {SEAT_NAMES[play.seat]}'s {play.card}: {points}"
    if review.unsolved:
        yield f"  {review.unsolved}"
