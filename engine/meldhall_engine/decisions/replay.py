"""The views and moves of recorded hands."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from meldhall_engine.decisions.files import read_hands
from meldhall_engine.decisions.from_log import hands_of_log
from meldhall_engine.decisions.from_record import hand_of_record
from meldhall_engine.decisions.played_hand import PlayedHand
from meldhall_engine.game import Event, View, view
from meldhall_engine.moves import Move
from meldhall_engine.records import BadRecord, HandRecord
from meldhall_engine.text.lines import decode_lines, split_lines

Source = PlayedHand | HandRecord | str | bytes | Iterable[str] | Iterable[bytes] | Iterable[Event]


class Decision(NamedTuple):
    """What the seat to move could see, and what it did."""

    view: View
    move: Move


def decisions(source: Source, timeouts: bool = False) -> Iterator[Decision]:
    """Yield every move in a hand, a record, a game's events, or a file or its text.

    A move that the clock made is nobody's decision, and is left out unless `timeouts` is true.
    Raises `BadRecord` at a hand that cannot be followed.
    """
    for hand in _hands_in(source):
        if isinstance(hand, BadRecord):
            raise hand
        for place, (move, game) in enumerate(zip(hand.moves, hand.states(), strict=False)):
            if timeouts or place not in hand.timeouts:
                yield Decision(view(game, game.to_act), move)


def _hands_in(source: Source) -> Iterable[PlayedHand | BadRecord]:
    if isinstance(source, PlayedHand):
        return [source]
    if isinstance(source, HandRecord):
        return [hand_of_record(source)]
    if isinstance(source, str):
        return read_hands(split_lines(source))
    rest: Iterator[Any] = iter([source] if isinstance(source, bytes) else source)
    first = next(rest, "")
    items: Iterator[Any] = chain([first], rest)
    if isinstance(first, bytes):
        return read_hands(decode_lines(items))
    return read_hands(items) if isinstance(first, str) else hands_of_log(items)
