"""The events of a dispute.

These are stored for good. Tags and field names never change, and a new field needs a default.
"""

from msgspec import Struct

from meldhall_engine.core.seats import Seat, Side
from meldhall_engine.rulings import DisputeTerms, Ruling
from meldhall_engine.streams.text_refs import TextRef


class Case(Struct, frozen=True, kw_only=True):
    """What is disputed, who is party to it, and on what terms.

    A hand of a game, or with no `hand` its result. A real-card game has an id and no stream.
    """

    id: str
    game: str
    online: bool
    hand: int | None
    seats: dict[Seat, str]
    # The players, and the owners of those that are bots. None of them may rule.
    parties: tuple[str, ...]
    tournament: str | None
    match: str | None
    director: str | None
    terms: DisputeTerms
    co_directors: tuple[str, ...] = ()

    @property
    def directors(self) -> tuple[str, ...]:
        return (self.director, *self.co_directors) if self.director else ()


class DisputeFiled(Struct, frozen=True, tag="dispute_filed"):
    case: Case
    side: Side
    by: str
    text: TextRef


class ReplyMade(Struct, frozen=True, tag="reply_made"):
    side: Side
    by: str
    text: TextRef


class RefereeAppointed(Struct, frozen=True, tag="referee_appointed"):
    referee: str
    by: str


class RulingMade(Struct, frozen=True, tag="ruling_made"):
    ruling: Ruling
    by: str
    text: TextRef
    record: str | None = None

    def is_same_as(self, other: "RulingMade") -> bool:
        return (self.ruling, self.record) == (other.ruling, other.record)


class AppealLodged(Struct, frozen=True, tag="appeal_lodged"):
    side: Side
    by: str
    text: TextRef


class DisputeWithdrawn(Struct, frozen=True, tag="dispute_withdrawn"):
    """The side took back its complaint or its appeal, so things stay as they were."""

    side: Side
    by: str


class DisputeLapsed(Struct, frozen=True, tag="dispute_lapsed"):
    """Nobody ruled in time, so things stay as they were."""


class SeatsCorrected(Struct, frozen=True, tag="seats_corrected"):
    """The tournament has found that these are the ones who played the game."""

    seats: dict[Seat, str]
    parties: tuple[str, ...]


class CoDirectorsChanged(Struct, frozen=True, tag="co_directors_changed"):
    """These are now the tournament's co-directors."""

    co_directors: tuple[str, ...]


class TimeCredited(Struct, frozen=True, tag="time_credited"):
    """The deadline moves on, for the server's outages up to `until`."""

    milliseconds: int
    until: int


Step = (
    DisputeFiled
    | ReplyMade
    | RefereeAppointed
    | RulingMade
    | AppealLodged
    | DisputeWithdrawn
    | DisputeLapsed
)
Event = Step | SeatsCorrected | CoDirectorsChanged | TimeCredited
