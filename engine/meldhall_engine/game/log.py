"""A game's events as they are shown to the world: whole, or sealed so that only the hashes show."""

from collections.abc import Collection
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from meldhall_engine.chain import Record, digest
from meldhall_engine.core.seats import Seat
from meldhall_engine.game.events import Event
from meldhall_engine.game.state import Game
from meldhall_engine.game.visibility import check_may_watch, may_see

decode_event = msgspec.json.Decoder(Event).decode

_NULL = Raw(b"null")


class LoggedEvent(Struct, forbid_unknown_fields=True):
    """A sealed event has null for `body` and `salt` until its hand opens."""

    version: int
    type: str
    at: Annotated[int, Meta(description="Milliseconds since 1970, UTC.")]
    actor: str
    sealed: bool
    body: Raw
    salt: str | None
    digest: str
    hash: str


def logged_event_for(game: Game, seats: Collection[Seat], record: Record) -> LoggedEvent:
    """Return a stored event as these seats may see it, sealed if they may not see its body."""
    check_may_watch(game, seats)
    visible = may_see(game, seats, decode_event(record.body))
    return LoggedEvent(
        version=record.version,
        type=record.type,
        at=record.at,
        actor=record.actor,
        sealed=not visible,
        body=Raw(record.body) if visible else _NULL,
        salt=record.salt.hex() if visible else None,
        digest=digest(record.salt, record.body).hex(),
        hash=record.hash.hex(),
    )
