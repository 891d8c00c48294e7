"""The rules of a trick on bit masks, for live play and the solver alike. A wheel compiles this.

A card is the bit `1 << PLACE[card]`, so within a suit a lower bit is a higher card. A suit, or the
kinds of card in a hand, is a mask of such bits. Copies are not counted: no rule here needs them.

A trick that has begun is `led` (its suit), `top` (the highest card of that suit in it) and `best`
(the card that is winning it).
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from mypy_extensions import i64

SPADES: Final = 0o77
HEARTS: Final = 0o77_00
DIAMONDS: Final = 0o77_00_00
CLUBS: Final = 0o77_00_00_00

# When a player who follows a plain suit must also go higher in it.
HEAD_NEVER: Final = 0
HEAD_UNTIL_TRUMPED: Final = 1
HEAD_ALWAYS: Final = 2


def must_beat_mode(must_beat: str, head_after_trump: bool) -> i64:
    """Turn the two options about beating a trick into one of the `HEAD_` values."""
    if must_beat != "always":
        return HEAD_NEVER
    return HEAD_ALWAYS if head_after_trump else HEAD_UNTIL_TRUMPED


def suit_of(card: i64) -> i64:
    if card & (SPADES | HEARTS):
        return SPADES if card & SPADES else HEARTS
    return DIAMONDS if card & DIAMONDS else CLUBS


def beaters(trump: i64, led: i64, best: i64) -> i64:
    """Return the cards that would take the trick over. Of two equal cards the first wins."""
    if best & trump:
        return trump & (best - 1)
    return trump | led & (best - 1)


def top_after(led: i64, top: i64, card: i64) -> i64:
    """Return the highest card of the suit led, once `card` is on the trick."""
    return card if card & led & (top - 1) else top


def duties(heading: i64, trump: i64, led: i64, top: i64, best: i64) -> tuple[i64, i64, i64, i64]:
    """Return the cards that would beat, follow, overtrump and trump, in that order.

    A player must meet the first of these duties that they can.
    """
    beat = led & (top - 1)
    if best & led:
        return beat if led == trump or heading != HEAD_NEVER else 0, led, 0, trump
    return beat if heading == HEAD_ALWAYS else 0, led, trump & (best - 1), trump


def playable(heading: i64, trump: i64, led: i64, top: i64, best: i64, held: i64) -> i64:
    """Return the kinds among `held` that may go on a trick that has begun."""
    beat, follow, overtrump, any_trump = duties(heading, trump, led, top, best)
    return held & beat or held & follow or held & overtrump or held & any_trump or held


def cards_shown_lacking(heading: i64, trump: i64, led: i64, top: i64, best: i64, card: i64) -> i64:
    """Return the kinds that a player cannot hold, if `card` is legal for them on this trick."""
    beat, follow, overtrump, any_trump = duties(heading, trump, led, top, best)
    if card & beat:
        return 0
    if card & follow:
        return beat
    if card & overtrump:
        return follow
    return follow | overtrump if card & any_trump else follow | any_trump
