"""Checking one move, and the events that follow from it."""

from collections.abc import Callable, Iterable
from typing import Any, Final

from msgspec.structs import replace

from meldhall_engine import moves
from meldhall_engine.cards import CARDS, Card, in_order
from meldhall_engine.core.holding import KIND, ONE, Holding, count
from meldhall_engine.core.seats import PARTNER, SEATS, Seat
from meldhall_engine.game import events as ev
from meldhall_engine.game import hand_flow, legal
from meldhall_engine.game.evolve import evolve, fold
from meldhall_engine.game.state import Game
from meldhall_engine.hand.auction import bid_fault, may_bunch
from meldhall_engine.moves import IllegalMove, Move, Play
from meldhall_engine.sentences import Sentence
from meldhall_engine.tricks import explain, fault

_EXPECTED = {
    "auction": "bid or pass",
    "trump": "name trump",
    "pass": "give cards to the bidder",
    "return": "give cards back to your partner",
    "bury": "give the cards to bury",
    "play": "play a card",
}
# Five moves in six play a card, so these events are made once.
_PLAYED: Final = {seat: {card: ev.CardPlayed(seat, card) for card in CARDS} for seat in SEATS[4]}
_WON: Final = {seat: ev.TrickWon(seat) for seat in SEATS[4]}


def take_turn(game: Game, seat: Seat, move: Move, secret: str) -> list[ev.Event]:
    """Return the events that a seat's move causes, or raise `IllegalMove`."""
    if game.phase == "play" and type(move) is Play:
        return _handle_play(game, seat, move, secret)
    phases, handle = _HANDLERS[type(move)]
    if game.phase not in phases:
        raise _illegal_move(game, "wrong_phase", f"It is your turn to {_EXPECTED[game.phase]}.")
    return handle(game, seat, move, secret)


def move_of(event: ev.Event) -> tuple[Seat, Move] | None:
    """Return the seat and the move that an event records, if it records one."""
    if isinstance(event, ev.CardPlayed):
        return event.seat, legal.PLAYS[event.card]
    if isinstance(event, ev.BidMade):
        return event.seat, moves.Bid(event.amount)
    if isinstance(event, ev.TrumpNamed):
        return event.seat, moves.NameTrump(event.suit)
    if isinstance(event, ev.CardsGiven):
        return event.seat, moves.Give(event.cards)
    if isinstance(event, (ev.Passed, ev.Bunched, ev.MisdealCalled, ev.WentSet, ev.RenegeCalled)):
        return event.seat, _BARE_MOVES[type(event)]
    return None


def seat_that_made(move: Move, turn: int, history: Iterable[ev.Event]) -> Seat | None:
    """Return the seat that made this very move at that turn of the game, if any did."""
    move = replace(move, entropy="")
    if isinstance(move, moves.Give):
        move = moves.Give(in_order(move.cards))
    number = 0
    for event in history:
        if isinstance(event, ev.GameRestored):
            number = event.turn
        elif made := move_of(event):
            if number == turn:
                return made[0] if made[1] == move else None
            number += 1
    return None


def _illegal_move(game: Game, reason: str, detail: str | Sentence) -> IllegalMove:
    return IllegalMove(reason, detail, legal.legal_moves(game))


def _with_next_step(
    game: Game, event: ev.Event, step: Callable[[Game, str], list[ev.Event]], secret: str
) -> list[ev.Event]:
    """Return the event, and the table's next step if it leaves nobody to act."""
    game = evolve(game, event)
    return [event] if game.to_act else [event, *step(game, secret)]


def _handle_bid(game: Game, seat: Seat, move: moves.Bid, secret: str) -> list[ev.Event]:
    if wrong := bid_fault(game.rules, game.hand.calls, move.amount):
        raise _illegal_move(game, *wrong)
    return _with_next_step(game, ev.BidMade(seat, move.amount), hand_flow.close_auction, secret)


def _handle_pass(game: Game, seat: Seat, move: moves.Pass, secret: str) -> list[ev.Event]:
    return _with_next_step(game, ev.Passed(seat), hand_flow.close_auction, secret)


def _handle_bunch(game: Game, seat: Seat, move: moves.Bunch, secret: str) -> list[ev.Event]:
    if not may_bunch(game.rules, game.hand.calls):
        why = "Somebody has bid" if game.rules.bid_or_bunch else "These rules have no bunch"
        raise _illegal_move(game, "cannot_bunch", f"{why}: bid or pass.")
    return _with_next_step(game, ev.Bunched(seat), hand_flow.close_auction, secret)


def _handle_misdeal(game: Game, seat: Seat, move: moves.Misdeal, secret: str) -> list[ev.Event]:
    if not legal.may_call_misdeal(game, seat):
        nines = game.rules.misdeal_nines
        why = f"A misdeal takes {nines} nines, shown at your first turn."
        raise _illegal_move(game, "no_misdeal", why if nines else "These rules have no misdeal.")
    called = ev.MisdealCalled(seat, legal.nines_held(game, seat))
    return [called, *hand_flow.void_hand(evolve(game, called), "misdeal", secret)]


def _handle_name_trump(
    game: Game, seat: Seat, move: moves.NameTrump, secret: str
) -> list[ev.Event]:
    if move.suit not in legal.trump_choices(game, seat):
        raise _illegal_move(
            game, "no_marriage", "Trump must be a suit in which you hold a marriage."
        )
    return _with_next_step(game, ev.TrumpNamed(seat, move.suit), hand_flow.show_meld, secret)


def _handle_give(game: Game, seat: Seat, move: moves.Give, secret: str) -> list[ev.Event]:
    if len(move.cards) != (size := legal.give_count(game)):
        raise _illegal_move(game, "wrong_count", f"Give {size} cards, not {len(move.cards)}.")
    for card in move.cards:
        if move.cards.count(card) > (held := count(game.holdings[seat], card)):
            raise _illegal_move(
                game, "not_held", f"You hold {f'only {held}' if held else 'no'} {card}."
            )
    to = None if game.phase == "bury" else PARTNER[seat]
    given = ev.CardsGiven(game.hand.number, seat, to, in_order(move.cards))
    return _with_next_step(game, given, hand_flow.show_meld, secret)


def _handle_go_set(game: Game, seat: Seat, move: moves.GoSet, secret: str) -> list[ev.Event]:
    if not legal.may_go_set(game):
        why = "only before the first lead" if game.rules.go_set else "only under other rules"
        raise _illegal_move(game, "cannot_go_set", f"The bidder may go set {why}.")
    went = ev.WentSet(seat)
    return [went, *hand_flow.set_without_play(evolve(game, went), "went_set", secret)]


def _handle_play(game: Game, seat: Seat, move: moves.Play, secret: str) -> list[ev.Event]:
    card, holding, trick, pile = move.card, game.holdings[seat], game.trick, game.pile
    if not pile.allows(holding) & KIND[card]:
        _check_wrong_card(game, holding, card)
    played = _PLAYED[seat][card]
    if len(trick) + 1 < len(game.left_of):
        return [played]
    won = _WON[_trick_winner(game, seat, pile.after(card).winning)]
    if holding != ONE[card]:
        return [played, won]
    return [played, won, *hand_flow.score_play(fold(game, (played, won)), secret)]


def _trick_winner(game: Game, last: Seat, best: Card | None) -> Seat:
    """Return the seat that played the trick's best card.

    Of two equal cards the first wins, so the search starts from the leader.
    """
    seat = last
    for card in game.trick:
        seat = game.left_of[seat]
        if card == best:
            return seat
    return last


def _check_wrong_card(game: Game, holding: Holding, card: Card) -> None:
    """Refuse a card that is not held, and in a strict game one that would be a renege."""
    if not holding & KIND[card]:
        raise _illegal_move(game, "not_held", f"You hold no {card}.")
    wrong = fault(game.rules, game.hand.terms[1], game.trick, holding, card)
    if wrong and game.setup.enforcement == "strict":
        raise _illegal_move(game, wrong.reason, explain(wrong, game.trick))


def _handle_call_renege(
    game: Game, seat: Seat, move: moves.CallRenege, secret: str
) -> list[ev.Event]:
    if game.setup.enforcement == "strict":
        raise _illegal_move(
            game, "cannot_call", "This game refuses illegal cards, so none was played."
        )
    if not game.tricks and len(game.trick) < 2:
        raise _illegal_move(game, "cannot_call", "Nobody has had to follow a lead yet.")
    called = ev.RenegeCalled(seat)
    return [called, *hand_flow.score_play(evolve(game, called), secret, caller=seat)]


_HANDLERS: dict[type, tuple[tuple[str, ...], Callable[[Game, Seat, Any, str], list[ev.Event]]]] = {
    moves.Bid: (("auction",), _handle_bid),
    moves.Pass: (("auction",), _handle_pass),
    moves.Bunch: (("auction",), _handle_bunch),
    moves.Misdeal: (("auction", "trump"), _handle_misdeal),
    moves.NameTrump: (("trump",), _handle_name_trump),
    moves.Give: (("pass", "return", "bury"), _handle_give),
    moves.GoSet: (("play",), _handle_go_set),
    moves.Play: (("play",), _handle_play),
    moves.CallRenege: (("play",), _handle_call_renege),
}
_BARE_MOVES: dict[type, Move] = {
    ev.Passed: moves.Pass(),
    ev.Bunched: moves.Bunch(),
    ev.MisdealCalled: moves.Misdeal(),
    ev.WentSet: moves.GoSet(),
    ev.RenegeCalled: moves.CallRenege(),
}
