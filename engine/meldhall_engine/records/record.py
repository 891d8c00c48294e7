"""One hand as it was written down. Whatever is missing is not known."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from meldhall_engine.cards import Card, Suit
from meldhall_engine.core.seats import Seat, Side
from meldhall_engine.hand.auction import Contract
from meldhall_engine.refusals import Invalid
from meldhall_engine.rules import Rules

# None is a card that nobody remembers.
RecalledCards = tuple[Card | None, ...]
WrittenCall = int | Literal["pass", "bunch"]


class BadRecord(Invalid):
    """Raised for something ambiguous or impossible in a record, with the line that it is on."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__("bad_record", f"Line {line}: {cause}")
        self.line = line


class Question(Struct, frozen=True, kw_only=True):
    """Something that a record leaves open. `write` is the line that would settle it, if known.

    With a question about the `rules` or a `line`, nothing is judged. A trick whose `leader` is
    open is left out, and so is whatever hangs on the `order` of the tricks.
    """

    about: Literal["rules", "line", "leader", "order"]
    line: int
    write: str | None = None
    text: str


class ConditionalQuestion(Struct, frozen=True):
    """A question that an audit asks only if it has a finding that may hang on what it is `on`."""

    question: Question
    on: Literal["rules", "holds", "lead", "layout"]
    # The trick whose lead is open.
    trick: int = 0


class WrittenTrick(Struct, frozen=True):
    """One trick of a record.

    Unless it is `numbered`, its number is the earliest that it can have.
    """

    number: int
    leader: Seat | None
    cards: RecalledCards
    numbered: bool = True
    # Empty, or for each card its suit if that is all that is remembered of it.
    suits: tuple[Suit | None, ...] = ()
    # The cards go clockwise from North, whoever led.
    by_seat: bool = False
    winner: Seat | None = None


class HandRecord(Struct, frozen=True, kw_only=True):
    """One hand as it was written down. Figures are full scale, however they were typed."""

    rules: Rules
    event: str = ""
    date: str = ""
    players: str = ""
    titles: tuple[str, ...] = ()
    dealer: Seat | None = None
    deal: dict[Seat, RecalledCards] = {}
    widow: RecalledCards | None = None
    bids: tuple[WrittenCall, ...] | None = None
    misdeal: Seat | None = None
    contract: Contract | None = None
    trump: Suit | None = None
    passed: RecalledCards | None = None
    returned: RecalledCards | None = None
    buried: RecalledCards | None = None
    meld: dict[Side | Seat, int] = {}
    shown: dict[Seat, tuple[Card, ...]] = {}
    go_set: bool = False
    tricks: tuple[WrittenTrick, ...] = ()
    call: Seat | None = None
    holds: dict[Seat, RecalledCards] = {}
    # The suits of some of the forgotten cards in `holds`.
    held_suits: dict[Seat, tuple[Suit, ...]] = {}
    score: dict[Side, int] = {}
    questions: tuple[Question, ...] = ()
    conditional_questions: tuple[ConditionalQuestion, ...] = ()
    # Where each part was typed, such as "trump", "holds N" or "trick 5"; "" is the first line.
    lines: dict[str, int] = {}

    def suits_held(self, seat: Seat) -> tuple[Suit | None, ...]:
        """For each card that a seat holds, its suit if that is all that is known of it."""
        suits = iter(self.held_suits.get(seat, ()))
        return tuple(None if card else next(suits, None) for card in self.holds[seat])

    def line_of(self, part: str) -> int:
        """Return the line on which a part was typed, or else the record's first line."""
        return self.lines.get(part) or self.lines.get("", 1)

    def bad(self, part: str, cause: str) -> BadRecord:
        """Build an error about the line on which a part was typed."""
        return BadRecord(self.line_of(part), cause)

    def settled(self, asked: Iterable[Question] = ()) -> "HandRecord":
        """Return the record if it is fit to be kept, or else raise its first question.

        A written copy would lose the question. `asked` are the questions of its audit.
        """
        conditional = [each.question for each in self.conditional_questions]
        for question in (*self.questions, *(each for each in asked if each in conditional)):
            raise BadRecord(question.line, question.text)
        return self
