"""Checking stored and exported games, beside the `eventsourcing` library replaying a counter."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.measure import Figure, best_rates
from meldhall_engine import chain, signing
from meldhall_engine.audit.replay import ReplayEntry, replay
from meldhall_engine.audit.verify import verify
from meldhall_engine.core.seats import SEATS
from meldhall_engine.game import Command, Create, Game, MakeMove, Setup, decide, fold, legal_moves
from meldhall_engine.game.log import decode_event, logged_event_for
from meldhall_engine.presets import choose_rules

_ROUNDS = 200
_KEY = bytes(range(32))
_NOW = 1_800_000_000_000


class _Stored(NamedTuple):
    game: Game
    records: list[chain.Record]


class Counter(Aggregate):  # type: ignore[misc]
    def __init__(self) -> None:
        self.total = 0

    @event("Added")  # type: ignore[untyped-decorator]
    def add(self, amount: int) -> None:
        self.total += amount


def _stored_game(rng: Random) -> _Stored:
    """A random game of ten hands."""
    name, seats = (
        f"g_{rng.randbytes(8).hex()}",
        {s: f"p_{rng.randbytes(8).hex()}" for s in SEATS[4]},
    )
    setup = Setup(id=name, rules=choose_rules(hands=10), seats=seats)
    command: Command = Create(setup, rng.randbytes(32).hex(), rng.randbytes(32).hex(), at=_NOW)
    game, head, records = None, chain.GENESIS, list[chain.Record]()
    while True:
        events, at, actor = decide(game, command), command.at, command.actor
        game = fold(game, events, at)
        for version, each in enumerate(events, len(records) + 1):
            record = chain.next_record(name, version, head, each, at, actor, rng.randbytes(16))
            records.append(record)
            head = record.hash
        if not (seat := game.to_act):
            return _Stored(game, records)
        move, secret = rng.choice(legal_moves(game)), rng.randbytes(32).hex()
        command = MakeMove(seat, game.turn, move, secret, seats[seat], at + 1000)


def _export(stored: _Stored) -> list[str]:
    name, last = stored.game.setup.id, stored.records[-1]
    lines = (
        signing.ExportHeader(signing.EXPORT_FORMAT, name, signing.public_key_of(_KEY)),
        *(logged_event_for(stored.game, (), record) for record in stored.records),
        signing.sign(_KEY, "export", name, last.version, last.hash),
    )
    return [msgspec.json.encode(line).decode() for line in lines]


def _replay(stored: _Stored) -> int:
    """Check each record's hash and decode it. Then decide every command again."""
    name, head, log = stored.game.setup.id, chain.GENESIS, []
    for version, record in enumerate(stored.records, 1):
        digest = chain.digest(record.salt, record.body)
        head = chain.link(head, name, version, record.type, record.at, record.actor, digest)
        assert head == record.hash
        log.append(ReplayEntry(decode_event(record.body), record.at, record.actor))
    assert replay(log).end == stored.game.end
    return len(log)


def _verify(lines: list[str]) -> int:
    verdict = verify(lines)
    assert verdict.ok
    return verdict.replayed


def _counting(events: int) -> Callable[[], int]:
    """The library's defaults: events are JSON in memory, with no cache and no snapshots."""
    application, counter = Application(), Counter()
    for _ in range(events - 1):
        counter.add(1)
    application.save(counter)

    def run() -> int:
        replayed: Counter = application.repository.get(counter.id)
        assert replayed.total == events - 1
        return events

    return run


def measure() -> list[Figure]:
    """Each round has games of its own, so that caches flatter nothing."""
    rng = Random(1)
    games = [_stored_game(rng) for _ in range(_ROUNDS)]
    exports = [_export(_stored_game(rng)) for _ in range(_ROUNDS)]
    replayed, verified, theirs = best_rates(
        lambda: _replay(games.pop()),
        lambda: _verify(exports.pop()),
        _counting(len(games[0].records)),
        rounds=_ROUNDS,
    )
    yardstick = "eventsourcing, a counter"
    return [
        Figure("replay_ratio", "stored events replayed", replayed, yardstick, theirs),
        Figure("verify_ratio", "exported events verified", verified, yardstick, theirs),
    ]
