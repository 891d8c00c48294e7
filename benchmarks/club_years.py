"""What a club's pages cost after ten years of weekly nights of 40, and after one."""

from contextlib import ExitStack
from random import Random
from typing import Any

import httpx

from benchmarks.measure import Figure
from benchmarks.serving import wire
from benchmarks.serving.copies import copy_rows, copy_stream
from benchmarks.serving.past import rate_games
from benchmarks.serving.scripts import backstage
from benchmarks.serving.servers import ADMIN_TOKEN, Database, Server, new_database, note, server
from meldhall_service.ratings.rows import BULK_SECONDS

_MEMBERS, _ROUNDS, _WEEKS = 40, 4, 52
_PAGES = {
    "club_season_page": ("the season's grid", "/seasons/{season}"),
    "club_member_page": ("a member's page", "/players/{member}"),
    "club_home_page": ("the home page", "/"),
    "club_season_api": ("the season's standings", "/v1/seasons/{season}/standings"),
}


def _play_a_night(served: Server, rng: Random) -> tuple[str, str, list[str]]:
    """Return the ids of a season, of its one finished night, and of the members."""
    headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    url = f"http://127.0.0.1:{served.port}/v1"
    with httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=120) as http:

        def send(method: str, path: str, **body: object) -> Any:
            return http.request(method, path, json=body or None).raise_for_status().json()

        members = [send("POST", "players", name=f"Member {n}")["id"] for n in range(_MEMBERS)]
        season = send("POST", "seasons", name="League", best=40, minimum=10)["id"]
        terms = {"play": "cards", "format": "rotation", "rounds": _ROUNDS, "rules": {"hands": 4}}
        night = send("POST", "tournaments", name="Friday", season=season, **terms)["id"]
        for member in members:
            send("POST", f"tournaments/{night}/entrants", players=[member])
        send("POST", f"tournaments/{night}/start")
        while ready := send("GET", f"tournaments/{night}/matches?status=ready")["items"]:
            for match in ready:
                scores = [10 * rng.randrange(50, 120) for _ in match["sides"]]
                send("PUT", f"tournaments/{night}/matches/{match['id']}/result", scores=scores)
    return season, night, members


async def _fill(database: Database, served: Server, years: int, weeks: int) -> dict[str, str]:
    """Copy one real night into a season for each year, and rate as many games of mixed tables."""
    rng, nights = Random(1), years * weeks
    season, night, members = _play_a_night(served, rng)
    async with backstage(database) as ctx:
        await copy_rows(ctx.db, "seasons", season, years)
        await copy_stream(ctx.db, night, nights)
        await copy_rows(ctx.db, "tournaments", night, nights, date=f"date - 7 * ({nights + 1} - n)")
        await copy_rows(
            ctx.db, "season_nights", night, nights, season=f"season || (n - 1) / {weeks} + 1"
        )
        rounds = (rng.sample(members, _MEMBERS) for _ in range(nights * _ROUNDS))
        tables = [seated[n : n + 4] for seated in rounds for n in range(0, _MEMBERS, 4)]
        await rate_games(ctx, "people", tables)
        await ctx.db.execute("VACUUM ANALYZE", timeout=BULK_SECONDS)
    note(f"{nights} nights, {len(tables)} games")
    return {"season": f"{season}{years}", "member": members[0]}


async def _compare(clubs: list[tuple[Database, Server, int]], weeks: int) -> list[Figure]:
    ids = [await _fill(database, served, years, weeks) for database, served, years in clubs]
    lines = [await wire.connect(served.port) for _, served, _ in clubs]
    figures = []
    for key, (what, path) in _PAGES.items():
        requests = [wire.request(path.format(**each), ADMIN_TOKEN) for each in ids]
        long, short = await wire.best_times(lines, requests)
        figures.append(Figure(key, f"{what}, after ten years", long, "after one", short, "µs"))
    return figures


def measure(weeks: int = _WEEKS) -> list[Figure]:
    with ExitStack() as stack:
        clubs = []
        for years in (10, 1):
            database = stack.enter_context(new_database())
            clubs.append((database, stack.enter_context(server(database)), years))
        return wire.run(_compare(clubs, weeks))
