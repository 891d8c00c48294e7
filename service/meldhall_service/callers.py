"""Who is asking."""

from typing import NamedTuple

from meldhall_engine.refusals import Refusal

TOKEN_HOLDERS = """
    SELECT hash, players.id, director FROM tokens JOIN players ON players.id = player
    WHERE hash = ANY($1) AND revoked_at IS NULL
"""


class Unauthenticated(Refusal):
    """The request needs a token, or came with one that is no good."""


class Caller(NamedTuple):
    """A player, or the administrator. Directors may host tournaments and rated games."""

    id: str
    director: bool = False

    @property
    def is_admin(self) -> bool:
        return self == ADMIN


ADMIN = Caller("admin", director=True)
