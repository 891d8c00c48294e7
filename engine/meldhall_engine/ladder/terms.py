"""A ladder's settings, and the games that it sets up for a table."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from meldhall_engine.game import Setup
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.refusals import Invalid
from meldhall_engine.rules import Rules

ANCHOR = "house:steady"
ANCHOR_RATING = 1500.0
# The house bot that a host may add. The others are seated as they are needed.
RUNG = "house:expert"
BOT_CLOCK = TimeControl(move_seconds=10, bank_seconds=30)

Mode = Literal["individual", "pairs"]
Partners = tuple[str, str]
# North and South, then East and West.
Lineup = tuple[Partners, Partners]


class Terms(Struct, frozen=True, kw_only=True):
    """A ladder's rules, mode and clock.

    These are stored. Field names never change, and a new field needs a default.
    """

    rules: Rules
    mode: Mode = "individual"
    trusted: bool = False
    clock: TimeControl = BOT_CLOCK

    @property
    def games_a_table(self) -> int:
        return 2 if self.trusted else 1


def check_terms(terms: Terms) -> None:
    if terms.rules.players != 4:
        raise Invalid("wrong_rules", "A ladder is for partnerships. Choose rules for four players.")
    if terms.trusted and terms.mode != "pairs":
        raise Invalid(
            "wrong_mode",
            "Only a `pairs` ladder can be trusted. On the other kind, nobody sees a deal twice.",
        )


def setups_for_bout(ladder: str, terms: Terms, lineup: Lineup, ids: Sequence[str]) -> list[Setup]:
    """Set up one game; or with two ids, twins in which each side plays the other's cards."""
    sides = [lineup, lineup[::-1]]
    return [
        Setup(
            id=id_,
            rules=terms.rules,
            seats={"N": north, "E": east, "S": south, "W": west},
            clock=terms.clock,
            rated=True,
            ladder=ladder,
            twin=next((other for other in ids if other != id_), None),
        )
        for id_, ((north, south), (east, west)) in zip(ids, sides, strict=False)
    ]
