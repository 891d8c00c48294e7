"""Correcting the first of 100,000 games on a live server, while somebody goes on playing."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from benchmarks.measure import Figure
from meldhall_engine.rating.model import Rater
from meldhall_engine.rating.parameters import Parameters
from meldhall_service.ratings.sheet import read_games
from meldhall_service.spreadsheets.table import Upload

_GAMES = 99_999  # With its header, the longest file that an import takes.
_PLAYERS = 200
_HEADER = "date,winner1,winner2,loser1,loser2,winner_points,loser_points\n"
_IMPORT = "/v1/ratings/pools/people/results"


def _history() -> list[str]:
    rng, names = Random(1), [f"m{number}" for number in range(_PLAYERS)]
    days = (date(2010, 1, 1) + timedelta(game // 50) for game in range(_GAMES))
    return [f"{day},{','.join(rng.sample(names, 4))},1500,{rng.randrange(1500)}\n" for day in days]


@contextmanager
def _server() -> Iterator[httpx.Client]:
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "meldhall_api", "serve", "--port", "0", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                assert process.stdout
                words = (word for line in process.stdout for word in line.split())
                url = next(word for word in words if word.startswith("http://"))
                headers = _bearer(Path(folder, "admin.token").read_text().strip())
                with httpx.Client(
                    base_url=url, headers=headers, timeout=300, trust_env=False
                ) as http:
                    yield http
            finally:
                process.terminate()


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


def _post(http: httpx.Client, path: str, **request: Any) -> Any:
    return http.post(path, **request).raise_for_status().json()


def _moves(http: httpx.Client) -> Iterator[float]:
    """The seconds that each move takes, in game after game."""
    people = {seat: _post(http, "/v1/players", json={"name": seat}) for seat in "NESW"}
    while True:
        seats = {seat: player["id"] for seat, player in people.items()}
        path = f"/v1/games/{_post(http, '/v1/games', json={'seats': seats})['id']}"
        view = http.get(path).json()
        while view["to_act"]:
            token = _bearer(people[view["to_act"]]["token"])
            view = http.get(path, headers=token).json()
            move, began = {"turn": view["turn"], "move": view["legal"][0]}, time.perf_counter()
            view = _post(http, f"{path}/moves", json=move, headers=token)
            yield time.perf_counter() - began
            time.sleep(0.01)


def _meanwhile(moves: Iterator[float], work: Callable[[], object]) -> tuple[float, float]:
    """Milliseconds for the work, and for the 99th percentile of the moves made during it."""
    with ThreadPoolExecutor(1) as pool:
        began, working, waits = time.perf_counter(), pool.submit(work), []
        while not working.done():
            waits.append(next(moves))
        working.result()
    return 1000 * (time.perf_counter() - began), 1000 * quantiles(waits, n=100)[-1]


def _in_memory(sheet: str) -> float:
    results = [game.as_result("", 1500) for game in read_games(Upload(sheet.encode()), 1500)[1]]
    ratings, began = Rater(Parameters()), time.perf_counter()
    for result in results:
        ratings.rate(result)
    return 1000 * (time.perf_counter() - began)


def measure() -> list[Figure]:
    history = _history()
    sheet = _HEADER + "".join(history)
    correction = _HEADER + history[0].replace(",1500,", ",1600,")
    alone = _in_memory(sheet)
    with _server() as http:

        def correct() -> None:
            reply = _post(http, _IMPORT, content=correction, params={"action": "correct"})
            assert reply["corrected"] == 1

        moves = _moves(http)
        _, idle = _meanwhile(moves, lambda: time.sleep(10))
        importing, _ = _meanwhile(moves, lambda: _post(http, _IMPORT, content=sheet))
        rerating, busy = _meanwhile(moves, correct)
    model = "the model alone, in memory"
    return [
        Figure("rerate_ratio", "re-rating 100,000 games", rerating, model, alone, "ms"),
        Figure("import_ratio", "importing and rating them", importing, model, alone, "ms"),
        Figure("rerate_move_ratio", "a move while re-rating, p99", busy, "when idle", idle, "ms"),
    ]
