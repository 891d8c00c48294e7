"""A trick under way, reduced to what the rules care about.

The kernel says what each pile asks for. There are only some 130 piles for a trump suit, so each is
worked out once and remembers where every card leads: a move costs a look-up and a few masks.
"""

from collections.abc import Iterable
from typing import Final

from meldhall_engine.cards import CARDS, PLACE, SUITS, Card, Suit, card_of
from meldhall_engine.core import kernel
from meldhall_engine.core.holding import KIND, Holding
from meldhall_engine.rules import Rules


class Pile:
    """The cards on a trick, as the kernel's arguments, with what they ask of the next player.

    Equal piles are one object, so get them from `pile_of`.
    """

    def __init__(self, heading: int, trump: int, led: int, top: int, best: int) -> None:
        self._key = heading, trump, led, top, best
        self._after: dict[Card, Pile] = {}
        duties = kernel.duties(heading, trump, led, top, best) if led else ()
        self._duties: list[int] = [_as_holding_mask(duty) for duty in duties if duty]
        self._cleared = _shared_pile(heading, trump) if led else None
        self.winning: Card | None = CARDS[best.bit_length() - 1] if best else None

    def __reduce__(self) -> tuple[object, ...]:
        return _shared_pile, self._key

    def allows(self, holding: Holding) -> Holding:
        """Return the cards of a hand that may be played next."""
        for duty in self._duties:
            if owed := holding & duty:
                return owed
        return holding

    def after(self, card: Card) -> "Pile":
        """Return the pile once this card is on it."""
        pile = self._after.get(card)
        if pile is None:
            pile = self._after[card] = self._with(1 << PLACE[card])
        return pile

    def cleared(self) -> "Pile":
        """Return the empty pile that starts the next trick."""
        return self._cleared or self

    def _with(self, card: int) -> "Pile":
        heading, trump, led, top, best = self._key
        if not led:
            return _shared_pile(heading, trump, kernel.suit_of(card), card, card)
        best = card if card & kernel.beaters(trump, led, best) else best
        return _shared_pile(heading, trump, led, kernel.top_after(led, top, card), best)


def pile_of(rules: Rules, trump: Suit, trick: Iterable[Card] = ()) -> Pile:
    """Return the pile that these cards make, under these rules and this trump."""
    heading = kernel.must_beat_mode(rules.must_beat, rules.head_after_trump)
    return _after_cards(_shared_pile(heading, _SUIT_BITS[trump]), trick)


def winning_card(trump: Suit, trick: Iterable[Card]) -> Card | None:
    """Return the card that is winning the trick, which no option of the rules affects."""
    return _after_cards(_shared_pile(kernel.HEAD_NEVER, _SUIT_BITS[trump]), trick).winning


def _after_cards(pile: Pile, trick: Iterable[Card]) -> Pile:
    for card in trick:
        pile = pile.after(card)
    return pile


def _shared_pile(heading: int, trump: int, led: int = 0, top: int = 0, best: int = 0) -> Pile:
    """Return the one `Pile` that has these arguments, making it if need be."""
    key = heading, trump, led, top, best
    return _PILES.get(key) or _PILES.setdefault(key, Pile(*key))


def _as_holding_mask(bits: int) -> int:
    return sum(KIND[card] for card, place in PLACE.items() if bits >> place & 1)


_PILES: Final[dict[tuple[int, ...], Pile]] = {}
_SUIT_BITS: Final = {suit: kernel.suit_of(1 << PLACE[card_of("A", suit)]) for suit in SUITS}
BEFORE_TRUMP: Final = _shared_pile(kernel.HEAD_NEVER, 0)
