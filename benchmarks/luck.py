"""How much of a hand's margin its luck explains, at tables of several kinds, and what it costs."""

from collections.abc import Callable
from random import Random
from time import process_time

import numpy as np

from benchmarks.leagues.styles import Player
from meldhall_api.cli.shared.output import print_table
from meldhall_engine.core.seats import SEATS
from meldhall_engine.luck.deals import luck_of
from meldhall_engine.presets import PRESETS
from meldhall_engine.simulation import Simulation

# Each gives a new player for a seat. The playouts were tuned on other deals, at the first four.
TABLES: dict[str, Callable[[Random], Player]] = {
    "steady's kin": lambda rng: Player("steady", 0, rng.uniform(0, 0.9)),
    "Very loose bidding": lambda rng: Player("steady", rng.uniform(0, 0.6), rng.uniform(0, 0.9)),
    "Grabbers": lambda rng: Player("grabber", rng.uniform(0, 0.2), rng.uniform(0, 0.5)),
    "Trumpers": lambda rng: Player("trumper", rng.uniform(0, 0.2), rng.uniform(0, 0.5)),
    "Loose bidding": lambda rng: Player("steady", rng.uniform(0, 0.3), rng.uniform(0, 0.9)),
    "Melders": lambda rng: Player("melder", rng.uniform(0, 0.2), rng.uniform(0, 0.5)),
}
DEALS, DEALS_OF_OTHER_RULES = 2000, 500


def _margin(dealt: Simulation, seat: Callable[[Random], Player], rng: Random) -> float:
    hand, players = dealt.copy(), {each: seat(rng) for each in SEATS[4]}
    while to_act := hand.to_act:
        hand.apply_move(players[to_act](hand.view(to_act), rng))
    return hand.margin(0)


def main() -> None:
    rows = []
    for preset, rules in PRESETS.items():
        rng, is_standard = Random(f"luck {preset}"), preset == "standard"
        deals = [
            Simulation.deal(rules, rng)
            for _ in range(DEALS if is_standard else DEALS_OF_OTHER_RULES)
        ]
        began = process_time()
        found = [luck_of(rules, {s: deal.hand(s) for s in SEATS[rules.players]}) for deal in deals]
        took = f"{1000 * (process_time() - began) / len(deals):.1f} ms"
        luck = np.array([list(each.values()) for each in found])
        edges = luck[:, 0] - luck[:, 1:].mean(1)
        mean = f"{edges.mean():+.1f} ± {edges.std() / len(edges) ** 0.5:.1f}"
        for name, seat in list(TABLES.items())[: None if is_standard else 1]:
            margins = np.array([_margin(deal, seat, rng) for deal in deals])
            explained = 1 - np.var(margins - edges) / np.var(margins)
            rows.append((preset, name, len(deals), f"{explained:.1%}", mean, took))
    columns = ("Rules", "Table", ">Deals", ">Variance explained", ">Dealer's edge", ">CPU a deal")
    print_table("The luck of a deal", columns, rows)


if __name__ == "__main__":
    main()
