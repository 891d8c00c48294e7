"""The solver's public face, which takes cards and seats and hides the bit masks."""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from meldhall_engine.cards import CARDS, PLACE, Card, Suit, card_of
from meldhall_engine.core.kernel import must_beat_mode, suit_of
from meldhall_engine.core.seats import CLOCKWISE_FROM, Seat, Side
from meldhall_engine.hand.scoring import CARD_POINTS, last_trick_bonus
from meldhall_engine.refusals import Invalid
from meldhall_engine.rules import Rules
from meldhall_engine.solver.heuristics import heuristic_card, play_by_heuristics
from meldhall_engine.solver.search import Search
from meldhall_engine.solver.table import SLOTS, Hand, Table

BIT: dict[Card, int] = {card: 1 << place for card, place in PLACE.items()}

_NO_LIMIT = 1 << 60
_ROLLOUTS = 16
_EXACT_TRICKS = 3
_RANDOM_CARD_RATE = 0.1


class Value(NamedTuple):
    """Trick points. Unless they are `exact`, they are an estimate from rollouts."""

    points: int
    exact: bool


class Solver:
    """The trick points that `side` takes from these open hands, if all play legally and best.

    Everybody else plays against that side. `played` is the cards from `leader`'s lead on, legal or
    not, and the points in them count. What one question taught is kept for the next.
    """

    def __init__(
        self,
        rules: Rules,
        trump: Suit,
        hands: Mapping[Seat, Sequence[Card]],
        leader: Seat,
        side: Side,
    ) -> None:
        seats = CLOCKWISE_FROM[rules.players][leader]
        if len({len(hands[seat]) for seat in seats}) > 1:
            raise Invalid("uneven_hands", "Every seat must hold the same number of cards.")
        self._table = Table(
            [Hand([BIT[card] for card in hands[seat]], seat in side) for seat in seats],
            suit_of(BIT[card_of("A", trump)]),
            must_beat_mode(rules.must_beat, rules.head_after_trump),
            _points_by_slot(rules.counters),
            last_trick_bonus(rules),
        )
        self._search: Search | None = None

    @property
    def nodes(self) -> int:
        """How many cards all the searches so far have tried."""
        return self._search.nodes if self._search else 0

    def value(self, played: Sequence[Card] = (), *, budget: int) -> Value:
        """Return the points under best play, exactly if `budget` nodes are enough.

        If not, return the estimate, kept within the bounds that were proved.
        """
        self._go_to(played)
        low, high = self._bounds(budget)
        if low == high:
            return Value(low, True)
        return Value(min(max(self.estimate(played), low), high), False)

    def estimate(self, played: Sequence[Card] = ()) -> int:
        """Return the mean of some rollouts, in each of which a few cards go at random."""
        table, total = self._table, 0
        for rng in map(Random, range(_ROLLOUTS)):
            self._go_to(played)
            while table.tricks_left > _EXACT_TRICKS:
                if rng.random() < _RANDOM_CARD_RATE:
                    legal = table.legal()
                    table.play(rng.choice([bit for bit in BIT.values() if bit & legal]))
                else:
                    table.play(heuristic_card(table))
            total += self._bounds(_NO_LIMIT)[0]
        return round(total / _ROLLOUTS)

    def rollout(self, played: Sequence[Card] = (), exact_tricks: int = 0) -> int:
        """Return the points if all play by rules of thumb, and perfectly in the last tricks."""
        self._go_to(played)
        play_by_heuristics(self._table, exact_tricks)
        return self._bounds(_NO_LIMIT)[0] if self._table.tricks_left else self._table.taken

    def _go_to(self, played: Sequence[Card]) -> None:
        table = self._table
        table.take_back(0)
        for card in played:
            if not table.mover.kinds & BIT[card]:
                raise Invalid("not_held", f"The seat whose turn it is holds no {card}.")
            table.play(BIT[card])

    def _bounds(self, budget: int) -> tuple[int, int]:
        search = self._search = self._search or Search(self._table)
        search.limit = search.nodes + budget
        return search.bounds()


@cache
def _points_by_slot(counters: str) -> list[int]:
    worths = [0] * SLOTS
    for card in CARDS:
        worths[BIT[card] % SLOTS] = CARD_POINTS[counters][card]
    return worths
