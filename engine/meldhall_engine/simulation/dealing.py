"""Sharing cards among three places, exactly in proportion to weights and within conditions.

The kinds of card are put in groups, and each group has a few ways to be shared out. A table counts
the weight with which the first so many groups fill each number of the places' slots. Walking it
backwards draws a deal that fills them all, with no retries.

A condition on several kinds joins their groups, unless that would make too many ways. Then it is
tested as soon as its kinds are dealt, and a deal that fails starts again, which adds no bias.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from meldhall_engine.core.multiset import Multiset
from meldhall_engine.simulation.melding import MeldPart, MeldValue

if TYPE_CHECKING:
    from mypy_extensions import i64

_MOST_WAYS: Final = 64
_MOST_WAYS_FOR_A_PAIR: Final = 225


class Allocation:
    """One way to share out some kinds of card: what each place gets, and how likely that is."""

    def __init__(self, first: Multiset, second: Multiset, third: Multiset, weight: float) -> None:
        self.first = first
        self.second = second
        self.third = third
        self.weight = weight

    def share(self, place: i64) -> Multiset:
        return self.first if place == 0 else self.second if place == 1 else self.third

    def include(self, other: Allocation) -> None:
        self.first.include(other.first)
        self.second.include(other.second)
        self.third.include(other.third)
        self.weight *= other.weight

    def copy(self) -> Allocation:
        return Allocation(self.first.copy(), self.second.copy(), self.third.copy(), self.weight)


class MeldCondition:
    """A place's cards must make just this meld in one part."""

    def __init__(self, place: i64, part: MeldPart, worth: MeldValue) -> None:
        self.place = place
        self.part = part
        self.worth = worth

    def holds(self, way: Allocation) -> bool:
        return self.part.worth(way.share(self.place)) is self.worth


class CardGroup:
    """Some kinds of card, and every way to share them out."""

    def __init__(self, kinds: i64, ways: list[Allocation]) -> None:
        self.kinds = kinds
        self.ways = ways


class _Split:
    """The ways of a group that give the same numbers of cards to the first and second places."""

    def __init__(self, first: i64, second: i64) -> None:
        self.first = first
        self.second = second
        self.ways: list[Allocation] = []
        self.weight = 0.0

    def pick(self, target: float) -> Allocation:
        for way in self.ways:
            target -= way.weight
            if target < 0.0:
                return way
        return self.ways[-1]


class _Step:
    """A group in the walk. `before` is the table's row for the groups that are dealt after it."""

    def __init__(self, splits: list[_Split], before: list[float]) -> None:
        self.splits = splits
        self.before = before
        self.conditions: list[MeldCondition] = []


class Dealer:
    """Deals the groups so that the first two places get these numbers, and the third the rest."""

    def __init__(
        self, groups: list[CardGroup], conditions: list[MeldCondition], first: i64, second: i64
    ) -> None:
        self._first = first
        self._second = second
        self._steps: list[_Step] = []
        groups, conditions = _joined(groups, conditions)
        groups = _tested_last(groups, conditions)
        row = [0.0] * ((first + 1) * (second + 1))
        row[0] = 1.0
        for group in groups:
            step = _Step(_splits(group), row)
            # The walk runs backwards, so a condition's first group here is its last to be dealt.
            step.conditions = [each for each in conditions if each.part.kinds & group.kinds]
            conditions = [each for each in conditions if not each.part.kinds & group.kinds]
            self._steps.append(step)
            row = self._next_row(row, step.splits)
        self._steps.reverse()
        self.weight: float = row[-1]

    def attempt(self, random: Callable[[], float]) -> Allocation | None:
        """Return a deal, or None if it broke a condition. `weight` must not be zero."""
        dealt = Allocation(Multiset(), Multiset(), Multiset(), 1.0)
        first, second, width, total = self._first, self._second, self._second + 1, self.weight
        for step in self._steps:
            target = total * random()
            chosen, within = step.splits[0], 0.0
            for split in step.splits:
                if split.first > first or split.second > second:
                    continue
                rest = step.before[(first - split.first) * width + second - split.second]
                if rest > 0.0:
                    chosen, within, total = split, target / rest, rest
                    target -= rest * split.weight
                    if target < 0.0:
                        break
            dealt.include(chosen.pick(within))
            first -= chosen.first
            second -= chosen.second
            for condition in step.conditions:
                if not condition.holds(dealt):
                    return None
        return dealt

    def _next_row(self, row: list[float], splits: list[_Split]) -> list[float]:
        after = [0.0] * len(row)
        width = self._second + 1
        cell: i64 = -1
        for weight in row:
            cell += 1
            if weight == 0.0:
                continue
            room_first, room_second = self._first - cell // width, self._second - cell % width
            for split in splits:
                if split.first <= room_first and split.second <= room_second:
                    after[cell + split.first * width + split.second] += weight * split.weight
        return after


def _joined(
    groups: list[CardGroup], conditions: list[MeldCondition]
) -> tuple[list[CardGroup], list[MeldCondition]]:
    """Build what conditions there is room for into the groups, and return the others too."""
    left: list[MeldCondition] = []
    for condition in conditions:
        kinds = condition.part.kinds
        touched = [group for group in groups if group.kinds & kinds]
        ways = 1
        for group in touched:
            ways *= len(group.ways)
        if len(touched) > 1 and ways > (_MOST_WAYS if len(touched) > 2 else _MOST_WAYS_FOR_A_PAIR):
            left.append(condition)
            continue
        whole = touched[0]
        for group in touched[1:]:
            whole = _product(whole, group)
        groups = [group for group in groups if not group.kinds & kinds]
        groups.append(CardGroup(whole.kinds, [way for way in whole.ways if condition.holds(way)]))
    return groups, left


def _product(one: CardGroup, other: CardGroup) -> CardGroup:
    ways: list[Allocation] = []
    for way in one.ways:
        for addition in other.ways:
            both = way.copy()
            both.include(addition)
            ways.append(both)
    return CardGroup(one.kinds | other.kinds, ways)


def _tested_last(groups: list[CardGroup], conditions: list[MeldCondition]) -> list[CardGroup]:
    """Put the groups that conditions test at the end, so that a bad deal is given up early."""
    tested: list[CardGroup] = []
    for condition in conditions:
        tested = [group for group in groups if group.kinds & condition.part.kinds] + tested
        groups = [group for group in groups if not group.kinds & condition.part.kinds]
    return groups + tested


def _splits(group: CardGroup) -> list[_Split]:
    splits: list[_Split] = []
    for way in group.ways:
        split = _split_for(splits, way.first.size(), way.second.size())
        split.ways.append(way)
        split.weight += way.weight
    return splits


def _split_for(splits: list[_Split], first: i64, second: i64) -> _Split:
    for split in splits:
        if split.first == first and split.second == second:
            return split
    splits.append(_Split(first, second))
    return splits[-1]
