"""Starting programs that end with the run, and waiting for things."""

import asyncio
import ctypes
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

# Long, since nothing here is a test of speed.
PATIENCE_SECONDS = 120
_PR_SET_PDEATHSIG = 1


class Stuck(Exception):
    pass


async def until(what, look, seconds=PATIENCE_SECONDS, every=0.05):
    give_up = time.monotonic() + seconds
    while not (await seen if asyncio.iscoroutine(seen := look()) else seen):
        if time.monotonic() > give_up:
            raise Stuck(f"waited {seconds} s for {what}")
        await asyncio.sleep(every)


def family_of(pid):
    """A process and all that descend from it."""
    family = {pid}
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            family = family.union(*(family_of(int(child)) for child in listing.read_text().split()))
    return family


class Program:
    def __init__(self, command, log, dying_signal=signal.SIGKILL, **options):
        libc = ctypes.CDLL(None)
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                command,
                **{"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output} | options,
                preexec_fn=lambda: libc.prctl(_PR_SET_PDEATHSIG, dying_signal),
                start_new_session=True,
            )

    def has_ended(self):
        return self.process.poll() is not None

    async def end(self, how=signal.SIGKILL):
        self.process.send_signal(how)
        await until(f"{self.process.args[0]} to end", self.has_ended)

    async def succeed(self):
        await until(f"{self.process.args[0]} to finish", self.has_ended)
        if self.process.returncode:
            raise Stuck(f"{self.process.args[0]} failed")
