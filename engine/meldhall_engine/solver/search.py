"""Alpha-beta with a null window: each search asks whether our team can take `need` more points.

It answers with a bound: at least `need`, and they can take that much; or less, and they can take no
more. Bounds are remembered at the start of each trick, so the searches build on one another.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from meldhall_engine.core.kernel import beaters, playable, suit_of, top_after
from meldhall_engine.solver.heuristics import (
    opponents_cards,
    pick_from_candidates,
    play_by_heuristics,
    winning_cards,
)
from meldhall_engine.solver.table import SLOTS, Hand, Table

if TYPE_CHECKING:
    from mypy_extensions import i64

# What is remembered is one number: the lower bound, the upper bound, and the lead that did best.
_BITS: Final = 9
_POINTS: Final = (1 << _BITS) - 1


class Search:
    """The search of one deal, with the bounds that it has learnt.

    A node is a card played. Once `nodes` passes `limit`, nothing more is learnt.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self.nodes: i64 = 0
        self.limit: i64 = 0
        self._known: dict[int, int] = {}
        # The cards still held, each seat's copies of each kind being a digit. No two positions
        # share a key. The two lowest bits are for the leader.
        self._key = 0
        # The points in the cards still held, and for the last trick.
        self._rest: i64 = 0
        self._lead_found: i64 = 0
        weight = 4
        for place, hand in enumerate(table.hands):
            hand.weights = [place] + [0] * (SLOTS - 1)
            for card in hand.cards:
                if not hand.weights[card % SLOTS]:
                    hand.weights[card % SLOTS] = weight
                    weight *= hand.cards.count(card) + 1

    def bounds(self) -> tuple[i64, i64]:
        """Return the least and most that our team ends with. They meet unless nodes run out."""
        table = self.table
        if not table.tricks_left:
            return table.taken, table.taken
        # The closer the first question is to the answer, the fewer are needed.
        played = len(table.played)
        play_by_heuristics(table, 0)
        guess = table.taken
        table.take_back(played)
        self._sync_with_table()
        low: i64 = 0
        high = self._rest + table.pot
        need = guess - table.taken
        while low < high:
            need = min(max(need, low + 1), high)
            found = self._search(need)
            if self.nodes > self.limit:
                break
            if found >= need:
                low = found
            else:
                high = found
            need = found
        return table.taken + low, table.taken + high

    def _sync_with_table(self) -> None:
        """Work out the position's key, and the points still to be won, from the table."""
        table = self.table
        self._key, self._rest = 0, table.bonus
        for hand in table.hands:
            for card in hand.cards:
                self._key += hand.weights[card % SLOTS]
                self._rest += table.worth(card)
        for hand, card in table.played:
            self._key -= hand.weights[card % SLOTS]
            self._rest -= table.worth(card)

    def _search(self, need: i64) -> i64:
        """Search whether our team can take `need` more points, and return a bound."""
        at = self.table
        if not at.led:
            return self._search_trick(at.mover, need)
        return self._search_turn(
            at.mover, need, 0, at.led, at.top, at.best, at.winner, at.pot, at.to_come - 1
        )

    def _search_trick(self, leader: Hand, need: i64) -> i64:
        """Search from the start of a trick, using and keeping what is known of it."""
        if not leader.kinds:
            return self.table.bonus if leader.ours else 0
        if need <= 0 or self.nodes > self.limit:
            return 0
        if need > self._rest:
            return self._rest
        key = self._key + leader.weights[0]
        known: i64 = self._known.get(key, -1)
        if known < 0:
            low, high = self._sure_points(True), self._rest - self._sure_points(False)
            lead: i64 = 0
        else:
            low, high, lead = known & _POINTS, known >> _BITS & _POINTS, known >> 2 * _BITS
        if low >= need:
            return low
        if high < need:
            return high
        found = self._search_turn(leader, need, lead, 0, 0, 0, leader, 0, self.table.players - 1)
        if self.nodes <= self.limit:
            if found >= need:
                low = found
            else:
                high = found
            if (found >= need) == leader.ours:
                lead = self._lead_found
            self._known[key] = low | high << _BITS | lead << 2 * _BITS
        return found

    def _search_turn(
        self,
        hand: Hand,
        need: i64,
        first: i64,
        led: i64,
        top: i64,
        best: i64,
        winner: Hand,
        pot: i64,
        behind: i64,
    ) -> i64:
        """Try this hand's cards, from `first` if there is one, until one settles the question."""
        table = self.table
        cards = hand.kinds
        takers = cards
        if led:
            cards = playable(table.heading, table.trump, led, top, best, cards)
            takers = beaters(table.trump, led, best)
        winners: i64 = 0
        if cards & (cards - 1):
            cards = self._drop_equivalent(hand, cards, top | best)
            winners = winning_cards(table, hand, cards, led, top, best, winner.ours, behind)
        bound: i64 = 0 if hand.ours else _POINTS
        while cards:
            card = cards & first or pick_from_candidates(cards, winners, table.trump, not led)
            cards ^= card
            worth, weight = table.worth(card), hand.weights[card % SLOTS]
            self.nodes += 1
            hand.take(card)
            self._key -= weight
            self._rest -= worth
            ahead = hand if card & takers else winner
            if behind:
                found = self._search_turn(
                    hand.left,
                    need,
                    0,
                    led or suit_of(card),
                    top_after(led, top, card) if led else card,
                    card if card & takers else best,
                    ahead,
                    pot + worth,
                    behind - 1,
                )
            else:
                won = pot + worth if ahead.ours else 0
                found = won + self._search_trick(ahead, need - won)
            hand.put(card)
            self._key += weight
            self._rest += worth
            if (found >= need) == hand.ours:
                self._lead_found = card
                return found
            if (found > bound) == hand.ours:
                bound = found
        return bound

    def _drop_equivalent(self, hand: Hand, cards: i64, in_trick: i64) -> i64:
        """Drop all but one card of each run of equal worth that nobody can match or split."""
        others, other = in_trick, hand.left
        while other is not hand:
            others, other = others | other.kinds, other.left
        above = cards & -cards
        rest = cards ^ above
        while rest:
            card = rest & -rest
            rest ^= card
            if (
                not others & (2 * card - above)
                and above & suit_of(card)
                and self.table.worth(above) == self.table.worth(card)
            ):
                cards ^= above
            above = card
        return cards

    def _sure_points(self, ours: bool) -> i64:
        """Count a team's points in trumps that are higher than all of the other team's."""
        table = self.table
        theirs = opponents_cards(table, ours) & table.trump
        masters = table.trump & ((theirs & -theirs) - 1)
        points: i64 = 0
        for hand in table.hands:
            cards = hand.kinds & masters if hand.ours == ours else 0
            while cards:
                card = cards & -cards
                cards ^= card
                points += table.worth(card) * hand.copies(card)
        return points
