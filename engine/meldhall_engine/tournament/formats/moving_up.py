"""What the progressive formats share: winners move up a table, and the head's losers go last."""

from collections import Counter
from collections.abc import Mapping

from meldhall_engine.mixing import Table
from meldhall_engine.tournament.formats.format import StageToDraw
from meldhall_engine.tournament.formats.seating import rounds_so_far


def next_tables(stage: StageToDraw, per_table: int, most_tables: int | None) -> list[list[str]]:
    """List the entrants at each table of the next round, from the head table down."""
    played = rounds_so_far(stage)
    field = stage.field_for(len(played) + 1)
    room = per_table * min(len(field) // per_table, most_tables or len(field))
    line = _after_moving(stage.last_results()) if played and played[-1] else field
    line = _with_sit_outs(line, field, room, played)
    _keep_tables(stage.anchors, line, per_table)
    return [line[start : start + per_table] for start in range(0, room, per_table)]


def _after_moving(results: list[Table]) -> list[str]:
    """List those who played the last round, in their new places from the head table down."""
    head, *rest = results
    staying = [head[:-1], *(table[1:] for table in rest)]
    arriving = [*(table[0] for table in rest), head[-1]]
    tables = zip(staying, arriving, strict=True)
    return [entrant for stay, come in tables for side in (*stay, come) for entrant in side]


def _with_sit_outs(
    line: list[str], field: list[str], room: int, played: list[list[Table]]
) -> list[str]:
    """Sit out those who have played most, from the foot up, and give the spares their chairs."""
    games = Counter(e for tables in played for table in tables for side in table for e in side)
    here, lined_up = set(field), set(line)
    spares = [entrant for entrant in field if entrant not in lined_up]
    candidates = [*(entrant for entrant in reversed(line) if entrant in here), *spares]
    playing = set(sorted(candidates, key=lambda entrant: -games[entrant])[len(field) - room :])
    coming = (entrant for entrant in spares if entrant in playing)
    chairs = [entrant if entrant in playing else next(coming, None) for entrant in line]
    return [*filter(None, chairs), *coming]


def _keep_tables(anchors: Mapping[str, int], line: list[str], per_table: int) -> None:
    """Move somebody else in the place of each entrant who cannot leave their table."""
    for entrant in filter(line.__contains__, anchors):
        start = per_table * (min(anchors[entrant], len(line) // per_table) - 1)
        here, chairs = line.index(entrant), range(start, start + per_table)
        if here not in chairs:
            there = next((chair for chair in chairs if line[chair] not in anchors), here)
            line[here], line[there] = line[there], line[here]
