"""How often a ladder's 95% intervals hold the true strength. `make ladder-coverage` runs this."""

import argparse
import sys
from statistics import mean

from meldhall_api.cli.shared.output import print_table
from tests.support.engine.ladder_simulation import INDIVIDUAL, PAIRS, TRUSTED, misses

# The kind of ladder, the share of luck that lies in the deal, bots, tables, and ladders run.
CASES = [
    (INDIVIDUAL, 0, 1, 20, 2000),
    (INDIVIDUAL, 0, 8, 60, 500),
    (INDIVIDUAL, 0, 8, 600, 300),
    (PAIRS, 0, 8, 60, 500),
    (PAIRS, 0, 8, 600, 300),
    (PAIRS, 0, 30, 900, 100),
    (INDIVIDUAL, 0.4, 1, 20, 1000),
    (INDIVIDUAL, 0.4, 8, 60, 500),
    (INDIVIDUAL, 0.4, 8, 600, 100),
    (PAIRS, 0.4, 8, 600, 100),
    (PAIRS, 0.7, 8, 60, 200),
    (PAIRS, 0.7, 8, 600, 100),
    (PAIRS, 0.7, 30, 900, 30),
    (TRUSTED, 0.3, 8, 60, 500),
    (TRUSTED, 0.3, 8, 600, 300),
    (TRUSTED, 0.8, 8, 60, 500),
    (TRUSTED, 0.8, 8, 600, 300),
]


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument(
        "--luck-only", action="store_true", help="only the ladders that allow for luck"
    )
    cases = CASES
    if options.parse_args().luck_only:
        cases = [case for case in CASES if case[1] and not case[0].trusted]

    rows, failed = [], False
    for terms, luck, bots, tables, ladders in cases:
        found = [
            each
            for seed in range(1000, 1000 + ladders)
            for each in misses(terms, bots, tables, seed, luck)
        ]
        covered, margin = 1 - mean(miss for miss, _ in found), mean(width for _, width in found)
        failed |= not 0.93 <= covered <= 0.97
        kind = "trusted" if terms.trusted else terms.mode
        rows.append(
            (kind, f"{luck:.0%}", bots, tables, ladders, f"±{margin:.0f}", f"{covered:.1%}")
        )
    print_table(
        None, ("Ladder", ">Luck", ">Bots", ">Tables", ">Runs", ">Interval", ">Covered"), rows
    )
    return failed


if __name__ == "__main__":
    sys.exit(main())
