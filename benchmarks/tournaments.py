"""Pairing a large Swiss, scheduling a large rotation, and entering a result in a large field."""

from collections.abc import Callable
from functools import partial
from random import Random

import rustworkx

from benchmarks.measure import Figure, best_rates
from meldhall_engine import tournament as t
from meldhall_engine.presets import PRESETS
from meldhall_engine.streams.text_refs import TextRef
from meldhall_engine.tournament.draws.draw import stage_to_draw
from meldhall_engine.tournament.formats import swiss

_LARGE, _SMALL = 1024, 100
_SWISS_ROUNDS_PLAYED = 4


def _after(tournament: t.Tournament | None, command: t.Command) -> t.Tournament:
    for event in t.decide(tournament, command):
        tournament = t.evolve(tournament, event)
    assert tournament is not None
    return tournament


def _entered(stage: t.Stage, size: int, tables: int | None = None) -> t.Tournament:
    setup = t.Setup(
        id="t",
        name=TextRef("x", ""),
        director="d",
        rules=PRESETS["standard"],
        stages=(stage,),
        play="cards",
        tables=tables,
    )
    entrants = (t.Entrant(f"e{n}", (f"a{n}", f"b{n}")[: setup.entrant_size]) for n in range(size))
    return _after(_after(None, t.Create(setup)), t.Enter(tuple(entrants)))


def _result(match: str, random: Random) -> t.EnterScores:
    scores = (1500, random.randrange(0, 1500, 10))
    return t.EnterScores((t.Score(match, scores[:: random.choice((1, -1))]),))


def _times(run: Callable[[], object]) -> Callable[[], int]:
    return lambda: run() is not None


def _swiss_round() -> Figure:
    """Ours is the whole command: standings, weights, matching, and calling every table."""
    random = Random(1)
    tournament = _after(_entered(t.Stage(format="swiss"), _LARGE), t.Start())
    for _ in range(_SWISS_ROUNDS_PLAYED):
        tournament = _after(_after(tournament, t.SetPaused(False)), t.SetPaused(True))
        for match in sorted(tournament.tables.values()):
            tournament = _after(tournament, _result(match, random))
    order, edges = swiss.weighted_pairs(stage_to_draw(tournament))
    graph = rustworkx.PyGraph[int, int]()
    graph.add_nodes_from(range(len(order)))
    graph.add_edges_from(edges)
    ours, bare = best_rates(
        _times(lambda: _after(tournament, t.SetPaused(False))),
        _times(lambda: rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)),
        rounds=3,
    )
    what = f"Swiss round {_SWISS_ROUNDS_PLAYED + 1} for {_LARGE:,}"
    return Figure("swiss_ratio", what, 1e3 / ours, "bare matching", 1e3 / bare, unit="ms")


def _rotation() -> Figure:
    fields = (_entered(t.Stage(format="rotation", rounds=12), size) for size in (200, 100))
    large, small = best_rates(*(_times(partial(_after, f, t.Start())) for f in fields), rounds=3)
    what = "12-round rotation for 200"
    return Figure("rotation_ratio", what, 1e3 / large, "for 100", 1e3 / small, unit="ms")


def _entering(stage: t.Stage, size: int, tables: int | None) -> Callable[[], int]:
    """The first round's results as they come, but for the last, which may draw the next round."""
    start, random = _after(_entered(stage, size, tables), t.Start()), Random(1)
    first = [match.id for match in start.round(start.stage, 1) if not match.is_bye]
    commands = [_result(match, random) for match in first[:-1]]

    def run() -> int:
        for _ in range(_LARGE // size):
            tournament = start
            for command in commands:
                tournament = _after(tournament, command)
        return _LARGE // size * len(commands)

    return run


def _result_cost(key: str, what: str, stage: t.Stage, tables: int | None = None) -> Figure:
    large, small = best_rates(*(_entering(stage, size, tables) for size in (_LARGE, _SMALL)))
    ours, theirs = f"a result in {what} of {_LARGE:,}", f"of {_SMALL}"
    return Figure(key, ours, 1e6 / large, theirs, 1e6 / small, unit="microseconds")


def measure() -> list[Figure]:
    timed_swiss = t.Stage(format="swiss", round_seconds=3600)
    return [
        _swiss_round(),
        _rotation(),
        _result_cost("result_swiss_ratio", "a timed Swiss", timed_swiss),
        _result_cost("result_knockout_ratio", "a knockout", t.Stage()),
        _result_cost("result_queued_ratio", "a 20-table knockout", t.Stage(), tables=20),
    ]
