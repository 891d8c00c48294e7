"""The solver and `expert`, each beside the same source run as plain Python. Times are CPU time."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import fmean, median

from benchmarks.measure import Figure
from meldhall_engine.bots import expert, steady
from meldhall_engine.comparison.mirror import A, mirrored_tables
from meldhall_engine.compiled import describe_build
from meldhall_engine.core.seats import SEATS
from meldhall_engine.game import view
from meldhall_engine.presets import choose_rules
from meldhall_engine.rules import deck_of
from meldhall_engine.solver import Solver

_ROOT = Path(__file__).parents[1]
_ENDINGS = 101
_DEALS = 5


def _eight_tricks() -> float:
    """The median over random endings, each solved from nothing."""
    rules, rng, times = choose_rules(), Random(1), []
    for _ in range(_ENDINGS):
        cards = rng.sample(deck_of(rules), 32)
        hands = {seat: cards[place::4] for place, seat in enumerate(SEATS[4])}
        began = time.process_time()
        assert Solver(rules, "S", hands, "N", "NS").value(budget=10**9).exact
        times.append(time.process_time() - began)
    return median(times) * 1e6


def _expert_move() -> float:
    rng, times = Random(1), []
    for number in range(_DEALS):
        for table in mirrored_tables(choose_rules(hands=1), 1, number):
            while table.mover is not None:
                seen, began = view(table.game, table.game.to_act), time.process_time()
                move = (expert if table.mover == A else steady).choose(seen, rng)
                if table.mover == A:
                    times.append(time.process_time() - began)
                table = table.after(move)
    return fmean(times) * 1e6


def measure() -> list[Figure]:
    from_source = os.environ | {"PYTHONPATH": str(_ROOT / "engine")}
    command = [sys.executable, "-m", __name__]
    ending, move = json.loads(subprocess.check_output(command, cwd=_ROOT, env=from_source))
    build, plain = describe_build(), "plain Python"
    return [
        Figure("solver_ratio", f"eight tricks, {build}", _eight_tricks(), plain, ending, "µs"),
        Figure("expert_ratio", f"expert's move, {build}", _expert_move(), plain, move, "µs"),
    ]


if __name__ == "__main__":
    print(json.dumps([_eight_tricks(), _expert_move()]))
