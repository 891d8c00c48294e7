"""`meldhall bot run` on a ladder, from its start to its last rating, beside a bare insert."""

import asyncio
import os
import sys
from pathlib import Path

from benchmarks.measure import Figure
from benchmarks.serving import wire
from benchmarks.serving.costs import Cost, cost_of, cost_of_an_insert, moves_in
from benchmarks.serving.scripts import backstage, new_tables
from benchmarks.serving.servers import Database, Server, new_database, note, server

_BOT = Path(__file__).parents[1] / "docs" / "bots" / "my_bot.py"
_GAMES = 40
# The command's default.
_GAMES_AT_ONCE = 4
_INSERTS = 4000


async def _run_bot(served: Server, token: str, games: int) -> float:
    """Return the command's CPU seconds."""
    outside = {name: value for name, value in os.environ.items() if "MELDHALL_" not in name}
    command = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "benchmarks.usage", sys.executable, "-m", "meldhall_api"),
        *("bot", "run", _BOT, "--games", str(games), "--server", f"http://127.0.0.1:{served.port}"),
        stdout=asyncio.subprocess.PIPE,
        env=outside | {"MELDHALL_TOKEN": token},
    )
    status, seconds, _ = (await command.communicate())[0].splitlines()[-1].split()
    if int(status):
        raise RuntimeError("The bot did not finish. Its error is above.")
    return float(seconds)


async def _compare(database: Database, ours: Server, bare: Server, games: int) -> list[Cost]:
    await cost_of_an_insert(database, bare, _GAMES_AT_ONCE, _INSERTS // 10)
    async with backstage(database) as ctx:
        ((token, *_),) = [table.values() for table in await new_tables(ctx, 1)]
        running = asyncio.ensure_future(_run_bot(ours, token, games))
        cost = (await cost_of(database, ours, running))._replace(client=1e6 * running.result())
        played = [row["id"] for row in await ctx.db.fetch("SELECT id FROM games")]
        moves = await moves_in(ctx.db, played)
    note(f"{len(played)} games of {moves:,} moves in all took {cost.wall / 1e6:.1f} s")
    return [cost.each_of(moves), await cost_of_an_insert(database, bare, _GAMES_AT_ONCE, _INSERTS)]


def measure(games: int = _GAMES) -> list[Figure]:
    with (
        new_database() as database,
        server(database, "meldhall_api", "serve", "--open-signup") as ours,
        server(database, "benchmarks.serving.bare_insert") as bare,
    ):
        move, insert = wire.run(_compare(database, ours, bare, games))
    note(f"A move on the ladder: {move}")
    note(f"A bare insert: {insert}")
    what, bare_insert = "a move in `meldhall bot run`", ("a bare insert", insert.cpu, "CPU µs")
    return [
        Figure("ladder_move", what, move.cpu, *bare_insert),
        Figure(
            "ladder_move_with_bot", f"{what}, with the bot's", move.cpu + move.client, *bare_insert
        ),
    ]
