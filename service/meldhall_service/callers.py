"""Who is asking."""

from typing import NamedTuple

from meldhall_engine.refusals import Refusal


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
