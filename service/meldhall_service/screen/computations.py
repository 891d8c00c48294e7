"""The screen's long computations, which run in another process and take and give bytes."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec

from meldhall_engine.core.seats import SIDE_OF, Seat
from meldhall_engine.decisions import PlayedHand, hands_of_log
from meldhall_engine.game.log import decode_event
from meldhall_engine.game.setup import is_house
from meldhall_engine.screen.decision_weights import WeighedHand, weigh_decisions
from meldhall_engine.screen.report_lines import ScreenLine
from meldhall_engine.screen.screening import Screening, SeatedHand


class _Seated(msgspec.Struct):
    seats: dict[Seat, str]


def hands_in(events: Iterable[bytes]) -> list[PlayedHand]:
    return list(hands_of_log(map(decode_event, events)))


def weigh_game(events: Sequence[bytes]) -> str:
    weighed = [weigh_decisions(hand, _seats_to_weigh(hand.seats)) for hand in hands_in(events)]
    return msgspec.json.encode(weighed).decode()


def compute_report_lines(
    games: Sequence[tuple[str, str, str]],
    merged_into: Mapping[str, str],
    player: str | None,
    start: int,
    end: int,
) -> tuple[list[ScreenLine], int]:
    """Return some lines, strongest first, and how many there are.

    Each of `games` is an id, its summary and its weights. With a `player`, others' are left out.
    """
    screening = Screening()
    for game, summary, hands in games:
        sat = msgspec.json.decode(summary, type=_Seated).seats
        seats = {seat: merged_into.get(id_, id_) for seat, id_ in sat.items()}
        for weighed in msgspec.json.decode(hands, type=list[WeighedHand]):
            screening.add(SeatedHand(game, None, seats, weighed))
    lines = [
        line
        for line in screening.lines()
        if not all(map(is_house, line.players)) and player in (None, *line.players)
    ]
    lines.sort(key=lambda line: (-line.strength, -line.hands))
    return lines[start:end], len(lines)


def _seats_to_weigh(seats: Mapping[Seat, str]) -> list[Seat]:
    """The seats of every side that is not all house bots."""
    side_of = SIDE_OF[len(seats)]
    sides = {side_of[seat] for seat, player in seats.items() if not is_house(player)}
    return [seat for seat in seats if side_of[seat] in sides]
