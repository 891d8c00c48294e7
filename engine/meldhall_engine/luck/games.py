"""A game's luck: which of its hands count, and what the sides made of their cards."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from meldhall_engine.cards import Card
from meldhall_engine.core.seats import SIDES, Seat
from meldhall_engine.game import Game
from meldhall_engine.game.ending import running_totals
from meldhall_engine.game.events import CardsDealt
from meldhall_engine.game.hands import SheetLine
from meldhall_engine.luck.deals import Points


class HandLuck(Struct, frozen=True):
    """What each side's cards were worth in one hand, and what it scored."""

    hand: int
    luck: Points
    score: Points


class GameLuck(Struct, frozen=True):
    """The hands that count so far, and their sums. `score` includes any points from rulings."""

    hands: list[HandLuck]
    luck: Points
    score: Points


def counted_hands(game: Game) -> list[SheetLine]:
    """List the hands that are over and count towards the result.

    One that was thrown in is among them, since to leave it out would let the players choose
    which deals count. One that was struck out, or dealt after the game should have ended, is not.
    """
    last = game.end.hand if game.end else game.last_open_hand
    return [line for line, number, _ in running_totals(game) if line and number <= last]


def hand_was_finished(line: SheetLine) -> bool:
    """Whether a hand was scored or thrown in, and not cut short by the end of the game."""
    return bool(line.sides) or line.outcome in ("misdeal", "no_bid")


def cards_dealt_by_seat(dealt: Iterable[CardsDealt], hand: int) -> dict[Seat, tuple[Card, ...]]:
    return {each.seat: each.cards for each in dealt if each.hand == hand and each.seat}


def game_luck(game: Game, luck: Mapping[int, Points]) -> GameLuck:
    """Set the luck of each finished hand, by its number, beside its score."""
    sides = SIDES[game.rules.players]
    hands = [
        HandLuck(
            line.hand,
            luck[line.hand],
            {side: line.sides[side].score if line.sides else 0 for side in sides},
        )
        for line in filter(hand_was_finished, counted_hands(game))
    ]
    totals = {side: sum(hand.luck[side] for hand in hands) for side in sides}
    return GameLuck(hands, totals, {side: game.scores[side] for side in sides})
