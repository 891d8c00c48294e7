"""A bot's time on a server, from joining to leaving."""

import math
import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from threading import Event
from typing import NamedTuple, TextIO

import click

from meldhall_api.cli.bots.competition_watch import CompetitionWatch
from meldhall_api.cli.bots.credentials import short_timeout_client
from meldhall_api.cli.shared.remote import Json
from meldhall_api.cli.shared.replies import show
from meldhall_client import Bot, BotFailed, Client, Credential, Entry, View
from meldhall_client.bots import Answer
from meldhall_client.playing import is_casual
from meldhall_engine.ladder.ranking import GAMES_TO_RANK
from meldhall_engine.refusals import NotFound, Refusal
from meldhall_engine.text.notation import counted

_DEFAULT_LADDER = "default"
_SECONDS_BETWEEN_LOOKS = 2


class ResultPrinter(NamedTuple):
    """Prints a bot's results to standard output, while the bot's own prints go elsewhere."""

    out: TextIO
    as_json: bool

    def say(self, value: object, words: str) -> None:
        with redirect_stdout(self.out):
            show(self.as_json, value, words)


def play_without_ladder(
    server: str, player: Credential, bot: Bot, games: int | None, report: ResultPrinter
) -> None:
    """Play the games in which somebody seats the bot, without joining a ladder."""
    click.echo(f"Waiting for games as {player.id}.", err=True)
    competing = Event()

    def choose(view: View) -> Answer:
        if not is_casual(view):
            competing.set()
        return bot(view)

    def failed(failure: BotFailed) -> None:
        # Until then, casual games are how an author tries a bot out.
        if not competing.is_set():
            raise failure
        _report_casual_failure(failure)

    with Client(server, player.token) as client:
        for played, last in enumerate(client.play(choose, on_casual_failure=failed), 1):
            scores = ", ".join(f"{side} {score}" for side, score in last.scores.items())
            report.say(last, f"{last.game}, sitting {last.seat}: {scores}.")
            if played == games:
                return


def play_on_ladder(
    server: str,
    player: Credential,
    bot: Bot,
    wanted: str | None,
    games_at_once: int,
    games: int | None,
    report: ResultPrinter,
) -> None:
    """Play on a ladder until Ctrl-C or enough games, then leave it and finish the open games."""
    with _stop_signals() as leaving, Client(server, player.token, patience=math.inf) as client:
        with short_timeout_client(server, player.token) as impatient:
            ladder = find_ladder(list(impatient.items("/v1/ladders")), wanted)
            entry = impatient.join(ladder["id"], player.id, games_at_once)
        paused = " It is paused for now." if ladder["status"] == "paused" else ""
        joined = f"{entry.name!r} ({player.id}) is on the ladder {ladder['name']!r}.{paused}"
        click.echo(joined, err=True)
        session = _LadderSession(client, ladder["id"], entry, leaving, report)
        # A server from before competitions gives no stage.
        watch = CompetitionWatch(client, ladder["id"], player.id) if ladder.get("stage") else None

        def is_over() -> bool:
            if watch and watch.is_done():
                leaving.set()
            return session.is_over()

        ended = client.play(bot, until=is_over, on_casual_failure=_report_casual_failure)
        try:
            for played, _ in enumerate((last for last in ended if not is_casual(last)), 1):
                session.has_news = True
                if played == games:
                    leaving.set()
        except BotFailed:
            with suppress(Refusal), short_timeout_client(server, player.token) as impatient:
                impatient.leave(ladder["id"], player.id)
            raise


def _report_casual_failure(failure: BotFailed) -> None:
    click.echo(f"{failure} Nothing rides on that game, so the others go on.", err=True)


class _LadderSession:
    """Follows a bot's entry on a ladder: reports its rating, and leaves when asked to."""

    def __init__(
        self, client: Client, ladder: str, entry: Entry, leaving: Event, report: ResultPrinter
    ) -> None:
        self.has_news = False
        self._client, self._ladder, self._entry = client, ladder, entry
        self._leaving, self._left = leaving, False
        self._report, self._next_look = report, 0.0

    def is_over(self) -> bool:
        """Leave when asked to, and report any new rating. Over, once no game is left open."""
        if self._leaving.is_set() and not self._left:
            self._client.leave(self._ladder, self._entry.player)
            self._left = True
        if not (self.has_news or self._left) or time.monotonic() < self._next_look:
            return False
        self._refresh_entry()
        if over := self._left and not self._entry.open_games:
            # The rating may have been read just before the last game ended.
            self._refresh_entry()
        return over

    def _refresh_entry(self) -> None:
        known, self._entry = self._entry, self._client.entry(self._ladder, self._entry.player)
        self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        if self._entry.games != known.games:
            self.has_news = False
            self._report.say(self._entry, _rating_in_words(self._entry))


def _rating_in_words(entry: Entry) -> str:
    place = f"rank {entry.rank}" if entry.rank else f"unranked until {GAMES_TO_RANK} games"
    return (
        f"Rating {entry.rating:.0f} (95% interval {entry.low:.0f} to {entry.high:.0f}),"
        f" {place}, with {entry.wins} won of {counted(entry.games, 'game')}."
    )


def find_ladder(ladders: list[Json], wanted: str | None) -> Json:
    ladders = [each for each in ladders if each["status"] != "closed"]
    asked = (wanted or _DEFAULT_LADDER).casefold()
    found = [each for each in ladders if each["id"].casefold() == asked]
    found = found or [each for each in ladders if not wanted or each["name"].casefold() == asked]
    if len(found) == 1:
        return found[0]
    if not ladders:
        advice = "Its host gets one with `meldhall serve --open-signup`."
        raise NotFound("unknown_ladder", f"This server has no open ladder. {advice}")
    listed = "".join(f"\n  {each['name']} ({each['id']})" for each in ladders)
    raise NotFound("unknown_ladder", f"Choose one of the open ladders with --ladder:{listed}")


@contextmanager
def _stop_signals() -> Iterator[Event]:
    """Give an event that the first Ctrl-C or SIGTERM sets. The second acts as it always does."""
    asked = Event()

    def restore() -> None:
        for number, handler in before.items():
            signal.signal(number, handler)

    def first(*_: object) -> None:
        restore()
        asked.set()
        # Not through `sys.stderr`, which raises if the signal came in the middle of a write.
        os.write(2, b"Finishing the open games. Ctrl-C again leaves them to the clock.\n")

    before = {number: signal.signal(number, first) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield asked
    finally:
        restore()
