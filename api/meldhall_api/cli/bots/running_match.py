"""Running a match round by round, so that whatever stops it, the finished rounds are kept."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, redirect_stdout
from functools import partial
from itertools import count
from pathlib import Path
from typing import BinaryIO

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from meldhall_api.cli.bots import match_loading
from meldhall_api.cli.shared.saving import cannot_write_error
from meldhall_api.local_match.rounds import MatchPlan, VersionRoundResult
from meldhall_engine.comparison.report import ReportTally
from meldhall_engine.comparison.statistics import MatchStatistics
from meldhall_engine.refusals import Malformed


class RunningMatch:
    """The tallies of a match, one for each version."""

    def __init__(self, plan: MatchPlan, hands: int, sequential: bool) -> None:
        self._plan, self._wanted, self._sequential = plan, hands, sequential
        self.tallies = [MatchStatistics(sequential) for _ in plan.bots[:-1]]
        self.reports = [ReportTally(plan.worst, sequential) for _ in plan.bots[:-1]]

    @property
    def hands(self) -> int:
        return min(tally.hands for tally in self.tallies)

    @property
    def is_over(self) -> bool:
        is_known = self._sequential and all(each.stronger is not None for each in self.tallies)
        return is_known or self.hands >= self._wanted

    def play(self, jobs: int, save: Path | None) -> None:
        # What a bot prints must not get into the JSON.
        with redirect_stdout(sys.stderr), ExitStack() as stack:
            rounds = self._rounds(jobs, stack)
            file = stack.enter_context(_create(save)) if save else None
            console = Console(stderr=True)
            columns = (*Progress.get_default_columns(), MofNCompleteColumn())
            progress = stack.enter_context(
                Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
            )
            bar = progress.add_task("Hands", total=self._wanted)
            while not self.is_over:
                self._count(next(rounds), file)
                so_far = ", ".join(f"{tally.points_per_hand:+.1f}" for tally in self.tallies)
                progress.update(bar, completed=self.hands, description=f"{so_far} a hand")

    def _rounds(self, jobs: int, stack: ExitStack) -> Iterator[list[VersionRoundResult]]:
        plan = self._plan
        if jobs > 1 and any(match_loading.http_port(name) is not None for name in plan.bots):
            click.echo("A bot over HTTP plays one game at a time, so one core is used.")
        elif jobs > 1:
            from meldhall_api.local_match.workers import map_in_processes

            work = partial(match_loading.play_in_worker, plan)
            return stack.enter_context(closing(map_in_processes(work, count(1), jobs)))
        return map(match_loading.load_round_runner(plan, stack), count(1))

    def _count(self, played: list[VersionRoundResult], file: BinaryIO | None) -> None:
        with _holding_interrupts():
            for each, tally, report in zip(played, self.tallies, self.reports, strict=True):
                tally.add(each.outcomes)
                if each.review:
                    report.add(each.review)
            if file:
                file.write(b"".join(each.saved for each in played))
                file.flush()


@contextmanager
def _create(path: Path) -> Iterator[BinaryIO]:
    """Open a file for saved games. It may exist only if it is empty."""
    try:
        if path.exists() and path.stat().st_size:
            raise Malformed("file_exists", f"{path} exists. Remove it, or save to another name.")
        with path.open("ab") as file:
            yield file
    except ChildProcessError:
        raise
    except OSError as error:
        raise cannot_write_error(path, error) from None


@contextmanager
def _holding_interrupts() -> Iterator[None]:
    """Put off Ctrl-C until the block ends, so that the figures and the file agree."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held = []
    usual = signal.signal(signal.SIGINT, lambda *_: held.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if held:
        signal.raise_signal(signal.SIGINT)
