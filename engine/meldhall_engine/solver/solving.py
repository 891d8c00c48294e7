"""The solver in the game's own terms."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from meldhall_engine.cards import CARDS, PLACE, Card, Suit, card_of
from meldhall_engine.kernel import heading_of, suit_of
from meldhall_engine.refusals import Invalid
from meldhall_engine.rules import Rules
from meldhall_engine.scoring import CARD_POINTS, last_trick_bonus
from meldhall_engine.seats import CLOCKWISE_FROM, Seat
from meldhall_engine.solver.habits import by_habit, play_down
from meldhall_engine.solver.search import Search
from meldhall_engine.solver.table import SLOTS, Hand, Table

_BIT: dict[Card, int] = {card: 1 << place for card, place in PLACE.items()}


class Value(NamedTuple):
    """Trick points. Unless they are `exact`, they are an estimate from rollouts."""

    points: int
    exact: bool


class Solver:
    """The trick points that `team` takes from these open hands, if all play legally and best.

    Everybody else plays against the team. `played` is the cards from `leader`'s lead on, legal or
    not, and the points in them count. What one question taught is kept for the next.
    """

    def __init__(
        self,
        rules: Rules,
        trump: Suit,
        hands: Mapping[Seat, Sequence[Card]],
        leader: Seat,
        team: Collection[Seat],
    ) -> None:
        seats = CLOCKWISE_FROM[rules.players][leader]
        if len({len(hands[seat]) for seat in seats}) > 1:
            raise Invalid("uneven_hands", "Every seat must hold the same number of cards.")
        self._table = Table(
            [Hand([_BIT[card] for card in hands[seat]], seat in team) for seat in seats],
            suit_of(_BIT[card_of("A", trump)]),
            heading_of(rules.must_beat, rules.head_after_trump),
            _worths(rules.counters),
            last_trick_bonus(rules),
        )
        self._search: Search | None = None

    @property
    def nodes(self) -> int:
        """How many cards all the searches so far have tried."""
        return self._search.nodes if self._search else 0

    def value(self, played: Sequence[Card] = (), *, budget: int, rollouts: int = 16) -> Value:
        """Exact if `budget` nodes are enough; else the mean of rollouts, within proven bounds."""
        guess = self.rollout(played)
        self._go_to(played)
        low, high = self._bounds(guess, budget)
        if low == high:
            return Value(low, True)
        total = sum(self._varied_rollout(played, Random(seed)) for seed in range(rollouts))
        return Value(min(max(round(total / rollouts), low), high), False)

    def rollout(self, played: Sequence[Card] = (), exact_tricks: int = 0) -> int:
        """The points if all play by rules of thumb, and then perfectly in the last few tricks."""
        self._go_to(played)
        return self._finish(exact_tricks)

    def _go_to(self, played: Sequence[Card]) -> None:
        table = self._table
        table.replay([])
        for card in played:
            if not table.mover.kinds & _BIT[card]:
                raise Invalid("not_held", f"The seat whose turn it is holds no {card}.")
            table.play(_BIT[card])

    def _bounds(self, guess: int, budget: int) -> tuple[int, int]:
        search = self._search = self._search or Search(self._table)
        search.limit = search.nodes + budget
        return search.bounds(guess)

    def _finish(self, exact_tricks: int) -> int:
        table = self._table
        play_down(table, exact_tricks)
        if not table.tricks_left:
            return table.taken
        line = [card for _, card in table.played]
        play_down(table, 0)
        guess = table.taken
        table.replay(line)
        return self._bounds(guess, _NO_LIMIT)[0]

    def _varied_rollout(self, played: Sequence[Card], rng: Random) -> int:
        table = self._table
        self._go_to(played)
        while table.tricks_left > _EXACT_TRICKS:
            if rng.random() < _STRAY:
                legal = table.legal()
                table.play(rng.choice([bit for bit in _BIT.values() if bit & legal]))
            else:
                table.play(by_habit(table))
        return self._finish(_EXACT_TRICKS)


_NO_LIMIT = 1 << 60
_EXACT_TRICKS = 3
_STRAY = 0.1


@cache
def _worths(counters: str) -> list[int]:
    worths = [0] * SLOTS
    for card in CARDS:
        worths[_BIT[card] % SLOTS] = CARD_POINTS[counters][card]
    return worths
