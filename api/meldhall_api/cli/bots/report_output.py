"""A report in words, as JSON and as a page."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from meldhall_api.cli.shared.saving import cannot_write_error
from meldhall_engine.bots import expert
from meldhall_engine.bots.expert.likely_deals import likely_deals
from meldhall_engine.comparison.mistakes import Expert, Mistake
from meldhall_engine.comparison.report import Bidding, Report, ReportTally
from meldhall_engine.comparison.statistics import Interval, PointsTally
from meldhall_engine.decisions.display import (
    ShownDecision,
    decision_text,
    hand_in_words,
    move_in_words,
)

INTERRUPTED = 130


class NamedReport(NamedTuple):
    bot: str
    opponent: str
    stand_in: str
    report: Report
    # Whether the worst decisions were looked for.
    searched: bool


def report_with_worst_decisions(
    tally: ReportTally, search: bool, names: tuple[str, str, str]
) -> NamedReport:
    """Add the worst decisions to the figures. Ctrl-C gives up on those alone."""
    from rich.console import Console

    report = tally.report()
    try:
        if search:
            with Console(stderr=True).status("Asking expert about the worst decisions"):
                report = report._replace(worst=tally.worst(Expert(expert.choose, likely_deals)))
    except KeyboardInterrupt:
        click.echo("Stopped looking for the worst decisions.", err=True)
        search = False
    return NamedReport(*names, report, search)


def report_as_json(named: NamedReport) -> dict[str, object]:
    report, deal = named.report, named.report.deal
    return {
        "points_lost": {phase: each.points_per_hand for phase, each in report.phases.items()},
        "points_lost_interval": {p: each.points_interval for p, each in report.phases.items()},
        "lost_on_the_deal": deal.points_per_hand if deal else 0.0,
        "lost_on_the_deal_interval": deal.points_interval if deal else None,
        "weakest": report.weakest,
        "stand_in": named.stand_in,
        "bidding": {"a": _rates(report.ours), "b": _rates(report.theirs)},
        "worst": [_mistake_as_json(each) for each in report.worst] if named.searched else None,
    }


def _rates(bidding: Bidding) -> dict[str, float | None]:
    return {
        "bid_rate": bidding.bid / bidding.hands,
        "contract_rate": bidding.contracts / bidding.hands,
        "set_rate": bidding.set / bidding.contracts if bidding.contracts else None,
    }


def _mistake_as_json(mistake: Mistake) -> dict[str, object]:
    return {
        "phase": mistake.phase,
        "game": mistake.hand.setup.id,
        "hand": mistake.hand.number,
        "seat": mistake.view.seat,
        "move": mistake.hand.moves[mistake.place],
        "expert": mistake.better,
        "cost": mistake.cost,
        "cost_interval": mistake.cost_interval,
        "view": mistake.view,
        "text": decision_text(_to_show(mistake)),
    }


def interval_in_words(interval: Interval | None, form: str = "+.1f") -> str:
    if interval is None:
        return "too few games for an interval"
    return f"95% interval {interval[0]:{form}} to {interval[1]:{form}}"


def lay_out_columns(rows: Sequence[Sequence[str]]) -> str:
    """Lay out a table that no terminal's width cuts short, with its figures to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(["", name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]).rstrip()
        for name, *figures in rows
    )


def points_cells(tally: PointsTally) -> tuple[str, str]:
    interval = tally.points_interval
    span = f"{interval[0]:+z.1f} to {interval[1]:+z.1f}" if interval else "too few games"
    return f"{tally.points_per_hand:+z.1f}", span


def report_in_words(named: NamedReport, show: bool) -> str:
    return "\n\n".join([*_figures(named), *_worst_in_words(named, show)])


def _figures(named: NamedReport) -> Iterator[str]:
    report = named.report
    parts = [*report.phases.items(), *([("the deal", report.deal)] if report.deal else [])]
    yield lay_out_columns(
        [
            (f"Where {named.bot} loses", "Points a hand", "95% interval"),
            *((part, *points_cells(tally)) for part, tally in parts),
            ("in all", *points_cells(report.total)),
        ]
    )
    verdict = "These games show a loss in no phase."
    if report.weakest:
        verdict = f"The largest loss that these games show is in {report.weakest}."
    yield f"{verdict} A minus is a gain. The stand-in was {named.stand_in}."
    sides = (named.bot, report.ours), (named.opponent, report.theirs)
    yield lay_out_columns(
        [
            ("", "Hands bid", "Contracts", "Of those, set"),
            *(
                (name, *("-" if rate is None else f"{rate:.1%}" for rate in _rates(each).values()))
                for name, each in sides
            ),
        ]
    )


def _worst_in_words(named: NamedReport, show: bool) -> Iterator[str]:
    if named.searched and not named.report.worst:
        yield "No decision was found at which expert's move is clearly better."
    elif show:
        yield from map(decision_text, _all_to_show([named]))
    elif named.searched:
        yield "The worst decisions, and each one's cost in points (--show or --html for the cards):"
        yield "\n".join(
            f"  {each.cost:5.0f}  {each.phase:8} {hand_in_words(each.hand)}: {each.view.seat}"
            f" {move_in_words(each.view, each.hand.moves[each.place])},"
            f" where expert {move_in_words(each.view, each.better)}"
            for each in named.report.worst
        )


def _to_show(mistake: Mistake) -> ShownDecision:
    title = f"{mistake.phase.capitalize()}: {hand_in_words(mistake.hand)}"
    cost = (
        f"That costs {mistake.cost:.0f} points ({interval_in_words(mistake.cost_interval, '.0f')})"
    )
    note = f"{cost}, on deals that fit what the seat had seen."
    return ShownDecision(mistake.hand, mistake.place, title, (note,), mistake.better)


def _all_to_show(reports: Iterable[NamedReport]) -> list[ShownDecision]:
    return [_to_show(mistake) for named in reports for mistake in named.report.worst]


def write_page(path: Path, reports: Sequence[NamedReport]) -> None:
    from meldhall_api.drawings.decision import decisions_page

    title = f"{', '.join(named.bot for named in reports)} against {reports[0].opponent}"
    intro = [paragraph for named in reports for paragraph in _figures(named)]
    key = "The cards that were chosen are raised, and expert's are underlined."
    try:
        page = decisions_page(title, _all_to_show(reports), [*intro, key])
        path.write_text(page, "utf-8", "replace")
    except OSError as error:
        raise cannot_write_error(path, error) from None
