"""One hand as it was written down. Whatever is missing is not known."""

from typing import Literal

from msgspec import Struct

from meldhall_engine.auction import Contract
from meldhall_engine.cards import Card, Suit
from meldhall_engine.refusals import Invalid
from meldhall_engine.rules import Rules
from meldhall_engine.seats import Seat, Side

# None is a card that nobody remembers.
Recalled = tuple[Card | None, ...]
WrittenCall = int | Literal["pass", "bunch"]


class BadRecord(Invalid):
    """Something ambiguous or impossible, with the line that it is on."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__("bad_record", f"Line {line}: {cause}")
        self.line = line


class WrittenTrick(Struct, frozen=True):
    number: int
    leader: Seat | None
    cards: Recalled


class HandRecord(Struct, frozen=True, kw_only=True):
    """Figures are full scale, however they were typed."""

    rules: Rules
    event: str = ""
    date: str = ""
    players: str = ""
    dealer: Seat | None = None
    deal: dict[Seat, Recalled] = {}
    widow: Recalled | None = None
    bids: tuple[WrittenCall, ...] | None = None
    misdeal: Seat | None = None
    contract: Contract | None = None
    trump: Suit | None = None
    passed: Recalled | None = None
    returned: Recalled | None = None
    buried: Recalled | None = None
    meld: dict[Side | Seat, int] = {}
    go_set: bool = False
    tricks: tuple[WrittenTrick, ...] = ()
    call: Seat | None = None
    holds: dict[Seat, Recalled] = {}
    score: dict[Side, int] = {}
    # Where each part was typed, such as "trump", "holds N" or "trick 5"; "" is the first line.
    lines: dict[str, int] = {}

    def bad(self, part: str, cause: str) -> BadRecord:
        return BadRecord(self.lines.get(part) or self.lines.get("", 1), cause)
