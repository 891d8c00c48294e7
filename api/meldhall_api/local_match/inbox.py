"""One bot's turns in a local match, given and answered by the server's own conventions."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from meldhall_client.bots import BotFailed, illegal_move_error
from meldhall_engine.cards import in_order
from meldhall_engine.comparison.mirror import MirroredGame
from meldhall_engine.core.seats import SEAT_NAMES, Seat
from meldhall_engine.game import View, view
from meldhall_engine.moves import Give, IllegalMove, Move
from meldhall_engine.refusals import Conflict, Forbidden, NotFound
from meldhall_service.store.paging import Page, Window

_GAMES_KEPT = 100


@dataclass
class _GameRecord:
    table: MirroredGame
    # Where the game's turn, or its end, stands among the notices.
    position: int = 0
    made: dict[int, tuple[Seat, Move]] = field(default_factory=dict)


class Inbox:
    """Passes turns from the match to a bot that polls over HTTP, and its moves back."""

    def __init__(self, bot: int) -> None:
        self._bot = bot
        self._games: dict[str, _GameRecord] = {}
        # A bot that is left running brings the last match's cursor, which must be lower.
        self._position = time.time_ns() // 1000
        self._failure: BotFailed | None = None
        self._closed = False
        self._changed = asyncio.Event()

    async def play(self, table: MirroredGame) -> MirroredGame:
        """Wait until the bot has moved, as often as it has to before the other one does."""
        record = self.post(table)
        await self._wait_until(lambda: bool(self._failure) or record.table.mover != self._bot, None)
        if self._failure:
            raise self._failure
        return record.table

    def post(self, table: MirroredGame) -> _GameRecord:
        """Show the bot a game's new state at its next poll."""
        record = self._games.setdefault(table.game.setup.id, _GameRecord(table))
        if len(self._games) > _GAMES_KEPT:
            del self._games[next(iter(self._games))]
        self._position += 1
        record.table, record.position = table, self._position
        self._wake()
        return record

    def close(self) -> None:
        self._closed = True
        self._wake()

    def fail(self, what: str) -> None:
        """End the match, if the bot has a turn to blame it on."""
        for record in self._games.values():
            if record.table.mover == self._bot:
                self._failure = BotFailed(self._view(record, None), what)
        self._wake()

    async def turns(self, window: Window, wait: float) -> Page[View]:
        """Answer GET /v1/turns."""

        def news() -> list[_GameRecord]:
            movers = (self._bot,) if window.after is None else (self._bot, None)
            fresh = (record for record in self._games.values() if record.position > window.offset)
            return [record for record in fresh if record.table.mover in movers][: window.limit]

        await self._wait_until(lambda: bool(news()), wait)
        found, views = news(), []
        for record in found:
            game = record.table.game
            seats = [game.to_act] if game.to_act else record.table.seats_of(self._bot)
            views += [view(game, seat) for seat in seats]
        return Page(views, str(found[-1].position if found else self._position))

    async def move(self, game: str, seat: Seat | None, turn: int, move: Move, wait: float) -> View:
        """Answer POST /v1/games/{game}/moves. A repeated move changes nothing."""
        if (record := self._games.get(game)) is None:
            raise NotFound("unknown_game", "There is no such game.")
        if seat and seat not in record.table.seats_of(self._bot):
            raise Forbidden("not_your_seat", f"You do not sit {SEAT_NAMES[seat]} in this game.")
        mover, made = record.made.get(turn, (None, None))
        if made != _normalized(move):
            mover = self._apply_move(record, seat, turn, move)
        if not wait:
            return view(record.table.game, mover)
        await self._wait_until(lambda: record.table.mover in (self._bot, None), wait)
        return self._view(record, mover)

    def _apply_move(self, record: _GameRecord, seat: Seat | None, turn: int, move: Move) -> Seat:
        game = record.table.game
        if game.to_act is None:
            raise Conflict("game_over", "The game is over.")
        if turn != game.turn:
            raise Conflict("wrong_turn", f"The game is at turn {game.turn}, not {turn}.")
        if record.table.mover != self._bot or seat not in (None, game.to_act):
            raise Conflict("not_your_turn", f"It is {SEAT_NAMES[game.to_act]}'s turn.")
        try:
            record.table = record.table.after(move)
        except IllegalMove as refusal:
            self.fail(illegal_move_error(self._view(record, None), move, refusal.detail).what)
            raise
        record.made[turn] = game.to_act, _normalized(move)
        if record.table.mover is None:
            # The match posts the end, and the bot must hear of it only once.
            record.position = 0
            self._wake()
        else:
            self.post(record.table)
        return game.to_act

    def _view(self, record: _GameRecord, otherwise: Seat | None) -> View:
        game = record.table.game
        return view(game, game.to_act if record.table.mover == self._bot else otherwise)

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _wait_until(self, done: Callable[[], bool], seconds: float | None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not (done() or self._closed):
                    await self._changed.wait()


def _normalized(move: Move) -> Move:
    """Strip from a move what may differ when the same one is sent again."""
    return Give(in_order(move.cards)) if isinstance(move, Give) else replace(move, entropy="")
