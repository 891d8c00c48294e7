"""The hash chain over a stream of events, as docs/log-format.md defines it."""

from hashlib import sha256

import msgspec

GENESIS = bytes(32)

_canonical = msgspec.json.Encoder(order="sorted")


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
    """Sorted keys and no spaces, so that a body can be parsed and written again to be checked."""
    return _canonical.encode(event)


def digest(salt: bytes, body: bytes) -> bytes:
    return sha256(salt + body).digest()


def link(
    previous: bytes, stream: str, version: int, kind: str, at: int, actor: str, body_digest: bytes
) -> bytes:
    fields = (
        b"meldhall event 1",
        previous,
        stream.encode(),
        b"%d" % version,
        kind.encode(),
        b"%d" % at,
        actor.encode(),
        body_digest,
    )
    return sha256(framed(*fields)).digest()


def framed(*fields: bytes) -> bytes:
    """Each field follows its length, so that no two lists of fields give the same bytes."""
    return b"".join([len(field).to_bytes(4) + field for field in fields])


def next_record(
    stream: str,
    version: int,
    previous: bytes,
    event: msgspec.Struct,
    at: int,
    actor: str,
    salt: bytes,
) -> Record:
    kind, body = str(event.__struct_config__.tag), encode_body(event)
    head = link(previous, stream, version, kind, at, actor, digest(salt, body))
    return Record(version, kind, at, actor, body, salt, head)
