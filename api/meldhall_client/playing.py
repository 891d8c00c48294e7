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
from meldhall_engine.game.views import View
from meldhall_engine.moves import Move

if TYPE_CHECKING:
    from meldhall_client.connection import Connection

_WAIT_SECONDS = 20
_SENDERS = 8
# The game went on without this move: the clock made one, or a director stepped in.
_OVERTAKEN = 409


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
        self._stop = threading.Event()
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

    def _poll_turns(self) -> None:
        after = None
        while not self._stop.is_set():
            asked = {"wait": _WAIT_SECONDS, "after": after}
            reply = self._connection.send("GET", "/v1/turns", None, asked, math.inf, self._stop)
            turns = self._connection.read(reply, _TurnsPage)
            # A server that was restored from a backup has gone back, and so must the cursor.
            after = None if int(turns.next) < int(after or 0) else turns.next
            for view in turns.items:
                self._queue_news(view)

    def _send_moves(self) -> None:
        for view, move in iter(self.moves.get, None):
            path, body = f"/v1/games/{view.game}/moves", {"turn": view.turn, "move": move}
            try:
                self._connection.send("POST", path, body, {}, math.inf, self._stop)
            except Refused as refusal:
                if refusal.code == "illegal_move":
                    self._queue_news(illegal_move_error(view, move, refusal.detail))
                elif refusal.problem.get("status") != _OVERTAKEN:
                    raise
