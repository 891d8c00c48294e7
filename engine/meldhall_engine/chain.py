"""The hash chain over a stream of events, as docs/log-format.md defines it."""

import struct
from functools import lru_cache
from hashlib import sha256

import msgspec

GENESIS = bytes(32)

_canonical = msgspec.json.Encoder(order="sorted")
_length = struct.Struct(">I").pack


class Record(msgspec.Struct, frozen=True):
    """An event as it is stored: `body` is the very bytes that were hashed."""

    version: int
    type: str
    at: int
    actor: str
    body: bytes
    salt: bytes
    hash: bytes


def encode_body(event: object) -> bytes:
    """Encode an event as JSON with sorted keys and no spaces, so that a checker can redo it."""
    return _canonical.encode(event)


def digest(salt: bytes, body: bytes) -> bytes:
    """Return the salted hash of an event's body."""
    return sha256(salt + body).digest()


def link(
    previous: bytes, stream: str, version: int, kind: str, at: int, actor: str, body_digest: bytes
) -> bytes:
    """Return an event's hash in the chain, from the hash before it and the event's fields."""
    number, time = b"%d" % version, b"%d" % at
    # This is `join_with_lengths` written out, since it runs for every event stored or checked.
    fields = (
        _LABEL,
        _length(len(previous)), previous,
        _framed_name(stream),
        _length(len(number)), number,
        _framed_name(kind),
        _length(len(time)), time,
        _framed_name(actor),
        _length(len(body_digest)), body_digest,
    )  # fmt: skip
    return sha256(b"".join(fields)).digest()


def join_with_lengths(*fields: bytes) -> bytes:
    """Join fields, each after its length, so that no two lists of fields give the same bytes."""
    return b"".join([_length(len(field)) + field for field in fields])


@lru_cache(maxsize=1 << 12)
def _framed_name(name: str) -> bytes:
    return join_with_lengths(name.encode())


_LABEL = join_with_lengths(b"meldhall event 1")


def next_record(
    stream: str,
    version: int,
    previous: bytes,
    event: msgspec.Struct,
    at: int,
    actor: str,
    salt: bytes,
) -> Record:
    """Encode and hash an event, as the one that follows the hash `previous`."""
    kind, body = str(event.__struct_config__.tag), encode_body(event)
    head = link(previous, stream, version, kind, at, actor, digest(salt, body))
    return Record(version, kind, at, actor, body, salt, head)
