"""A game's state. It holds every hidden card: show it only through `view`."""

from typing import Any, Final, Literal

from meldhall_engine.cards import Card
from meldhall_engine.core.holding import Holding
from meldhall_engine.core.piles import BEFORE_TRUMP, Pile
from meldhall_engine.core.seats import Seat, Side
from meldhall_engine.game.clock import Clock
from meldhall_engine.game.events import Alert, GameEnded, RulingApplied
from meldhall_engine.game.hands import HandDetails, SheetLine
from meldhall_engine.game.setup import Setup
from meldhall_engine.rules import Rules
from meldhall_engine.tricks import Trick

Phase = Literal["auction", "trump", "pass", "return", "bury", "play", "over"]

_EMPTY: Final[dict[Any, Any]] = {}
_NO_HAND: Final = HandDetails()
_NO_REMARKS: Final = frozenset[str]()


class Game:
    """A game as its events so far leave it. Only `evolve` sets fields, on a copy of its own.

    It is not a Struct, so that compiled code can read and copy it as it would a C struct.
    """

    def __init__(self, setup: Setup, rules: Rules) -> None:
        self.setup = setup
        self.rules = rules
        self.left_of: dict[Seat, Seat] = _EMPTY
        self.scores: dict[Side, int] = _EMPTY
        self.clock: Clock | None = None
        self.must_accept: tuple[Seat, ...] = ()
        self.turn = 0
        self.phase: Phase = "auction"
        self.to_act: Seat | None = None
        self.holdings: dict[Seat, Holding] = _EMPTY
        self.trick: tuple[Card, ...] = ()
        self.pile: Pile = BEFORE_TRUMP
        self.tricks: tuple[Trick, ...] = ()
        self.hand = _NO_HAND
        self.sheet: tuple[SheetLine, ...] = ()
        self.secrets: dict[int, str] = _EMPTY
        self.entropy: tuple[str, ...] = ()
        # Held from the start of a game that has a twin until both have ended.
        self.shared_secret: str | None = None
        self.last_open_hand = 0
        self.remarks = _NO_REMARKS
        self.alerts: tuple[Alert, ...] = ()
        # The latest ruling in each dispute, oldest first.
        self.rulings: dict[str, RulingApplied] = _EMPTY
        # While the game is paused nobody is to act, and this is whose turn it was.
        self.interrupted: Seat | None = None
        self.time_called_in: int | None = None
        self.end: GameEnded | None = None
        # How many times a result has been given or taken back, and when play last stopped.
        self.revision = 0
        self.ended_at = 0

    def copy(self) -> "Game":
        game = Game(self.setup, self.rules)
        game.left_of = self.left_of
        game.scores = self.scores
        game.clock = self.clock
        game.must_accept = self.must_accept
        game.turn = self.turn
        game.phase = self.phase
        game.to_act = self.to_act
        game.holdings = self.holdings
        game.trick = self.trick
        game.pile = self.pile
        game.tricks = self.tricks
        game.hand = self.hand
        game.sheet = self.sheet
        game.secrets = self.secrets
        game.entropy = self.entropy
        game.shared_secret = self.shared_secret
        game.last_open_hand = self.last_open_hand
        game.remarks = self.remarks
        game.alerts = self.alerts
        game.rulings = self.rulings
        game.interrupted = self.interrupted
        game.time_called_in = self.time_called_in
        game.end = self.end
        game.revision = self.revision
        game.ended_at = self.ended_at
        return game

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.__getstate__() == other.__getstate__()

    def __reduce__(self) -> tuple[object, ...]:
        return Game, (self.setup, self.rules), self.__getstate__()

    @property
    def rated(self) -> bool:
        return self.setup.rated and not self.must_accept

    @property
    def veiled(self) -> bool:
        """Whether it is kept from spectators, because its twin has the same deals."""
        return self.shared_secret is not None

    @property
    def paused(self) -> bool:
        return self.interrupted is not None

    @property
    def cancelled(self) -> bool:
        return self.end is not None and self.end.ending == "cancelled"

    @property
    def leader(self) -> Seat:
        return self.tricks[-1].winner if self.tricks else self.hand.terms[0].seat

    @property
    def play_has_begun(self) -> bool:
        return bool(self.trick or self.tricks)
