"""The one playout checker: random games, with every invariant checked at every move."""

from collections import Counter

import msgspec

from meldhall_engine import moves
from meldhall_engine.audit.hand import audit
from meldhall_engine.audit.replay import ReplayEntry, replay
from meldhall_engine.chain import encode_body
from meldhall_engine.core.holding import unpack
from meldhall_engine.game import Event, MakeMove, decide, may_see, view
from meldhall_engine.game import events as ev
from meldhall_engine.hand.scoring import all_trick_points
from meldhall_engine.records import read_record, write_record
from meldhall_engine.records.from_log import records_of
from meldhall_engine.rules import deck_of
from tests.support.engine import rules_oracle
from tests.support.engine.games import Table

_decode = msgspec.json.Decoder(Event).decode


def wild_move(table, renege_rate=0.0):
    """Any kind of move, weighted so that most hands are played out."""
    rng, seen = table.rng, table.view
    if seen.phase == "play" and seen.enforcement == "table":
        if rng.random() < renege_rate:
            return moves.Play(rng.choice(seen.hand))
        if seen.tricks and rng.random() < renege_rate / 8:
            return moves.CallRenege()
    if seen.give_count:
        return moves.Give(tuple(rng.sample(seen.hand, seen.give_count)), entropy=str(rng.random()))
    if seen.phase == "auction" and rng.random() < 0.5:
        return moves.Pass()
    return rng.choice(seen.legal)


def check_playout(rules, seed, enforcement):
    table = Table(rules, seed, enforcement=enforcement)
    planted = []
    while table.game.to_act:
        before, seen = table.game, table.view
        _check_position(table, seen)
        move = wild_move(table, renege_rate=0.02)
        if isinstance(move, moves.Play) and (why := _why_illegal(seen, move.card)):
            planted.append((seen.seat, len(seen.tricks) + 1, move.card, why))
        events = table.move(move)
        assert table.game.turn == before.turn + 1
        if any(isinstance(event, ev.HandOpened) for event in events):
            _check_finished_hand(table, planted)
            planted = []

    game = table.game
    for side, score in game.scores.items():
        assert score == sum(line.sides[side].score for line in game.sheet if line.sides)
    stored = [ReplayEntry(_decode(encode_body(event)), at, actor) for event, at, actor in table.log]
    assert stored == table.log
    assert replay(stored) == game
    _check_audits(table)
    return table


def _check_audits(table):
    """Each hand, written out and read back, is audited to just what the game made of it."""
    for record, line in zip(records_of(table.events), table.game.sheet, strict=True):
        read = read_record(write_record(record))
        assert msgspec.structs.replace(read, lines={}) == record
        checked = audit(read)
        assert [(f.reason, f.seat, f.trick, f.card, f.proof) for f in checked.findings] == [
            msgspec.structs.astuple(renege) for renege in line.reneges
        ]
        assert (checked.complete, checked.outcome) == (True, line.outcome)
        assert (checked.arithmetic or {}) == line.sides


def _why_illegal(seen, card):
    return rules_oracle.why_illegal(seen.rules, seen.trump, seen.trick, seen.hand, card)


def _check_position(table, seen):
    game, hand = table.game, table.game.hand
    everywhere = [
        *(card for holding in game.holdings.values() for card in unpack(holding)),
        *(card for trick in game.tricks for card in trick.cards),
        *game.trick,
        *(() if hand.contract else hand.widow),
        *(card for packet in hand.packets if packet.to is None for card in packet.cards),
    ]
    assert Counter(everywhere) == Counter(deck_of(game.rules))

    assert seen.legal
    for move in seen.legal:
        assert decide(game, MakeMove(seen.seat, seen.turn, move, "secret"))
    if seen.phase == "play":
        listed = {move.card for move in seen.legal if isinstance(move, moves.Play)}
        assert listed == {card for card in seen.hand if not _why_illegal(seen, card)}
    for trick in game.tricks[-1:]:
        seats = list(game.setup.seats)
        place = seats.index(trick.leader) + rules_oracle.winner(trick.cards, hand.trump)
        assert trick.winner == seats[place % len(seats)]

    for seat in (None, *game.setup.seats):
        assert view(game, seat) == view(_with_hidden_cards_changed(game, seat), seat)
    for secret in game.secrets.items():
        assert not may_see(game, tuple(game.setup.seats), ev.SecretCommitted(*secret))


def _with_hidden_cards_changed(game, seat):
    replace = msgspec.structs.replace
    packets = tuple(
        packet if seat and seat in (packet.seat, packet.to) else replace(packet, cards=("9C",))
        for packet in game.hand.packets
    )
    widow = game.hand.widow if game.hand.contract else ("9C",) * len(game.hand.widow)
    changed = game.copy()
    changed.holdings = {
        other: held if other == seat else 1 for other, held in game.holdings.items()
    }
    changed.hand = replace(game.hand, packets=packets, widow=widow)
    changed.secrets = {}
    return changed


def _check_finished_hand(table, planted):
    line = table.game.sheet[-1]
    found = [(r.seat, r.trick, r.card, r.reason) for r in line.reneges if r.reason != "false_call"]
    assert found == planted
    if line.outcome in ("made", "set"):
        assert sum(side.tricks for side in line.sides.values()) == all_trick_points(table.rules)
