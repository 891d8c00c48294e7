"""The types of the screen's report: a line for each partnership or player, with its evidence."""

from typing import Literal

from msgspec import Struct

from meldhall_engine.core.seats import Seat, Side
from meldhall_engine.moves import Move


class Fit(Struct, frozen=True):
    """The `average` fit in a hand, that of the best `honest` bots, and how far apart they are.

    `beyond` is in standard errors of those bots' average over as many hands.
    """

    average: float
    honest: float
    beyond: float


class TellingDecision(Struct, frozen=True, kw_only=True):
    """A move, at this `place` among its hand's, and in a `trick` or with 0 before play.

    `source` is a game's id, or a file with the `line` in it. `here` is the move's points over the
    average of its rivals in the true deal, and `elsewhere` in other deals that fit the seat's
    view. `waste` is how far a card fell short of the best in those.
    """

    source: str
    line: int | None
    hand: int
    place: int
    trick: int
    seat: Seat
    move: Move
    here: float
    elsewhere: float
    waste: float


class Throwing(Struct, frozen=True):
    """The share of the points at stake that a player's cards `wasted` against one opponent.

    `wasted_otherwise` is the share against everybody else.
    """

    to: str
    name: str
    wasted: float
    wasted_otherwise: float


class ScreenLine(Struct, frozen=True, kw_only=True):
    """What the screen found. A flag is a reason to look at the `decisions`, and proves nothing.

    It is raised at a `strength` of 1, which is no probability. `fits` has the average fit of each
    of `players` in a hand. `side` is where they mostly sat. Of `hands`, the `unmeasured` had rules
    under which only the first calls count.
    """

    about: Literal["partnership", "player", "throwing"]
    side: Side
    players: list[str]
    names: list[str]
    flagged: bool
    strength: float
    hands: int
    unmeasured: int = 0
    fits: list[float] = []
    evidence: dict[str, Fit] = {}
    throwing: Throwing | None = None
    decisions: list[TellingDecision] = []
