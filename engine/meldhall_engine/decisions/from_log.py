"""The hands in a game's log."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from meldhall_engine.core.seats import Side
from meldhall_engine.decisions.played_hand import PlayedHand, replay_for_result
from meldhall_engine.game import Event, Setup
from meldhall_engine.game import events as ev
from meldhall_engine.game.hands import SheetLine
from meldhall_engine.game.turns import move_of
from meldhall_engine.moves import Move
from meldhall_engine.refusals import Invalid


def hands_of_log(log: Iterable[Event]) -> Iterator[PlayedHand]:
    """Yield each hand of one game that has been opened, and nothing of a hand that has not."""
    setup: Setup | None = None
    hand: PlayedHand | None = None
    last_hand: SheetLine | None = None
    turn, scores, moves, timeouts = 0, dict[Side, int](), list[Move](), list[int]()
    for event in log:
        if made := move_of(event):
            moves.append(made[1])
            turn += 1
        elif isinstance(event, ev.GameCreated):
            setup = event.setup
        elif setup is None:
            raise Invalid("bad_log", "A game's log must start with its game_created event.")
        elif isinstance(event, ev.HandStarted):
            moves, timeouts = [], []
            hand = PlayedHand(
                setup=setup,
                number=event.hand,
                dealer=event.dealer,
                deal={},
                turn=turn,
                scores=scores,
                last_hand=last_hand,
            )
        elif isinstance(event, ev.CardsDealt) and hand:
            if event.seat:
                hand = replace(hand, deal=hand.deal | {event.seat: event.cards})
            else:
                hand = replace(hand, widow=event.cards)
        elif isinstance(event, ev.TimedOut):
            timeouts.append(len(moves))
        elif isinstance(event, ev.HandScored):
            scores = {side: scores.get(side, 0) + got.score for side, got in event.sides.items()}
        elif isinstance(event, ev.RulingApplied):
            scores = event.scores
        elif isinstance(event, ev.GameRestored):
            turn = event.turn
        elif isinstance(event, ev.HandOpened) and hand:
            # A timeout that forfeits the game is followed by no move.
            by_clock = tuple(place for place in timeouts if place < len(moves))
            hand = replay_for_result(replace(hand, moves=tuple(moves), timeouts=by_clock))
            yield hand
            last_hand, hand = hand.result, None
