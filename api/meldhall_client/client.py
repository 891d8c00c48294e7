"""One caller's requests to a server."""

from collections.abc import Callable, Generator, Iterator
from typing import Any, Self, TypeVar
from urllib.parse import quote

from msgspec import Struct

from meldhall_client import playing
from meldhall_client.bots import Bot, BotFailed
from meldhall_engine.game.views import View

_Reply = TypeVar("_Reply")

# They come as one part, and a request that breaks off is repeated whole.
_GAMES_A_REQUEST = 20


class Credential(Struct, frozen=True):
    """A player's id, and a token for them."""

    id: str
    token: str


class Entry(Struct, frozen=True):
    """A bot's line in a ladder's table. `low` and `high` bound its rating's 95% interval."""

    player: str
    name: str
    open_games: int
    rank: int | None
    rating: float | None
    low: float | None
    high: float | None
    games: int
    wins: int
    draws: int
    losses: int


class _IssuedToken(Struct):
    id: str
    token: str | None


class _Page(Struct):
    items: list[Any]
    next: str | None


class _Part(Struct):
    games: int
    next: str | None


class Client:
    """One caller's connection to a server.

    A request is tried for `patience` seconds, and then raises `Unreachable`. The server's refusals
    are raised as `Refused`. Threads may share a client.
    """

    def __init__(self, server: str, token: str | None = None, *, patience: float = 60) -> None:
        # Here, since httpx is slow to import and every `meldhall` command imports this package.
        from meldhall_client.connection import Connection

        self._connection = Connection(server, token)
        self._patience = patience

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def play(
        self,
        bot: Bot,
        *,
        until: Callable[[], bool] = lambda: False,
        on_casual_failure: Callable[[BotFailed], None] | None = None,
    ) -> Generator[View, None, None]:
        """Play every game in which this token sits, and give the last view of each as it ends.

        It waits out any outage. It stops when `until()` is true, when the caller stops reading,
        or with `BotFailed`. The bot is called in this thread, for one view at a time.

        Unrated games outside ladders and tournaments are answered last. If the bot fails in one,
        `on_casual_failure` is called in place of raising, and that turn goes unanswered.
        """
        return playing.play(self._connection, bot, until, on_casual_failure)

    def sign_up(self, name: str) -> Credential:
        """Get an account and its token, on a server with open sign-up."""
        return self._send(Credential, "POST", "/v1/signup", {"name": name})

    def add_bot(self, name: str) -> Credential:
        """Add a bot that the caller owns, and get its token."""
        added = self._send(_IssuedToken, "POST", "/v1/players", {"name": name, "kind": "bot"})
        bot, token = added.id, added.token
        while token is None:
            # The reply that held the token was lost, and the repeated one has none.
            token = self._send(_IssuedToken, "POST", f"/v1/players/{bot}/tokens").token
        return Credential(bot, token)

    def join(self, ladder: str, bot: str, games_at_once: int = 4) -> Entry:
        """Enter a bot on a ladder, or change how many games it plays at once."""
        return self._send(Entry, "PUT", _entry_path(ladder, bot), {"games_at_once": games_at_once})

    def entry(self, ladder: str, bot: str) -> Entry:
        """Fetch a bot's line in a ladder's table."""
        return self._send(Entry, "GET", _entry_path(ladder, bot))

    def leave(self, ladder: str, bot: str) -> None:
        """Take a bot off a ladder.

        The bot gets no more games. Its open ones go on, and its results stay.
        """
        self.request("DELETE", _entry_path(ladder, bot))

    def records(self, player: str, after: str | None = None) -> Iterator[dict[str, Any]]:
        """The player's finished games with their hand records, after the one with this `cursor`."""
        path = f"/v1/players/{quote(player, safe='')}/records"
        return self._connection.download(path, after, self._patience)

    def download_games(
        self, ladder: str, bot: str | None = None, most: int | None = None
    ) -> Iterator[bytes]:
        """A ladder's finished games, or one bot's, newest first: the pieces of a file to save."""
        path, after, fetched = f"{_ladder_path(ladder)}/games.jsonl", None, 0
        while most is None or fetched < most:
            limit = _GAMES_A_REQUEST if most is None else min(_GAMES_A_REQUEST, most - fetched)
            asked = {"player": bot, "after": after, "limit": limit}
            reply = self._connection.send("GET", path, None, asked, self._patience)
            part = self._connection.read(reply, _Part, reply.content.partition(b"\n")[0])
            yield reply.content
            if part.next is None:
                return
            after, fetched = part.next, fetched + part.games

    def nominate(self, competition: str, bot: str) -> None:
        """Choose the bot that plays a competition's final for its author. It must have joined."""
        self.request("PUT", f"{_competition_path(competition)}/nominees/{quote(bot, safe='')}")

    def download_result(self, competition: str) -> Iterator[bytes]:
        """A finished competition's table and games: the pieces of a file to save."""
        path = f"{_competition_path(competition)}/result.jsonl"
        return self._connection.stream(path, self._patience)

    def request(self, method: str, path: str, body: object = None, **params: object) -> Any:
        """Send a request to any route, and return its JSON reply."""
        return self._send(object, method, path, body, **params)

    def items(self, path: str, **params: object) -> Iterator[Any]:
        """The items of any list, from all of its pages."""
        while True:
            page = self._send(_Page, "GET", path, **params)
            yield from page.items
            if page.next is None:
                return
            params["after"] = page.next

    def _send(
        self, kind: type[_Reply], method: str, path: str, body: object = None, **params: object
    ) -> _Reply:
        reply = self._connection.send(method, path, body, params, self._patience)
        return self._connection.read(reply, kind)


def _ladder_path(ladder: str) -> str:
    return f"/v1/ladders/{quote(ladder, safe='')}"


def _competition_path(competition: str) -> str:
    return f"/v1/competitions/{quote(competition, safe='')}"


def _entry_path(ladder: str, bot: str) -> str:
    return f"{_ladder_path(ladder)}/entries/{quote(bot, safe='')}"
