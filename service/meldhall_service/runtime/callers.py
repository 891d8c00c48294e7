"""Who makes a request, and the account that it counts against."""

from typing import NamedTuple

from meldhall_engine.refusals import Refusal


class Unauthenticated(Refusal):
    """The request needs a token, or came with one that is no good."""


class Account(NamedTuple):
    """What quotas and queues count as one: a person with their bots, an address, or a tournament.

    Directors and tournaments go `first` in a queue.
    """

    id: str
    first: bool = False


class Caller(NamedTuple):
    """A player, or the administrator. Directors may host tournaments and rated games.

    `device` stands for the token or the browser that they are using. Only a bot has an `owner`.
    A `guest` only typed a name.
    """

    id: str
    director: bool = False
    device: str = ""
    owner: str | None = None
    guest: bool = False

    @property
    def is_admin(self) -> bool:
        return self.id == ADMIN.id

    def is_in_charge(self, *directors: str) -> bool:
        """Whether the caller runs a tournament or ladder that has these `directors`."""
        return self.is_admin or self.id in directors

    @property
    def account(self) -> Account:
        return Account(self.owner or self.id, self.director)


ADMIN = Caller("admin", director=True)
