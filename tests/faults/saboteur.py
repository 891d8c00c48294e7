"""The faults. Each part of the rig has its own series of them, so they overlap."""

import asyncio
import itertools
import signal

from tests.faults.programs import PATIENCE_SECONDS, Stuck, until

# Nearly every commit is a move's, so the others have to be aimed at.
_AIMS = (
    "card_played",
    "result_logged",
    "tournament_created",
    "result_entered",
    "game_created",
    "entrant_added",
    "game_ended",
    "result_recorded",
    "stage_started",
)
_AIM_SECONDS = 2


class Saboteur:
    def __init__(self, rig, history, rng):
        self._rig, self._history, self._rng = rig, history, rng
        self._aims = itertools.cycle(_AIMS)
        self._signals = itertools.cycle((signal.SIGKILL, signal.SIGQUIT))
        self._called_off = False

    async def strike(self, total):
        """That many faults or more, and at least one of each kind."""
        standby = [self.fail_over] if self._rig.postgres.nodes[1:] else []
        series = [
            asyncio.create_task(self._keep_striking(total, 40, self.kill_worker)),
            asyncio.create_task(self._keep_striking(total, 120, self.crash_postgres, *standby)),
            asyncio.create_task(self._keep_striking(total, 80, self.kill_redis)),
            asyncio.create_task(self._keep_striking(total, 15, self.drop_reply)),
        ]
        try:
            await asyncio.shield(asyncio.gather(*series))
        finally:
            # Even a run that is cut short needs everything up again, to collect its evidence.
            self._called_off = True
            await asyncio.wait(series)

    async def _keep_striking(self, total, most_between, *faults):
        for struck, fault in enumerate(itertools.cycle(faults)):
            if struck >= len(faults) and self._history.faults.total() >= total:
                return
            await self._let_play(self._rng.randint(5, most_between))
            if self._called_off:
                return
            await fault()
            self._history.faults[fault.__name__] += 1

    async def _let_play(self, commands):
        """So that each fault meets traffic, however slow the machine is."""
        goal = len(self._history.commands) + commands
        await self._until("play to go on", lambda: len(self._history.commands) >= goal)

    async def _until(self, what, look, seconds=PATIENCE_SECONDS):
        await until(what, lambda: self._called_off or look(), seconds)

    async def kill_worker(self):
        """One time in five, both."""
        victims = self._rng.sample(self._rig.workers, 2 if self._rng.random() < 0.2 else 1)
        await asyncio.gather(*(worker.stop() for worker in victims))
        await asyncio.gather(*(worker.start() for worker in victims))

    async def crash_postgres(self):
        await self._rig.postgres.crash(next(self._signals), self._rng.uniform(0, 1.5))

    async def fail_over(self):
        await self._rig.postgres.fail_over(self._rng.uniform(0.2, 1))

    async def kill_redis(self):
        await self._rig.redis.stop()
        await asyncio.sleep(self._rng.uniform(0, 2))
        await self._rig.redis.start()

    async def drop_reply(self):
        try:
            await self.drop_reply_to(next(self._aims), _AIM_SECONDS)
        except Stuck:
            await self.drop_reply_to("")

    async def drop_reply_to(self, event_type, seconds=PATIENCE_SECONDS):
        trap = self._rig.postgres.trap
        trap.aim = event_type.encode()
        await self._until(
            f"a commit of {event_type or 'an event'}", lambda: trap.aim is None, seconds
        )
