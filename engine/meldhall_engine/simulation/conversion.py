"""Turning a position into the decider's views, moves and scores, and back."""

from collections.abc import Mapping, Sequence
from typing import Literal, get_args

from meldhall_engine import moves
from meldhall_engine.cards import CARDS, PLACE, SUITS, Card, in_order
from meldhall_engine.core.multiset import multiset_of, places_in
from meldhall_engine.core.seats import NUMBER_OF, SEATS, SIDES, Seat, Side
from meldhall_engine.game.views import BidRange, View
from meldhall_engine.hand.auction import Call, Contract, bid_fault
from meldhall_engine.hand.scoring import HandScore, hand_score
from meldhall_engine.hand.turn_rules import round_up_to_bid, step_at
from meldhall_engine.meld import count_meld
from meldhall_engine.moves import IllegalMove, Move
from meldhall_engine.sentences import Sentence
from meldhall_engine.simulation.actions import (
    AUCTION,
    BID,
    BUNCH,
    BURYING,
    GO_SET,
    MISDEAL,
    PASS,
    PASSING,
    PHASES,
    PLAYING,
    RETURNING,
    TRUMP,
)
from meldhall_engine.simulation.position import KINDS, Position
from meldhall_engine.tricks import Trick

_MOVES: list[Move] = [
    *(moves.Play(card) for card in CARDS),
    *(moves.NameTrump(suit) for suit in SUITS),
    moves.Pass(),
    moves.Bunch(),
    moves.Misdeal(),
    moves.GoSet(),
]
_BARE_ACTIONS = {type(_MOVES[action]): action for action in (PASS, BUNCH, MISDEAL, GO_SET)}
_CALLS: dict[int, Literal["bid", "pass", "bunch"]] = {BID: "bid", PASS: "pass", BUNCH: "bunch"}
_CALL_ACTIONS = {name: action for action, name in _CALLS.items()}


def illegal_move_refusal(position: Position, reason: str, detail: str | Sentence) -> IllegalMove:
    return IllegalMove(reason, detail, legal_moves(position))


def illegal_action_refusal(position: Position, action: int) -> IllegalMove:
    if position.outcome:
        return illegal_move_refusal(position, "hand_over", "The hand is over.")
    legal = ", ".join(map(str, places_in(position.legal_mask())))
    return illegal_move_refusal(
        position, "illegal_action", f"Action {action} is not legal. Choose from {legal}."
    )


def legal_moves(position: Position) -> tuple[Move, ...]:
    """List the moves as a view does: the lowest bid alone, and one packet."""
    if position.to_give:
        return (moves.Give(position.hands[position.actor].cards()[: position.to_give]),)
    actions = places_in(position.legal_mask())
    if BID in actions:
        actions.insert(1, actions.pop())
    return tuple(move_of(position, [action]) for action in actions)


def move_of(position: Position, actions: Sequence[int]) -> Move:
    """Return the move that the next action makes, or that the rest of a packet's actions do."""
    if len(actions) != (wanted := position.to_give or 1):
        why = f"This move takes {wanted} action{'s' * (wanted > 1)}, not {len(actions)}."
        raise illegal_move_refusal(position, "wrong_count", why)
    for action in actions:
        if not position.allows(action):
            raise illegal_action_refusal(position, action)
    if position.to_give:
        packet = moves.Give(in_order(CARDS[action] for action in actions))
        actions_of(position, packet)  # Each card is held, but perhaps not that many times.
        return packet
    action = actions[0]
    return moves.Bid(position.amount_of(action)) if action >= BID else _MOVES[action]


def actions_of(position: Position, move: Move) -> list[int]:
    """Return the actions that make a legal move."""
    if position.outcome:
        raise illegal_move_refusal(position, "hand_over", "The hand is over.")
    if isinstance(move, moves.Give) and position.to_give:
        if len(move.cards) != position.to_give:
            why = f"Give {position.to_give} cards, not {len(move.cards)}."
            raise illegal_move_refusal(position, "wrong_count", why)
        held = position.hands[position.actor].cards()
        for card in move.cards:
            if move.cards.count(card) > held.count(card):
                raise illegal_move_refusal(
                    position, "not_held", f"You hold {held.count(card)} of {card}."
                )
        return [PLACE[card] for card in move.cards]
    if isinstance(move, moves.Bid) and position.stage == AUCTION:
        return [_bid_action(position, move.amount)]
    action = _BARE_ACTIONS.get(type(move), -1)
    if isinstance(move, moves.Play) and position.stage == PLAYING:
        action = PLACE.get(move.card, -1)
    elif isinstance(move, moves.NameTrump) and move.suit in SUITS:
        action = TRUMP + SUITS.index(move.suit)
    if not position.allows(action):
        if not isinstance(move, get_args(Move)):
            raise TypeError(f"Give a move, such as `Pass()` or `Play('AS')`, and not {move!r}.")
        raise illegal_move_refusal(position, "illegal_action", f"{move} is not legal now.")
    return [action]


def score_of(position: Position) -> HandScore | None:
    outcome = position.outcome
    if outcome is None or outcome == "no_bid" or outcome == "misdeal":
        return None
    points = position.counters.copy()
    if position.plays:
        points[position.bidder % position.sides] += position.buried_points()
        points[position.leader % position.sides] += position.tables.last_trick_bonus
    meld = dict(zip(SIDES[position.players], position.meld, strict=True))
    return hand_score(outcome, meld, points, position.side_scores)


def view_of(position: Position, number: int, scores: Mapping[Side, int] | None) -> View:
    """Return a seat's view, as in the first hand of a game unless it has other `scores`."""
    rules, seats = position.rules, SEATS[position.players]
    acting, has_contract = number == position.actor, position.has_contract()
    lowest = position.lowest_bid() if acting and position.stage == AUCTION else 0
    trump = SUITS[position.suit] if position.trump else None
    hands_shown = zip(seats, position.at_meld if trump else (), strict=False)
    cards = tuple(CARDS[play % KINDS] for play in position.plays)
    return View(
        game="simulation",
        seat=seats[number],
        phase=PHASES[position.stage],
        turn=_moves_made(position),
        to_act=seats[position.actor] if position.actor >= 0 else None,
        hand=position.hands[number].cards(),
        legal=legal_moves(position) if acting else (),
        bid_range=BidRange(lowest, rules.max_bid, step_at(rules, lowest)) if lowest else None,
        give_count=position.to_give if acting else 0,
        hand_number=1,
        dealer=seats[position.dealer],
        bids=tuple(
            Call(seats[seat], _CALLS[action], amount or None)
            for seat, action, amount in position.calls
        ),
        contract=Contract(seats[position.bidder], position.bid) if has_contract else None,
        widow=position.widow.cards() if has_contract else (),
        trump=trump,
        gave=position.given_by(number).cards(),
        got=position.received_by(number).cards(),
        melds={seat: count_meld(rules, trump, hand.cards()) for seat, hand in hands_shown},
        leader=seats[position.leader] if position.leader >= 0 else None,
        trick=cards[len(cards) - position.in_trick :],
        tricks=_tricks(position, cards),
        last_hand=None,
        scores=dict(scores or dict.fromkeys(SIDES[position.players], 0)),
        winner=None,
        ending=None,
        paused=False,
        time_called=False,
        deadline=None,
        clock=None,
        seats={seat: seat for seat in seats},
        enforcement="strict",
        rated=False,
        pool=None,
        must_accept=(),
        tournament=None,
        ladder=None,
        rules=rules,
    )


def fill_position_from_view(view: View, seat: Seat, position: Position) -> None:
    """Bring a position with empty hands to where the view is. Hidden hands get only their meld."""
    number, stage = NUMBER_OF[seat], PHASES.index(view.phase)
    for call in view.bids:
        position.note_call(_CALL_ACTIONS[call.type], call.amount or 0)
    if view.contract:
        position.note_contract(NUMBER_OF[view.contract.seat], view.contract.amount)
        position.widow = multiset_of(view.widow)
    if view.trump:
        position.note_trump(SUITS.index(view.trump))
        gave, got = multiset_of(view.gave), multiset_of(view.got)
        if view.widow:
            position.buried = gave
        elif number == position.bidder:
            position.passed, position.returned = got, gave
        else:
            position.passed, position.returned = gave, got

        rounds = [(trick.leader, trick.cards) for trick in view.tricks]
        rounds += [(view.leader, view.trick)] if view.leader else []
        own = [
            card
            for leader, cards in rounds
            for place, card in enumerate(cards)
            if (NUMBER_OF[leader] + place) % position.players == number
        ]
        for other, meld in view.melds.items():
            position.hands[NUMBER_OF[other]] = multiset_of(meld.cards)
        position.hands[number] = multiset_of((*view.hand, *own))
        position.begin(stage)
        for _, cards in rounds:
            for card in cards:
                position.play(PLACE[card])
        if number == position.actor:
            position.to_give -= position.packet().size()
    position.hands[number] = multiset_of(view.hand)


def _bid_action(position: Position, amount: int) -> int:
    high = (Call("N", "bid", position.bid),) if position.bid else ()
    if wrong := bid_fault(position.rules, high, amount):
        raise illegal_move_refusal(position, *wrong)
    action, reached = BID, position.lowest_bid()
    while reached < amount:
        action, reached = action + 1, round_up_to_bid(position.rules, reached + 1)
    return action


def _moves_made(position: Position) -> int:
    packets = {PASSING: position.passed, RETURNING: position.returned, BURYING: position.buried}
    given = sum(bool(cards.once) for stage, cards in packets.items() if stage < position.stage)
    stopped = position.outcome in ("misdeal", "went_set")
    return len(position.calls) + bool(position.trump) + given + len(position.plays) + stopped


def _tricks(position: Position, cards: tuple[Card, ...]) -> tuple[Trick, ...]:
    players, seats = position.players, SEATS[position.players]
    finished = len(cards) - position.in_trick
    leaders = [play // KINDS for play in position.plays[:finished:players]] + [position.leader]
    return tuple(
        Trick(seats[leaders[n]], cards[n * players : (n + 1) * players], seats[leaders[n + 1]])
        for n in range(finished // players)
    )
