"""Dividing money so that the parts add up to the whole."""

from collections.abc import Sequence

from meldhall_engine.tournament.prize_list import WHOLE_POT, Prize


def prize_values(prizes: Sequence[Prize], pot: int) -> list[int]:
    """Return each prize's cents. Fixed sums come out of the pot first, and shares divide the rest.

    Each share is rounded down, and the cents that this leaves go to those that lost most by it.
    """
    rest = max(0, pot - sum(prize.cents or 0 for prize in prizes))
    exact = [rest * (prize.share or 0) for prize in prizes]
    values = [each // WHOLE_POT for each in exact]
    spare = sum(exact) // WHOLE_POT - sum(values)
    for index in sorted(range(len(prizes)), key=lambda n: -(exact[n] % WHOLE_POT))[:spare]:
        values[index] += 1
    return [value + (prize.cents or 0) for value, prize in zip(values, prizes, strict=True)]


def split_evenly(cents: int, among: int) -> list[int]:
    """Split a sum into equal parts. The first ones get the odd cents."""
    part, odd = divmod(cents, among)
    return [part + (number < odd) for number in range(among)]
