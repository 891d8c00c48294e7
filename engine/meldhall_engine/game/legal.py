"""Listing the moves that are open to the seat whose turn it is."""

from typing import Final

from meldhall_engine.cards import CARDS, SUITS, Card, Suit
from meldhall_engine.core.holding import IN_SUIT, KIND, Holding, one_of_each, unpack
from meldhall_engine.core.seats import Seat
from meldhall_engine.game.state import Game
from meldhall_engine.hand.auction import has_spoken, lowest_bid, may_bunch
from meldhall_engine.meld import has_marriage
from meldhall_engine.moves import Bid, Bunch, Give, GoSet, Misdeal, Move, NameTrump, Pass, Play
from meldhall_engine.rules import widow_size

_NINES: Final = sum(KIND[card] for card in CARDS if card[0] == "9")
_SUIT_MASKS: Final = tuple(IN_SUIT.values())
_PASS: Final = Pass()
_TRUMPS: Final = {suit: NameTrump(suit) for suit in SUITS}
PLAYS: Final = {card: Play(card) for card in CARDS}
_PLAYS_IN_A_SUIT: Final[dict[Holding, tuple[Move, ...]]] = {}


def legal_moves(game: Game) -> tuple[Move, ...]:
    """List the legal moves. The first is the least committal, and is made on a timeout.

    Of all the bids only the lowest is listed, and of all the packets only one.
    """
    seat = game.to_act
    if seat is None:
        return ()
    if game.phase == "play":
        plays = _play_moves(game.pile.allows(game.holdings[seat]))
        return (*plays, GoSet()) if game.rules.go_set and may_go_set(game) else plays
    moves: list[Move]
    if game.phase == "auction":
        moves = [_PASS]
        if (lowest := lowest_bid(game.rules, game.hand.calls)) is not None:
            moves.append(Bid(lowest))
        if may_bunch(game.rules, game.hand.calls):
            moves.append(Bunch())
    elif game.phase == "trump":
        moves = [_TRUMPS[suit] for suit in trump_choices(game, seat)]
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
    """Return how many cards are to be passed, returned or buried in this phase."""
    if game.phase == "bury":
        return widow_size(game.rules)
    return game.rules.pass_cards if game.phase in ("pass", "return") else 0


def nines_held(game: Game, seat: Seat) -> tuple[Card, ...]:
    return unpack(game.holdings[seat] & _NINES)


def may_call_misdeal(game: Game, seat: Seat) -> bool:
    """Whether the seat has the nines for a misdeal, and this is its first turn.

    A stuck dealer's first turn is to name trump, unless a widow came first.
    """
    if not game.rules.misdeal_nines or has_spoken(game.hand.calls, seat):
        return False
    first_turn = game.phase == "auction" or (game.phase == "trump" and not game.hand.widow)
    return first_turn and len(nines_held(game, seat)) >= game.rules.misdeal_nines


def may_go_set(game: Game) -> bool:
    return game.rules.go_set and game.phase == "play" and not game.play_has_begun


def _play_moves(holding: Holding) -> tuple[Move, ...]:
    """Return a `Play` for each kind of card in the holding, from a cache.

    A player who follows chooses within one suit, and such choices are few enough to keep.
    """
    if plays := _PLAYS_IN_A_SUIT.get(holding):
        return plays
    plays = ()
    for suit in _SUIT_MASKS:
        if part := holding & suit:
            plays += _PLAYS_IN_A_SUIT.get(part) or _cache_play_moves(part)
    return plays


def _cache_play_moves(suit: Holding) -> tuple[Move, ...]:
    plays = tuple(PLAYS[card] for card in unpack(one_of_each(suit)))
    return _PLAYS_IN_A_SUIT.setdefault(suit, plays)
