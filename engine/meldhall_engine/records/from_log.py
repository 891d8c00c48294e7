"""Making hand records from the log of a game that was played on the server."""

from collections.abc import Iterable, Iterator

from meldhall_engine.core.holding import unpack
from meldhall_engine.core.seats import Seat
from meldhall_engine.game import Event, Game, evolve
from meldhall_engine.game import events as ev
from meldhall_engine.records.record import HandRecord, RecalledCards, WrittenTrick


def records_of(log: Iterable[Event]) -> Iterator[HandRecord]:
    """Yield a record for each hand that has been opened, and nothing of a hand that has not."""
    game: Game | None = None
    hand: list[Event] = []
    for event in log:
        game = evolve(game, event)
        hand.append(event)
        if isinstance(event, ev.HandOpened):
            yield _record_of_hand(game, hand)
            hand = []


def _record_of_hand(game: Game, events: list[Event]) -> HandRecord:
    hand, line = game.hand, game.sheet[-1]
    tricks = [WrittenTrick(n, trick.leader, trick.cards) for n, trick in enumerate(game.tricks, 1)]
    if game.trick:
        tricks.append(WrittenTrick(len(tricks) + 1, game.leader, game.trick))
    packets = [packet.cards for packet in hand.packets]
    passed, returned, *_ = [*([] if hand.widow else packets), None, None]
    deal: dict[Seat, RecalledCards] = {
        event.seat: event.cards
        for event in events
        if isinstance(event, ev.CardsDealt) and event.seat
    }
    return HandRecord(
        rules=game.rules,
        event=f"game {game.setup.id}, hand {hand.number}",
        players=", ".join(f"{seat} {game.setup.seats[seat]}" for seat in deal),
        dealer=hand.dealer,
        deal=deal,
        widow=hand.widow or None,
        bids=tuple(call.amount or call.type for call in hand.calls) or None,  # type: ignore[misc]
        misdeal=next((e.seat for e in events if isinstance(e, ev.MisdealCalled)), None),
        contract=hand.contract,
        trump=hand.trump,
        passed=passed,
        returned=returned,
        buried=packets[0] if hand.widow and packets else None,
        meld={seat: meld.total for seat, meld in hand.melds.items()},
        go_set=line.outcome == "went_set",
        tricks=tuple(tricks),
        call=next((e.seat for e in events if isinstance(e, ev.RenegeCalled)), None),
        holds={seat: unpack(held) for seat, held in game.holdings.items() if held and tricks},
        score={side: got.score for side, got in line.sides.items()},
    )
