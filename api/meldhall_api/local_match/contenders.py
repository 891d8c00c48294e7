"""Bots that run in this process, and a game between any two."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import msgspec

from meldhall_client.bots import Bot, BotFailed, ask_for_move, illegal_move_error
from meldhall_engine import bots
from meldhall_engine.comparison.mirror import MirroredGame
from meldhall_engine.decisions.played_hand import after_move
from meldhall_engine.game import Game, View, view
from meldhall_engine.moves import IllegalMove, Move

After = TypeVar("After")

_decode_view = msgspec.json.Decoder(View).decode


class Contender:
    """One of the bots in a local match."""

    def __init__(self, name: str) -> None:
        self.name = name

    def play(self, table: MirroredGame) -> MirroredGame:
        """The table after one or more of this bot's moves."""
        raise NotImplementedError

    def see_end(self, table: MirroredGame) -> None:
        """Show the bot how a game ended."""


class LocalBot(Contender):
    """A contender that can be asked about any position."""

    def play(self, table: MirroredGame) -> MirroredGame:
        return self._move(table.game, table.chance + table.game.turn, table.after)

    def stand_in(self, game: Game, seed: int) -> Game:
        """Move in a hand that a report is playing again."""
        try:
            return self._move(game, seed, partial(after_move, game))
        except BotFailed as failure:
            failure.add_note(
                f"The bot is {self.name}, as the report's stand-in. Name another with --stand-in."
            )
            raise

    def _move(self, game: Game, seed: int, make: Callable[[Move], After]) -> After:
        raise NotImplementedError


class HouseBot(LocalBot):
    """A contender that comes with Meldhall."""

    def __init__(self, name: str, bot: bots.Bot) -> None:
        super().__init__(name)
        self._bot, self._rng = bot, random.Random()

    def _move(self, game: Game, seed: int, make: Callable[[Move], After]) -> After:
        self._rng.seed(seed)
        return make(self._bot(view(game, game.to_act), self._rng))


class AuthorsBot(LocalBot):
    """A contender from an author's Python file."""

    def __init__(self, name: str, bot: Bot) -> None:
        super().__init__(name)
        self._bot = bot

    def _move(self, game: Game, seed: int, make: Callable[[Move], After]) -> After:
        # A copy, as from a server: a view shares its dictionaries with the game.
        shown = _decode_view(msgspec.json.encode(view(game, game.to_act)))
        random.seed(seed)
        move = ask_for_move(self._bot, shown)
        try:
            return make(move)
        except IllegalMove as refusal:
            raise illegal_move_error(shown, move, refusal.detail) from None


def play_game(table: MirroredGame, contenders: Sequence[Contender]) -> MirroredGame:
    """Play one game to its end between two contenders."""
    while (mover := table.mover) is not None:
        try:
            table = contenders[mover].play(table)
        except BotFailed as failure:
            failure.add_note(f"The bot is {contenders[mover].name}.")
            raise
    for contender in contenders:
        contender.see_end(table)
    return table
