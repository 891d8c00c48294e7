"""Choosing which bots on a ladder play each other next.

Each table is chosen for one bot from all who are present, busy or not. If only the idle were looked
at, two bots whose games never end together would play the house for ever.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from random import Random

from msgspec import Struct

from meldhall_engine.game.setup import is_house
from meldhall_engine.ladder.estimate import Estimate
from meldhall_engine.ladder.terms import ANCHOR, ANCHOR_RATING, Lineup, Terms

# How many of a bot's latest tables decide whom it is due to meet.
REMEMBERED = 24
# A field that played only itself would drift from the scale.
ANCHORED_EVERY = 10

_UNRATED = Estimate(ANCHOR_RATING, 1000)
_WEAK_HOUSE_BOT = "house:random"
_FAR_BELOW_THE_ANCHOR = ANCHOR_RATING - 200
# Costs are counted in recent meetings. A gap of 100 points costs one, and 200 cost four.
_NEAR = 100
_DEAREST_GAP = 12
# A bot waits this many times the length of its own last game, so slow bots delay fast ones little.
_PATIENCE = 1.5


class WaitingBot(Struct, frozen=True, kw_only=True):
    """A bot that is present. `free` and `busy` count tables, and times are in milliseconds."""

    id: str
    owner: str
    free: int
    busy: int = 0
    last_seated_at: int = 0
    last_game_took: int = 0
    # Newest first.
    recent: tuple[Lineup, ...] = ()


def choose_tables(
    terms: Terms,
    waiting_bots: Sequence[WaitingBot],
    ratings: Mapping[str, Estimate],
    now: int,
    rng: Random,
) -> Iterator[Lineup]:
    """Yield the tables that can start now. Whoever was seated longest ago chooses first.

    A house bot among them only waits to be chosen, so that an empty ladder costs its host nothing.
    """
    floor = _Matchmaker(terms, waiting_bots, ratings, now, rng)
    choosers = (waiting for waiting in waiting_bots if not is_house(waiting.id))
    queue = sorted(choosers, key=lambda waiting: waiting.last_seated_at)
    while any(floor.free[waiting.id] for waiting in queue):
        for waiting in queue:
            if floor.free[waiting.id] and floor.take_places(lineup := floor.table_for(waiting)):
                yield lineup


class _Matchmaker:
    """One pass of matchmaking: who is still free, and whom each has met lately."""

    def __init__(
        self,
        terms: Terms,
        waiting_bots: Sequence[WaitingBot],
        ratings: Mapping[str, Estimate],
        now: int,
        rng: Random,
    ) -> None:
        self._terms, self._now, self._rng = terms, now, rng
        self._waiting_bots = {waiting.id: waiting for waiting in waiting_bots}
        self._ratings = defaultdict(lambda: _UNRATED, ratings)
        self.free = {waiting.id: waiting.free for waiting in waiting_bots}
        self._busy = {waiting.id: waiting.busy for waiting in waiting_bots}
        self._met: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._partnered: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._since_anchor: Counter[str] = Counter()
        for waiting in waiting_bots:
            for lineup in reversed(waiting.recent):
                self._remember(waiting.id, lineup)

    def table_for(self, waiting: WaitingBot) -> Lineup:
        """Choose the best partner and opponents for this bot, whether or not they are free."""
        chosen = [waiting.id]
        if self._needs_anchor(waiting):
            chosen.append(ANCHOR)
        while len(chosen) < (2 if self._terms.mode == "pairs" else 4):
            candidates = self._candidates(waiting, chosen)
            chosen.append(min(candidates, key=lambda id_: self._cost(chosen, id_), default=ANCHOR))
        self._rng.shuffle(chosen)
        if self._terms.mode == "pairs":
            return (chosen[0], chosen[0]), (chosen[1], chosen[1])
        a, b, c, d = chosen
        return min(((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c)), key=self._times_partnered)

    def take_places(self, lineup: Lineup) -> bool:
        """Seat these bots, and say whether all were free.

        If not, those who are keep a place while it is worth their wait.
        """
        bots = [self._waiting_bots[id_] for id_ in _players(lineup) if id_ in self._waiting_bots]
        awaited = [bot for bot in bots if not self.free[bot.id]]
        for bot in bots:
            if bot in awaited:
                self._busy[bot.id] -= 1
            elif all(self._would_wait(bot, other) for other in awaited):
                self.free[bot.id] -= 1
            else:
                continue
            self._remember(bot.id, lineup)
        return not awaited

    def _candidates(self, waiting: WaitingBot, chosen: list[str]) -> Iterator[str]:
        owners = {self._waiting_bots[id_].owner for id_ in chosen if id_ in self._waiting_bots}
        for other in self._waiting_bots.values():
            allowed = other is not waiting if self._terms.trusted else other.owner not in owners
            coming = self._busy[other.id] and self._would_wait(waiting, other)
            suited = ANCHOR in chosen or not self._needs_anchor(other)
            if allowed and suited and (self.free[other.id] or coming):
                yield other.id
        if ANCHOR not in chosen:
            yield ANCHOR
        if self._terms.mode == "pairs" and self._ratings[waiting.id].high < _FAR_BELOW_THE_ANCHOR:
            yield _WEAK_HOUSE_BOT

    def _needs_anchor(self, waiting: WaitingBot) -> bool:
        return not is_house(waiting.id) and self._since_anchor[waiting.id] >= ANCHORED_EVERY - 1

    def _would_wait(self, waiting: WaitingBot, other: WaitingBot) -> bool:
        return self._now - other.last_seated_at < _PATIENCE * waiting.last_game_took

    def _cost(self, chosen: list[str], candidate: str) -> float:
        """Price a candidate for the table, by recent meetings and the gap in rating."""
        met = [self._met[id_][candidate] for id_ in chosen if not is_house(id_)]
        one, other = self._ratings[chosen[0]], self._ratings[candidate]
        # To match on a gap that is only luck would keep the lucky apart, and so widen it.
        gap = (one.rating - other.rating) / max(_NEAR, one.margin + other.margin)
        return sum(met) / len(met) + min(gap * gap, _DEAREST_GAP) + self._rng.random()

    def _times_partnered(self, lineup: Lineup) -> int:
        """Count how often these partners have lately played together."""
        pairs = (pair for side in lineup for pair in permutations(side))
        return sum(self._partnered[one][other] for one, other in pairs)

    def _remember(self, bot: str, lineup: Lineup) -> None:
        players = _players(lineup)
        self._met[bot].update(players)
        self._partnered[bot].update(id_ for side in lineup if bot in side for id_ in side)
        self._since_anchor[bot] = 0 if ANCHOR in players else self._since_anchor[bot] + 1


def _players(lineup: Lineup) -> list[str]:
    return list(dict.fromkeys(id_ for side in lineup for id_ in side))
