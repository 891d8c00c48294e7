"""`Simulation` and `Sampler`: what search and learning programs call."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from operator import index
from random import Random
from typing import TYPE_CHECKING, SupportsIndex

from meldhall_engine.cards import Card, check_deck_has, parse_card
from meldhall_engine.core.multiset import Multiset, bit_of, multiset_of, places_in
from meldhall_engine.core.seats import NUMBER_OF, SEATS, SIDES, Seat, Side
from meldhall_engine.game.state import Phase
from meldhall_engine.game.views import View
from meldhall_engine.hand.scoring import HandScore
from meldhall_engine.moves import Move
from meldhall_engine.refusals import Invalid
from meldhall_engine.rules import Rules, deck_of
from meldhall_engine.simulation import conversion
from meldhall_engine.simulation.actions import OVER, PHASES
from meldhall_engine.simulation.inference import HiddenCardSampler, Lean
from meldhall_engine.simulation.position import KINDS, Position, RuleConstants, rule_constants_for

if TYPE_CHECKING:
    from mypy_extensions import i64


class Simulation(Position):
    """One hand, from the first call to its score, with every card in sight."""

    @staticmethod
    def deal(rules: Rules, rng: Random, dealer: Seat = "N") -> Simulation:
        """Shuffle, and deal a new hand."""
        tables: RuleConstants = rule_constants_for(rules)
        deck, random = tables.deck_places.copy(), rng.random
        piles = [Multiset() for _ in range(tables.players + 1)]
        left: i64 = len(deck)
        for pile in piles:
            for _ in range(min(left, tables.hand_size)):
                place: i64 = int(random() * float(left))
                left -= 1
                pile.add(bit_of(deck[place]))
                deck[place] = deck[left]
        widow = piles.pop()
        return Simulation(tables, _number_of(tables, dealer), piles, widow)

    @staticmethod
    def from_hands(
        rules: Rules, hands: Mapping[Seat, Iterable[Card]], dealer: Seat = "N"
    ) -> Simulation:
        """Start a hand with these cards as dealt. Any widow is the cards that are left."""
        tables: RuleConstants = rule_constants_for(rules)
        seats = SEATS[rules.players]
        if set(hands) != set(seats):
            raise Invalid("wrong_seats", f"Give a hand for each of {', '.join(seats)}.")
        dealt = [[parse_card(card) for card in hands[seat]] for seat in seats]
        for seat, hand in zip(seats, dealt, strict=True):
            if len(hand) != tables.hand_size:
                why = f"{seat} has {len(hand)} cards, and a hand is {tables.hand_size}."
                raise Invalid("wrong_count", why)
        cards = [card for hand in dealt for card in hand]
        check_deck_has(cards, deck_of(rules))
        widow = multiset_of((Counter(deck_of(rules)) - Counter(cards)).elements())
        held = [multiset_of(hand) for hand in dealt]
        return Simulation(tables, _number_of(tables, dealer), held, widow)

    @staticmethod
    def sample(view: View, rng: Random) -> Simulation:
        """Return the view's hand where it stands, with unseen cards that fit. See `sampler`."""
        return Simulation.sampler(view).draw(rng)

    @staticmethod
    def sampler(view: View, lean: Lean | None = None) -> Sampler:
        """Work out what the view proves, once, for drawing many samples.

        `lean` favours some deals. For a seat it has 24 factors, one for each kind of card: a deal's
        chance is multiplied by that for each copy in the hand, played or not.
        """
        if view.seat is None:
            raise Invalid("no_seat", "Only a seat's view can be sampled, and not a spectator's.")
        if view.phase == "over":
            raise Invalid("hand_over", "The game is over, so there is no hand to sample.")
        tables: RuleConstants = rule_constants_for(view.rules)
        hands = [Multiset() for _ in range(tables.players)]
        known = Simulation(tables, NUMBER_OF[view.dealer], hands, Multiset())
        conversion.fill_position_from_view(view, view.seat, known)
        may_renege = view.enforcement != "strict"
        _check_lean(known, lean or {})
        return Sampler(
            known, HiddenCardSampler(known, NUMBER_OF[view.seat], lean or {}, may_renege, False)
        )

    def sampler_for(self, seat: Seat, lean: Lean | None = None) -> Sampler:
        """Return a sampler that knows only what this seat has seen."""
        return self._sampler(seat, lean or {}, False)

    def sampler_for_side(self, seat: Seat, lean: Lean | None = None) -> Sampler:
        """Return a sampler that knows what this seat has seen, and its partner's cards."""
        if self.players != 4:
            raise Invalid("no_partner", "With three players, nobody has a partner.")
        return self._sampler(seat, lean or {}, True)

    def _sampler(self, seat: Seat, lean: Lean, with_partner: bool) -> Sampler:
        if self.stage == OVER:
            raise Invalid("hand_over", "The hand is over, so there is nothing to sample.")
        _check_lean(self, lean)
        known = self.copy()
        return Sampler(
            known, HiddenCardSampler(known, self.number_of(seat), lean, False, with_partner)
        )

    def copy(self) -> Simulation:
        return self.with_hands(self.hands)

    def with_hands(self, hands: list[Multiset]) -> Simulation:
        """Return a copy with other hands, unchecked. It makes sense only until cards are given."""
        twin = Simulation(self.tables, self.dealer, [hand.copy() for hand in hands], self.widow)
        twin.copy_progress(self)
        return twin

    def __copy__(self) -> Simulation:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        # Compiled, this class has no `__dict__`, and `tables` stands for the fields made from it.
        state = {name: getattr(self, name) for name in _PROGRESS}
        return Simulation, (self.tables, self.dealer, self.hands, self.widow), state

    def __setstate__(self, state: dict[str, object]) -> None:
        for name, value in state.items():
            setattr(self, name, value)

    @property
    def to_act(self) -> Seat | None:
        return SEATS[4][self.actor] if self.actor >= 0 else None

    @property
    def phase(self) -> Phase:
        return PHASES[self.stage]

    def number_of(self, seat: Seat) -> int:
        """Return the number that a seat has in the fields of `Position`."""
        return _number_of(self.tables, seat)

    def hand(self, seat: Seat) -> tuple[Card, ...]:
        return self.hands[self.number_of(seat)].cards()

    def is_over(self) -> bool:
        return self.stage == OVER

    def legal_actions(self) -> list[int]:
        """List the legal actions in rising order. Of the bids, only the lowest is listed."""
        return places_in(self.legal_mask())

    def apply(self, action: SupportsIndex) -> None:
        """Take an action, or raise `IllegalMove` and change nothing."""
        number = action if isinstance(action, int) else index(action)
        if not self.allows(number):
            raise conversion.illegal_action_refusal(self, number)
        self.step(number)

    def scores(self) -> dict[Side, int]:
        """Return what each side scores for the hand: 0 until it is over, and if it is void."""
        return dict(zip(SIDES[self.players], self.side_scores, strict=True))

    def hand_score(self) -> HandScore | None:
        """Return each side's meld, trick points and score, once the hand has been scored."""
        return conversion.score_of(self)

    def actions_of(self, move: Move) -> list[int]:
        """Return the actions that make this move: one, or one for each card of a `Give`."""
        return conversion.actions_of(self, move)

    def move_of(self, *actions: SupportsIndex) -> Move:
        """Return the move that an action would make now. A `Give` takes one for each card."""
        return conversion.move_of(self, [index(action) for action in actions])

    def apply_move(self, move: Move) -> None:
        for action in self.actions_of(move):
            self.step(action)

    def view(self, seat: Seat, scores: Mapping[Side, int] | None = None) -> View:
        """Return what a seat sees, as a bot would be shown it in a game that stood at `scores`."""
        return conversion.view_of(self, self.number_of(seat), scores)


class Sampler:
    """Draws the deals that fit what one seat has seen, with every such shuffle equally likely."""

    def __init__(self, known: Simulation, knowledge: HiddenCardSampler) -> None:
        self._known = known
        self._knowledge = knowledge

    def draw(self, rng: Random) -> Simulation:
        drawn = self._known.copy()
        self._knowledge.deal_into(drawn, rng.random)
        return drawn


_PROGRESS = (
    *("stage", "actor", "calls", "bidder", "bid", "spoken", "passed_out", "suit", "trump"),
    *("to_give", "passed", "returned", "buried", "at_meld", "meld", "plays", "leader", "winner"),
    *("led", "top", "best", "in_trick", "trick_points", "tricks_left", "counters", "tricks"),
    *("outcome", "side_scores"),
)


def _check_lean(known: Simulation, lean: Lean) -> None:
    for seat, factors in lean.items():
        known.number_of(seat)
        if len(factors) != KINDS or not all(0.001 <= factor <= 1000 for factor in factors):
            raise Invalid("bad_lean", f"{seat} needs {KINDS} factors from 0.001 to 1000.")


def _number_of(tables: RuleConstants, seat: Seat) -> i64:
    number: i64 = NUMBER_OF.get(seat, -1)
    if not 0 <= number < tables.players:
        seats = ", ".join(SEATS[tables.players])
        raise Invalid("wrong_seats", f"{seat!r} is not a seat. Choose from {seats}.")
    return number
