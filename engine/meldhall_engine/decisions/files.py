"""Reading every kind of file that holds hands: hand records, exports, logs and saved games."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from meldhall_engine.core.seats import Seat
from meldhall_engine.decisions.from_log import hands_of_log
from meldhall_engine.decisions.from_record import hand_of_record
from meldhall_engine.decisions.played_hand import PlayedHand
from meldhall_engine.downloads import UNREADABLE, Export, is_export, split_exports
from meldhall_engine.game import Event
from meldhall_engine.game.log import decode_event
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import BadRecord, HandRecord, read_record, read_records
from meldhall_engine.records.from_log import records_of
from meldhall_engine.refusals import Malformed, Refusal
from meldhall_engine.rules import Rules
from meldhall_engine.signing import EXPORT_FORMAT

_NULL = Raw(b"null")


class SavedGame(Struct, frozen=True, kw_only=True):
    """What is read of a line from `meldhall match --save` or `meldhall bot records`."""

    game: str
    seats: dict[Seat, str]
    names: dict[str, str] = {}
    player: str | None = None
    hands: list[str]


class _LogLine(Struct):
    """An event, a page of events, or an export's header or trailer."""

    version: int | None = None
    type: str | None = None
    body: Raw = _NULL
    items: list["_LogLine"] | None = None
    format: int | None = None
    signature: str | None = None


class _Log(NamedTuple):
    events: list[Event]
    export: Export | None


_decode_saved = msgspec.json.Decoder(SavedGame).decode
_decode_log_line = msgspec.json.Decoder(_LogLine).decode
_Found = tuple[int, HandRecord | SavedGame | _Log | BadRecord]


def read_hands(
    lines: Iterable[str], rules: Rules = PRESETS["standard"]
) -> Iterator[PlayedHand | BadRecord]:
    """Yield each hand in a file, or what is wrong with it. `rules` are for records with none."""
    previous: PlayedHand | None = None
    for line, found in _contents(lines, rules):
        try:
            if isinstance(found, BadRecord):
                yield found
            elif isinstance(found, HandRecord):
                yield (previous := hand_of_record(found, previous))
            elif isinstance(found, SavedGame):
                yield from _hands_of_saved(line, found)
            else:
                export = found.export
                names, subject = (export.names, export.player) if export else ({}, None)
                for hand in hands_of_log(found.events):
                    yield replace(hand, names=names, subject=subject, line=line)
        except BadRecord as bad:
            yield bad if isinstance(found, HandRecord) else _bad_game(line, bad)
        except Refusal as refusal:
            yield _bad_game(line, refusal)


def read_hand_records(
    lines: Iterable[str], rules: Rules = PRESETS["standard"]
) -> Iterator[HandRecord | BadRecord]:
    """Yield the hands of the same files as records, which may be of part of a hand."""
    for line, found in _contents(lines, rules):
        if isinstance(found, HandRecord | BadRecord):
            yield found
            continue
        try:
            if isinstance(found, SavedGame):
                records = [read_record(text) for text in found.hands]
            else:
                # Events that break the rules cannot be folded into a record.
                opened = len(list(hands_of_log(found.events)))
                records = list(records_of(found.events)) if opened else []
        except Refusal as refusal:
            yield _bad_game(line, refusal)
        else:
            yield from (replace(record, lines={"": line}) for record in records)


def _bad_game(line: int, refusal: Refusal) -> BadRecord:
    return BadRecord(line, f"This game has a hand that cannot be followed. {refusal}")


def _hands_of_saved(line: int, saved: SavedGame) -> Iterator[PlayedHand]:
    previous = None
    for text in saved.hands:
        hand = previous = hand_of_record(read_record(text), previous)
        seats = {seat: saved.seats.get(seat, "") for seat in hand.seats}
        setup = replace(hand.setup, id=saved.game, seats=seats)
        yield replace(hand, setup=setup, names=saved.names, subject=saved.player, line=line)


def _contents(lines: Iterable[str], rules: Rules) -> Iterator[_Found]:
    """Yield each record or game in a file, with its line. The first line tells its kind."""
    rest, blank, first = iter(lines), 0, ""
    for first in rest:
        if first := first.lstrip("\ufeff").strip():
            break
        blank += 1
    if not first:
        raise Malformed("no_hands", "There are no hands in this file: it is empty.")
    every = chain(("" for _ in range(blank)), [first], rest)
    if is_export(first):
        for export in split_exports(every):
            yield export.line, _read_export(export)
    elif first.startswith(("{", "[{")) or first == "[":
        yield from _json_contents(every)
    else:
        for record in read_records(_without_json(every), rules):
            yield 0, record


def _without_json(lines: Iterable[str]) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if line.startswith('{"'):
            advice = "Remove the lines above it, or put them in a file of their own."
            raise Malformed("mixed_file", f"Line {number} is JSON, in a file of text. {advice}")
        yield line


def _read_export(export: Export) -> _Log | BadRecord:
    start = export.line
    try:
        header, *logged = map(_decode_log_line, export.lines)
        if (header.format or 0) > EXPORT_FORMAT:
            return BadRecord(start, "This export is from a newer Meldhall. Upgrade.")
        if not (logged and logged[-1].signature):
            return BadRecord(start, "The export that starts here is cut short. Download it again.")
        for version, each in enumerate(logged[:-1], 1):
            if each.version != version:
                problem = f"The export that starts here lacks event {version}. Download it again."
                return BadRecord(start, problem)
        return _Log(_open_events(logged), export)
    except UNREADABLE as error:
        return BadRecord(start, f"The export that starts here cannot be read: {error}.")


def _open_events(logged: list[_LogLine]) -> list[Event]:
    return [decode_event(each.body) for each in logged if each.body != _NULL]


def _json_contents(lines: Iterable[str]) -> Iterator[_Found]:
    """Yield saved games, and logs whose events have no export's header above them."""
    start, events, understood = 0, list[Event](), False
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            read = _decode_log_line(line)
            if read.type is None and read.items is None:
                yield number, _decode_saved(line)
            for event in _open_events(read.items or [read]):
                if events and event.__struct_config__.tag == "game_created":
                    yield start, _Log(events, None)
                    events = []
                start = start if events else number
                events.append(event)
            understood = True
        except UNREADABLE as error:
            bad = BadRecord(
                number,
                f"This is not a game or an event: {error}."
                " Each must be whole, on one line, as Meldhall writes it.",
            )
            yield number, bad
            if not understood:
                return
    if events:
        yield start, _Log(events, None)
