"""Listing the moves that are open to the seat whose turn it is."""

from typing import Final

from meldhall_engine.cards import CARDS, SUITS, Card, Suit
from meldhall_engine.core.holding import IN_SUIT, KIND, Holding, one_of_each, unpack
from meldhall_engine.core.seats import Seat
from meldhall_engine.game.state import Game
from meldhall_engine.hand import turn_rules
from meldhall_engine.hand.auction import has_spoken, lowest_bid, may_bunch
from meldhall_engine.meld import has_marriage
from meldhall_engine.moves import Bid, Bunch, Give, GoSet, Misdeal, Move, NameTrump, Pass, Play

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
        moves = [Give(unpack(game.holdings[seat])[: give_count(game)])]
    if may_call_misdeal(game, seat):
        moves.append(Misdeal())
    return tuple(moves)


def trump_choices(game: Game, seat: Seat) -> tuple[Suit, ...]:
    holding = game.holdings[seat]
    return tuple(
        s for s in SUITS if turn_rules.may_name_trump(game.rules, has_marriage(holding, s))
    )


def give_count(game: Game) -> int:
    return turn_rules.cards_to_give(game.rules, game.phase)


def nines_held(game: Game, seat: Seat) -> tuple[Card, ...]:
    return unpack(game.holdings[seat] & _NINES)


def may_call_misdeal(game: Game, seat: Seat) -> bool:
    if not game.rules.misdeal_nines:
        return False
    spoken, nines = has_spoken(game.hand.calls, seat), len(nines_held(game, seat))
    return turn_rules.misdeal_is_open(game.rules, game.phase, spoken, nines)


def may_go_set(game: Game) -> bool:
    return turn_rules.going_set_is_open(game.rules, game.phase, game.play_has_begun)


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
