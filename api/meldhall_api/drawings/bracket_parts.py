"""A bracket cut into parts that are small enough to read, each of which can be drawn."""

from collections.abc import Iterator

from msgspec.structs import replace

from meldhall_service.tournaments.bracket import BracketRound, BracketSection, BracketView


def split_bracket(bracket: BracketView, columns: int, rows: int) -> list[BracketView]:
    """Split a bracket into parts that each fit a page.

    A part has at most `columns` rounds. A match takes a row, and so does a section's title.
    """
    parts: list[list[BracketSection]] = []
    for section in bracket.sections:
        for piece in _split_section(section, columns, rows):
            if parts and sum(map(_row_count, parts[-1])) + _row_count(piece) <= rows:
                parts[-1].append(piece)
            else:
                parts.append([piece])
    return [replace(bracket, sections=sections) for sections in parts]


def _row_count(section: BracketSection) -> int:
    return 1 + len(section.rounds[0].matches)


def _split_section(section: BracketSection, columns: int, rows: int) -> Iterator[BracketSection]:
    """Cut a section into pieces that fit.

    Every round's matches number a power of two, so equal cuts keep each branch whole.
    """
    rounds = section.rounds
    while rounds:
        cuts = 1
        while len(rounds[0].matches) // cuts >= rows:
            cuts *= 2
        band = [each for each in rounds[:columns] if len(each.matches) >= cuts]
        for cut in range(cuts):
            title = section.title if cuts == 1 else f"{section.title}, {cut + 1} of {cuts}"
            yield replace(
                section, title=title, rounds=[_slice_round(each, cut, cuts) for each in band]
            )
        rounds = rounds[len(band) :]


def _slice_round(round_: BracketRound, cut: int, cuts: int) -> BracketRound:
    size = len(round_.matches) // cuts
    return replace(round_, matches=round_.matches[cut * size : (cut + 1) * size])
