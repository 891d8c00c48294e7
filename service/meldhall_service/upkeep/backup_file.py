"""Writing and reading a backup: gzip around a header, each table's rows, and their SHA-256.

The header is a line of JSON. Rows are as PostgreSQL's COPY writes them, with `\\.` after the last.
"""

import gzip
import re
import zlib
from collections.abc import Iterator
from hashlib import sha256
from typing import IO, cast

import msgspec

from meldhall_engine.refusals import Conflict, Malformed

_FORMAT = 1
_OPENING = re.compile(rb'{"meldhall_backup":(\d+)')
_GZIP = b"\x1f\x8b"
_END_OF_TABLE = b"\\.\n"
_TRAILER_BYTES = 65
_CHUNK = 1 << 18


class Header(msgspec.Struct, kw_only=True):
    """A backup's first line. `tables` has each one's columns, in an order that can be loaded."""

    meldhall_backup: int = _FORMAT
    schema: str
    at: int
    tables: dict[str, list[str]]
    # Of an automatic backup, so that the server can tell whether anything has changed since.
    fingerprint: str = ""


class Writer:
    def __init__(self, file: IO[bytes], header: Header) -> None:
        self._file, self._hash = file, sha256()
        # Half of a backup is hashes and salts, on which harder packing is wasted.
        self._packer = zlib.compressobj(1, wbits=31)
        self.write(msgspec.json.encode(header) + b"\n")

    def write(self, rows: bytes) -> None:
        self._hash.update(rows)
        self._put(self._packer.compress(rows))

    def end_table(self) -> None:
        self.write(_END_OF_TABLE)

    def finish(self) -> str:
        checksum = self._hash.hexdigest()
        self.write(f"{checksum}\n".encode())
        self._put(self._packer.flush())
        return checksum

    def _put(self, packed: bytes) -> None:
        try:
            self._file.write(packed)
            self._file.flush()
        except OSError as error:
            # Or a full disk would pass for a lost connection.
            raise Conflict("bad_file", f"Cannot write the backup: {error.strerror}.") from None


class Reader:
    """Reads a backup, packed or not. It checks the whole file first, so no damaged row is used."""

    def __init__(self, file: IO[bytes]) -> None:
        packed = file.read(len(_GZIP)) == _GZIP
        file.seek(0)
        # Some browsers unpack what they download.
        self._file = cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb")) if packed else file
        try:
            self._check_opening()
            self.checksum, self.size = self._check_sum()
        except EOFError:
            raise _damaged("it is cut off") from None
        except (gzip.BadGzipFile, zlib.error):
            raise _damaged("it cannot be unpacked") from None
        self._file.seek(0)
        try:
            self.header = msgspec.json.decode(self._file.readline(), type=Header)
        except msgspec.DecodeError as error:
            raise _damaged(f"its header cannot be read ({error})") from None

    def next_table(self) -> Iterator[bytes]:
        chunk = bytearray()
        while (row := self._file.readline()) not in (_END_OF_TABLE, b""):
            chunk += row
            if len(chunk) >= _CHUNK:
                yield bytes(chunk)
                chunk.clear()
        yield bytes(chunk)

    def rows(self, *tables: str) -> Iterator[tuple[str, dict[str, str]]]:
        """Read to the end, giving each row of these tables by column, as COPY wrote it."""
        for table, columns in self.header.tables.items():
            for chunk in self.next_table():
                for row in chunk.splitlines() if table in tables else ():
                    yield table, dict(zip(columns, row.decode().split("\t"), strict=True))

    def _check_opening(self) -> None:
        opening = self._file.read(32)
        if not (found := _OPENING.match(opening)):
            why = "It is not as `meldhall backup` writes one" if opening else "It is empty"
            raise Malformed("not_a_backup", f"This file is not a backup. {why}.")
        if int(found[1]) > _FORMAT:
            raise Malformed("newer_backup", "This backup is from a newer Meldhall. Upgrade.")

    def _check_sum(self) -> tuple[str, int]:
        self._file.seek(0)
        so_far, tail = sha256(), b""
        while chunk := self._file.read(_CHUNK):
            tail += chunk
            so_far.update(tail[:-_TRAILER_BYTES])
            tail = tail[-_TRAILER_BYTES:]
        if tail != f"{so_far.hexdigest()}\n".encode():
            raise _damaged("it is cut off or has been changed")
        return so_far.hexdigest(), self._file.tell()


def _damaged(why: str) -> Malformed:
    return Malformed("damaged_backup", f"This backup is damaged: {why}. Nothing was restored.")
