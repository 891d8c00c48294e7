"""The faults. Each part of the rig has its own series of them, so they overlap."""

import asyncio
import itertools
import signal

from tests.faults.programs import PATIENCE_SECONDS, Stuck, until

# Nearly every commit is a move's, so the others have to be aimed at.
_AIMS = (
    *("card_played", "result_logged", "tournament_created", "result_entered", "dispute_filed"),
    *("game_created", "entrant_added", "ruling_made", "game_ended", "result_recorded"),
    *("results_imported", "stage_started", "match_ruled", "hold_set", "appeal_lodged"),
)
# Commands that are acknowledged while a worker is frozen or a host silent, before it is let go.
_SIGNS_OF_LIFE = 8
_MOST_KILLS = 10


class Saboteur:
    def __init__(self, rig, history, rng):
        self._rig, self._history, self._rng = rig, history, rng
        self._aims = itertools.cycle(_AIMS)
        self._signals = itertools.cycle((signal.SIGKILL, signal.SIGQUIT))
        self._called_off = False

    async def strike(self, total):
        """That many faults or more, and at least one of each kind."""
        await self._run_series(
            total,
            (30, self.kill_worker, self.freeze_worker, self.freeze_worker, self.freeze_worker),
            (100, self.crash_postgres, self.fail_over, self.silence_host),
            (15, self.kill_redis),
            (7, self.drop_reply),
        )

    async def strike_installation(self, total):
        await self._run_series(total, (80, self.kill_installation))

    async def _run_series(self, total, *plans):
        series = [asyncio.create_task(self._keep_striking(total, *plan)) for plan in plans]
        try:
            await asyncio.shield(asyncio.gather(*series))
        finally:
            # Even a run that is cut short needs everything up again, to collect its evidence.
            self._called_off = True
            await asyncio.wait(series)

    async def _keep_striking(self, total, most_between, *faults):
        for struck, fault in enumerate(itertools.cycle(faults)):
            if struck >= len(set(faults)) and self._history.faults.total() >= total:
                return
            await self._let_play(self._rng.randint(3, most_between))
            if self._called_off:
                return
            await fault()
            self._history.faults[fault.__name__] += 1

    async def _let_play(self, commands, when=""):
        """So that each fault meets traffic, however slow the machine is."""
        goal = self._history.acknowledged + commands
        await self._until(f"play to go on{when}", lambda: self._history.acknowledged >= goal)

    async def _until(self, what, look, seconds=PATIENCE_SECONDS):
        await until(what, lambda: self._called_off or look(), seconds)

    async def kill_worker(self):
        """One time in five, both."""
        victims = self._rng.sample(self._rig.workers, 2 if self._rng.random() < 0.2 else 1)
        await asyncio.gather(*(worker.stop() for worker in victims))
        await asyncio.gather(*(worker.start() for worker in victims))

    async def freeze_worker(self):
        """The other has to carry on. One freeze in five outlasts the frozen worker's leases."""
        with self._rng.choice(self._rig.workers).frozen():
            await asyncio.sleep(6 if self._rng.random() < 0.2 else self._rng.uniform(0, 1))
            await self._let_play(_SIGNS_OF_LIFE, " beside a frozen worker")

    async def crash_postgres(self):
        await self._rig.postgres.primary.stop(next(self._signals))
        with self._history.downtime():
            await asyncio.sleep(self._rng.uniform(0, 2))
        await self._rig.postgres.restart()

    async def fail_over(self):
        await self._rig.postgres.fail_over(self._rng.uniform(0.2, 1))

    async def silence_host(self):
        """It neither answers nor refuses, and stays so until its standby has taken over."""
        with self._rig.postgres.primary.silenced():
            await self._rig.postgres.fail_over(0)
            await self._let_play(_SIGNS_OF_LIFE, " beside a silent host")

    async def kill_redis(self):
        await self._rig.redis.stop()
        await asyncio.sleep(self._rng.uniform(0, 1))
        await self._rig.redis.start()

    async def kill_installation(self):
        """A kill may fall between two commands, so it is repeated until one has been cut off."""
        resent = self._history.resent
        for _ in range(_MOST_KILLS):
            await self._rig.kill()
            with self._history.downtime():
                await asyncio.sleep(2)
            await self._rig.start()
            await self._let_play(_SIGNS_OF_LIFE, " after a kill")
            if self._history.resent > resent or self._called_off:
                return

    async def drop_reply(self):
        """Each aim stands until it is hit, beside a new one for whatever is committed next."""
        trap = self._rig.postgres.trap
        trap.aims.add(next(self._aims).encode())
        hits = trap.hits
        try:
            await self._until("an aim to be hit", lambda: trap.hits > hits, 0.1)
        except Stuck:
            await self.drop_reply_to("")

    async def drop_reply_to(self, event_type):
        trap, aim = self._rig.postgres.trap, event_type.encode()
        trap.aims.add(aim)
        await self._until(f"a commit of {event_type or 'an event'}", lambda: aim not in trap.aims)
