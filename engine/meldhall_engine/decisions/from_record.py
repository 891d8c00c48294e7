"""The moves in a hand record that gives the whole deal."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from meldhall_engine.cards import Card, in_order
from meldhall_engine.core.seats import CLOCKWISE_FROM, SEAT_NAMES, SEATS, SIDES, Seat
from meldhall_engine.decisions.played_hand import PlayedHand, after_move, result_in
from meldhall_engine.game import Game, Setup
from meldhall_engine.game.legal import PLAYS
from meldhall_engine.moves import (
    Bid,
    Bunch,
    CallRenege,
    Give,
    GoSet,
    Misdeal,
    Move,
    NameTrump,
    Pass,
)
from meldhall_engine.records.player_names import read_seating
from meldhall_engine.records.record import BadRecord, HandRecord, RecalledCards
from meldhall_engine.refusals import Invalid
from meldhall_engine.rules import widow_size

# As the server writes them.
_EVENT = re.compile(r"game (\S+), hand ([0-9]{1,6})")
_PLAYER = re.compile(r"(?:^|, )([NESW]) ([^\s,]+)(?=, |$)")
_PACKETS = {"pass": "passed", "return": "returned", "bury": "buried"}


def hand_of_record(record: HandRecord, previous: PlayedHand | None = None) -> PlayedHand:
    """Return the hand in a record, or raise `BadRecord` with what it lacks.

    If `previous` is the hand before it in the same game, the game's score is carried on.
    """
    hand = _as_dealt(record.settled())
    if previous and hand.setup.id == previous.setup.id and hand.number == previous.number + 1:
        sides = previous.result.sides if previous.result else {}
        scores = {
            side: previous.scores.get(side, 0) + (sides[side].score if side in sides else 0)
            for side in SIDES[hand.rules.players]
        }
        turn = previous.turn + len(previous.moves)
        hand = replace(hand, scores=scores, turn=turn, last_hand=previous.result)
    try:
        return _follow(record, hand)
    except BadRecord:
        # A renege is no fault in the record, where the table let it be played.
        return _follow(record, replace(hand, setup=replace(hand.setup, enforcement="table")))


def _as_dealt(record: HandRecord) -> PlayedHand:
    seats = SEATS[record.rules.players]
    for seat in seats:
        if seat not in record.deal:
            cause = f"Moves can be followed only from the whole deal. Add a line Deal {seat}:"
            raise record.bad("", f"{cause} with {SEAT_NAMES[seat]}'s cards.")
    if record.dealer is None:
        raise record.bad("", "The dealer is not given. Add a line such as Dealer: N")
    if widow_size(record.rules) and record.widow is None:
        raise record.bad("", "The widow is not given. Add a line Widow: with its cards.")
    players = _players(record.players)
    event = _EVENT.fullmatch(record.event)
    return PlayedHand(
        setup=Setup(
            id=event[1] if event else "",
            rules=record.rules,
            seats={seat: players.get(seat, "") for seat in seats},
        ),
        number=int(event[2]) if event else 1,
        dealer=record.dealer,
        deal={seat: in_order(_known(record, f"deal {seat}", record.deal[seat])) for seat in seats},
        widow=in_order(_known(record, "widow", record.widow or ())),
        line=record.line_of(""),
    )


def _players(text: str) -> dict[Seat, str]:
    players: dict[Seat, str] = dict(_PLAYER.findall(text))
    for part in text.split("; "):
        players |= read_seating(f"Players: {part}")
    return players


def _known(record: HandRecord, part: str, cards: RecalledCards) -> tuple[Card, ...]:
    if None in cards:
        raise record.bad(part, "Moves can be followed only if every card is known.")
    return tuple(card for card in cards if card)


def _follow(record: HandRecord, hand: PlayedHand) -> PlayedHand:
    """Make the record's moves in turn, checking that each falls to the seat that it names."""
    part, moves = "", list[Move]()
    try:
        game = hand.at_deal()
        for part, seat, move in _written_moves(record):
            _check_turn(record, part, game, seat, move)
            for each in _in_order_of_play(record, game, move):
                game = after_move(game, each)
                moves.append(each)
    except BadRecord:
        raise
    except Invalid as refusal:
        raise record.bad(part, str(refusal)) from None
    if record.contract and game.hand.contract != record.contract:
        cause = "The bids do not lead to this contract. Give every call, as in Bids: 250 pass pass"
        raise record.bad("contract", cause)
    return replace(hand, moves=tuple(moves), result=result_in(game))


def _written_moves(record: HandRecord) -> Iterator[tuple[str, Seat | None, Move | int]]:
    """Yield each move or trick's place, with its part of the record and its seat if written."""
    for call in record.bids or ():
        yield "bids", None, Pass() if call == "pass" else Bunch() if call == "bunch" else Bid(call)
    if record.misdeal:
        yield "misdeal", record.misdeal, Misdeal()
    if record.trump:
        yield "trump", None, NameTrump(record.trump)
    for part in _PACKETS.values():
        if cards := getattr(record, part):
            yield part, None, Give(in_order(_known(record, part, cards)))
    if record.go_set:
        yield "go_set", None, GoSet()
    for place, trick in enumerate(record.tricks):
        yield f"trick {trick.number}", trick.leader, place
    if record.call:
        yield "call", record.call, CallRenege()


def _check_turn(
    record: HandRecord, part: str, game: Game, seat: Seat | None, move: Move | int
) -> None:
    if game.to_act is None:
        raise record.bad(part, "The hand is over before this.")
    if game.phase == "auction" and part not in ("bids", "misdeal"):
        cause = "The auction is not over. Give every call, as in Bids: 250 pass pass pass"
        raise record.bad("bids", cause)
    if game.phase in _PACKETS and part != _PACKETS[game.phase]:
        header = game.phase.capitalize()
        raise record.bad(part, f"Cards were given before this. Add a line {header}: with them.")
    if isinstance(move, int) and record.tricks[move].number != len(game.tricks) + 1:
        raise record.bad(part, f"Trick {len(game.tricks) + 1} is missing before this one.")
    if seat and seat != game.to_act:
        turn = f"It is {SEAT_NAMES[game.to_act]}'s turn, not {SEAT_NAMES[seat]}'s."
        raise record.bad(part, turn)


def _in_order_of_play(record: HandRecord, game: Game, move: Move | int) -> list[Move]:
    if not isinstance(move, int):
        return [move]
    trick, players = record.tricks[move], record.rules.players
    cards = _known(record, f"trick {trick.number}", trick.cards)
    if trick.by_seat and game.to_act:
        order = CLOCKWISE_FROM[players][game.to_act]
        cards = tuple(cards[SEATS[players].index(seat)] for seat in order)
    return [PLAYS[card] for card in cards]
