"""Valuing the end of a hand for the seat that is choosing."""

from meldhall_engine.core.seats import NUMBER_OF, SIDES
from meldhall_engine.game import View
from meldhall_engine.hand.scoring import all_trick_points, winner_at_target
from meldhall_engine.hand.settlement import settle_play
from meldhall_engine.simulation import Simulation

# Winning the game counts for this share of the target, on top of the hand's points.
_GAME = 0.3
# Playouts err, so a trick point is worth a little even where the sheet would not show it.
_SPARE_POINT = 0.1


class Payoff:
    """Values a hand's end: our score less the others' mean, and more if it ends the game."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self._rules = view.rules
        self._sides = SIDES[view.rules.players]
        self._ours = NUMBER_OF[view.seat] % len(self._sides)
        self._before = [view.scores[side] for side in self._sides]
        self._table = all_trick_points(view.rules)

    def of(self, sim: Simulation) -> float:
        """Value a hand that is over."""
        if sim.outcome not in ("made", "set"):
            return self._of_scores(sim, sim.side_scores)
        bidders = sim.bidder % sim.sides
        points = sim.counters[bidders] + sim.buried_points()
        points += sim.tables.last_trick_bonus * (sim.leader % sim.sides == bidders)
        return self._of_scores(sim, sim.side_scores) + self._spare(sim, points)

    def if_bidders_take(self, sim: Simulation, points: int) -> float:
        """Value a hand from the bidders' trick points. Two lone defenders share the rest."""
        bidders, share = sim.bidder % sim.sides, (self._table - points) // (sim.sides - 1)
        won = [points if side == bidders else share for side in range(sim.sides)]
        _, scores = settle_play(self._rules, sim.bid, bidders, sim.meld, won, won, [0] * sim.sides)
        return self._of_scores(sim, scores) + self._spare(sim, points)

    def _spare(self, sim: Simulation, points: int) -> float:
        bidding = sim.bidder % sim.sides == self._ours
        return _SPARE_POINT * (points if bidding else self._table - points)

    def _of_scores(self, sim: Simulation, scores: list[int]) -> float:
        ours, target = self._ours, self._rules.target
        margin = scores[ours] - (sum(scores) - scores[ours]) / (len(scores) - 1)
        if max(self._before) + max(scores) < target:
            return margin
        totals = {side: self._before[n] + scores[n] for n, side in enumerate(self._sides)}
        if winner := winner_at_target(self._rules, totals, self._sides[sim.bidder % sim.sides]):
            margin += _GAME * (target if winner == self._sides[ours] else -target)
        return margin
