"""Files of many exported games: a ladder's download, or a competition's result."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType

from meldhall_engine.refusals import Malformed

DOWNLOAD_FORMAT = 1

# What decoding a line of JSON from a file can raise.
UNREADABLE = (msgspec.DecodeError, ValueError, RecursionError)


class DownloadHeader(Struct, frozen=True):
    """The first line of one part of a download. The exports of `games` games follow it."""

    download: int
    ladder: str
    # The bot whose games were asked for.
    player: str | None
    names: dict[str, str]
    games: int
    next: str | None


class Export(NamedTuple):
    """One game's lines, with the number of the first and what the header above them says."""

    line: int
    lines: list[str]
    names: dict[str, str]
    # The bot whose games were asked for.
    player: str | None


class _Names(Struct):
    names: dict[str, str]


class _ResultNames(Struct):
    table: _Names


class _Opening(Struct):
    """The field that marks each kind of header."""

    format: Raw | UnsetType = UNSET
    download: Raw | UnsetType = UNSET
    final: Raw | UnsetType = UNSET


_decode_opening = msgspec.json.Decoder(_Opening).decode


def header_kind(line: str) -> str | None:
    """Return `format` for an export's header, `download` or `final`; or None for another line."""
    if '"format"' not in line and '"download"' not in line and '"final"' not in line:
        return None
    try:
        opening = _decode_opening(line)
    except UNREADABLE:
        return None
    return next((f for f in opening.__struct_fields__ if getattr(opening, f) is not UNSET), None)


def is_export(first_line: str) -> bool:
    """Whether a file that begins with this line holds exported games."""
    return header_kind(first_line) is not None


def split_exports(lines: Iterable[str]) -> Iterator[Export]:
    """Yield each game of a file as soon as it has been read, whether or not it would verify.

    Raises `Malformed` at the end of a part that has fewer games than its header says.
    """
    export: Export | None = None
    part: DownloadHeader | None = None
    names: dict[str, str] = {}
    found = 0
    for number, line in enumerate(lines, 1):
        kind = header_kind(line)
        if kind is None:
            if export and line.strip():
                export.lines.append(line)
            elif line.strip():
                raise Malformed("not_an_export", f"Line {number} should be an export's header.")
            continue
        if export:
            yield export
        if kind == "format":
            export, found = Export(number, [line], names, part.player if part else None), found + 1
        else:
            _check_whole(part, found)
            export, part, found = None, _read_part(number, line) if kind == "download" else None, 0
            names = part.names if part else _names_in_result(number, line)
    if export:
        yield export
    _check_whole(part, found)


def _read_part(number: int, line: str) -> DownloadHeader:
    try:
        header = msgspec.json.decode(line, type=DownloadHeader)
    except UNREADABLE as error:
        problem = f"Line {number} is not a download's header: {error}."
        raise Malformed("not_an_export", problem) from None
    if header.download > DOWNLOAD_FORMAT:
        raise Malformed("newer_export", "This download is from a newer Meldhall. Upgrade.")
    return header


def _names_in_result(number: int, line: str) -> dict[str, str]:
    try:
        return msgspec.json.decode(line, type=_ResultNames).table.names
    except UNREADABLE as error:
        problem = f"Line {number} is not a competition's table: {error}."
        raise Malformed("not_an_export", problem) from None


def _check_whole(part: DownloadHeader | None, found: int) -> None:
    if part and found < part.games:
        raise Malformed(
            "download_cut_short",
            f"A part of this download should have {part.games} games, and has {found}."
            " Download it again.",
        )
