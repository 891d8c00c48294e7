"""A typed record travels in its own address, so that sharing one stores nothing."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from msgspec.structs import replace

from meldhall_engine.records import HandRecord, read_record, write_record
from meldhall_engine.refusals import Invalid, NotFound

# Four times the fullest record of a double-deck hand.
_MOST_BYTES = 6000
_LONGEST_CAPTION = 200
_MOST_TITLES = 5


def pack(record: HandRecord) -> str:
    """Compress a hand record into text that can go in an address."""
    captions = {
        name: getattr(record, name)[:_LONGEST_CAPTION] for name in ("event", "date", "players")
    }
    text = write_record(replace(record, titles=record.titles[:_MOST_TITLES], **captions)).encode()
    if len(text) > _MOST_BYTES:
        raise Invalid("long_record", "This record is too long for one hand.")
    return urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")


def unpack(packed: str) -> HandRecord:
    """Read a hand record back from an address.

    The checksum tells a link that was cut short from a record of part of a hand.
    """
    stream = zlib.decompressobj()
    try:
        text = stream.decompress(urlsafe_b64decode(f"{packed}=="), _MOST_BYTES + 1)
    except (ValueError, zlib.error):
        text = b""
    if not stream.eof or len(text) > _MOST_BYTES:
        raise NotFound("bad_link", "This link is cut short or mistyped. Ask for it again.")
    return read_record(text)
