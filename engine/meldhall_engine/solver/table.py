"""Open hands that cards are played from and put back into. Cards are the kernel's bits."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from meldhall_engine.core.kernel import beaters, playable, suit_of, top_after

if TYPE_CHECKING:
    from mypy_extensions import i64

# The 24 cards leave different remainders by 29, so `card % SLOTS` is a place in a short list.
SLOTS: Final = 29


class Hand:
    """One seat's open cards.

    `spare` counts the copies beyond the first in two bits a kind, from the bit `card * card`.
    """

    left: Hand

    def __init__(self, cards: list[int], ours: bool) -> None:
        self.ours = ours
        self.cards = cards
        self.kinds: i64 = 0
        self.spare: i64 = 0
        self.weights: list[int] = []

    def put(self, card: i64) -> None:
        if self.kinds & card:
            self.spare += card * card
        else:
            self.kinds |= card

    def take(self, card: i64) -> None:
        if self.spare & 3 * card * card:
            self.spare -= card * card
        else:
            self.kinds ^= card

    def copies(self, card: i64) -> i64:
        return 1 + (self.spare // (card * card) & 3) if self.kinds & card else 0


class Table:
    """A deal in play with every hand open.

    `hands` go clockwise from the first leader. `taken` is what ours have won since then.
    """

    def __init__(
        self, hands: list[Hand], trump: i64, heading: i64, worths: list[int], bonus: i64
    ) -> None:
        self.hands = hands
        self.players: i64 = len(hands)
        self.trump = trump
        self.heading = heading
        self.worths = worths
        self.bonus = bonus
        self.played: list[tuple[Hand, int]] = []
        self.mover = self.winner = hands[0]
        # The trick so far, as the kernel has it. `led` is 0 between tricks.
        self.led: i64 = 0
        self.top: i64 = 0
        self.best: i64 = 0
        self.pot: i64 = 0
        self.to_come: i64 = 0
        self.taken: i64 = 0
        self.tricks_left: i64 = len(hands[0].cards)
        for place, hand in enumerate(hands):
            hand.left = hands[(place + 1) % len(hands)]
            for card in hand.cards:
                hand.put(card)

    def worth(self, card: i64) -> i64:
        return self.worths[card % SLOTS]

    def legal(self) -> i64:
        held = self.mover.kinds
        if not self.led:
            return held
        return playable(self.heading, self.trump, self.led, self.top, self.best, held)

    def play(self, card: i64) -> None:
        """Play one of the mover's cards, which need not be legal."""
        hand = self.mover
        hand.take(card)
        self.played.append((hand, card))
        self.pot += self.worth(card)
        if self.led:
            self.top = top_after(self.led, self.top, card)
            if card & beaters(self.trump, self.led, self.best):
                self.best, self.winner = card, hand
        else:
            self.led, self.top, self.best, self.winner = suit_of(card), card, card, hand
            self.to_come = self.players
        self.to_come -= 1
        self.mover = hand.left if self.to_come else self.winner
        if not self.to_come:
            self.tricks_left -= 1
            if self.winner.ours:
                self.taken += self.pot if self.tricks_left else self.pot + self.bonus
            self.led = self.pot = 0

    def take_back(self, keeping: int) -> None:
        """Take back every card but the first `keeping` that were played."""
        kept = self.played[:keeping]
        for hand, card in self.played:
            hand.put(card)
        self.played = []
        self.mover = self.hands[0]
        self.led = self.pot = self.taken = 0
        self.tricks_left = len(self.mover.cards)
        for _, card in kept:
            self.play(card)
