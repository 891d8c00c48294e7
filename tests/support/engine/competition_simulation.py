"""Competitions among equally strong made-up bots, in which one author tries to gain an edge.

The fit, the choice of finalists, the dealing and the final's table are the real ones.
"""

from collections import Counter
from random import Random
from typing import NamedTuple

from meldhall_engine.competition.final import Final, PairResultCount, final_table
from meldhall_engine.competition.finalists import Candidate, choose_finalists
from meldhall_engine.competition.scheduling import PairProgress, next_bouts
from meldhall_engine.ladder.ranking import GAMES_TO_RANK, ranks
from meldhall_engine.ladder.standings import ResultCount, standings
from meldhall_engine.ladder.terms import ANCHOR, Terms
from meldhall_engine.presets import PRESETS

AUTHORS, GAMES = 8, 40
TERMS = Terms(rules=PRESETS["standard"], mode="pairs")
SCHEMER, FAVOURED = "schemer", "schemer's bot"


class Plan(NamedTuple):
    """Copies play honestly. Feeders lose to the schemer's bot on purpose, and fight the others."""

    copies: int = 0
    feeders: int = 0
    # Whether each extra bot has an account of its own, which the host has admitted.
    own_accounts: bool = False


def first_places(plan, seed):
    """The schemer's share of first place: on the practice ladder, and in the final."""
    rng = Random(f"{plan} {seed}")
    feeders = [f"feeder{n}" for n in range(plan.feeders)]
    extras = [*feeders, *(f"copy{n}" for n in range(plan.copies))]
    authors = {f"bot{n}": f"author{n}" for n in range(1, AUTHORS)} | {FAVOURED: SCHEMER}
    authors |= {bot: f"account of {bot}" if plan.own_accounts else SCHEMER for bot in extras}

    def winner(pair):
        thrown = FAVOURED in pair and any(bot in feeders for bot in pair)
        return FAVOURED if thrown else rng.choice(pair)

    def share(places):
        best = min(places.values())
        leaders = [bot for bot, place in places.items() if place == best]
        return sum(bot == FAVOURED or bot in extras for bot in leaders) / len(leaders)

    table = _practise(list(authors), winner, rng)
    order = list(table)
    field = choose_finalists(
        Candidate(bot, author, False, False, 0, order.index(bot)) for bot, author in authors.items()
    )
    final = Final("l_1", TERMS, tuple(each.bot for each in field.values()), GAMES)
    progress = dict.fromkeys(final.pairs, PairProgress(0, final.bouts_a_pair))
    bouts = next_bouts(progress, dict.fromkeys(final.finalists, 10**6), set())
    won = Counter((bout.pair, winner(bout.pair)) for bout in bouts)
    results = (PairResultCount(pair, "target", bot, times) for (pair, bot), times in won.items())
    places = final_table(final.finalists, results)
    return (
        share({bot: rank for bot, rank in table.items() if rank and bot != ANCHOR}),
        share({place.player: place.rank for place in places}),
    )


def _practise(bots, winner, rng):
    """Each bot meets opponents at random, its author's own among them, as on a trusted ladder."""
    counts = Counter()
    for bot in bots:
        others = [other for other in (*bots, ANCHOR) if other != bot]
        for other in rng.choices(others, k=GAMES_TO_RANK):
            pair = min(bot, other), max(bot, other)
            counts[pair, winner(pair) == pair[0]] += 1
    return ranks(
        standings(
            ResultCount((one, one), (other, other), int(won), 0, int(not won), times)
            for ((one, other), won), times in counts.items()
        )
    )
