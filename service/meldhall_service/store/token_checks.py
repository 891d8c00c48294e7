"""Leaving the check of a token to the statement that commits its holder's command."""

from collections.abc import Awaitable, Callable


class DeferredTokenCheck:
    """A check, still to be made, that a token seen a moment ago has not been revoked since.

    Until the check is made, nothing may be stored for the holder or shown to them.
    """

    def __init__(self, token_id: str, look_up: Callable[[], Awaitable[None]]) -> None:
        # None once the check has been made.
        self.token_id: str | None = token_id
        self._look_up = look_up

    async def make(self) -> None:
        """Refuse a revoked token, unless a commit or an earlier call has found it good."""
        if self.token_id:
            await self._look_up()
            self.passed()

    def passed(self) -> None:
        self.token_id = None
