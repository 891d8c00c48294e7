"""Counting a player's faults against the chances to commit them, and finding who stands out."""

from collections import Counter
from math import sqrt
from typing import Literal, NamedTuple

from meldhall_engine.core.holding import ONE
from meldhall_engine.core.seats import CLOCKWISE_FROM, SIDE_OF, Seat
from meldhall_engine.game import Game
from meldhall_engine.game.clock import TIMEOUTS_TO_FORFEIT
from meldhall_engine.hand.auction import high_bid
from meldhall_engine.hand.scoring import all_trick_points
from meldhall_engine.tricks import playable

Fault = Literal["reneges", "illegal_cards", "false_calls", "timeouts", "hopeless_bids", "rulings"]

_Z = 1.96


class FaultCount(NamedTuple):
    """A player's faults of one kind, and their chances to commit it.

    `occasions` counts hands, or for timeouts games: one slip can cause several faults.
    """

    faults: int = 0
    chances: int = 0
    occasions: int = 0

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the rate."""
        if not self.chances:
            return 0.0, 1.0
        rate, pull = min(self.faults / self.chances, 1), _Z**2 / self.chances
        half = _Z * sqrt(rate * (1 - rate) / self.chances + pull / (4 * self.chances))
        centre = rate + pull / 2
        return max(0.0, (centre - half) / (1 + pull)), min(1.0, (centre + half) / (1 + pull))


def errs_more_than_field(player: FaultCount, field: FaultCount) -> bool:
    """Whether a player erred more than once, and clearly more often than everybody else."""
    return player.occasions >= 2 and player.interval()[0] > field.interval()[1]


def count_faults(game: Game) -> dict[tuple[Seat, Fault], tuple[int, int]]:
    """Count each seat's faults and chances in the hand that has just been opened.

    Illegal cards have only their chances here, since a refused card is never in the game.
    """
    hand, strict = game.hand, game.setup.enforcement == "strict"
    faults: Counter[tuple[Seat, Fault]] = Counter()
    chances: Counter[tuple[Seat, Fault]] = Counter()
    for seat, could_renege in _chances_to_renege(game):
        chances[seat, "illegal_cards" if strict else "reneges"] += could_renege
        if not strict:
            chances[seat, "false_calls"] = 1
    for renege in hand.reneges:
        if renege.reason == "false_call":
            faults[renege.seat, "false_calls"] = chances[renege.seat, "false_calls"] = 1
        else:
            faults[renege.seat, "reneges"] += 1

    for call in hand.calls:
        chances[call.seat, "hopeless_bids"] = 1
    if (bid := high_bid(hand.calls)) and hand.melds:
        side = SIDE_OF[game.rules.players][bid.seat]
        meld = sum(counted.total for seat, counted in hand.melds.items() if seat in side)
        faults[bid.seat, "hopeless_bids"] += meld + all_trick_points(game.rules) < bid.amount

    if game.clock and hand.clock_at_deal:
        for seat, moves in game.clock.moves.items():
            timeouts = game.clock.timeouts[seat] - hand.clock_at_deal.timeouts[seat]
            faults[seat, "timeouts"] = timeouts
            # The timeout that forfeits is a turn on which no move is made.
            forfeited = seat == game.sheet[-1].forfeited_by
            chances[seat, "timeouts"] = moves - hand.clock_at_deal.moves[seat] + forfeited
    if hand.number == 1:
        chances.update((seat, "rulings") for seat in game.setup.seats)
    return {
        (seat, fault): (faults[seat, fault], count)
        for (seat, fault), count in chances.items()
        if count and _takes_part(game, seat)
    }


def _takes_part(game: Game, seat: Seat) -> bool:
    """Whether the seat's player really took part in the game.

    Anybody can be seated unasked, so a player must have entered, accepted or moved.
    """
    setup, clock = game.setup, game.clock
    accepted = seat in setup.must_accept and seat not in game.must_accept
    # With no clock, nothing is ever done in a player's name.
    if setup.tournament or setup.ladder or accepted or clock is None:
        return True
    # The clock moves for a seat at each timeout but the one that forfeits.
    return clock.moves[seat] > min(clock.timeouts[seat], TIMEOUTS_TO_FORFEIT - 1)


def _chances_to_renege(game: Game) -> list[tuple[Seat, bool]]:
    """List each card's player, and whether they held a card that would have been illegal."""
    if game.hand.trump is None or not game.play_has_begun:
        return []
    rounds = [(trick.leader, trick.cards) for trick in game.tricks] + [(game.leader, game.trick)]
    holdings, plays = dict(game.holdings), []
    for leader, cards in reversed(rounds):
        order = CLOCKWISE_FROM[game.rules.players][leader]
        for place, card in enumerate(cards):
            holdings[order[place]] = holding = holdings[order[place]] + ONE[card]
            allowed = playable(game.rules, game.hand.trump, cards[:place], holding)
            plays.append((order[place], allowed != holding))
    return plays
