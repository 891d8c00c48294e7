"""Verifying exported games, beside the `eventsourcing` library replaying a counter."""

from collections.abc import Callable, Iterator
from random import Random

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.measure import Figure, best_rates
from meldhall_engine import chain, signing
from meldhall_engine.audit.verify import verify
from meldhall_engine.game import Command, Create, MakeMove, Setup, decide, fold, legal_moves
from meldhall_engine.game.log import as_seen
from meldhall_engine.presets import choose_rules
from meldhall_engine.seats import SEATS

_GAMES = 5
_ROUNDS = 40
_NOW = 1_800_000_000_000


class Counter(Aggregate):
    def __init__(self) -> None:
        self.total = 0

    @event("Added")
    def add(self, amount: int) -> None:
        self.total += amount


def _export(rng: Random) -> list[str]:
    """A random game of ten hands, as a server would give it."""
    name, key = f"g_{rng.randbytes(8).hex()}", rng.randbytes(32)
    seats = {seat: f"p_{rng.randbytes(8).hex()}" for seat in SEATS[4]}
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
            break
        move, secret = rng.choice(legal_moves(game)), rng.randbytes(32).hex()
        command = MakeMove(seat, game.turn, move, secret, seats[seat], at + 1000)
    lines = (
        signing.ExportHeader(signing.EXPORT_FORMAT, name, signing.public_key_of(key)),
        *(as_seen(game, (), record) for record in records),
        signing.sign(key, "export", name, len(records), head),
    )
    return [msgspec.json.encode(line).decode() for line in lines]


def _verifying(exports: Iterator[list[str]]) -> Callable[[], int]:
    def run() -> int:
        verdicts = [verify(next(exports)) for _ in range(_GAMES)]
        assert all(verdict.ok and verdict.hands == 10 for verdict in verdicts)
        return sum(verdict.replayed for verdict in verdicts)

    return run


def _counting(events: int) -> Callable[[], int]:
    """The library's defaults: events are JSON in memory, with no cache and no snapshots."""
    application, counter = Application(), Counter()
    for _ in range(events - 1):
        counter.add(1)
    application.save(counter)

    def run() -> int:
        copies: list[Counter] = [application.repository.get(counter.id) for _ in range(_GAMES)]
        assert all(copy.total == events - 1 for copy in copies)
        return _GAMES * events

    return run


def measure() -> list[Figure]:
    rng = Random(1)
    exports = [_export(rng) for _ in range(_GAMES * _ROUNDS)]
    ours, theirs = best_rates(_verifying(iter(exports)), _counting(len(exports[0])), rounds=_ROUNDS)
    return [Figure("replay_ratio", "events verified", ours, "eventsourcing, a counter", theirs)]
