"""Playing the same deals once for each way of seating two bots, so that luck cancels."""

from itertools import product
from statistics import fmean
from typing import NamedTuple
from zlib import crc32

from msgspec.structs import replace

from meldhall_engine.core.seats import SIDE_OF, SIDES, Seat, Side
from meldhall_engine.game import Create, Event, Game, MakeMove, Setup, decide, fold
from meldhall_engine.moves import Move
from meldhall_engine.rules import Rules

A, B = 0, 1


class GameOutcome(NamedTuple):
    """How a game came out for bot A. `won` is a half for a draw."""

    hands: int
    margin: float
    won: float


class _Log(NamedTuple):
    """A game's events, as a chain that a move lengthens without copying it."""

    latest: list[Event]
    earlier: "_Log | None" = None


def bot_seed_offset(game: Game) -> int:
    """Return the number that, added to the game's turn, seeds a bot's chance in this hand.

    So chance depends only on the deal and the move's place in the hand. It is the same at both
    tables and in any process, and a bot that plays itself comes out level.
    """
    return (crc32(repr(sorted(game.holdings.items())).encode()) << 20) - game.turn


class MirroredGame(NamedTuple):
    """A game between A and B. Each deal follows from `deals` and the hand's number."""

    game: Game
    bots: dict[Side, int]
    deals: str
    chance: int
    log: _Log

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
        after = fold(game, events)
        chance = self.chance if after.hand.number == game.hand.number else bot_seed_offset(after)
        return MirroredGame(after, self.bots, self.deals, chance, _Log(events, self.log))

    def events(self) -> list[Event]:
        links = [self.log]
        while earlier := links[-1].earlier:
            links.append(earlier)
        return [event for link in reversed(links) for event in link.latest]

    def outcome(self) -> GameOutcome:
        end = self.game.end
        assert end is not None
        ours, theirs = (
            fmean(score for side, score in end.scores.items() if self.bots[side] == bot)
            for bot in (A, B)
        )
        won = 0.5 if end.winner is None else float(self.bots[end.winner] == A)
        return GameOutcome(len(self.game.sheet), ours - theirs, won)


def mirrored_tables(rules: Rules, seed: int, number: int, version: int = 0) -> list[MirroredGame]:
    """Create one game on the same deals for each way of seating the two bots.

    Two tables for partnerships. With three players, six: each bot alone in each seat.
    Each `version` of A gets the same deals, in games with other ids.
    """
    sides, deals = SIDES[rules.players], f"{seed} {number}"
    seatings = [bots for bots in product((A, B), repeat=len(sides)) if len(set(bots)) > 1]
    tables = []
    for place, seating in enumerate(seatings, 1 + version * len(seatings)):
        bots = dict(zip(sides, seating, strict=True))
        seats = {
            seat: f"{'AB'[bots[side]]}:{side}" for seat, side in SIDE_OF[rules.players].items()
        }
        setup = Setup(id=f"g_{number}_{place}", rules=rules, seats=seats)
        events = decide(None, Create(setup, f"{deals} 1", f"{deals} 2"))
        game = fold(None, events)
        tables.append(MirroredGame(game, bots, deals, bot_seed_offset(game), _Log(events)))
    return tables
