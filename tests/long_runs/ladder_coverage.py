"""How often a ladder's 95% intervals hold the true strength. `make ladder-coverage` runs this."""

import sys
from statistics import mean

from meldhall_api.cli.shared.output import print_table
from tests.support.engine.ladder_simulation import INDIVIDUAL, PAIRS, TRUSTED, misses

# The kind of ladder, the share of luck that twins have in common, bots, tables, and ladders run.
CASES = [
    (INDIVIDUAL, 0, 1, 20, 2000),
    (INDIVIDUAL, 0, 8, 60, 500),
    (INDIVIDUAL, 0, 8, 600, 300),
    (PAIRS, 0, 8, 60, 500),
    (PAIRS, 0, 8, 600, 300),
    (PAIRS, 0, 30, 900, 100),
    (TRUSTED, 0.3, 8, 60, 500),
    (TRUSTED, 0.3, 8, 600, 300),
    (TRUSTED, 0.8, 8, 60, 500),
    (TRUSTED, 0.8, 8, 600, 300),
]

rows, failed = [], False
for terms, luck, bots, tables, ladders in CASES:
    found = [
        each
        for seed in range(1000, 1000 + ladders)
        for each in misses(terms, bots, tables, seed, luck)
    ]
    covered, margin = 1 - mean(miss for miss, _ in found), mean(width for _, width in found)
    failed |= not 0.93 <= covered <= 0.97
    kind = f"trusted, {luck:.0%} shared luck" if terms.trusted else terms.mode
    rows.append((kind, bots, tables, ladders, f"±{margin:.0f}", f"{covered:.1%}"))
print_table(None, ("Ladder", ">Bots", ">Tables", ">Runs", ">Interval", ">Covered"), rows)
sys.exit(failed)
