"""The fault run at full length: `make faults`. See docs/faults.md."""

import asyncio
import math
import secrets
import shutil
import sys
import time
from collections import Counter

import click
import uvloop

from meldhall_service.local.supervised import make_socket_folder
from tests.faults import checks, marks
from tests.faults.guards import GUARDS
from tests.faults.history import UNANSWERED, History
from tests.faults.installation import Installation
from tests.faults.rig import Rig
from tests.faults.run import run

# Starting a whole installation costs as much as twenty other faults.
_INSTALLATIONS_SHARE = 0.01


@click.command()
@click.option("--faults", type=click.IntRange(1), default=200, help="At least this many.")
@click.option("--without", type=click.Choice(GUARDS), multiple=True, help="Take out a guard.")
@click.option("--seed", type=int, help="For the choices. The timing is the machine's.")
def main(faults, without, seed):
    """Play under faults, then check that nothing was lost or done twice."""
    seed = secrets.randbelow(10**6) if seed is None else seed
    folder, kills = make_socket_folder(), math.ceil(faults * _INSTALLATIONS_SHARE)
    print(f"Seed {seed}. The logs and the databases are in {folder}, and stay if a check fails.")
    held = [
        _part("Two workers", Rig(folder, without), "strike", faults - kills, seed),
        _part("An installation", Installation(folder, without), "strike_installation", kills, seed),
    ]
    if not all(held):
        sys.exit(1)
    shutil.rmtree(folder)
    print("\nEvery check held.")


def _part(title, rig, plan, faults, seed):
    history, began = History(), time.monotonic()
    print(f"\n{title}", flush=True)

    async def report():
        while True:
            await asyncio.sleep(20)
            done = f"{history.faults.total()} of {faults} faults, {len(history.commands)} commands"
            print(f"{time.monotonic() - began:6.0f} s: {done}", flush=True)

    async def sabotage(saboteur):
        reporting = asyncio.create_task(report())
        await getattr(saboteur, plan)(faults)
        reporting.cancel()
        print("Letting play finish, and checking.", flush=True)

    _, evidence = uvloop.run(run(rig, sabotage, seed=seed, history=history))
    broken = checks.broken(history, evidence)
    for name, figure in _figures(history, evidence):
        print(f"{figure:8,}  {name}")
    print(f"{time.monotonic() - began:8,.0f}  seconds")
    for name in (check.__name__ for check in checks.CHECKS):
        ways = broken.get(name, [])
        print(f"{f'BROKEN ({len(ways)})' if ways else 'held'}: {name.replace('_', ' ')}")
        print("".join(f"    {way}\n" for way in ways[:5]), end="", flush=True)
    return not broken


def _figures(history, evidence):
    commands, logged = history.commands, marks.logged_marks(evidence)
    yield "faults", history.faults.total()
    yield from ((f"  {name.replace('_', ' ')}", n) for name, n in sorted(history.faults.items()))
    yield "commands", len(commands)
    yield from sorted(Counter(f"  {command.fate}" for command in commands).items())
    yield "  sent more than once", history.resent
    answered = {command.mark for command in commands if command.fate != UNANSWERED}
    yield "  never answered, and in the log", len(logged.keys() - answered)
    yield "forms posted", history.sent["data"]
    yield "sheets imported", history.sent["content"]
    yield "disputes", len(evidence.disputes)
    yield "games", len(evidence.games)
    yield "tournaments", len(evidence.tournaments)
    results = checks.final_results(evidence).values()
    yield "results", len(results)
    yield "  corrected", sum(result.revision > 1 for result in results)
    yield "streams read", len(history.readings)
    yield "  resumed", sum(reading.connections > 1 for reading in history.readings)
    yield "receipts", len(history.receipts)


main(prog_name="make faults")
