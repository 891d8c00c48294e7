"""A bracket cut into parts that are small enough to read, each of which can be drawn."""

from collections.abc import Iterator

from msgspec.structs import replace

from meldhall_service.tournaments.bracket import BracketRound, BracketSection, BracketView


def in_parts(bracket: BracketView, columns: int, rows: int) -> list[BracketView]:
    """A part has at most `columns` rounds. A match takes a row, and so does a section's title."""
    parts: list[list[BracketSection]] = []
    for section in bracket.sections:
        for piece in _pieces(section, columns, rows):
            if parts and sum(map(_rows, parts[-1])) + _rows(piece) <= rows:
                parts[-1].append(piece)
            else:
                parts.append([piece])
    return [replace(bracket, sections=sections) for sections in parts]


def _rows(section: BracketSection) -> int:
    return 1 + len(section.rounds[0].matches)


def _pieces(section: BracketSection, columns: int, rows: int) -> Iterator[BracketSection]:
    """Every round's matches number a power of two, so equal cuts keep each branch whole."""
    rounds = section.rounds
    while rounds:
        cuts = 1
        while len(rounds[0].matches) // cuts >= rows:
            cuts *= 2
        band = [each for each in rounds[:columns] if len(each.matches) >= cuts]
        for cut in range(cuts):
            title = section.title if cuts == 1 else f"{section.title}, {cut + 1} of {cuts}"
            yield replace(section, title=title, rounds=[_cut(each, cut, cuts) for each in band])
        rounds = rounds[len(band) :]


def _cut(round_: BracketRound, cut: int, cuts: int) -> BracketRound:
    size = len(round_.matches) // cuts
    return replace(round_, matches=round_.matches[cut * size : (cut + 1) * size])
