"""Playing many games at once. The bot runs in the caller's thread, and requests in others."""

import itertools
import math
import threading
from collections.abc import Callable, Generator
from queue import Empty, PriorityQueue, SimpleQueue
from typing import TYPE_CHECKING

from msgspec import Struct

from meldhall_client.bots import Bot, BotFailed, ask_for_move, illegal_move_error
from meldhall_client.errors import Refused
from meldhall_client.open_games import MOST_WAITING, OpenGames
from meldhall_engine.game.views import View
from meldhall_engine.moves import Move

if TYPE_CHECKING:
    from meldhall_client.connection import Connection

_WAIT_SECONDS = 20
# Those that wait for their games' next turns, and as many again.
_SENDERS = 2 * MOST_WAITING
# While replies to moves bring every turn, the poll is needed only to hear of new games.
_POLL_PAUSE_SECONDS = 0.25
# The game went on without this move: the clock made one, or a director stepped in.
_OVERTAKEN = 409
# After these the same turn may come again.
_INTERRUPTED = ("paused", "game_over")


class _TurnsPage(Struct):
    """A reply from `/v1/turns`: the view of each game with news, and the cursor to ask from."""

    items: list[View]
    next: str


def is_casual(view: View) -> bool:
    """Whether nothing rides on the game.

    Anybody can seat a bot in such games, unasked and under any rules.
    """
    return not (view.rated or view.ladder or view.tournament)


def play(
    connection: "Connection",
    bot: Bot,
    until: Callable[[], bool],
    on_casual_failure: Callable[[BotFailed], None] | None,
) -> Generator[View, None, None]:
    """Answer every turn with the bot's move, as `Client.play` describes."""
    threads = _RequestThreads(connection)
    last_ended = None
    try:
        while not until():
            try:
                news = threads.next_news()
                if isinstance(news, Exception):
                    raise news
                if news.legal:
                    threads.moves.put((news, ask_for_move(bot, news)))
            except Empty:
                continue
            except BotFailed as failure:
                if on_casual_failure is None or not is_casual(failure.view):
                    raise
                on_casual_failure(failure)
                continue
            if news.phase == "over" and news.game != last_ended:
                # A bot with two seats is told twice.
                last_ended = news.game
                yield news
    finally:
        threads.close()


class _RequestThreads:
    """The threads that poll for turns and send moves.

    They are daemons, so that a long poll does not hold up the program's exit.
    """

    def __init__(self, connection: "Connection") -> None:
        self._news: PriorityQueue[tuple[bool, int, View | Exception]] = PriorityQueue()
        self._arrivals = itertools.count()
        self.moves: SimpleQueue[tuple[View, Move] | None] = SimpleQueue()
        self._connection = connection
        self._games = OpenGames()
        self._stop, self._poll_is_needed = threading.Event(), threading.Event()
        for work in (self._poll_turns, *[self._send_moves] * _SENDERS):
            threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def next_news(self) -> View | Exception:
        """Return the next view or error, in the order that it came but with casual games last."""
        return self._news.get(timeout=0.25)[-1]

    def _queue_news(self, news: View | Exception) -> None:
        self._news.put((isinstance(news, View) and is_casual(news), next(self._arrivals), news))

    def close(self) -> None:
        self._stop.set()
        for _ in range(_SENDERS):
            self.moves.put(None)

    def _run(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:
            self._queue_news(error)

    def _offer(self, view: View, *, polled: bool) -> None:
        if self._games.is_news(view, polled=polled):
            self._queue_news(view)

    def _ask_for_turns(self, **asked: object) -> _TurnsPage:
        reply = self._connection.send("GET", "/v1/turns", None, asked, math.inf, self._stop)
        return self._connection.read(reply, _TurnsPage)

    def _poll_turns(self) -> None:
        after: str | None = None
        while not self._stop.is_set():
            turns = self._ask_for_turns(wait=_WAIT_SECONDS, after=after)
            # A server that was restored from a backup has gone back, and so must the cursor.
            after = None if int(turns.next) < int(after or 0) else turns.next
            if after is None:
                self._games.forget_turns()
            self._poll_is_needed.clear()
            for view in turns.items:
                self._offer(view, polled=True)
            # An ending makes room for a new game, which should not be kept waiting.
            if turns.items and all(view.legal for view in turns.items) and self._games.all_followed:
                self._poll_is_needed.wait(_POLL_PAUSE_SECONDS)

    def _send_moves(self) -> None:
        for view, move in iter(self.moves.get, None):
            waits, following = self._games.begin_wait(view.game), None
            try:
                following = self._send_move(view, move, waits=waits)
            finally:
                brought_a_turn = bool(following and following.legal)
                if waits:
                    self._games.end_wait(view.game, brought_a_turn=brought_a_turn)
            if following and brought_a_turn:
                self._offer(following, polled=False)
            else:
                self._poll_is_needed.set()

    def _send_move(self, view: View, move: Move, *, waits: bool) -> View | None:
        """Send a move. If it `waits` and is not refused, return the view that comes back."""
        path, body = f"/v1/games/{view.game}/moves", {"turn": view.turn, "move": move}
        asked = {"wait": _WAIT_SECONDS if waits else None}
        try:
            reply = self._connection.send("POST", path, body, asked, math.inf, self._stop)
        except Refused as refusal:
            if refusal.code == "illegal_move":
                self._queue_news(illegal_move_error(view, move, refusal.detail))
            elif refusal.problem.get("status") != _OVERTAKEN:
                raise
            elif refusal.code in _INTERRUPTED:
                # The game may have resumed already, and its notice been taken for a repeat.
                self._games.forget_turn(view)
                for again in self._ask_for_turns(limit=1000).items:
                    self._offer(again, polled=False)
            return None
        return self._connection.read(reply, View) if waits else None
