"""Playing the same deals once for each way of seating two bots, so that luck cancels."""

from itertools import product
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from meldhall_engine.core.seats import SIDE_OF, SIDES, Seat, Side
from meldhall_engine.game import Create, Game, MakeMove, Setup, decide, fold
from meldhall_engine.moves import Move
from meldhall_engine.rules import Rules

A, B = 0, 1


class GameOutcome(NamedTuple):
    """How a game came out for bot A. `won` is a half for a draw."""

    hands: int
    margin: float
    won: float


class MirroredGame(NamedTuple):
    """A game between A and B. Each deal follows from `deals` and the hand's number."""

    game: Game
    bots: dict[Side, int]
    deals: str

    @property
    def mover(self) -> int | None:
        """The bot that must act, until the game is over."""
        seat = self.game.to_act
        return None if seat is None else self.bots[SIDE_OF[self.game.rules.players][seat]]

    def seats_of(self, bot: int) -> list[Seat]:
        side_of = SIDE_OF[self.game.rules.players]
        return [seat for seat, side in side_of.items() if self.bots[side] == bot]

    def after(self, move: Move) -> "MirroredGame":
        """Return the game once the bot to act has made this move."""
        game = self.game
        assert game.to_act is not None
        if move.entropy:
            # It would change the next deal at this table alone.
            move = replace(move, entropy="")
        secret = f"{self.deals} {game.hand.number + 2}"
        events = decide(game, MakeMove(game.to_act, game.turn, move, secret))
        return MirroredGame(fold(game, events), self.bots, self.deals)

    def outcome(self) -> GameOutcome:
        end = self.game.end
        assert end is not None
        ours, theirs = (
            fmean(score for side, score in end.scores.items() if self.bots[side] == bot)
            for bot in (A, B)
        )
        won = 0.5 if end.winner is None else float(self.bots[end.winner] == A)
        return GameOutcome(len(self.game.sheet), ours - theirs, won)


def mirrored_tables(rules: Rules, seed: int, number: int) -> list[MirroredGame]:
    """Create one game on the same deals for each way of seating the two bots.

    Two tables for partnerships. With three players, six: each bot alone in each seat.
    """
    sides, deals = SIDES[rules.players], f"{seed} {number}"
    seatings = [bots for bots in product((A, B), repeat=len(sides)) if len(set(bots)) > 1]
    tables = []
    for place, seating in enumerate(seatings, 1):
        bots = dict(zip(sides, seating, strict=True))
        seats = {
            seat: f"{'AB'[bots[side]]}:{side}" for seat, side in SIDE_OF[rules.players].items()
        }
        setup = Setup(id=f"g_{number}_{place}", rules=rules, seats=seats)
        game = fold(None, decide(None, Create(setup, f"{deals} 1", f"{deals} 2")))
        tables.append(MirroredGame(game, bots, deals))
    return tables
