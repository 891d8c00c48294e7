"""The moves open to the seat whose turn it is."""

from functools import lru_cache

from meldhall_engine.auction import has_spoken, lowest_bid, may_bunch
from meldhall_engine.cards import CARDS, SUITS, Card, Suit
from meldhall_engine.game.state import Game
from meldhall_engine.holding import KIND, Holding, unpack
from meldhall_engine.meld import has_marriage
from meldhall_engine.moves import Bid, Bunch, Give, GoSet, Misdeal, Move, NameTrump, Pass, Play
from meldhall_engine.rules import widow_size
from meldhall_engine.seats import Seat
from meldhall_engine.tricks import playable

_NINES = sum(KIND[card] for card in CARDS if card[0] == "9")
_PLAYS = {card: Play(card) for card in CARDS}


def legal_moves(game: Game) -> tuple[Move, ...]:
    """The first is the least committal: it is made for a player who runs out of time.

    Of all the bids only the lowest is listed, and of all the packets only one.
    """
    seat = game.to_act
    if seat is None:
        return ()
    if game.phase == "play":
        trump = game.hand.trump
        assert trump is not None
        plays = _plays(playable(game.rules, trump, game.trick, game.holdings[seat]))
        return (*plays, GoSet()) if may_go_set(game) else plays
    moves: list[Move]
    if game.phase == "auction":
        moves = [Pass()]
        if (lowest := lowest_bid(game.rules, game.hand.calls)) is not None:
            moves.append(Bid(lowest))
        if may_bunch(game.rules, game.hand.calls):
            moves.append(Bunch())
    elif game.phase == "trump":
        moves = [NameTrump(suit) for suit in trump_choices(game, seat)]
    else:
        moves = [Give(unpack(game.holdings[seat])[: packet_size(game)])]
    if may_call_misdeal(game, seat):
        moves.append(Misdeal())
    return tuple(moves)


def trump_choices(game: Game, seat: Seat) -> tuple[Suit, ...]:
    if game.rules.trump_needs_marriage:
        return tuple(suit for suit in SUITS if has_marriage(game.holdings[seat], suit))
    return SUITS


def packet_size(game: Game) -> int:
    if game.phase == "bury":
        return widow_size(game.rules)
    return game.rules.pass_cards if game.phase in ("pass", "return") else 0


def nines_held(game: Game, seat: Seat) -> tuple[Card, ...]:
    return unpack(game.holdings[seat] & _NINES)


def may_call_misdeal(game: Game, seat: Seat) -> bool:
    """At a player's first turn. A stuck dealer's is to name trump, unless a widow came first."""
    if not game.rules.misdeal_nines or has_spoken(game.hand.calls, seat):
        return False
    first_turn = game.phase == "auction" or (game.phase == "trump" and not game.hand.widow)
    return first_turn and len(nines_held(game, seat)) >= game.rules.misdeal_nines


def may_go_set(game: Game) -> bool:
    return game.rules.go_set and game.phase == "play" and not game.play_has_begun


@lru_cache(maxsize=1 << 14)
def _plays(holding: Holding) -> tuple[Move, ...]:
    return tuple(map(_PLAYS.__getitem__, dict.fromkeys(unpack(holding))))
