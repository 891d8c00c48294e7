"""Measures what extra bots gain their author in a competition. `make competitions` runs it."""

import argparse
import sys
from statistics import mean, stdev

from tests.support.engine.competition_simulation import AUTHORS, Plan, first_places

PLANS = {
    "One bot": Plan(),
    "15 more copies": Plan(copies=15),
    "15 feeders": Plan(feeders=15),
    "1 copy, admitted as another author": Plan(copies=1, own_accounts=True),
    "1 feeder, admitted as another author": Plan(feeders=1, own_accounts=True),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    runs, gained = parser.parse_args().runs, False
    print(f"A fair share of first place is {1 / AUTHORS:.1%}. On the ladder, and in the final:")
    for name, plan in PLANS.items():
        columns = zip(*(first_places(plan, seed) for seed in range(runs)), strict=True)
        figures = [(mean(each), stdev(each) / runs**0.5) for each in columns]
        print(f"{name:40}", *(f"{share:7.1%} ± {1.96 * error:.1%}" for share, error in figures))
        share, error = figures[1]
        gained |= not plan.own_accounts and share > 1 / AUTHORS + 3 * error
    sys.exit(gained)


if __name__ == "__main__":
    main()
