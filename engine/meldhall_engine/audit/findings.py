"""The types that an audit reports in."""

from typing import Any, Literal, Self

from msgspec import UNSET, Struct, UnsetType

from meldhall_engine.cards import Card
from meldhall_engine.core.seats import Seat, Side
from meldhall_engine.hand.reneges import Proof
from meldhall_engine.hand.scoring import Outcome, SideScore
from meldhall_engine.records.record import Question
from meldhall_engine.sentences import Sentence

Kind = Literal[
    "renege", "out_of_turn", "bad_bid", "bad_pass", "false_meld", "missed_meld", "wrong_score"
]


class Evidence(Struct, frozen=True, omit_defaults=True):
    """What the record has (`written`), against what the rules or the cards give (`right`)."""

    written: int | None = None
    right: int | None = None
    cards: tuple[Card, ...] = ()


class Finding(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    """`text` can be read out. A wrong score is proved by the audit's `arithmetic`."""

    kind: Kind
    reason: str | None = None
    seat: Seat | None = None
    side: Side | None = None
    trick: int | None = None
    card: Card | None = None
    proof: Proof | None = None
    evidence: Evidence | None = None
    option: str | None = None
    text: str

    # The sentence is kept beside the struct's fields, because those are the API's reply.
    @property
    def sentence(self) -> Sentence:
        """The fault with its cards and sides as fields. `text` goes on to name the `option`."""
        return Sentence(vars(self).get("sentence", self.text))

    def with_sentence(self, sentence: Sentence) -> Self:
        """Attach the sentence that `text` was written from."""
        vars(self)["sentence"] = sentence
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # The solver's audits come from another process, and msgspec pickles only the fields.
        return *super().__reduce__(), vars(self)


class ReviewedPlay(Struct, frozen=True):
    """The trick points that a card lost for its side, against best play with every hand open.

    A card that is not `exact` was not weighed, and its `gave_away` is 0.
    """

    trick: int
    seat: Seat
    card: Card
    gave_away: int
    exact: bool


class RenegeEffect(Struct, frozen=True, kw_only=True):
    """A renege against the best legal card, with best play after either, and with no penalty.

    `gained` is trick points for the offender's side, and is negative for a cost. Whether the bid
    is made is null if the record cannot tell. Unless it is `exact` it was not weighed: `gained`
    is then 0, and the rest null.
    """

    trick: int
    seat: Seat
    card: Card
    gained: int
    made_if_legal: bool | None
    made_after: bool | None
    turned_contract: bool | None
    exact: bool
    text: str


class Review(Struct, frozen=True):
    """What the solver makes of the play. `unsolved` says why, if any of it was left out."""

    plays: list[ReviewedPlay]
    reneges: list[RenegeEffect]
    unsolved: str | None


class Audit(Struct, frozen=True, kw_only=True):
    """Only what is certain. `hands` are those worked out after the pass, to check for slips.

    `reading` says back what was read, and `questions` ask for what was left open.
    There is a `review` only if the solver was asked for, and `luck` only if that was. It is what
    each side would score from the deal on average, or null if the record lacks some of the deal.
    """

    rules: str
    complete: bool
    findings: list[Finding]
    score: dict[Side, int] | None
    outcome: Literal[Outcome, "misdeal", "no_bid"] | None
    arithmetic: dict[Side, SideScore] | None
    hands: dict[Seat, tuple[Card, ...]]
    reading: list[str]
    questions: list[Question]
    review: Review | UnsetType = UNSET
    luck: dict[Side, int] | UnsetType | None = UNSET

    @property
    def is_withheld(self) -> bool:
        """Whether a question is open on which any finding might hang."""
        return any(question.about in ("rules", "line") for question in self.questions)
