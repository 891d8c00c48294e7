"""A match as a format draws it up."""

import re
from typing import Literal

from msgspec import Struct

# A side's entrants. Empty means that nobody is coming (a bye); None, that it is not yet known.
Lineup = tuple[str, ...] | None
Bracket = Literal["winners", "losers", "third_place", "final", "reset"]


class Slot(Struct, frozen=True):
    match: str
    side: int


class Pairing(Struct, frozen=True, omit_defaults=True):
    """One match of a draw: its round, sides and table, and in a bracket where it leads.

    Whoever sits a round out has a pairing too, opposite nobody.
    """

    id: str
    round: int
    sides: tuple[Lineup, ...]
    table: int | None = None
    group: int | None = None
    bracket: Bracket | None = None
    winner_to: Slot | None = None
    loser_to: Slot | None = None
    # In a knockout: the best place still open to these sides, and the place of one that goes out.
    places: tuple[int, int] | None = None
    flight: int | None = None

    @property
    def is_bye(self) -> bool:
        return () in self.sides

    @property
    def is_unused_reset(self) -> bool:
        """Whether this is the second final of a double elimination that needed only one."""
        return self.bracket == "reset" and self.is_bye

    @property
    def entrants(self) -> list[str]:
        return [entrant for side in self.sides for entrant in side or ()]

    @property
    def onward(self) -> list[str]:
        return [slot.match for slot in (self.winner_to, self.loser_to) if slot]


def match_id(stage: int, round_: int, place: int) -> str:
    return f"s{stage}r{round_}m{place + 1}"


def round_of(id_: str) -> int | None:
    """The round in a match's id, which is all that is left of a match that was taken back."""
    found = re.fullmatch(r"s[0-9]+r([0-9]{1,9})m[0-9]+", id_)
    return int(found[1]) if found else None
