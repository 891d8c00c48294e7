"""A match as a format draws it up."""

from msgspec import Struct

# A side's entrants. Empty means that nobody is coming (a bye); None, that it is not yet known.
Lineup = tuple[str, ...] | None


class Slot(Struct, frozen=True):
    match: str
    side: int


class Pairing(Struct, frozen=True, omit_defaults=True):
    id: str
    round: int
    sides: tuple[Lineup, ...]
    winner_to: Slot | None = None
