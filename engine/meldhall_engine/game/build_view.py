"""Building the view that one seat, or a spectator, has of a game."""

from meldhall_engine.cards import Card
from meldhall_engine.core.holding import unpack
from meldhall_engine.core.seats import Seat
from meldhall_engine.game.legal import give_count, legal_moves
from meldhall_engine.game.state import Game
from meldhall_engine.game.views import BidRange, ClockView, View, as_datetime
from meldhall_engine.game.visibility import check_may_watch
from meldhall_engine.hand.auction import lowest_bid
from meldhall_engine.hand.turn_rules import step_at


def view(game: Game, seat: Seat | None = None) -> View:
    """Return what this seat may see of the game; with no seat, what a spectator may."""
    if seat is None:
        check_may_watch(game)
    hand, setup, clock = game.hand, game.setup, game.clock
    acting = seat is not None and seat == game.to_act
    gave: tuple[Card, ...] = ()
    got: tuple[Card, ...] = ()
    # A seat gives at most one packet and gets at most one, and sees no other.
    for packet in hand.packets if seat else ():
        if packet.seat == seat:
            gave = packet.cards
        elif packet.to == seat:
            got = packet.cards
    return View(
        game=setup.id,
        seat=seat,
        phase=game.phase,
        turn=game.turn,
        to_act=game.to_act,
        hand=unpack(game.holdings[seat]) if seat else (),
        legal=legal_moves(game) if acting else (),
        bid_range=_bid_range(game) if acting and game.phase == "auction" else None,
        give_count=give_count(game) if acting else 0,
        hand_number=hand.number,
        dealer=hand.dealer,
        bids=hand.calls,
        contract=hand.contract,
        widow=hand.widow if hand.contract else (),
        trump=hand.trump,
        gave=gave,
        got=got,
        melds=hand.melds,
        leader=game.leader if hand.melds else None,
        trick=game.trick,
        tricks=game.tricks,
        last_hand=game.sheet[-1] if game.sheet else None,
        scores=game.scores,
        winner=game.end.winner if game.end else None,
        ending=game.end.ending if game.end else None,
        paused=game.paused,
        time_called=game.time_called_in is not None,
        deadline=as_datetime(clock.deadline(game.to_act)) if clock and game.to_act else None,
        clock=ClockView(setup.clock, clock.banks, clock.timeouts)
        if clock and setup.clock
        else None,
        seats=setup.seats,
        enforcement=setup.enforcement,
        rated=game.rated,
        pool=setup.pool,
        must_accept=game.must_accept,
        tournament=setup.tournament,
        ladder=setup.ladder,
        rules=game.rules,
        alerts=game.alerts,
    )


def _bid_range(game: Game) -> BidRange | None:
    rules = game.rules
    lowest = lowest_bid(rules, game.hand.calls)
    return None if lowest is None else BidRange(lowest, rules.max_bid, step_at(rules, lowest))
