"""What an audit reports."""

from typing import Literal

from msgspec import Struct

from meldhall_engine.audit.reneges import Proof
from meldhall_engine.cards import Card
from meldhall_engine.scoring import Outcome, SideScore
from meldhall_engine.seats import Seat, Side

Kind = Literal[
    "renege", "out_of_turn", "bad_bid", "bad_pass", "false_meld", "missed_meld", "wrong_score"
]


class Evidence(Struct, frozen=True, omit_defaults=True):
    """What the record has (`written`), against what the rules or the cards give (`right`)."""

    written: int | None = None
    right: int | None = None
    cards: tuple[Card, ...] = ()


class Finding(Struct, frozen=True, kw_only=True, omit_defaults=True):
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


class Audit(Struct, frozen=True, kw_only=True):
    """Only what is certain. `hands` are those worked out after the pass, to check for slips."""

    rules: str
    complete: bool
    findings: list[Finding]
    score: dict[Side, int] | None
    outcome: Literal[Outcome, "misdeal", "no_bid"] | None
    arithmetic: dict[Side, SideScore] | None
    hands: dict[Seat, tuple[Card, ...]]
