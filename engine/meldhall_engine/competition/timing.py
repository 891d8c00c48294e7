"""The deadline, and a finalist's time away. Neither runs while the server is down."""

from collections.abc import Sequence

from meldhall_engine.game.clock import TimeControl
from meldhall_engine.streams.outages import Outage

# An outage before this leaves everybody time enough to enter.
_LAST_HOUR = 3_600_000
_SECONDS_TO_RECONNECT = 5
_LONGEST_SILENCE = 30


def deadline_after_outages(outages: Sequence[Outage], deadline: int, set_at: int) -> int:
    """Move a deadline on by the time for which the server was down in its last hour."""
    counted_from = max(set_at, deadline - _LAST_HOUR)
    for began, ended in sorted(outages):
        began = max(began, counted_from)
        if began < min(deadline, ended):
            deadline, counted_from = deadline + ended - began, ended
    return deadline


def allowed_silence(clock: TimeControl) -> int:
    """Return how long a finalist may go unheard, and still be here: about as long as a move."""
    return 1000 * (min(clock.move_seconds, _LONGEST_SILENCE) + _SECONDS_TO_RECONNECT)


def counted_absent_from(outages: Sequence[Outage], seen_at: int, silence: int) -> int:
    """Return when a silent finalist begins to be away. After an outage it has time to come back."""
    return silence + max([seen_at, *(ended for _, ended in outages)])
