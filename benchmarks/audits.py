"""The `meldhall audit --json` command on large files, beside a script that only splits them."""

import subprocess
import sys
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.measure import Figure
from meldhall_engine.core.holding import unpack
from meldhall_engine.core.seats import SEATS
from meldhall_engine.game import Create, MakeMove, Setup, decide, fold, legal_moves
from meldhall_engine.moves import Pass, Play
from meldhall_engine.presets import choose_rules
from meldhall_engine.records import HandRecord, write_record
from meldhall_engine.records.from_log import records_of

_HANDS = 20_000
_ROUNDS = 3
_HERE = Path(__file__).parent
_AUDIT = ("-m", "meldhall_api", "audit", "--json")


class _Usage(NamedTuple):
    seconds: float
    megabytes: float


def _played_hands() -> Iterator[HandRecord]:
    """No two are alike, so that caches flatter nothing. A few cards in each are played blindly."""
    rng, seats = Random(1), {seat: f"player {seat}" for seat in SEATS[4]}
    setup = Setup(id="g", rules=choose_rules(hands=10), seats=seats, enforcement="table")
    for number in count():
        log = list(decide(None, Create(setup, f"first {number}", f"second {number}")))
        game = fold(None, log)
        while seat := game.to_act:
            move = rng.choice(legal_moves(game))
            if game.phase == "auction" and rng.random() < 0.7:
                move = Pass()
            elif game.phase == "play" and rng.random() < 0.02:
                move = Play(rng.choice(unpack(game.holdings[seat])))
            events = decide(game, MakeMove(seat, game.turn, move, f"{number} {game.turn}"))
            game = fold(game, events)
            log += events
        yield from records_of(log)


def _as_typed(record: HandRecord) -> HandRecord:
    return replace(record, event="", players="", deal={}, bids=None, passed=None, returned=None)


def _save(path: Path, records: list[HandRecord]) -> Path:
    path.write_text("".join(f"{write_record(record)}---\n" for record in records), "utf-8")
    return path


def _run(hands: int, *arguments: str | Path) -> _Usage:
    with TemporaryFile() as output:
        command = [sys.executable, _HERE / "usage.py", sys.executable, *arguments]
        subprocess.run(command, stdout=output, check=True)
        output.seek(0)
        *answers, usage = output
    status, seconds, peak = usage.split()
    if int(status) not in (0, 1) or len(answers) != hands:
        raise RuntimeError(f"{arguments} exited {int(status)} after {len(answers)} hands.")
    return _Usage(float(seconds), int(peak) / 1e6)


def _speed(key: str, what: str, path: Path) -> Figure:
    rounds = [
        (_run(_HANDS, *_AUDIT, path), _run(_HANDS, _HERE / "split_only.py", path))
        for _ in range(_ROUNDS)
    ]
    ours, theirs = (_HANDS / min(runs).seconds for runs in zip(*rounds, strict=True))
    return Figure(key, what, ours, "split into words only", theirs)


def measure() -> list[Figure]:
    played, tenth = list(islice(_played_hands(), _HANDS)), _HANDS // 10
    with TemporaryDirectory() as folder:
        typed = _save(Path(folder, "typed.txt"), [_as_typed(record) for record in played])
        large = _save(Path(folder, "large.txt"), played)
        small = _save(Path(folder, "small.txt"), played[:tenth])
        return [
            _speed("audit_typed_ratio", "typed hands audited", typed),
            _speed("audit_full_ratio", "full records audited", large),
            Figure(
                "audit_memory_ratio",
                f"auditing {_HANDS:,} hands",
                _run(_HANDS, *_AUDIT, large).megabytes,
                f"auditing {tenth:,}",
                _run(tenth, *_AUDIT, small).megabytes,
                unit="peak MB",
            ),
        ]
