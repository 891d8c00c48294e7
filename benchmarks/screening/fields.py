"""The kinds of pair that are measured, and playing and weighing their hands."""

import pickle
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from benchmarks.screening.conventions import Signaller, asking_for_a_king, showing_strength
from benchmarks.screening.searchers import (
    Cheat,
    OneTrickCheat,
    Player,
    RuleOfThumb,
    SolverCheat,
    Thrower,
)
from benchmarks.screening.table import house, play_hand
from meldhall_engine.core.seats import SEATS, Seat
from meldhall_engine.decisions import PlayedHand
from meldhall_engine.rules import Rules
from meldhall_engine.screen.decision_weights import SeatWeights, weigh_decisions
from meldhall_engine.text.notation import parse_rules

Item = TypeVar("Item")

PAIRS: dict[str, Callable[[Rules], Player]] = {
    "weak": lambda rules: RuleOfThumb(rules, noise=0.3),
    "steady": lambda rules: house("house:steady"),
    "plain": RuleOfThumb,
    "expert": lambda rules: house("house:expert"),
    "showing": lambda rules: Signaller(rules, showing_strength),
    "asking": lambda rules: Signaller(rules, asking_for_a_king),
    "all": lambda rules: Cheat(rules, "all", cards_only=False),
    "all, playouts": lambda rules: Cheat(rules, "all", cards_only=True),
    "all, one trick": lambda rules: OneTrickCheat(rules, "all"),
    "all, solver": lambda rules: SolverCheat(rules, "all"),
    "partner": lambda rules: Cheat(rules, "partner", cards_only=False),
    "partner, playouts": lambda rules: Cheat(rules, "partner", cards_only=True),
    "partner, one trick": lambda rules: OneTrickCheat(rules, "partner"),
    "partner, solver": lambda rules: SolverCheat(rules, "partner"),
    "thrower": Thrower,
}

# A partnership's two seats in each of some hands.
Hands = list[tuple[SeatWeights, SeatWeights]]


class Table(NamedTuple):
    """Two kinds of pair. With `one_entry`, each holds both seats of its side."""

    north_south: str
    east_west: str
    hands: int
    rules: str = "standard"
    one_entry: bool = False


def weighed_sides(table: Table, seed: int, keep: Path | None) -> tuple[Hands, Hands]:
    """Return North-South's hands and East-West's. What is played is kept, to be weighed again."""
    name = f"{' v '.join(map(str, table))} {seed}"
    played = _kept(keep and keep / f"{name}.played", lambda: _play(table, Random(name)))
    if table.one_entry:
        seats: dict[Seat, str] = dict(zip(SEATS[4], ("one", "other") * 2, strict=True))
        played = [replace(hand, setup=replace(hand.setup, seats=seats)) for hand in played]
    weighed = _kept(
        keep and keep / f"{name}.weighed", lambda: [weigh_decisions(hand) for hand in played]
    )
    return (
        [(hand.seats["N"], hand.seats["S"]) for hand in weighed],
        [(hand.seats["E"], hand.seats["W"]) for hand in weighed],
    )


def _play(table: Table, rng: Random) -> list[PlayedHand]:
    rules = parse_rules(table.rules)
    pairs = PAIRS[table.north_south](rules), PAIRS[table.east_west](rules)
    return [play_hand(rules, *pairs, rng) for _ in range(table.hands)]


def _kept(file: Path | None, make: Callable[[], list[Item]]) -> list[Item]:
    if file and file.exists():
        return list(pickle.loads(file.read_bytes()))
    made = make()
    if file:
        file.write_bytes(pickle.dumps(made))
    return made
