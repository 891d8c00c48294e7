"""Two brackets, and a grand final between their winners.

A round is a time of play, so nobody is in one twice. After the first, the winners' bracket plays in
the even rounds. In the odd ones its losers meet the survivors of the losers' bracket.
"""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from meldhall_engine.tournament.formats.format import Format, StageToDraw, Terms
from meldhall_engine.tournament.formats.seeding import first_round
from meldhall_engine.tournament.pairing import Bracket, Lineup, Pairing, Slot, match_id

# Where a side comes from: a match's id, and "winner_to" or "loser_to".
_Source = tuple[str, str]


class _Brackets:
    """Both brackets as they are drawn, each match linked to those that feed it."""

    def __init__(self, stage: int) -> None:
        self.stage = stage
        self.pairings: dict[str, Pairing] = {}
        self._drawn: Counter[int] = Counter()

    def add(self, round_: int, bracket: Bracket, out: int, sides: tuple[Lineup, ...]) -> str:
        id_ = match_id(self.stage, round_, self._drawn[round_])
        self._drawn[round_] += 1
        self.pairings[id_] = Pairing(id_, round_, sides, bracket=bracket, places=(1, out))
        return id_

    def join(self, round_: int, bracket: Bracket, out: int, *sources: _Source) -> str:
        id_ = self.add(round_, bracket, out, (None, None))
        for side, (earlier, way) in enumerate(sources):
            # Sides that both forfeit go out in the place that a loser would have played for.
            place = {"places": (1, out)} if way == "loser_to" else {}
            changes = {way: Slot(id_, side)} | place
            self.pairings[earlier] = replace(self.pairings[earlier], **changes)
        return id_

    def halve(self, round_: int, bracket: Bracket, out: int, sides: list[_Source]) -> list[str]:
        pairs = zip(sides[::2], sides[1::2], strict=True)
        return [self.join(round_, bracket, out, *pair) for pair in pairs]


def _winners(matches: list[str]) -> list[_Source]:
    return [(id_, "winner_to") for id_ in matches]


def _drop_order(matches: int, drop: int) -> list[int]:
    """Order a round's losers so that each lands far from its own quarter's earlier losers."""
    half, everything = matches // 2, matches - 1
    flip = (everything, half, everything ^ half, 0)[drop % 4]
    return [place ^ flip for place in range(matches)]


def draw(stage: StageToDraw) -> list[Pairing]:
    """Draw both brackets and the final. Later rounds' sides are filled in as results come."""
    brackets = _Brackets(stage.number)
    upper = [brackets.add(1, "winners", 2, sides) for sides in first_round(stage.seeding)]
    lower: list[_Source] = [(id_, "loser_to") for id_ in upper]
    round_ = 2
    while len(upper) > 1:
        upper = brackets.halve(round_, "winners", 2, _winners(upper))
        size = len(upper)
        survivors = _winners(brackets.halve(round_, "losers", 3 * size + 1, lower))
        dropping = [(upper[place], "loser_to") for place in _drop_order(size, round_ // 2 - 1)]
        meetings = zip(dropping, survivors, strict=True)
        lower = _winners([brackets.join(round_ + 1, "losers", 2 * size + 1, *m) for m in meetings])
        round_ += 2
    final = brackets.join(round_, "final", 2, *_winners(upper), *lower)
    if stage.terms.reset:
        brackets.join(round_ + 1, "reset", 2, (final, "winner_to"), (final, "loser_to"))
    return list(brackets.pairings.values())


def describe(terms: Terms, seats: int) -> Iterator[str]:
    """Say how a double elimination is run, for the rules sheet."""
    yield "Lose one match and you drop to the losers' bracket. Lose there and you are out."
    if terms.reset:
        yield "If the unbeaten side loses the final, a second final is played."
    else:
        yield "The final is played once, whoever wins it."


FORMAT = Format(
    label="Double knockout",
    summary="Partnerships. Lose twice, and you are out.",
    describe=describe,
    draw=draw,
    drawn="bracket",
    needs_winner=True,
    losers_bracket=True,
    options=("reset",),
)
