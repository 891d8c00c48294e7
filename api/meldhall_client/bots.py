"""A bot is one function from a view to a move."""

from collections.abc import Callable, Mapping

import msgspec

from meldhall_engine.game.views import View
from meldhall_engine.moves import Move

# A move may also be given as its JSON would be read.
Answer = Move | Mapping[str, object]
Bot = Callable[[View], Answer]


class BotFailed(Exception):
    """A bot raised, or gave something that is not a legal move, when it was shown `view`."""

    def __init__(self, view: View, what: str) -> None:
        super().__init__(view, what)
        self.view = view
        self.what = what

    def __str__(self) -> str:
        view = self.view
        return f"In game {view.game}, at turn {view.turn} in seat {view.seat}, the bot {self.what}"


def ask_for_move(bot: Bot, view: View) -> Move:
    """Call the bot and return its move, which is well formed but may still be against the rules."""
    try:
        answer = bot(view)
    except (Exception, SystemExit) as error:
        raise BotFailed(view, f"raised {error!r}.") from error
    try:
        # A move's constructor checks nothing, so `Play("ZZ")` has to be caught here.
        move: Move = msgspec.convert(msgspec.to_builtins(answer), Move)
    except (msgspec.ValidationError, TypeError) as error:
        raise BotFailed(view, f"returned {answer!r:.200}, which is not a move: {error}.") from None
    return move


def illegal_move_error(view: View, move: Move, why: str) -> BotFailed:
    """Make the failure of a bot whose move was refused."""
    return BotFailed(view, f"made the illegal move {msgspec.json.encode(move).decode()}. {why}")
