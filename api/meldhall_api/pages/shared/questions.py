"""Refusals that ask something. Each answer is a button that sends the form again."""

from collections.abc import Sequence
from typing import NamedTuple

from meldhall_api.pages.shared.forms import FormData
from meldhall_engine.refusals import Conflict

_MOST_LISTED = 20


class Answer(NamedTuple):
    label: str
    field: str
    value: str = "yes"


class Question(Conflict):
    def __init__(self, code: str, detail: str, *answers: Answer) -> None:
        super().__init__(code, detail)
        self.answers = answers


def bulleted_message(lead: str, items: Sequence[str], advice: str) -> str:
    lines = [f"• {item}" for item in items[:_MOST_LISTED]]
    if more := len(items[_MOST_LISTED:]):
        lines.append(f"• and {more:,} more")
    return "\n".join([lead, *lines, advice])


def check_sure(form: FormData, unlikely: Sequence[str]) -> None:
    """Ask about these figures, unless that has been answered."""
    if unlikely and not form.flag("sure"):
        advice = "Nothing has been saved yet. If it is a slip, put it right below."
        detail = bulleted_message(
            "That is possible, but very unusual. Is it right?", unlikely, advice
        )
        raise Question("unlikely", detail, Answer("Yes, it is right", "sure"))


def rulings_question(
    games: Sequence[str], cause: str = "What you typed has a side's total after a ruling."
) -> Question:
    lead = f"{cause} Does it include the ruling?"
    advice = "Rulings are added to the score as played, so one that is included would count twice."
    return Question(
        "ruled_total",
        bulleted_message(lead, games, f"{advice} Nothing has been saved yet."),
        Answer("It includes the ruling", "includes_rulings"),
        Answer("It is the score as played", "includes_rulings", "no"),
    )


def includes_rulings(form: FormData) -> bool | None:
    return {"yes": True, "no": False}.get(form.raw("includes_rulings"))


def version_in(form: FormData, name: str = "seen") -> int:
    """The match's version when the form was shown. One that cannot be read is stale."""
    text = form.raw(name)
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else 0
