"""One hand as it was dealt and played, whatever kind of record it came from."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from meldhall_engine.cards import Card
from meldhall_engine.core.seats import SEAT_NAMES, SEATS, Seat, Side
from meldhall_engine.game import Game, Setup, fold
from meldhall_engine.game import events as ev
from meldhall_engine.game.hands import SheetLine
from meldhall_engine.game.turns import take_turn
from meldhall_engine.moves import Move
from meldhall_engine.refusals import Invalid
from meldhall_engine.rules import Rules, deck_of, hand_size, widow_size


class PlayedHand(Struct, frozen=True, kw_only=True):
    """A deal and the moves made with it. `turn`, `scores` and `last_hand` are from before it."""

    setup: Setup
    number: int = 1
    dealer: Seat
    deal: dict[Seat, tuple[Card, ...]]
    widow: tuple[Card, ...] = ()
    moves: tuple[Move, ...] = ()
    # The places in `moves` of those that the clock made.
    timeouts: tuple[int, ...] = ()
    # None if the moves stop before the end of the hand.
    result: SheetLine | None = None
    turn: int = 0
    scores: dict[Side, int] = {}
    last_hand: SheetLine | None = None
    names: dict[str, str] = {}
    # The player whose games the file holds, if it says.
    subject: str | None = None
    line: int = 1

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def seats(self) -> dict[Seat, str]:
        """Who sat in each seat; an empty string where the record does not say."""
        return self.setup.seats

    def name_of(self, seat: Seat) -> str:
        player = self.seats[seat]
        return self.names.get(player) or player or SEAT_NAMES[seat]

    def states(self) -> Iterator[Game]:
        """Yield the game before each move, and after the last."""
        game = self.at_deal()
        yield game
        for move in self.moves:
            yield (game := after_move(game, move))

    def at_deal(self) -> Game:
        """Return the game before the first call. Raises `Invalid` if no deck gives this deal."""
        self._check_deal()
        events: list[ev.Event] = [
            ev.GameCreated(replace(self.setup, clock=None), ev.RULES_REVISION),
            ev.SecretCommitted(self.number, ""),
            ev.SecretCommitted(self.number + 1, ""),
            ev.HandStarted(self.number, self.dealer, ev.RULES_REVISION),
            *(ev.CardsDealt(self.number, seat, cards) for seat, cards in self.deal.items()),
            ev.CardsDealt(self.number, None, self.widow),
        ]
        game = fold(None, events)
        game.turn, game.scores = self.turn, game.scores | self.scores
        game.sheet = (self.last_hand,) if self.last_hand else ()
        return game

    def _check_deal(self) -> None:
        rules = self.rules
        seats, size = SEATS[rules.players], hand_size(rules)
        if set(self.deal) != set(seats) or set(self.seats) != set(seats):
            raise Invalid("bad_deal", f"The deal must be to {', '.join(seats)}.")
        if self.dealer not in seats:
            raise Invalid("bad_deal", f"The dealer must be one of {', '.join(seats)}.")
        for seat, cards in self.deal.items():
            if len(cards) != size:
                raise Invalid(
                    "bad_deal", f"{SEAT_NAMES[seat]} is dealt {len(cards)} cards, not {size}."
                )
        if len(self.widow) != (spare := widow_size(rules)):
            raise Invalid("bad_deal", f"The widow has {len(self.widow)} cards, not {spare}.")
        dealt = Counter(card for cards in (*self.deal.values(), self.widow) for card in cards)
        for card in dealt - Counter(deck_of(rules)):
            raise Invalid("bad_deal", f"The deal has one {card} too many.")


def after_move(game: Game, move: Move) -> Game:
    """Return the game after the next move. At the end of the hand it stops, and deals no other."""
    if game.to_act is None:
        raise Invalid("hand_over", "The hand is over before this move.")
    events = take_turn(game, game.to_act, move, "")
    if len(events) > 2:
        kinds = [type(event) for event in events]
        events = events[: kinds.index(ev.HandOpened)] if ev.HandOpened in kinds else events
    return fold(game, events)


def replay_for_result(hand: PlayedHand) -> PlayedHand:
    """Check the deal and every move by the rules, and return the hand with how it came out."""
    *_, game = hand.states()
    return replace(hand, result=result_in(game))


def result_in(game: Game) -> SheetLine | None:
    return None if game.to_act else game.sheet[-1]
