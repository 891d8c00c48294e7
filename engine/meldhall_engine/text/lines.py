"""Reading text files a line at a time, in the encodings that people really save them in."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from math import inf

from charset_normalizer import from_bytes

from meldhall_engine.refusals import Malformed

# A saved game is one line, and the longest has 200 hands of about 1,500 characters.
LONGEST_LINE = 500_000

_LINE_END = re.compile(r"\r\n|[\r\n\x0b\x0c\u2028\u2029]")
# Best first. The library's own ranking is made for prose, and garbles a short list of names.
_ENCODINGS = ["utf_16", "utf_8", "cp1252"]
_BY_ZERO_BYTE = {0: ["utf_16_be"], 1: ["utf_16_le"]}


def decode_lines(chunks: Iterable[bytes]) -> Iterator[str]:
    """Yield the lines of a file in UTF-8, UTF-16 or Windows-1252, with any line ends.

    A whole file may be one chunk.
    """
    pending = ""
    for text in _decode(iter(chunks)):
        text = pending + text
        # A chunk may end between the two halves of a Windows line end.
        whole = text.removesuffix("\r")
        *lines, pending = _LINE_END.split(whole)
        pending += text[len(whole) :]
        if len(pending) > LONGEST_LINE:
            raise Malformed("not_text", "This is not a text file: one of its lines never ends.")
        # Files that were joined together have a byte-order mark at each seam.
        yield from (line.lstrip("\ufeff") for line in lines)
    if pending:
        yield pending.removesuffix("\r").lstrip("\ufeff")


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(text)


def _decode(chunks: Iterator[bytes]) -> Iterator[str]:
    """The first chunk that is not plain ASCII settles the encoding, so that a file can stream."""
    sample = b""
    for chunk in chunks:
        sample += chunk
        if sample.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
            raise Malformed(
                "not_text", "This is a document, not plain text. Save it as a .txt file."
            )
        if sample.isascii() and b"\0" not in sample:
            yield sample.decode()
            sample = b""
        elif (sample[-1:].isascii() and len(sample) % 2 == 0) or len(sample) > 2 * LONGEST_LINE:
            break  # It does not end in the middle of a letter.
    if sample:
        yield from codecs.iterdecode(chain([sample], chunks), _encoding(sample), "replace")


def _encoding(sample: bytes) -> str:
    allowed = _BY_ZERO_BYTE.get(sample[:2].find(0), _ENCODINGS)
    matches = from_bytes(sample, cp_isolation=allowed, threshold=inf, preemptive_behaviour=False)
    possible = [encoding for match in matches for encoding in match.could_be_from_charset]
    if not possible:
        raise Malformed("not_text", "This is not UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return min(possible, key=allowed.index)
