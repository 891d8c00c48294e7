"""`make screen`: play the tables, weigh their hands, and resample pairs from them.

It exits 1 if more than 1 in 1,000 of any honest kind are flagged.
"""

import sys
from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.screening import resampling
from benchmarks.screening.fields import Hands, Table, weighed_sides
from meldhall_engine.screen.calibration import BASELINES

HOUSE_RULES = "classic, counters=old, min_bid=160, stuck_bid=150, run=250, marriage=10, go_set=no"
TABLES = [
    Table("weak", "weak", 1000),
    Table("expert", "expert", 800),
    Table("expert", "expert", 700),
    Table("asking", "showing", 1000),
    Table("showing", "plain", 500),
    Table("asking", "weak", 500),
    Table("all", "showing", 250),
    Table("all, playouts", "weak", 250),
    Table("all, one trick", "showing", 250),
    Table("all, solver", "steady", 250),
    Table("partner", "showing", 250),
    Table("partner, playouts", "weak", 250),
    Table("partner, one trick", "steady", 250),
    Table("partner, solver", "plain", 250),
    Table("partner", "all", 300, one_entry=True),
    Table("thrower", "plain", 200),
    Table("thrower", "all, playouts", 400),
    *(Table("asking", "showing", 250, rules) for rules in ("hayward", HOUSE_RULES)),
]
_CHEATS = ("all", "partner")


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1.0, help="times the usual number of hands")
    parser.add_argument("--seed", type=int, default=1, help="0 is the one that set the constants")
    parser.add_argument("--pairs", type=int, default=5000, help="honest pairs of each kind")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the hands")
    options = parser.parse_args()
    honest, cheats = defaultdict[str, Hands](list), defaultdict[str, Hands](list)
    met: dict[tuple[str, str], Hands] = {}
    for table in TABLES:
        sized = table._replace(hands=round(table.hands * options.scale))
        sides = weighed_sides(sized, options.seed, options.keep)
        for kind, other, hands in zip(table[:2], table[1::-1], sides, strict=True):
            met[kind, other] = hands
            if table.one_entry:
                (honest if kind == "partner" else cheats)[f"one entry, sees {kind}"] += hands
            elif kind.startswith(_CHEATS):
                cheats[kind] += hands
            elif table.rules != "standard":
                honest[f"conventions, {table.rules}"] += hands
            else:
                honest[kind] += hands
                if other.startswith(_CHEATS):
                    honest["against cheats"] += hands
    honest["conventions"] = honest.pop("asking") + honest.pop("showing")
    print(f"Average fit a hand, with its standard deviation: {', '.join(BASELINES)}")
    worst = max(_report_honest(kind, hands, options.pairs) for kind, hands in honest.items())
    for kind, hands in cheats.items():
        _report_cheat(kind, hands, honest["plain"])
    _report_throwing(honest, met)
    return int(worst > 0.001)


def _fits(hands: Hands) -> list[list[float]]:
    return [np.add(one.fits_that_count(), other.fits_that_count()).tolist() for one, other in hands]


def _summary(kind: str, hands: Hands) -> str:
    fits, limits = np.array(_fits(hands)), np.array([mark.limit for mark in BASELINES.values()])
    counted = np.c_[fits, fits.sum(axis=1)].clip(-limits, limits)
    figures = " ".join(f"{each.mean():+.2f} ({each.std():.2f})" for each in counted.T)
    return f"{kind}, {len(hands)} hands: {figures}"


def _report_honest(kind: str, hands: Hands, pairs: int) -> float:
    together = resampling.strengths(resampling.growths(_fits(hands)), 1000, pairs)
    seats = [seat.fits_that_count() for both in hands for seat in both]
    alone = resampling.strengths(resampling.growths(seats, share=0.5), 1000, pairs // 2)
    print(
        f"{_summary(kind, hands)}\n  flagged within 1,000 hands: {(together >= 1).sum()} of"
        f" {len(together)} pairs, and {(alone >= 1).sum()} of {len(alone)} single players"
    )
    return float(max((together >= 1).mean(), (alone >= 1).mean()))


def _report_cheat(kind: str, hands: Hands, honest: Hands) -> None:
    always = resampling.growths(_fits(hands))
    mixed = hands + [honest[number % len(honest)] for number in range(3 * len(hands))]
    print(_summary(kind, hands))
    for label, growth in (("always", always), ("one hand in 4", resampling.growths(_fits(mixed)))):
        shares = (f"{resampling.flagged_at(growth, n):.0%} at {n}" for n in (40, 100, 250, 1000))
        print(f"  {label}: {', '.join(shares)}")


def _report_throwing(honest: dict[str, Hands], met: dict[tuple[str, str], Hands]) -> None:
    def wasted(hands: Hands) -> list[float]:
        return [seat.waste / seat.stake for both in hands for seat in both if seat.stake]

    weak, plain = wasted(met["weak", "weak"]), wasted(honest["plain"])
    outclassed = wasted(met["weak", "asking"] + met["weak", "all, playouts"])
    print("Flagged for throwing games")
    for label, usual, against_one in (
        ("weak, and meeting one strong pair", weak, outclassed),
        ("weak, and meeting one weak pair", outclassed, weak),
        ("plain, and weak against one", plain, weak),
        ("plain, and throwing to one", plain, wasted(honest["thrower"])),
    ):
        shares = (
            f"{resampling.flagged_for_throwing(usual, against_one, hands, 300):.1%} at {hands}"
            for hands in (40, 100, 500)
        )
        waste = f"wastes {np.mean(usual):.0%} and {np.mean(against_one):.0%}"
        print(f"  {label} ({waste}): {', '.join(shares)}")


if __name__ == "__main__":
    sys.exit(main())
