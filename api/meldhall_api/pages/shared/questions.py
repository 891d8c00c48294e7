"""What the pages that take a score share: its figures, its refusals, and the questions about it.

A question is a refusal with answers, each of them a button that sends the form again.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from meldhall_api.pages.shared import templating
from meldhall_api.pages.shared.forms import BadField, FormData
from meldhall_engine.refusals import Conflict, Refusal
from meldhall_engine.rules import Rules
from meldhall_engine.sentences import MatchId
from meldhall_engine.text.notation import figure_unit, points_as_written, with_points_as_written
from meldhall_engine.text.whole_numbers import whole_number
from meldhall_engine.tournament.matches.guards import Stale

_MOST_LISTED = 20
# By the refusal's code: for a form with one game, and for after the name of one game among many.
_ABOUT_THE_WINNER = {
    "needs_winner": (
        "The scores alone do not tell. Say who won.",
        "these scores do not say who won. Choose the winner.",
    ),
    "wrong_winner": (
        "By these scores, that side did not win.",
        "by these scores, that side did not win.",
    ),
}


class Answer(NamedTuple):
    """One button of a `Question`, and the field that it adds to the form."""

    label: str
    field: str
    value: str = "yes"


class Question(Conflict):
    """A refusal that offers buttons, each of which sends the form again with an answer."""

    def __init__(self, code: str, detail: str, *answers: Answer) -> None:
        super().__init__(code, detail)
        self.answers = answers


def bulleted_message(lead: str, items: Sequence[str], advice: str) -> str:
    """Write a message with a list in its middle, cut short if it is long."""
    lines = [f"• {item}" for item in items[:_MOST_LISTED]]
    if more := len(items[_MOST_LISTED:]):
        lines.append(f"• and {more:,} more")
    return "\n".join([lead, *lines, advice])


def typed_points(form: FormData, rules: Rules, name: str, label: str, low: int, high: int) -> int:
    """Read a figure as the table writes it. The limits and the result are points in full."""
    unit = figure_unit(rules)
    return form.number(name, label, -(-low // unit), high // unit) * unit


def written_score(rules: Rules, points: Iterable[int]) -> str:
    """A score as the table writes it, such as `1,010 to 640`."""
    return " to ".join(templating.figure(points_as_written(rules, each)) for each in points)


def as_winner_field_error(refusal: Refusal, field: str, game: str = "") -> BadField | None:
    """The refusal for the winner's box, if it belongs there. `game` names one among many."""
    if refusal.code not in _ABOUT_THE_WINNER:
        return None
    alone, after_name = _ABOUT_THE_WINNER[refusal.code]
    return BadField(field, f"{game}: {after_name}" if game else alone)


def stale_form_message(changed: str | list[str]) -> str:
    """Say that a form is out of date: what its one score is called, or each game as it now is."""
    if isinstance(changed, str):
        return f"{changed} has just changed. Look it over before you go on."
    advice = "Look it over, and save again. A score that is in is corrected under Results."
    return bulleted_message(
        "Nothing was saved, because this changed while you were typing:", changed, advice
    )


@contextmanager
def rewording_score_refusals(rules: Rules, subject: str) -> Iterator[None]:
    """Word the refusals of a form that holds one game's score, which it calls `subject`."""
    try:
        yield
    except Stale as stale:
        stale.detail = stale_form_message(subject)
        raise
    except Refusal as refusal:
        if at_the_box := as_winner_field_error(refusal, "winner"):
            raise at_the_box from None
        written = with_points_as_written(rules, refusal.sentence)
        refusal.sentence = written.fill(MatchId, lambda _: "this match")
        raise


def check_unlikely_figures(form: FormData, unlikely: Sequence[str]) -> None:
    """Ask whether these unlikely figures are right, unless that has been answered."""
    if unlikely and not form.flag("sure"):
        advice = "Nothing has been saved yet. If it is a slip, put it right below."
        detail = bulleted_message(
            "That is possible, but very unusual. Is it right?", unlikely, advice
        )
        raise Question("unlikely", detail, Answer("Yes, it is right", "sure"))


def rulings_question(
    games: Sequence[str], cause: str = "What you typed has a side's total after a ruling."
) -> Question:
    """Make the question whether scores that were typed include a ruling."""
    lead = f"{cause} Does it include the ruling?"
    advice = "Rulings are added to the score as played, so one that is included would count twice."
    return Question(
        "ruled_total",
        bulleted_message(lead, games, f"{advice} Nothing has been saved yet."),
        Answer("It includes the ruling", "includes_rulings"),
        Answer("It is the score as played", "includes_rulings", "no"),
    )


def includes_rulings(form: FormData) -> bool | None:
    """Read the answer to `rulings_question`, or None if it has not been asked."""
    return {"yes": True, "no": False}.get(form.raw("includes_rulings"))


def read_seen_version(form: FormData, name: str = "seen") -> int:
    """Read the match's version when the form was shown. One that cannot be read is stale."""
    return max(whole_number(form.raw(name)) or 0, 0)
