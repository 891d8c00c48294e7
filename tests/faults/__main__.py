"""The fault run at full length: `make faults`. See docs/faults.md."""

import asyncio
import secrets
import shutil
import sys
import time
from collections import Counter

import click
import uvloop

from meldhall_service.local.kept import socket_folder
from tests.faults import checks
from tests.faults.guards import GUARDS
from tests.faults.history import UNANSWERED, History
from tests.faults.run import run


@click.command()
@click.option("--faults", type=click.IntRange(1), default=200, help="At least this many.")
@click.option("--failover", is_flag=True, help="Keep a synchronous standby, and fail over to it.")
@click.option("--without", type=click.Choice(GUARDS), multiple=True, help="Take out a guard.")
@click.option("--seed", type=int, help="For the choices. The timing is the machine's.")
def main(faults, failover, without, seed):
    """Play on two workers under faults, then check that nothing was lost or done twice."""
    seed = secrets.randbelow(10**6) if seed is None else seed
    folder, history, began = socket_folder(), History(), time.monotonic()
    print(f"Seed {seed}. The logs and the database are in {folder}, and stay if a check fails.")

    async def report():
        while True:
            await asyncio.sleep(20)
            print(f"{history.faults.total()} faults, {len(history.commands)} commands", flush=True)

    async def sabotage(saboteur):
        reporting = asyncio.create_task(report())
        await saboteur.strike(faults)
        reporting.cancel()

    _, evidence = uvloop.run(
        run(folder, sabotage, standby=failover, without=without, seed=seed, history=history)
    )
    for name, figure in _figures(history, evidence):
        print(f"{figure:8,}  {name}")
    print(f"{time.monotonic() - began:8,.0f}  seconds\n")
    broken = checks.broken(history, evidence)
    for name in (check.__name__ for check in checks.CHECKS):
        ways = broken.get(name, [])
        print(f"{f'BROKEN ({len(ways)})' if ways else 'held'}: {name.replace('_', ' ')}")
        print("".join(f"    {way}\n" for way in ways[:5]), end="")
    if broken:
        sys.exit(1)
    shutil.rmtree(folder)


def _figures(history, evidence):
    commands, logged = history.commands, checks.logged_marks(evidence)
    yield "faults", history.faults.total()
    yield from ((f"  {name.replace('_', ' ')}", n) for name, n in sorted(history.faults.items()))
    yield "commands", len(commands)
    yield from sorted(Counter(f"  {command.fate}" for command in commands).items())
    yield "  sent more than once", sum(command.tries > 1 for command in commands)
    answered = {command.mark for command in commands if command.fate != UNANSWERED}
    yield "  never answered, and in the log", len(logged.keys() - answered)
    yield "games", len(evidence.games)
    yield "tournaments", len(evidence.tournaments)
    results = checks.final_results(evidence).values()
    yield "results", len(results)
    yield "  corrected", sum(result.revision > 1 for result in results)
    yield "streams read", len(history.readings)
    yield "  resumed", sum(reading.connections > 1 for reading in history.readings)
    yield "receipts", len(history.receipts)


main(prog_name="make faults")
