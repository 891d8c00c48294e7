"""What a playing client knows of its games, so that it asks the bot once about each turn."""

import threading

from meldhall_engine.game.views import View

# With more games than this, one poll brings many turns at once, and is the cheaper way.
MOST_WAITING = 8


class OpenGames:
    """A turn may come by the poll, as the reply to a move that waited, or both ways."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._turns_seen: dict[str, set[object]] = {}
        # The games whose next turn will come as the reply to a move.
        self._followed: set[str] = set()
        self._waiting = 0

    @property
    def all_followed(self) -> bool:
        with self._lock:
            return self._followed >= self._turns_seen.keys()

    def is_news(self, view: View, *, polled: bool) -> bool:
        """Note a view, and say whether to pass it on. Only the poll begins and ends a game."""
        with self._lock:
            if view.phase == "over" and polled:
                self._turns_seen.pop(view.game, None)
                self._followed.discard(view.game)
                return True
            if polled and view.legal:
                self._turns_seen.setdefault(view.game, set())
            seen = self._turns_seen.get(view.game)
            if seen is None or not view.legal or _turn_of(view) in seen:
                return False
            seen.add(_turn_of(view))
            return True

    def forget_turn(self, view: View) -> None:
        """Let a turn be news again, since its move was not made."""
        with self._lock:
            self._turns_seen.get(view.game, set()).discard(_turn_of(view))

    def forget_turns(self) -> None:
        with self._lock:
            self._turns_seen.clear()
            self._followed.clear()

    def begin_wait(self, game: str) -> bool:
        """Say whether a move should wait for its game's next turn. If so, `end_wait` follows."""
        with self._lock:
            few = len(self._turns_seen) <= MOST_WAITING and self._waiting < MOST_WAITING
            if few and game in self._turns_seen:
                self._followed.add(game)
                self._waiting += 1
                return True
            self._followed.discard(game)
            return False

    def end_wait(self, game: str, *, brought_a_turn: bool) -> None:
        with self._lock:
            self._waiting -= 1
            if not brought_a_turn:
                self._followed.discard(game)


def _turn_of(view: View) -> object:
    # A ruling may deal a hand afresh at the same turn.
    return view.turn, view.hand
