"""The checks of the audit at full length: `make soak`, or `make soak ARGS=5000` for fewer hands.

`make soak-typed` is the same for hands that are typed carelessly, and in every layout.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from rich.progress import track

from meldhall_engine.presets import PRESETS
from tests.support.engine.planted_reneges import check_hand, check_typed

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("hands", type=int, nargs="?", default=102_000)
    parser.add_argument("--typed", action="store_true")
    asked = parser.parse_args()
    cases = [(preset, seed) for seed in range(asked.hands // len(PRESETS)) for preset in PRESETS]
    with ProcessPoolExecutor() as pool:
        check = check_typed if asked.typed else check_hand
        checks = pool.map(check, *zip(*cases, strict=True), chunksize=200)
        found = list(track(checks, "Auditing", total=len(cases)))
    seen = sum(map(Counter, found), Counter())
    if asked.typed:
        print(f"{len(found)} legal hands typed carelessly, and a quarter as many whole.")
        print(f"Nobody innocent was accused, and no renege was missed: {dict(seen)}")
    else:
        print(f"{len(found)} hands, {found.count([])} of them clean. Nobody innocent was accused.")
        print(f"All {seen.total()} planted reneges were found: {dict(seen)}")
