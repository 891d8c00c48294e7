"""Extending a deadline by the time for which the server could not be reached."""

from collections.abc import Sequence
from typing import NamedTuple

# When it began and ended. One that ends before it begins is a wrong date being put back.
Outage = tuple[int, int]

# The server's clock is never put back by less than this.
LEAST_SETBACK = 2 * 86_400_000


class Credit(NamedTuple):
    """Time that is given back to a deadline.

    The deadline moves on by `milliseconds`, which settles every outage up to `until`.
    """

    milliseconds: int
    until: int


def credit_for(outages: Sequence[Outage], since: int, at: int) -> Credit | None:
    """Return the time owed to a deadline that was set, or last credited, at `since`."""
    if since - at > LEAST_SETBACK // 2 and any(ended < began for began, ended in outages):
        # It was set under the wrong date. It keeps the time that it then had left.
        return Credit(at - since, at)
    owed = [(max(began, since), ended) for began, ended in outages if ended > max(began, since)]
    if not owed:
        return None
    return Credit(sum(ended - began for began, ended in owed), max(ended for _, ended in owed))
