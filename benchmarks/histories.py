"""What a move and a page of each list cost, with ten times the history and without."""

from collections.abc import Iterator
from contextlib import ExitStack
from random import Random
from statistics import median

from benchmarks.http_moves import look_at, play
from benchmarks.measure import Figure
from benchmarks.serving import wire
from benchmarks.serving.past import Past, make_past
from benchmarks.serving.scripts import backstage, new_scripts, new_tables
from benchmarks.serving.servers import ADMIN_TOKEN, Database, Server, new_database, note, server
from meldhall_api.routes import ROUTES

_GAMES = 1500
_MOVES = "a move"
# Small, so that both histories fill it and the query is most of the cost.
_PAGE = "limit=10"
_CONDUCT = "/v1/players/{player}/conduct"
_LEADERBOARD = "/v1/ratings/partnerships?pool=mixed"
_NAMED = {
    "history_conduct": ("a regular's conduct report", _CONDUCT),
    "history_deep_page": ("a leaderboard's last page", f"{_LEADERBOARD}&after={{deep}}"),
    "history_disputes": ("a regular's disputes", "/v1/disputes (regular)"),
    "history_no_disputes": ("those that have lapsed", "/v1/disputes?status=lapsed (regular)"),
}


def _pages(past: Past) -> Iterator[tuple[str, bytes]]:
    """Every route that takes a `limit`, and then each filter that changes a query."""
    (_, regulars_token), (retired, retired_token) = (
        next(iter(table.items())) for table in (past.regulars, past.retired)
    )
    paths = [
        path.replace(":str", "")
        for route in ROUTES
        if "limit" in route.fn.__annotations__
        for path in route.paths
        # A screen computes over every hand that it covers, and is no list.
        if not path.endswith("/screen")
    ]
    paths += [
        "/v1/games?player={player}",
        "/v1/games?player={retired}",
        "/v1/games?after=100",
        "/v1/players?after={last_player}",
        "/v1/ratings/players?pool=bots",
        "/v1/ratings/players/{retired}/history",
        "/v1/ratings/players/{player}/history?pool=bots",
        f"{_LEADERBOARD}&after={{deep}}",
        _CONDUCT,
        "/v1/disputes?tournament=t_1",
        "/v1/disputes?status=lapsed",
    ]
    for path in paths:
        yield path, _request(path, past.ids | {"retired": retired}, ADMIN_TOKEN)
    for who, token in (("regular", regulars_token), ("retired", retired_token)):
        for path in ("/v1/turns", "/v1/disputes", "/v1/disputes?status=lapsed"):
            yield f"{path} ({who})", _request(path, {}, token)


def _request(path: str, ids: dict[str, str], token: str) -> bytes:
    return wire.request(f"{path.format(**ids)}{'&' if '?' in path else '?'}{_PAGE}", token)


async def _last_cursor(line: wire.Line) -> str:
    """Follow a leaderboard to its last page of a hundred."""
    after = "0"
    while True:
        page = await line.ask(wire.request(f"{_LEADERBOARD}&after={after}", ADMIN_TOKEN))
        if page["next"] is None:
            return after
        after = page["next"]


async def _time_pages(both: list[tuple[Server, Past]]) -> dict[str, list[float]]:
    lines = [await wire.connect(served.port) for served, _ in both]
    for line, (_, past) in zip(lines, both, strict=True):
        past.ids["deep"] = await _last_cursor(line)
    return {
        pair[0][0]: await wire.best_times(lines, [request for _, request in pair])
        for pair in zip(*(_pages(past) for _, past in both), strict=True)
    }


async def _time_move(database: Database, served: Server, past: Past, rng: Random) -> float:
    """The CPU microseconds of the server and PostgreSQL together."""
    async with backstage(database) as ctx:
        scripts = await new_scripts(ctx, [past.regulars, *await new_tables(ctx, 15)], rng)
    await look_at(served, scripts)
    played = await play(database, served, [[turn.request for turn in s.turns] for s in scripts])
    return played.server_cpu + played.database_cpu


async def _compare(servers: list[tuple[Database, Server, int]]) -> dict[str, list[float]]:
    ready = []
    for database, served, games in servers:
        async with backstage(database) as ctx:
            ready.append((served, await make_past(ctx, await wire.connect(served.port), games)))
            note(f"{games} games, {await ctx.db.fetchval('SELECT count(*) FROM events')} events")
    times = await _time_pages(ready)
    rounds = [
        [
            await _time_move(database, served, past, Random(seed))
            for (database, _, _), (served, past) in zip(servers, ready, strict=True)
        ]
        for seed in range(3)
    ]
    return times | {_MOVES: [median(each) for each in zip(*rounds, strict=True)]}


def measure() -> list[Figure]:
    with ExitStack() as stack:
        servers = []
        for games in (10 * _GAMES, _GAMES):
            database = stack.enter_context(new_database())
            servers.append((database, stack.enter_context(server(database)), games))
        times = wire.run(_compare(servers))
    move = times.pop(_MOVES)
    ranked = sorted(times, key=lambda path: times[path][0] / times[path][1])
    for path in ranked:
        long, short = times[path]
        print(f"{long / short:5.2f} {long:7,.0f} µs {short:7,.0f} µs  {path}")

    def figure(key: str, what: str, costs: list[float], unit: str) -> Figure:
        return Figure(key, f"{what}, ten times the history", costs[0], "the same", costs[1], unit)

    return [
        figure("history_move", _MOVES, move, "CPU µs"),
        figure("history_median_page", "the median list", times[ranked[len(ranked) // 2]], "µs"),
        figure("history_worst_page", "the worst list", times[ranked[-1]], "µs"),
        *(figure(key, what, times[path], "µs") for key, (what, path) in _NAMED.items()),
    ]
