"""Two brackets, and a grand final between their winners.

A round is a time of play, so nobody is in one twice. After the first, the winners' bracket plays in
the even rounds. In the odd ones its losers meet the survivors of the losers' bracket.
"""

from collections import Counter

from msgspec.structs import replace

from meldhall_engine.tournament.formats.single_elimination import first_round
from meldhall_engine.tournament.pairing import Bracket, Lineup, Pairing, Slot, match_id
from meldhall_engine.tournament.state import Tournament

# Where a side comes from: a match's id, and "winner_to" or "loser_to".
_Source = tuple[str, str]


class _Brackets:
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
    """Each round's losers land far from where their own quarter's earlier losers have gone."""
    half, everything = matches // 2, matches - 1
    flip = (everything, half, everything ^ half, 0)[drop % 4]
    return [place ^ flip for place in range(matches)]


def draw(tournament: Tournament) -> list[Pairing]:
    stage = tournament.stage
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
