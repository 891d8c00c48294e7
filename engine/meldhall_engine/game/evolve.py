"""Applying an event to a game. Nothing here validates or scores: events carry their outcomes."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from meldhall_engine.auction import Call, Contract, next_to_call
from meldhall_engine.game import events as ev
from meldhall_engine.game.clock import Clock
from meldhall_engine.game.state import Game, Hand, SheetLine
from meldhall_engine.holding import ONE, pack
from meldhall_engine.rules import widow_size
from meldhall_engine.seats import LEFT_OF, PARTNER, SIDES, Seat
from meldhall_engine.steps import Steps
from meldhall_engine.tricks import Trick

_steps = Steps[Game]()


def evolve(game: Game | None, event: ev.Event, at: int = 0) -> Game:
    """The game after `event`, which happened at `at`. The game passed in is not changed."""
    return _steps[type(event)](game, event, at)


def fold(game: Game | None, events: Iterable[ev.Event], at: int = 0) -> Game:
    for event in events:
        game = evolve(game, event, at)
    assert game is not None
    return game


def _moved(game: Game, seat: Seat, at: int, **changes: Any) -> Game:
    clock = game.clock and game.clock.after_move(seat, at)
    return replace(game, turn=game.turn + 1, clock=clock, **changes)


@_steps.add
def _created(game: None, event: ev.GameCreated, at: int) -> Game:
    setup = event.setup
    scores = dict.fromkeys(SIDES[setup.rules.players], 0)
    clock = Clock.start(setup.clock, setup.seats, at) if setup.clock else None
    return Game(setup, setup.rules, scores, clock, setup.must_accept)


@_steps.add
def _accepted(game: Game, event: ev.SeatAccepted, at: int) -> Game:
    return replace(game, must_accept=tuple(s for s in game.must_accept if s != event.seat))


@_steps.add
def _secret_committed(game: Game, event: ev.SecretCommitted, at: int) -> Game:
    return replace(game, secrets=game.secrets | {event.hand: event.secret})


@_steps.add
def _deals_shared(game: Game, event: ev.DealsShared, at: int) -> Game:
    return replace(game, shared_secret=event.secret)


@_steps.add
def _unveiled(game: Game, event: ev.GameUnveiled, at: int) -> Game:
    return replace(game, shared_secret=None)


@_steps.add
def _entropy_added(game: Game, event: ev.EntropyAdded, at: int) -> Game:
    return replace(game, entropy=(*game.entropy, event.entropy))


@_steps.add
def _cut_drawn(game: Game, event: ev.CutDrawn, at: int) -> Game:
    return game


@_steps.add
def _hand_started(game: Game, event: ev.HandStarted, at: int) -> Game:
    return replace(
        game,
        hand=Hand(event.hand, event.dealer, game.clock),
        phase="auction",
        to_act=LEFT_OF[game.rules.players][event.dealer],
        holdings={},
        trick=(),
        tricks=(),
        entropy=(),
    )


@_steps.add
def _dealt(game: Game, event: ev.CardsDealt, at: int) -> Game:
    if event.seat is None:
        return replace(game, hand=replace(game.hand, widow=event.cards))
    return replace(game, holdings=game.holdings | {event.seat: pack(event.cards)})


@_steps.add
def _called(game: Game, event: ev.BidMade | ev.Passed | ev.Bunched, at: int) -> Game:
    if isinstance(event, ev.BidMade):
        call = Call(event.seat, "bid", event.amount)
    else:
        call = Call(event.seat, "pass" if isinstance(event, ev.Passed) else "bunch")
    hand = replace(game.hand, calls=(*game.hand.calls, call))
    to_act = next_to_call(game.rules, hand.dealer, hand.calls)
    return _moved(game, event.seat, at, hand=hand, to_act=to_act)


@_steps.add
def _stopped(game: Game, event: ev.MisdealCalled | ev.WentSet | ev.RenegeCalled, at: int) -> Game:
    return _moved(game, event.seat, at, to_act=None)


@_steps.add
def _auction_won(game: Game, event: ev.AuctionWon, at: int) -> Game:
    hand = replace(game.hand, contract=Contract(event.seat, event.amount))
    return replace(game, hand=hand, phase="trump", to_act=event.seat)


@_steps.add
def _widow_taken(game: Game, event: ev.WidowTaken, at: int) -> Game:
    holding = game.holdings[event.seat] + pack(event.cards)
    return replace(game, holdings=game.holdings | {event.seat: holding})


@_steps.add
def _trump_named(game: Game, event: ev.TrumpNamed, at: int) -> Game:
    seat, hand = event.seat, replace(game.hand, trump=event.suit)
    if widow_size(game.rules):
        return _moved(game, seat, at, hand=hand, phase="bury")
    if game.rules.pass_cards:
        return _moved(game, seat, at, hand=hand, phase="pass", to_act=PARTNER[seat])
    return _moved(game, seat, at, hand=hand, to_act=None)


@_steps.add
def _given(game: Game, event: ev.CardsGiven, at: int) -> Game:
    packet = pack(event.cards)
    holdings = game.holdings | {event.seat: game.holdings[event.seat] - packet}
    if event.to:
        holdings[event.to] += packet
    hand = replace(game.hand, packets=(*game.hand.packets, event))
    phase, to_act = ("return", event.to) if game.phase == "pass" else (game.phase, None)
    return _moved(game, event.seat, at, hand=hand, holdings=holdings, phase=phase, to_act=to_act)


@_steps.add
def _meld_shown(game: Game, event: ev.MeldShown, at: int) -> Game:
    hand = replace(game.hand, melds=event.melds)
    return replace(game, hand=hand, phase="play", to_act=game.leader)


@_steps.add
def _played(game: Game, event: ev.CardPlayed, at: int) -> Game:
    # Five moves in six come here, so this does the work of `_moved` without the call.
    seat = event.seat
    holdings = game.holdings.copy()
    holdings[seat] -= ONE[event.card]
    return replace(
        game,
        turn=game.turn + 1,
        clock=game.clock and game.clock.after_move(seat, at),
        to_act=LEFT_OF[game.rules.players][seat],
        holdings=holdings,
        trick=(*game.trick, event.card),
    )


@_steps.add
def _trick_won(game: Game, event: ev.TrickWon, at: int) -> Game:
    tricks = (*game.tricks, Trick(game.leader, game.trick, event.seat))
    return replace(game, trick=(), tricks=tricks, to_act=event.seat)


@_steps.add
def _renege_found(game: Game, event: ev.RenegeFound, at: int) -> Game:
    return replace(game, hand=replace(game.hand, reneges=(*game.hand.reneges, event.renege)))


@_steps.add
def _hand_finished(game: Game, event: ev.HandScored | ev.HandVoided, at: int) -> Game:
    hand = game.hand
    line = SheetLine(
        hand.number,
        hand.dealer,
        hand.contract,
        hand.trump,
        event.outcome if isinstance(event, ev.HandScored) else event.reason,
        event.sides if isinstance(event, ev.HandScored) else {},
        hand.reneges,
        game.tricks[-1] if game.tricks else None,
        event.forfeited_by if isinstance(event, ev.HandVoided) else None,
    )
    gained = {side: game.scores[side] + got.score for side, got in line.sides.items()}
    return replace(game, sheet=(*game.sheet, line), scores=game.scores | gained, to_act=None)


@_steps.add
def _hand_opened(game: Game, event: ev.HandOpened, at: int) -> Game:
    secrets = {hand: secret for hand, secret in game.secrets.items() if hand != event.hand}
    return replace(game, last_open_hand=event.hand, secrets=secrets)


@_steps.add
def _timed_out(game: Game, event: ev.TimedOut, at: int) -> Game:
    assert game.clock is not None
    timeouts = game.clock.timeouts | {event.seat: game.clock.timeouts[event.seat] + 1}
    return replace(game, clock=replace(game.clock, timeouts=timeouts))


@_steps.add
def _clock_credited(game: Game, event: ev.ClockCredited, at: int) -> Game:
    assert game.clock is not None
    credit = game.clock.credit + event.milliseconds
    return replace(game, clock=replace(game.clock, credit=credit, credited_until=event.until))


@_steps.add
def _remark_made(game: Game, event: ev.RemarkMade, at: int) -> Game:
    return replace(game, remarks=game.remarks | {event.text.id})


@_steps.add
def _paused(game: Game, event: ev.GamePaused, at: int) -> Game:
    return replace(game, to_act=None, interrupted=game.to_act)


@_steps.add
def _unpaused(game: Game, event: ev.GameUnpaused, at: int) -> Game:
    clock = game.clock and replace(game.clock, turn_began=at, credit=0)
    return replace(game, to_act=game.interrupted, interrupted=None, clock=clock)


@_steps.add
def _time_called(game: Game, event: ev.TimeCalled, at: int) -> Game:
    return replace(game, time_called_in=event.hand)


@_steps.add
def _ruling_applied(game: Game, event: ev.RulingApplied, at: int) -> Game:
    others = {dispute: each for dispute, each in game.rulings.items() if dispute != event.dispute}
    return replace(game, rulings=others | {event.dispute: event}, scores=event.scores)


@_steps.add
def _resumed(game: Game, event: ev.GameResumed, at: int) -> Game:
    control = game.setup.clock
    clock = Clock.start(control, game.setup.seats, at) if control else None
    return replace(game, end=None, revision=game.revision + 1, clock=clock)


@_steps.add
def _restored(game: Game, event: ev.GameRestored, at: int) -> Game:
    clock = game.clock and replace(game.clock, turn_began=at, credit=0)
    return replace(game, turn=event.turn, clock=clock)


@_steps.add
def _ended(game: Game, event: ev.GameEnded, at: int) -> Game:
    return replace(
        game,
        phase="over",
        to_act=None,
        interrupted=None,
        end=event,
        scores=event.scores,
        revision=game.revision + 1,
        ended_at=game.ended_at if game.end else at,
    )
