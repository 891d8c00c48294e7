"""Check that `Simulation` and the decider agree, over many random hands: `make agreement`."""

import argparse
from collections import Counter
from random import Random

from meldhall_engine.compiled import describe_build
from meldhall_engine.presets import PRESETS
from tests.support.engine.agreement import RULE_SETS, check_sample, play_both


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100_000, help="shared among the presets")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, samples = Random(options.seed), 0

    def sometimes_sample(hand, game):
        nonlocal samples
        if rng.random() < 0.005:
            check_sample(hand, game, rng)
            samples += 1

    print(f"The engine is {describe_build()}.")
    for name, rules in RULE_SETS.items():
        hands = options.hands // len(PRESETS) // (1 if name in PRESETS else 10)
        outcomes = Counter(play_both(rules, rng, sometimes_sample) for _ in range(hands))
        print(f"{name}: {hands} hands agree, {dict(outcomes.most_common())}", flush=True)
    print(f"{samples} samples fit their views.")


if __name__ == "__main__":
    main()
