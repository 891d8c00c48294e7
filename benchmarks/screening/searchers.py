"""Bots that try each choice in some deals. They differ in where their deals come from."""

from collections.abc import Callable
from random import Random
from typing import Literal

from meldhall_engine.cards import CARDS, SUITS
from meldhall_engine.core.kernel import beaters, playable, suit_of, top_after
from meldhall_engine.core.multiset import EVERY_KIND, lowest_place, places_in
from meldhall_engine.core.seats import SEATS, SIDES
from meldhall_engine.playouts import Policy
from meldhall_engine.playouts.ranks import ACES
from meldhall_engine.rules import Rules
from meldhall_engine.screen.other_deals import bits_in, redealt
from meldhall_engine.simulation import Simulation
from meldhall_engine.simulation.actions import AUCTION, BID, NAMING, PASS, PLAYING
from meldhall_engine.solver import Solver

# It returns one action, or one for each card of a packet.
Player = Callable[[Simulation, Random], list[int]]

DEALS = 10
# What a card is worth if it is kept, in tens of points, from the ace down: in trump, and outside.
_KEPT = ((1.8, 1.2, 0.9, 0.8, 0.7, 0.7), (0.9, 0.2, 0.05, 0.03, 0.01, 0.0))


class RuleOfThumb:
    """The playouts' own policy, which is weak with noise."""

    def __init__(self, rules: Rules, noise: float = 0.0) -> None:
        self.policy = Policy(rules, 0, noise, noise)

    def __call__(self, sim: Simulation, rng: Random) -> list[int]:
        self.policy.reseed(rng.getrandbits(30))
        sim, actions = sim.copy(), []
        for _ in range(sim.to_give or 1):
            actions.append(self.policy.choose(sim))
            sim.step(actions[-1])
        return actions


class Searcher:
    """Takes the choice that is best on average over its `deals`, by the screen's own yardsticks."""

    def __init__(self, rules: Rules) -> None:
        self.usual = RuleOfThumb(rules)
        self._policy = Policy(rules, 0, 0.0, 0.05)

    def deals(self, sim: Simulation, rng: Random) -> list[Simulation]:
        raise NotImplementedError

    def __call__(self, sim: Simulation, rng: Random) -> list[int]:
        usual = self.usual(sim, rng)
        if sim.to_give:
            return _melding_most(sim, self.deals(sim, rng), usual)
        if sim.stage == AUCTION:
            choices = [PASS, BID] if usual[0] in (PASS, BID) and sim.lowest_bid() else []
        else:
            choices = sim.legal_actions() if sim.stage == NAMING else places_in(sim.legal_cards())
        if len(choices) < 2 or usual[0] not in choices:
            return usual
        worths = dict(
            zip(
                choices,
                self.worths(self.deals(sim, rng), choices, rng.getrandbits(30)),
                strict=True,
            )
        )
        return [max(choices, key=lambda choice: (worths[choice], choice == usual[0]))]

    def worths(self, deals: list[Simulation], actions: list[int], seed: int) -> list[float]:
        return [self.worth(deals, action, seed) for action in actions]

    def worth(self, deals: list[Simulation], action: int, seed: int) -> float:
        seat, in_play = deals[0].actor, deals[0].stage == PLAYING
        self._policy.reseed(seed)
        ends = [self._policy.after(deal, action) for deal in deals]
        if in_play:
            return sum(end.counters[seat % 2] + end.margin(seat) / 20 for end in ends)
        return sum(end.margin(seat) for end in ends)


class Cheat(Searcher):
    """Sees its partner's cards, or everybody's. With `cards_only`, it looks only during play."""

    def __init__(self, rules: Rules, sees: Literal["partner", "all"], cards_only: bool) -> None:
        super().__init__(rules)
        self._sees, self._cards_only = sees, cards_only

    def __call__(self, sim: Simulation, rng: Random) -> list[int]:
        if self._cards_only and sim.stage != PLAYING:
            return self.usual(sim, rng)
        return super().__call__(sim, rng)

    def deals(self, sim: Simulation, rng: Random) -> list[Simulation]:
        if self._sees == "all":
            return [sim] * (DEALS // 2)
        if sim.stage != PLAYING:
            return redealt(sim, [sim.actor ^ 1, sim.actor ^ 3], [EVERY_KIND], DEALS, rng)
        sampler = sim.sampler_for_side(SEATS[4][sim.actor])
        return [sampler.draw(rng) for _ in range(DEALS)]


class OneTrickCheat(Cheat):
    """Uses no playouts: it works out the trick in hand by minimax, and prices the cards spent."""

    def __init__(self, rules: Rules, sees: Literal["partner", "all"]) -> None:
        super().__init__(rules, sees, cards_only=True)

    def worth(self, deals: list[Simulation], action: int, seed: int) -> float:
        return sum(_trick_worth(deal, action) for deal in deals[: 1 if self._sees == "all" else 4])


def _trick_worth(sim: Simulation, action: int) -> float:
    hands, trump, me = [hand.once for hand in sim.hands], sim.trump, sim.actor
    unit = sim.card_points[0]

    def after(bit: int, seat: int, led: int, top: int, best: int, wins: int, pot: int) -> float:
        card, sign = lowest_place(bit), 1 if seat % 2 == me % 2 else -1
        if not led:
            led, top, best, wins = suit_of(bit), bit, bit, sign
        elif bit & beaters(trump, led, best):
            best, wins = bit, sign
        top, pot = top_after(led, top, bit), pot + sim.card_points[card]
        spent, seat = -sign * _KEPT[not bit & trump][card % 6], (seat + 1) % 4
        if seat == sim.leader:
            return spent + wins * (pot / unit + 0.2)
        replies = places_in(playable(sim.heading, trump, led, top, best, hands[seat]))
        ends = [after(1 << reply, seat, led, top, best, wins, pot) for reply in replies]
        return spent + (min(ends) if sign > 0 else max(ends))

    wins = 1 if sim.winner % 2 == me % 2 else -1
    return after(1 << action, me, sim.led, sim.top, sim.best, wins, sim.trick_points)


def _melding_most(sim: Simulation, deals: list[Simulation], usual: list[int]) -> list[int]:
    """Change the usual packet's plain cards, one at a time, while that adds to the side's meld."""
    hand, plain = sim.hands[sim.actor], EVERY_KIND & ~sim.trump & ~ACES
    partners = [deal.hands[sim.actor ^ 2] for deal in deals]

    def meld(packet: list[int]) -> int:
        kept = hand.copy()
        for bit in packet:
            kept.remove(bit)
        given, points = hand.minus(kept), sim.melder.points
        return sum(points(kept, sim.suit) + points(each.plus(given), sim.suit) for each in partners)

    packet = [1 << card for card in usual]
    for place in [place for place, bit in enumerate(packet) if bit & plain]:
        swaps = [
            [*packet[:place], bit, *packet[place + 1 :]]
            for bit in set(bits_in(hand, plain))
            if packet.count(bit) < hand.count(bit)
        ]
        packet = max([packet, *swaps], key=meld)
    return [lowest_place(bit) for bit in packet]


class SolverCheat(Cheat):
    """Goes by the solver's rules of thumb for open hands, and solves the last tricks exactly."""

    def __init__(self, rules: Rules, sees: Literal["partner", "all"]) -> None:
        super().__init__(rules, sees, cards_only=True)

    def worths(self, deals: list[Simulation], cards: list[int], seed: int) -> list[float]:
        totals = [0.0] * len(cards)
        for deal in deals[: 1 if self._sees == "all" else 6]:
            plays = deal.plays[len(deal.plays) - deal.in_trick :]
            on_table = [CARDS[play % 24] for play in plays]
            hands = {seat: list(deal.hand(seat)) for seat in SEATS[4]}
            for play in plays:
                hands[SEATS[4][play // 24]].append(CARDS[play % 24])
            leader, side = SEATS[4][deal.leader], SIDES[4][deal.actor % 2]
            solver = Solver(deal.rules, SUITS[deal.suit], hands, leader, side)
            for place, card in enumerate(cards):
                exact = 5 if self._sees == "all" else 2
                totals[place] += solver.rollout([*on_table, CARDS[card]], exact)
        return totals


class Thrower(RuleOfThumb):
    """Bids and passes as usual, and then plays any card but the one that it would have played."""

    def __call__(self, sim: Simulation, rng: Random) -> list[int]:
        usual = super().__call__(sim, rng)
        if sim.stage != PLAYING:
            return usual
        return [rng.choice([c for c in places_in(sim.legal_cards()) if c != usual[0]] or usual)]
