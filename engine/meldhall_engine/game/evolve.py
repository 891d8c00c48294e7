"""Applying events to a game. Nothing here validates or scores: events carry their outcomes.

`fold` makes one copy of the game, and each step sets fields of that copy. The copy is shallow, so a
step gives a field a new value and never changes the old one.
"""

from collections.abc import Callable, Iterable
from typing import Any, Final

from msgspec.structs import replace

from meldhall_engine.core.holding import ONE, Holding, pack
from meldhall_engine.core.piles import pile_of
from meldhall_engine.core.seats import LEFT_OF, PARTNER, SIDES, Seat, Side
from meldhall_engine.game import events as ev
from meldhall_engine.game.clock import Clock
from meldhall_engine.game.events import CardPlayed
from meldhall_engine.game.hands import HandDetails, SheetLine
from meldhall_engine.game.state import Game
from meldhall_engine.hand.auction import Call, Contract, next_to_call
from meldhall_engine.hand.scoring import Outcome, SideScore
from meldhall_engine.hand.turn_rules import phase_after_trump
from meldhall_engine.tricks import Trick


def evolve(game: Game | None, event: ev.Event, at: int = 0) -> Game:
    """Return the game after `event`, which happened at `at`. The one passed in is not changed."""
    return fold(game, [event], at)


def fold(game: Game | None, events: Iterable[ev.Event], at: int = 0) -> Game:
    """Return the game after all these events. The one passed in is not changed."""
    if game is not None:
        game = game.copy()
    for event in events if isinstance(events, list) else list(events):  # Lists compile best.
        if game is None:
            game = _on_game_created(event, at)
        elif type(event) is CardPlayed:
            _on_card_played(game, event, at)
        else:
            _STEPS[type(event)](game, event, at)
    assert game is not None
    return game


def _on_game_created(event: ev.Event, at: int) -> Game:
    assert isinstance(event, ev.GameCreated)
    game = Game(event.setup, event.setup.rules)
    game.scores = dict.fromkeys(SIDES[game.rules.players], 0)
    game.left_of = LEFT_OF[game.rules.players]
    game.must_accept = game.setup.must_accept
    _start_clock(game, at, game.setup.arrival_seconds)
    return game


def _start_clock(game: Game, at: int, wait_seconds: int) -> None:
    if game.setup.clock:
        game.clock = Clock.start(game.setup.clock, game.setup.seats, at).awaiting_all(wait_seconds)


def _pass_turn(game: Game, seat: Seat, at: int, to_act: Seat | None) -> None:
    game.turn += 1
    game.to_act = to_act
    if game.clock is not None:
        game.clock = game.clock.after_move(seat, at)


def _on_seat_accepted(game: Game, event: ev.SeatAccepted, at: int) -> None:
    game.must_accept = tuple(seat for seat in game.must_accept if seat != event.seat)


def _on_secret_committed(game: Game, event: ev.SecretCommitted, at: int) -> None:
    game.secrets = game.secrets | {event.hand: event.secret}


def _on_deals_shared(game: Game, event: ev.DealsShared, at: int) -> None:
    game.shared_secret = event.secret


def _on_game_unveiled(game: Game, event: ev.GameUnveiled, at: int) -> None:
    game.shared_secret = None


def _on_entropy_added(game: Game, event: ev.EntropyAdded, at: int) -> None:
    game.entropy += (event.entropy,)


def _on_cut_drawn(game: Game, event: ev.CutDrawn, at: int) -> None:
    """Change nothing, since the first hand names its own dealer."""


def _on_hand_started(game: Game, event: ev.HandStarted, at: int) -> None:
    game.hand = HandDetails(event.hand, event.dealer, game.clock)
    game.phase, game.to_act = "auction", game.left_of[event.dealer]
    game.holdings, game.trick, game.tricks, game.entropy = {}, (), (), ()


def _on_cards_dealt(game: Game, event: ev.CardsDealt, at: int) -> None:
    if event.seat is None:
        game.hand = replace(game.hand, widow=event.cards)
    else:
        _set_holding(game, event.seat, pack(event.cards))


def _set_holding(game: Game, seat: Seat, holding: Holding) -> None:
    game.holdings = game.holdings.copy()
    game.holdings[seat] = holding


def _on_bid_made(game: Game, event: ev.BidMade, at: int) -> None:
    _add_call(game, Call(event.seat, "bid", event.amount), at)


def _on_passed(game: Game, event: ev.Passed, at: int) -> None:
    _add_call(game, Call(event.seat, "pass"), at)


def _on_bunched(game: Game, event: ev.Bunched, at: int) -> None:
    _add_call(game, Call(event.seat, "bunch"), at)


def _add_call(game: Game, call: Call, at: int) -> None:
    calls = (*game.hand.calls, call)
    game.hand = replace(game.hand, calls=calls)
    _pass_turn(game, call.seat, at, next_to_call(game.rules, game.hand.dealer, calls))


def _on_hand_stopped(
    game: Game, event: ev.MisdealCalled | ev.WentSet | ev.RenegeCalled, at: int
) -> None:
    _pass_turn(game, event.seat, at, None)


def _on_auction_won(game: Game, event: ev.AuctionWon, at: int) -> None:
    game.hand = replace(game.hand, contract=Contract(event.seat, event.amount))
    game.phase, game.to_act = "trump", event.seat


def _on_widow_taken(game: Game, event: ev.WidowTaken, at: int) -> None:
    _set_holding(game, event.seat, game.holdings[event.seat] + pack(event.cards))


def _on_trump_named(game: Game, event: ev.TrumpNamed, at: int) -> None:
    game.hand = replace(game.hand, trump=event.suit)
    game.pile = pile_of(game.rules, event.suit)
    to_act: Seat | None = None
    if (phase := phase_after_trump(game.rules)) != "play":
        game.phase = phase
        to_act = PARTNER[event.seat] if phase == "pass" else event.seat
    _pass_turn(game, event.seat, at, to_act)


def _on_cards_given(game: Game, event: ev.CardsGiven, at: int) -> None:
    seat, to, packet = event.seat, event.to, pack(event.cards)
    _set_holding(game, seat, game.holdings[seat] - packet)
    if to is not None:
        _set_holding(game, to, game.holdings[to] + packet)
    game.hand = replace(game.hand, packets=(*game.hand.packets, event))
    _pass_turn(game, seat, at, to if game.phase == "pass" else None)
    if game.phase == "pass":
        game.phase = "return"


def _on_meld_shown(game: Game, event: ev.MeldShown, at: int) -> None:
    game.hand = replace(game.hand, melds=event.melds)
    game.phase, game.to_act = "play", game.leader


def _on_card_played(game: Game, event: ev.CardPlayed, at: int) -> None:
    seat, card = event.seat, event.card
    _set_holding(game, seat, game.holdings[seat] - ONE[card])
    game.trick += (card,)
    game.pile = game.pile.after(card)
    _pass_turn(game, seat, at, game.left_of[seat])


def _on_trick_won(game: Game, event: ev.TrickWon, at: int) -> None:
    leader, winner = game.to_act, event.seat
    assert leader is not None  # The turn has gone once round the table.
    game.tricks += (Trick(leader, game.trick, winner),)
    game.to_act, game.trick, game.pile = winner, (), game.pile.cleared()


def _on_renege_found(game: Game, event: ev.RenegeFound, at: int) -> None:
    game.hand = replace(game.hand, reneges=(*game.hand.reneges, event.renege))


def _on_hand_scored(game: Game, event: ev.HandScored, at: int) -> None:
    _write_line(game, event.outcome, event.sides, None)
    game.scores = game.scores.copy()
    for side, got in event.sides.items():
        game.scores[side] += got.score


def _on_hand_voided(game: Game, event: ev.HandVoided, at: int) -> None:
    _write_line(game, event.reason, {}, event.forfeited_by)


def _write_line(
    game: Game, outcome: Outcome | ev.Voided, sides: dict[Side, SideScore], forfeiter: Seat | None
) -> None:
    """Add the hand that has just ended to the score sheet."""
    hand, last_trick = game.hand, game.tricks[-1] if game.tricks else None
    line = SheetLine(
        hand.number,
        hand.dealer,
        hand.contract,
        hand.trump,
        outcome,
        sides,
        hand.reneges,
        last_trick,
        forfeiter,
    )
    game.sheet += (line,)
    game.to_act = None


def _on_hand_opened(game: Game, event: ev.HandOpened, at: int) -> None:
    game.last_open_hand = opened = event.hand
    game.secrets = {hand: secret for hand, secret in game.secrets.items() if hand != opened}


def _on_timed_out(game: Game, event: ev.TimedOut, at: int) -> None:
    assert game.clock is not None
    timeouts = game.clock.timeouts | {event.seat: game.clock.timeouts[event.seat] + 1}
    game.clock = replace(game.clock, timeouts=timeouts)


def _on_clock_credited(game: Game, event: ev.ClockCredited, at: int) -> None:
    assert game.clock is not None
    credit = game.clock.credit + event.milliseconds
    game.clock = replace(game.clock, credit=credit, credited_until=event.until)


def _on_remark_made(game: Game, event: ev.RemarkMade, at: int) -> None:
    game.remarks = game.remarks | {event.text.id}


def _on_game_paused(game: Game, event: ev.GamePaused, at: int) -> None:
    # Not one assignment: mypyc would take `to_act` for None before it had read it.
    game.interrupted = game.to_act
    game.to_act = None


def _on_game_unpaused(game: Game, event: ev.GameUnpaused, at: int) -> None:
    game.to_act, game.interrupted = game.interrupted, None
    if game.clock is not None:
        game.clock = game.clock.restarted(at).awaiting_all(game.setup.arrival_seconds)


def _on_time_called(game: Game, event: ev.TimeCalled, at: int) -> None:
    game.time_called_in = event.hand


def _on_ruling_applied(game: Game, event: ev.RulingApplied, at: int) -> None:
    others = {dispute: each for dispute, each in game.rulings.items() if dispute != event.dispute}
    game.rulings, game.scores = others | {event.dispute: event}, event.scores


def _on_game_resumed(game: Game, event: ev.GameResumed, at: int) -> None:
    game.end = None
    game.revision += 1
    _start_clock(game, at, event.wait_seconds)


def _on_game_restored(game: Game, event: ev.GameRestored, at: int) -> None:
    game.turn = event.turn
    if game.clock is not None:
        game.clock = game.clock.restarted(at).awaiting_all(game.setup.arrival_seconds)


def _on_alert(game: Game, event: ev.Alert, at: int) -> None:
    game.alerts += (event,)


def _on_game_ended(game: Game, event: ev.GameEnded, at: int) -> None:
    if game.end is None:
        game.ended_at = at
    game.phase, game.to_act, game.interrupted = "over", None, None
    game.end, game.scores = event, event.scores
    game.revision += 1


_STEPS: Final[dict[type, Callable[[Game, Any, int], None]]] = {
    ev.SeatAccepted: _on_seat_accepted,
    ev.SecretCommitted: _on_secret_committed,
    ev.DealsShared: _on_deals_shared,
    ev.GameUnveiled: _on_game_unveiled,
    ev.EntropyAdded: _on_entropy_added,
    ev.CutDrawn: _on_cut_drawn,
    ev.HandStarted: _on_hand_started,
    ev.CardsDealt: _on_cards_dealt,
    ev.BidMade: _on_bid_made,
    ev.Passed: _on_passed,
    ev.Bunched: _on_bunched,
    ev.MisdealCalled: _on_hand_stopped,
    ev.WentSet: _on_hand_stopped,
    ev.RenegeCalled: _on_hand_stopped,
    ev.AuctionWon: _on_auction_won,
    ev.WidowTaken: _on_widow_taken,
    ev.TrumpNamed: _on_trump_named,
    ev.CardsGiven: _on_cards_given,
    ev.MeldShown: _on_meld_shown,
    ev.TrickWon: _on_trick_won,
    ev.RenegeFound: _on_renege_found,
    ev.HandScored: _on_hand_scored,
    ev.HandVoided: _on_hand_voided,
    ev.HandOpened: _on_hand_opened,
    ev.TimedOut: _on_timed_out,
    ev.ClockCredited: _on_clock_credited,
    ev.RemarkMade: _on_remark_made,
    ev.GamePaused: _on_game_paused,
    ev.GameUnpaused: _on_game_unpaused,
    ev.TimeCalled: _on_time_called,
    ev.RulingApplied: _on_ruling_applied,
    ev.GameResumed: _on_game_resumed,
    ev.GameRestored: _on_game_restored,
    ev.SeatShared: _on_alert,
    ev.BackupDownloaded: _on_alert,
    ev.GameEnded: _on_game_ended,
}
