"""How often a report names the phase of a planted weakness, in a match and from a file."""

import argparse
from collections import Counter

from tests.support.engine.planted_weaknesses import WEAKNESSES, match_with, quick, report_on_file


def _reports(weakness, hands, seed):
    yield "match", match_with(weakness, hands=hands, seed=seed)[1]
    saved = match_with(weakness, hands=hands, seed=seed, base=quick, report=False)[2]
    yield "file", report_on_file(saved)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=400)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2])
    options, verdicts = parser.parse_args(), Counter()
    for weakness, phase in WEAKNESSES.items():
        for seed in options.seeds:
            for way, report in _reports(weakness, options.hands, seed):
                named = report.weakest
                verdicts[way, "right" if named == phase else "wrong" if named else "none"] += 1
                lost = (f"{p} {tally.points_per_hand:+6.1f}" for p, tally in report.phases.items())
                print(f"{weakness.__name__:36}{way:6}", *lost, f"names {named}", flush=True)
    print(*(f"{way} {verdict}: {n}" for (way, verdict), n in sorted(verdicts.items())), sep="\n")
