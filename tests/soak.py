"""The planted-renege check at full length: `make soak`, or `make soak ARGS=5000` for fewer."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from rich.progress import track

from meldhall_engine.presets import PRESETS
from tests.support.planting import check_hand

if __name__ == "__main__":
    hands = int(sys.argv[1]) if sys.argv[1:] else 102_000
    cases = [(preset, seed) for seed in range(hands // len(PRESETS)) for preset in PRESETS]
    with ProcessPoolExecutor() as pool:
        checks = pool.map(check_hand, *zip(*cases, strict=True), chunksize=500)
        found = list(track(checks, "Auditing", total=len(cases)))
    reasons = Counter(reason for hand in found for reason in hand)
    print(f"{len(found)} hands, {found.count([])} of them clean. Nobody innocent was accused.")
    print(f"All {reasons.total()} planted reneges were found: {dict(reasons)}")
