"""Text files as people really save them, read a line at a time."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from meldhall_engine.refusals import Malformed

LONGEST_LINE = 100_000

_LINE_END = re.compile(r"\r\n|[\r\n\x0b\x0c\u2028\u2029]")
_UNDECODED = re.compile(r"[\udc80-\udcff]")


def decode_lines(chunks: Iterable[bytes]) -> Iterator[str]:
    """UTF-8, UTF-16 or Windows-1252, with any line ends. The first chunk must show which."""
    chunks = iter(chunks)
    first = next(chunks, b"")
    encoding = _encoding(first)
    errors = "surrogateescape" if encoding == "utf-8-sig" else "replace"
    pending = ""
    for text in codecs.iterdecode(chain([first], chunks), encoding, errors):
        text = pending + text
        # A chunk may end between the two halves of a Windows line end.
        whole = text.removesuffix("\r")
        *lines, pending = _LINE_END.split(whole)
        pending += text[len(whole) :]
        if len(pending) > LONGEST_LINE:
            raise Malformed("not_text", "This is not a text file: one of its lines never ends.")
        yield from lines if text.isascii() else map(_mend, lines)
    if pending:
        yield _mend(pending.removesuffix("\r"))


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise Malformed("not_text", "This is a document, not plain text. Save it as a .txt file.")
    if b"\0" in start[:2]:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8-sig"


def _mend(line: str) -> str:
    if _UNDECODED.search(line):
        return line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
    # Files that were joined together have a byte-order mark at each seam.
    return line.lstrip("\ufeff")
