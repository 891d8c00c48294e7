"""The audit's yardstick: split each hand of a file into words, and print it as a line of JSON."""

import json
import sys
from pathlib import Path

if __name__ == "__main__":
    hand: dict[str, list[str]] = {}
    with Path(sys.argv[1]).open(encoding="utf-8") as file:
        for line in file:
            if line.startswith("---"):
                print(json.dumps(hand), flush=True)
                hand = {}
            else:
                head, _, value = line.upper().partition(":")
                hand[head] = value.split()
