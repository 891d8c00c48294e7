"""Which players are polling or moving. Requests note it in memory, and the matchmaker stores it."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from meldhall_service.runtime.context import AppContext, per_worker

# Three timeouts take longer than this, so a bot that has gone is away before it first forfeits.
AWAY_AFTER_MILLISECONDS = 2500


class Presence:
    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._seen_at: dict[str, int] = {}
        self._polls: Counter[str] = Counter()

    def notice(self, player: str) -> None:
        self._seen_at[player] = self._now()

    @contextmanager
    def polling(self, player: str) -> Iterator[None]:
        self._polls[player] += 1
        try:
            yield
        finally:
            self.notice(player)
            self._polls[player] -= 1
            if not self._polls[player]:
                del self._polls[player]

    def here(self) -> dict[str, int]:
        """When this worker last saw each player who is not yet away."""
        now = self._now()
        lately = now - AWAY_AFTER_MILLISECONDS
        self._seen_at = {player: at for player, at in self._seen_at.items() if at > lately}
        return self._seen_at | dict.fromkeys(self._polls, now)


@per_worker
def presence(ctx: AppContext) -> Presence:
    return Presence(ctx.now)
