"""What a card is worth in the trick at hand, with every hand open. A wheel compiles this.

A player who peeks gains most plainly here: by leading to a partner's ace, by steering clear of a
void, or by throwing a counter on a trick that the partner has yet to win.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from meldhall_engine.core.kernel import beaters, playable, suit_of, top_after
from meldhall_engine.core.multiset import bit_of, lowest_place
from meldhall_engine.simulation.simulation import Simulation

if TYPE_CHECKING:
    from mypy_extensions import i64

# In hundredths of a counter, from the ace down: what a card would be worth later, if it were kept.
_TRUMP_KEPT: Final = [150, 100, 80, 70, 65, 60]
_PLAIN_KEPT: Final = [80, 15, 5, 2, 1, 0]
_THE_LEAD: Final = 15
_FAR: Final = 1 << 30


def trick_worth(sim: Simulation, card: i64) -> i64:
    """Return the mover's gain from the trick, in hundredths of a counter, if all then play best."""
    ours = sim.winner >= 0 and sim.winner % 2 == sim.actor % 2
    pot: i64 = 100 * sim.trick_points // int(sim.card_points[0])
    return _after(sim, sim.actor, bit_of(card), sim.led, sim.top, sim.best, ours, pot)


def _after(
    sim: Simulation, seat: i64, bit: i64, led: i64, top: i64, best: i64, ours: bool, pot: i64
) -> i64:
    card, is_ally = lowest_place(bit), (seat ^ sim.actor) & 1 == 0
    if not led:
        led, top, best, ours = suit_of(bit), bit, bit, is_ally
    elif bit & beaters(sim.trump, led, best):
        best, ours = bit, is_ally
    top = top_after(led, top, bit)
    pot += 100 * sim.card_points[card] // sim.card_points[0]
    kept: i64 = (_TRUMP_KEPT if bit & sim.trump else _PLAIN_KEPT)[card % 6]
    spent = -kept if is_ally else kept
    seat = (seat + 1) & 3
    if seat == sim.leader:
        return spent + (pot + _THE_LEAD if ours else -pot - _THE_LEAD)
    replies = playable(sim.heading, sim.trump, led, top, best, sim.hands[seat].once)
    outcome: i64 = _FAR if is_ally else -_FAR
    while replies:
        worth = _after(sim, seat, replies & -replies, led, top, best, ours, pot)
        if worth < outcome if is_ally else worth > outcome:
            outcome = worth
        replies &= replies - 1
    return spent + outcome
