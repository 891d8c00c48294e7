"""Measuring how much better each decision of a hand suits the true deal than other deals.

That figure is the decision's fit. With the points that it wasted, it makes up its weight.

If a choice cannot depend on which of those deals is the true one, its fit averages exactly zero,
however good or bad the player is, and however good or bad the playouts are.
"""

from collections.abc import Container, Sequence
from hashlib import blake2b
from math import exp, log
from operator import attrgetter
from random import Random
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct

from meldhall_engine.cards import in_order
from meldhall_engine.core.seats import CLOCKWISE_FROM, SEATS, Seat
from meldhall_engine.decisions import PlayedHand
from meldhall_engine.moves import Move
from meldhall_engine.playouts import Policy
from meldhall_engine.refusals import Invalid
from meldhall_engine.screen.calibration import (
    DOCKED_FOR_WASTE,
    KINDS,
    ORDINARY_WASTE,
    is_calibrated_for,
)
from meldhall_engine.screen.option_values import option_valuer_at
from meldhall_engine.screen.other_deals import other_deals
from meldhall_engine.simulation import Simulation
from meldhall_engine.simulation.actions import AUCTION, PLAYING

# Raise this when the weights change, so that a server works its stored ones out again.
METHOD = 1
OTHER_DEALS = 11
# Added to a choice's chance, so that no one decision's fit is beyond log 6 either way.
_DAMPING = 0.2


class Weight(Struct, frozen=True, array_like=True):
    """What was measured of one decision: its fit, and its worth in points.

    The decision is `moves[place]`, made in a `trick` or with 0 before play.

    `here` is its points over its rivals' average in the true deal, and `elsewhere` in the others.
    `waste` is how far a card fell short of the best in those others.
    """

    place: int
    trick: int
    move: Move
    fit: float
    here: float
    elsewhere: float
    waste: float


class SeatWeights(Struct, frozen=True, array_like=True):
    """One seat's hand, with its `fits` added up for each of `KINDS`.

    `stake` is the points between its best and worst cards, judged from its own view, and `waste`
    is how many of them it gave up.
    """

    fits: tuple[float, ...]
    stake: float
    waste: float
    best_fit: Weight | None
    most_wasteful: Weight | None

    def fits_that_count(self) -> list[float]:
        fits = list(self.fits)
        if self.stake:
            beyond = max(0.0, self.waste / self.stake - ORDINARY_WASTE)
            fits[KINDS.index("cards")] -= DOCKED_FOR_WASTE * beyond
        return fits


class WeighedHand(Struct, frozen=True, array_like=True):
    """The weights of one hand's decisions, by seat.

    `deal` is the same for the same cards, however the table is turned.
    """

    number: int
    deal: str
    dealer: Seat
    measured: bool
    seats: dict[Seat, SeatWeights]


class _Weighed(NamedTuple):
    fits: dict[str, float]
    weight: Weight
    stake: float


def weigh_decisions(hand: PlayedHand, only: Container[Seat] = SEATS[4]) -> WeighedHand:
    """Weigh the decisions of these seats. The cards seed the sampling, so the answer is fixed."""
    seats, measured = SEATS[hand.rules.players], is_calibrated_for(hand.rules)
    order = CLOCKWISE_FROM[hand.rules.players][hand.dealer]
    dealt = " ".join("".join(in_order(hand.deal[seat])) for seat in order)
    deal = blake2b(dealt.encode(), digest_size=9).hexdigest()
    weighed: dict[Seat, list[_Weighed]] = {seat: [] for seat in seats if seat in only}
    sim, policy = Simulation.from_hands(hand.rules, hand.deal, hand.dealer), Policy(hand.rules)
    # With table talk, a player may lawfully know anything.
    for place, move in enumerate(() if hand.rules.table_talk else hand.moves):
        if not (measured or sim.stage == AUCTION):
            break
        try:
            actions = sim.actions_of(move)
        except Invalid:
            break  # After a renege, the cards played no longer prove what they seem to.
        if (seat := seats[sim.actor]) in weighed and place not in hand.timeouts:
            knows_partner = _holds_both(hand, seat)
            if found := _weigh_decision(sim, place, move, knows_partner, policy, deal):
                weighed[seat].append(found)
        for action in actions:
            sim.step(action)
    totals = {seat: _added_up(each) for seat, each in weighed.items()}
    return WeighedHand(hand.number, deal, hand.dealer, measured, totals)


def fit_of(worths: Sequence[list[float]], notable: float) -> float:
    """Compare how likely a player who saw the deal is to make the first choice, in each deal.

    The first row is the true deal. Taken as the true one in turn, the rows' fits add up to zero.
    """
    log_chances = []
    for row in worths:
        best = max(row)
        pulls = [exp((worth - best) / notable) for worth in row]
        log_chances.append(log(pulls[0] / sum(pulls) + _DAMPING))
    return log_chances[0] - sum(log_chances) / len(worths)


def _holds_both(hand: PlayedHand, seat: Seat) -> bool:
    if hand.rules.players != 4 or not hand.seats[seat]:
        return False
    return hand.seats[seat].casefold() == hand.seats[CLOCKWISE_FROM[4][seat][2]].casefold()


def _weigh_decision(
    sim: Simulation, place: int, move: Move, knows_partner: bool, policy: Policy, seed: str
) -> _Weighed | None:
    options = option_valuer_at(sim, sim.actions_of(move), policy)
    if options is None or (knows_partner and sim.to_give):
        return None
    if not (others := other_deals(sim, knows_partner, OTHER_DEALS, Random(f"{seed} {place}"))):
        return None
    by_deal = [options.worths(deal) for deal in (sim, *others)]
    worths = dict(zip(options.kinds, zip(*by_deal, strict=True), strict=True))
    fits = {kind: fit_of(rows, options.notable) for kind, rows in worths.items()}
    true, *rest = worths[max(fits, key=fits.__getitem__)]
    here, elsewhere = (row[0] - fmean(row[1:]) for row in (true, _averages(rest)))
    trick, stake, waste = 0, 0.0, 0.0
    if sim.stage == PLAYING:
        trick, blind = len(sim.plays) // sim.players + 1, _averages(worths["cards"][1:])
        stake, waste = max(blind) - min(blind), max(blind) - blind[0]
    points = (round(each, 1) for each in (here, elsewhere, waste))
    return _Weighed(fits, Weight(place, trick, move, round(sum(fits.values()), 3), *points), stake)


def _averages(rows: Sequence[list[float]]) -> list[float]:
    return [sum(column) / len(rows) for column in zip(*rows, strict=True)]


def _added_up(decisions: list[_Weighed]) -> SeatWeights:
    fits = [sum(each.fits.get(kind, 0.0) for each in decisions) for kind in KINDS]
    weights = [each.weight for each in decisions]
    # A fit can be high by a narrow win over one rival, which would show a reader nothing.
    telling = [each for each in weights if each.here > max(each.elsewhere, 0)]
    return SeatWeights(
        fits=tuple(round(fit, 3) for fit in fits),
        stake=round(sum(each.stake for each in decisions), 1),
        waste=round(sum(each.waste for each in weights), 1),
        best_fit=max(telling, key=attrgetter("fit"), default=None),
        most_wasteful=max(weights, key=attrgetter("waste"), default=None),
    )
