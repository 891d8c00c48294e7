"""Ladders of made-up bots whose true strengths are known, with the real matchmaking and fit."""

import heapq
import itertools
from collections import Counter, defaultdict
from random import Random
from statistics import NormalDist

from msgspec.structs import replace

from meldhall_engine.ladder.matchmaking import REMEMBERED, WaitingBot, choose_tables
from meldhall_engine.ladder.standings import ResultCount, standings
from meldhall_engine.ladder.terms import ANCHOR, Terms
from meldhall_engine.presets import PRESETS

INDIVIDUAL = Terms(rules=PRESETS["standard"])
PAIRS = replace(INDIVIDUAL, mode="pairs")
TRUSTED = replace(PAIRS, trusted=True)


class Simulation:
    """`shared_luck` is the part of a game's luck that lies in the deal.

    It is in both of two twins. In any other game, the fit is told of it.
    """

    def __init__(self, terms, seekers, strengths=(), seed=0, shared_luck=0.0, paces=()):
        self.terms, self.rng, self.shared_luck = terms, Random(seed), shared_luck
        self.seekers = {seeker.id: seeker for seeker in seekers}
        self.strengths = dict.fromkeys(self.seekers, 1500) | {ANCHOR: 1500, "house:random": 900}
        self.strengths |= dict(strengths)
        self.paces = dict(paces)
        self.now, self.ratings, self.results, self.lineups = 1, {}, Counter(), []
        self.luck = defaultdict(lambda: (0, 0, 0))
        self._open, self._serial = [], itertools.count()

    def run(self, tables, refit_every=100):
        for finished in range(1, tables + 1):
            seekers = list(self.seekers.values())
            for lineup in list(
                choose_tables(self.terms, seekers, self.ratings, self.now, self.rng)
            ):
                self._begin(lineup)
            self.now, _, began, lineup = heapq.heappop(self._open)
            self._finish(lineup, began)
            if finished % refit_every == 0:
                self.ratings = self.estimates()
        return self

    def estimates(self):
        counts = (ResultCount(*key, times, *self.luck[key]) for key, times in self.results.items())
        return standings(counts).estimates

    def _bots(self, lineup):
        return [self.seekers[id_] for id_ in {*lineup[0], *lineup[1]} if id_ in self.seekers]

    def _begin(self, lineup):
        bots = self._bots(lineup)
        for bot in bots:
            assert bot.free > 0
            recent = (lineup, *bot.recent[: REMEMBERED - 1])
            self.seekers[bot.id] = replace(
                bot, free=bot.free - 1, busy=bot.busy + 1, last_seated_at=self.now, recent=recent
            )
        length = max(self.paces.get(bot.id, 1000) for bot in bots) * self.rng.uniform(0.6, 1.4)
        heapq.heappush(self._open, (self.now + int(length), next(self._serial), self.now, lineup))

    def _finish(self, lineup, began):
        for bot in self._bots(lineup):
            self.seekers[bot.id] = replace(
                bot, free=bot.free + 1, busy=bot.busy - 1, last_game_took=self.now - began
            )
        self.lineups.append(lineup)
        side, against = sorted(tuple(sorted(each)) for each in lineup)
        lead = (sum(map(self.strengths.get, side)) - sum(map(self.strengths.get, against))) / 2
        needed = NormalDist().inv_cdf(1 / (1 + 10 ** (lead / 400)))
        cards, other = self.rng.gauss() * self.shared_luck**0.5, (1 - self.shared_luck) ** 0.5
        signs = (1, -1)[: self.terms.games_a_table]
        wins = sum(sign * cards + other * self.rng.gauss() > needed for sign in signs)
        self.results[key := (side, against, wins, 0, len(signs) - wins)] += 1
        if cards and len(signs) == 1:
            games, luck, squared = self.luck[key]
            self.luck[key] = games + 1, luck + cards, squared + cards**2


def bots(count, free=1):
    return [WaitingBot(id=f"bot{n}", owner=f"owner{n}", free=free) for n in range(count)]


def misses(terms, count, tables, seed, shared_luck=0.0):
    """For each bot of one ladder: whether its interval misses its strength, and its half-width."""
    rng, field = Random(f"strengths {seed}"), bots(count)
    level = rng.gauss(1550, 100)
    truth = {bot.id: rng.gauss(level, 120) for bot in field}
    ladder = Simulation(terms, field, truth, seed, shared_luck).run(tables, max(10, tables // 8))
    found = ladder.estimates()
    return [
        (not found[id_].low <= true <= found[id_].high, found[id_].margin)
        for id_, true in truth.items()
    ]
