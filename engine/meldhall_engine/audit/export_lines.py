"""Reading the events of an export, each checked against the hash of the one before."""

from functools import lru_cache

import msgspec

from meldhall_engine.audit.replay import BadLog, ReplayEntry
from meldhall_engine.chain import GENESIS, digest, encode_body, link
from meldhall_engine.game import events as ev
from meldhall_engine.game.log import LoggedEvent, decode_event
from meldhall_engine.signing import SignedHead

UNREADABLE = (msgspec.DecodeError, ValueError, RecursionError)

_SEALABLE = ("secret_committed", "cards_dealt", "cards_given")
_decode_line = msgspec.json.Decoder(LoggedEvent).decode


def read_chain(
    game: str, lines: list[str], log: list[ReplayEntry], hashes: list[str]
) -> SignedHead:
    """Fill `log` and `hashes` for as long as the chain holds, and give the trailer."""
    head = GENESIS
    for version, line in enumerate(lines, 1):
        try:
            if version == len(lines) and "signature" in msgspec.json.decode(line, type=dict):
                return msgspec.json.decode(line, type=SignedHead)
            logged = _decode_line(line)
            event, body_digest = _decode_logged(logged, version)
        except UNREADABLE as error:
            raise BadLog(version, f"It cannot be read as an event: {error}.") from None
        head = link(head, game, version, logged.type, logged.at, logged.actor, body_digest)
        if head.hex() != logged.hash or body_digest.hex() != logged.digest:
            raise BadLog(version, "Its hash does not follow from its contents and the one before.")
        log.append(ReplayEntry(event, logged.at, logged.actor))
        hashes.append(logged.hash)
    raise BadLog(len(lines) + 1, "The export stops here, without its signed trailer.")


def _decode_logged(logged: LoggedEvent, version: int) -> tuple[ev.Event | None, bytes]:
    if logged.version != version:
        raise BadLog(version, f"It is missing or out of place: here is event {logged.version}.")
    if logged.sealed:
        body = msgspec.json.decode(logged.body)
        if logged.type not in _SEALABLE or body is not None or logged.salt is not None:
            raise BadLog(version, f"A {logged.type} cannot be sealed in this way.")
        return None, bytes.fromhex(logged.digest)
    salt = bytes.fromhex(logged.salt or "")
    if len(salt) != 16 or salt.hex() != logged.salt:
        raise BadLog(version, "Its salt is not 16 bytes in hex.")
    written = bytes(logged.body)
    event, kind, hashed = (_read_short_body if len(written) < 64 else _read_body)(written)
    if kind != logged.type:
        raise BadLog(version, "Its type is not its body's.")
    return event, digest(salt, hashed)


def _read_body(written: bytes) -> tuple[ev.Event, object, bytes]:
    """The event, its type, and the body as it was hashed, whatever its spacing is now."""
    hashed, event = encode_body(msgspec.json.decode(written)), decode_event(written)
    return event, event.__struct_config__.tag, hashed


# Most of a log is the same hundred cards played and tricks won.
_read_short_body = lru_cache(maxsize=1 << 10)(_read_body)
