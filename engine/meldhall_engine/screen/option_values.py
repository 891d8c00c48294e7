"""What each of a seat's options is worth in a deal."""

from collections.abc import Callable
from typing import NamedTuple

from meldhall_engine.core.multiset import EVERY_KIND, Multiset, places_in
from meldhall_engine.hand.scoring import all_trick_points
from meldhall_engine.playouts import Policy
from meldhall_engine.playouts.ranks import ACES
from meldhall_engine.screen.open_trick import trick_worth
from meldhall_engine.simulation import Simulation
from meldhall_engine.simulation.actions import AUCTION, BID, NAMING, PASS, PLAYING, TRUMP

# For each yardstick, the points of the choice that was made, and then those of its rivals.
Worths = tuple[list[float], ...]

# A playout leaves many cards level, and this much of the trick at hand parts them.
_TIE_BREAK = 0.2


class OptionValuer(NamedTuple):
    """A seat's options at one decision, with a way to value them for each of `kinds`.

    A choice that is better by `notable` points is one that a player would be likely to prefer.
    """

    kinds: tuple[str, ...]
    worths: Callable[[Simulation], Worths]
    notable: float


def option_valuer_at(sim: Simulation, actions: list[int], policy: Policy) -> OptionValuer | None:
    """Return the options of the seat to move, which took these actions; or None if it had none."""
    table, made = all_trick_points(sim.rules), actions[0]
    if sim.to_give:
        if len(packets := _packets_like(sim, actions)) < 2:
            return None
        return OptionValuer(("packets",), lambda deal: (_melds(deal, packets),), table / 30)
    if sim.stage == AUCTION:
        # Only whether to bid is weighed. The size of a bid is where conventions live.
        made, rivals = min(made, BID), [PASS, BID] if sim.lowest_bid() else []
    elif sim.stage == NAMING:
        rivals = [action for action in sim.legal_actions() if TRUMP <= action < PASS]
    else:
        rivals = places_in(sim.legal_cards())
    if made not in rivals or len(rivals) < 2:
        return None
    ordered = [made, *(action for action in rivals if action != made)]
    if sim.stage == PLAYING:
        return OptionValuer(
            ("cards", "tricks"), lambda deal: _cards(policy, deal, ordered), table / 125
        )
    kind = "calls" if sim.stage == AUCTION else "packets"
    return OptionValuer((kind,), lambda deal: (_margins(policy, deal, ordered),), table / 4)


def _cards(policy: Policy, deal: Simulation, cards: list[int]) -> Worths:
    """Value cards by the side's trick points in the whole hand, and in the trick at hand."""
    side, bonus = deal.actor % 2, deal.tables.last_trick_bonus
    # What one side gains in a trick the other loses, so `trick_worth` counts it twice.
    in_trick = [trick_worth(deal, card) * deal.card_points[0] / 200 for card in cards]
    in_hand = []
    for card, soon in zip(cards, in_trick, strict=True):
        end = policy.after(deal, card)
        in_hand.append(end.counters[side] + bonus * (end.leader % 2 == side) + _TIE_BREAK * soon)
    return in_hand, in_trick


def _margins(policy: Policy, deal: Simulation, actions: list[int]) -> list[float]:
    return [policy.after(deal, action).margin(deal.actor) for action in actions]


def _packets_like(sim: Simulation, cards: list[int]) -> list[tuple[Multiset, int]]:
    """List the packet, and those that differ in one plain card, each with the meld that is kept.

    Trumps and aces are left alone: honest players pass them by rule, or on what the bids told.
    """
    packet, hand, plain = Multiset(), sim.hands[sim.actor], EVERY_KIND & ~sim.trump & ~ACES
    for card in cards:
        packet.add(1 << card)
    packets = [packet]
    for out in places_in(packet.once & plain):
        for into in places_in(hand.minus(packet).once & plain & ~(1 << out)):
            packets.append(swapped := packet.copy())
            swapped.remove(1 << out)
            swapped.add(1 << into)
    return [(each, sim.melder.points(hand.minus(each), sim.suit)) for each in packets]


def _melds(deal: Simulation, packets: list[tuple[Multiset, int]]) -> list[float]:
    partner = deal.hands[deal.actor ^ 2]
    melds = (kept + deal.melder.points(partner.plus(given), deal.suit) for given, kept in packets)
    return list(map(float, melds))
