"""A knockout with standard seeding: the best two can meet only in the final."""

from collections.abc import Iterator

from msgspec.structs import replace

from meldhall_engine.tournament.formats.format import Format, StageToDraw, Terms
from meldhall_engine.tournament.formats.seeding import first_round
from meldhall_engine.tournament.pairing import Pairing, Slot, match_id


def draw(stage: StageToDraw) -> list[Pairing]:
    """Draw the whole bracket. The sides of later rounds are filled in as results come."""
    lines = first_round(stage.seeding)
    last = len(lines).bit_length()
    third = match_id(stage.number, last, 1) if stage.terms.third_place and last > 1 else None
    pairings = []
    for round_ in range(1, last + 1):
        for place, sides in enumerate(lines):
            id_, places = match_id(stage.number, round_, place), (1, len(lines) + 1)
            pairing = Pairing(id_, round_, sides, bracket="final", places=places)
            if round_ < last:
                onward = Slot(match_id(stage.number, round_ + 1, place // 2), place % 2)
                pairing = replace(pairing, bracket="winners", winner_to=onward)
            if third and round_ == last - 1:
                pairing = replace(pairing, loser_to=Slot(third, place), places=(1, 4))
            pairings.append(pairing)
        lines = [(None, None)] * (len(lines) // 2)
    if third:
        pairings.append(Pairing(third, last, (None, None), bracket="third_place", places=(3, 4)))
    return pairings


def describe(terms: Terms, seats: int) -> Iterator[str]:
    """Say how a single elimination is run, for the rules sheet."""
    yield "Lose a match and you are out. Any byes go to the top seeds."
    if terms.third_place:
        yield "The losing semi-finalists play for third place."


FORMAT = Format(
    label="Knockout",
    summary="Partnerships. Lose once, and you are out.",
    describe=describe,
    draw=draw,
    drawn="bracket",
    needs_winner=True,
    options=("third_place",),
)
