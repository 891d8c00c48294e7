"""A real-card game's score: the figure as played, and on top of it a line for each ruling."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from meldhall_engine.core.seats import SIDE_OF, SIDES
from meldhall_engine.rulings import Ruling
from meldhall_engine.scores.sheet import ScoredHand

Scores = tuple[int, ...]


class PlayedScore(Struct, frozen=True, omit_defaults=True):
    """A game as it was played, before any ruling.

    Rulings can leave a total that does not end the game, or does not tell who won. If the game was
    ended there all the same, `ended_at` is that total, and `ended_for` the side that won.
    """

    scores: Scores
    winner: int | None
    ended_at: Scores | None = None
    ended_for: int | None = None
    # The side that walked out, leaving the sheet at these scores.
    abandoned_by: int | None = None


class LedgerEntry(Struct, frozen=True):
    """One playing of a game: its score as played, and any hands written down."""

    figure: PlayedScore
    hands: tuple[ScoredHand, ...]


class LedgerRuling(Struct, frozen=True):
    """A dispute's latest ruling, on the entry of this index. `record` names a penalised hand."""

    ruling: Ruling
    entry: int
    before_entry: bool
    record: str | None

    def strikes(self, entry: int) -> bool:
        """Whether this ruling voids the entry of that index.

        A hand struck out in mid-game is dealt again, so no figure ever includes it.
        """
        return self.ruling.type == "void" and self.entry == entry and not self.before_entry


class Line(Struct, frozen=True, kw_only=True):
    """What is added to the figure as played, by side, and why.

    `record` is the hand that a penalty is for, and `side` the one that forfeits.
    """

    type: Literal["adjust", "penalty", "void", "forfeit"]
    points: Scores
    dispute: str | None = None
    hand: int | None = None
    record: str | None = None
    side: int | None = None


class Ledger(Struct, frozen=True):
    """A real-card game's scores as played, and each dispute's latest ruling on them.

    A game has one entry, and one more each time that a ruling has it played again or played on. The
    earlier ones are kept, since the ruling may be overturned. `current` is the index of the one
    that counts, or that is awaited.
    """

    entries: tuple[LedgerEntry, ...] = ()
    rulings: dict[str, LedgerRuling] = field(default_factory=dict)
    current: int = 0

    def at(self, index: int) -> LedgerEntry | None:
        return self.entries[index] if index < len(self.entries) else None

    def with_entry(self, index: int, entry: LedgerEntry) -> "Ledger":
        return replace(self, entries=(*self.entries[:index], entry, *self.entries[index + 1 :]))

    def with_ruling(self, dispute: str, ruling: Ruling, entry: int, record: str | None) -> "Ledger":
        others = {id_: ruled for id_, ruled in self.rulings.items() if id_ != dispute}
        ruled = LedgerRuling(ruling, entry, entry >= len(self.entries), record)
        return replace(self, rulings=others | {dispute: ruled})

    def is_struck(self, index: int) -> bool:
        return any(ruled.strikes(index) for ruled in self.rulings.values())

    def lines(self, index: int, sides: int) -> tuple[Line, ...]:
        """Return the lines that rulings add to this entry, oldest first."""
        made = [
            (dispute, ruled)
            for dispute, ruled in self.rulings.items()
            if ruled.entry <= index and not self._went_with_its_hand(ruled, index)
        ]
        return tuple(
            line
            for place, (dispute, ruled) in enumerate(made, 1)
            if not any(_penalise_one_hand(ruled, later) for _, later in made[place:])
            and (line := _ruling_line(dispute, ruled, sides))
        )

    def _went_with_its_hand(self, ruled: LedgerRuling, index: int) -> bool:
        """Whether a ruling was on a hand that has since been voided."""
        return ruled.ruling.type != "void" and any(
            void.strikes(entry) and void.ruling.hand in (None, ruled.ruling.hand)
            for void in self.rulings.values()
            for entry in range(ruled.entry, index)
        )


def points_added(lines: Sequence[Line], side: int) -> int:
    return sum(line.points[side] for line in lines)


def with_ruling_points(played: Scores, lines: Sequence[Line]) -> Scores:
    """Add the rulings' points to the scores as played."""
    return tuple(score + points_added(lines, side) for side, score in enumerate(played))


def without_ruling_points(total: Scores, lines: Sequence[Line]) -> Scores:
    """Take the rulings' points off a total, to get the scores as played."""
    return tuple(score - points_added(lines, side) for side, score in enumerate(total))


def _penalise_one_hand(one: LedgerRuling, other: LedgerRuling) -> bool:
    """Whether two rulings are penalties for the same hand."""
    first, second = one.ruling, other.ruling
    if not first.type == second.type == "penalty":
        return False
    if one.record and other.record:
        return one.record == other.record
    # An old log's penalty names no record.
    if one.record or other.record:
        return replace(first, hand=second.hand) == second
    return first.hand == second.hand


def _ruling_line(dispute: str, ruled: LedgerRuling, sides: int) -> Line | None:
    ruling, players = ruled.ruling, 3 if sides == 3 else 4
    if ruling.type == "stands":
        return None
    forfeiter = ruling.seat if ruling.type == "forfeit" else None
    return Line(
        type=ruling.type,
        points=tuple(ruling.points.get(side, 0) for side in SIDES[players]),
        dispute=dispute,
        hand=ruling.hand,
        record=ruled.record,
        side=SIDES[players].index(SIDE_OF[players][forfeiter]) if forfeiter else None,
    )
