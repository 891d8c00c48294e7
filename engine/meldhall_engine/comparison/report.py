"""Where a bot loses points: each game reviewed alone, and the reviews added up."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple

from meldhall_engine.comparison.mistakes import (
    ROLLED_OUT,
    Expert,
    Mistake,
    PossibleMistake,
    possible_mistakes,
    worst_mistakes,
)
from meldhall_engine.comparison.phases import PHASES, Phase, StandIn, split_hand
from meldhall_engine.comparison.statistics import PointsTally
from meldhall_engine.core.seats import SIDE_OF, SIDES, Seat, Side
from meldhall_engine.decisions import PlayedHand
from meldhall_engine.moves import Bid

_SET = ("set", "went_set", "no_marriage", "short_meld")


@dataclass
class Bidding:
    """How one bot's sides bid. Each of its sides counts a hand."""

    hands: int = 0
    bid: int = 0
    contracts: int = 0
    set: int = 0

    def add(self, other: "Bidding") -> None:
        self.hands += other.hands
        self.bid += other.bid
        self.contracts += other.contracts
        self.set += other.set


@dataclass
class GameReview:
    """What a game, or a set of games, cost the bot. `deal` is the cost of the cards it got."""

    hands: int = 0
    deal: float = 0
    lost: dict[Phase, float] = field(default_factory=lambda: dict.fromkeys(PHASES, 0.0))
    ours: Bidding = field(default_factory=Bidding)
    theirs: Bidding = field(default_factory=Bidding)
    candidates: list[PossibleMistake] = field(default_factory=list)
    # How many games the bot played on each side.
    sides: Counter[Side] = field(default_factory=Counter)

    def add(self, other: "GameReview") -> None:
        self.hands += other.hands
        self.deal += other.deal
        self.lost = {phase: self.lost[phase] + other.lost[phase] for phase in PHASES}
        self.ours.add(other.ours)
        self.theirs.add(other.theirs)
        self.candidates += other.candidates
        self.sides.update(other.sides)

    @property
    def is_mirrored(self) -> bool:
        """Whether the bot played every side equally often."""
        return len(self.sides) > 1 and len(set(self.sides.values())) == 1


def review_game(
    hands: Sequence[PlayedHand], seats: Collection[Seat], stand_in: StandIn, worst: int
) -> GameReview:
    """Review the finished hands of a game for the bot in `seats`."""
    players = hands[0].rules.players
    ours = {SIDE_OF[players][seat] for seat in seats}
    review = GameReview(
        len(hands), sides=Counter({side: int(side in ours) for side in SIDES[players]})
    )
    for hand in hands:
        split = split_hand(hand, ours, stand_in)
        review.add(GameReview(0, split.deal, split.phases))
        for side, bidding in _bidding_in(hand).items():
            (review.ours if side in ours else review.theirs).add(bidding)
        if worst:
            review.candidates += possible_mistakes(hand, seats)
    return review


def _bidding_in(hand: PlayedHand) -> dict[Side, Bidding]:
    assert hand.result is not None
    side_of = SIDE_OF[hand.rules.players]
    sides = {side: Bidding(hands=1) for side in side_of.values()}
    for move, game in zip(hand.moves, hand.states(), strict=False):
        if game.phase != "auction":
            break
        if isinstance(move, Bid) and game.to_act:
            sides[side_of[game.to_act]].bid = 1
    if (contract := hand.result.contract) and hand.result.sides:
        sides[side_of[contract.seat]].contracts = 1
        sides[side_of[contract.seat]].set = int(hand.result.outcome in _SET)
    return sides


class _Set(NamedTuple):
    hands: int
    lost: dict[Phase, float]
    deal: float
    is_mirrored: bool


class Report(NamedTuple):
    """The points a hand that a bot loses. `phases` and `deal` add up to `total`."""

    total: PointsTally
    phases: dict[Phase, PointsTally]
    # None if every game was mirrored.
    deal: PointsTally | None
    ours: Bidding
    theirs: Bidding
    worst: Sequence[Mistake] = ()

    @property
    def weakest(self) -> Phase | None:
        """The phase that loses most, of those whose intervals show a loss."""
        losing = [p for p, tally in self.phases.items() if (tally.points_interval or (0,))[0] > 0]
        return max(losing, key=lambda phase: self.phases[phase].points_per_hand, default=None)


class ReportTally:
    """Adds up reviews, and keeps only the decisions that may be among the `worst` of a phase."""

    def __init__(self, worst: int, sequential: bool = False) -> None:
        self._worst, self._sequential = worst, sequential
        self._sets: list[_Set] = []
        self._ours, self._theirs = Bidding(), Bidding()
        self._candidates: dict[Phase, list[PossibleMistake]] = {phase: [] for phase in PHASES}

    def add(self, review: GameReview) -> None:
        """Count the review of one set of games that shared their deals."""
        self._sets.append(_Set(review.hands, review.lost, review.deal, review.is_mirrored))
        self._ours.add(review.ours)
        self._theirs.add(review.theirs)
        for phase, kept in self._candidates.items():
            kept += (candidate for candidate in review.candidates if candidate.phase == phase)
            kept[:] = nlargest(
                ROLLED_OUT * self._worst, kept, key=lambda candidate: candidate.swing
            )

    def report(self) -> Report:
        """Return the figures, without the worst decisions."""
        total, deal = PointsTally(self._sequential), PointsTally(self._sequential)
        phases = {phase: PointsTally(self._sequential) for phase in PHASES}
        # When one mirrored game outlasts the other, the luck of its last deals is left over. Its
        # mean is zero, and it goes to the phases as in a least-squares adjustment: so a phase
        # that the bots play alike gets none.
        squares = {phase: sum(each.lost[phase] ** 2 for each in self._sets) for phase in PHASES}
        whole = sum(squares.values())
        for each in self._sets:
            shared = each.deal if each.is_mirrored and whole else 0
            total.add_points(each.hands, each.deal + sum(each.lost.values()))
            deal.add_points(each.hands, each.deal - shared)
            for phase, tally in phases.items():
                share = squares[phase] / whole if whole else 0
                tally.add_points(each.hands, each.lost[phase] + shared * share)
        has_luck = deal.points_per_hand or not all(each.is_mirrored for each in self._sets)
        return Report(total, phases, deal if has_luck else None, self._ours, self._theirs)

    def worst(self, expert: Expert) -> list[Mistake]:
        """Return the worst decisions of every phase, the costliest first."""
        found = (worst_mistakes(kept, expert, self._worst) for kept in self._candidates.values())
        return sorted((each for some in found for each in some), key=lambda each: -each.cost)
