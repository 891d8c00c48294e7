"""`python -m benchmarks` runs them all, and `python -m benchmarks audits` only those named."""

import json
import platform
import sys
from importlib import import_module

from meldhall_api.cli.shared.output import print_table
from meldhall_engine.compiled import describe_build

NAMES = (
    "bot_moves",
    "ladder_runs",
    "http_moves",
    "whole_hands",
    "replays",
    "audits",
    "tournaments",
    "mirrored_deals",
    "ratings",
    "solver",
    "reviews",
    "wakeups",
    "crowds",
    "halls",
    "fair_shares",
    "histories",
    "club_years",
)

chosen = sys.argv[1:] or NAMES
if unknown := [name for name in chosen if name not in NAMES]:
    sys.exit(f"There is no benchmark {unknown[0]!r}. Choose from {', '.join(NAMES)}.")

# Each is imported only when chosen, so that one's yardstick need not be installed to run another.
figures = [figure for name in chosen for figure in import_module(f"benchmarks.{name}").measure()]
ratios = {figure.key: round(figure.value / figure.yardstick_value, 3) for figure in figures}
print_table(
    f"Python {platform.python_version()} on {platform.machine()}; the engine is {describe_build()}",
    ("Unit", "Ours", ">Figure", "Yardstick", ">Figure", ">Ratio"),
    [
        (f.unit, f.what, f"{f.value:,.0f}", f.yardstick, f"{f.yardstick_value:,.0f}", ratios[f.key])
        for f in figures
    ],
)
print(json.dumps(ratios))
