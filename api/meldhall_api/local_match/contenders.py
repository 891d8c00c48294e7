"""Bots that run in this process, and a game between any two."""

from collections.abc import Sequence
from random import Random

import msgspec

from meldhall_client.bots import Bot, BotFailed, ask_for_move, illegal_move_error
from meldhall_engine import bots
from meldhall_engine.comparison.mirror import GameOutcome, MirroredGame
from meldhall_engine.game import View, view
from meldhall_engine.moves import IllegalMove

_decode_view = msgspec.json.Decoder(View).decode


class Contender:
    """One of the two bots in a local match."""

    def __init__(self, name: str) -> None:
        self.name = name

    def play(self, table: MirroredGame) -> MirroredGame:
        """The table after one or more of this bot's moves."""
        raise NotImplementedError

    def see_end(self, table: MirroredGame) -> None:
        """Show the bot how a game ended."""


class HouseBot(Contender):
    """A contender that comes with Meldhall."""

    def __init__(self, name: str, bot: bots.Bot, rng: Random) -> None:
        super().__init__(name)
        self._bot, self._rng = bot, rng

    def play(self, table: MirroredGame) -> MirroredGame:
        return table.after(self._bot(view(table.game, table.game.to_act), self._rng))


class AuthorsBot(Contender):
    """A contender from an author's Python file."""

    def __init__(self, name: str, bot: Bot) -> None:
        super().__init__(name)
        self._bot = bot

    def play(self, table: MirroredGame) -> MirroredGame:
        # A copy, as from a server: a view shares its dictionaries with the game.
        shown = _decode_view(msgspec.json.encode(view(table.game, table.game.to_act)))
        move = ask_for_move(self._bot, shown)
        try:
            return table.after(move)
        except IllegalMove as refusal:
            raise illegal_move_error(shown, move, refusal.detail) from None


def play_game(table: MirroredGame, contenders: Sequence[Contender]) -> GameOutcome:
    """Play one game to its end between two contenders."""
    while (mover := table.mover) is not None:
        try:
            table = contenders[mover].play(table)
        except BotFailed as failure:
            failure.add_note(f"The bot is {contenders[mover].name}.")
            raise
    for contender in contenders:
        contender.see_end(table)
    return table.outcome()
