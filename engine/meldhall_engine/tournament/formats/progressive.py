"""Winners move up a table, losers stay, and pairs split. The head table's losers go to the foot."""

from collections import Counter
from collections.abc import Sequence

from meldhall_engine.mixing import Table
from meldhall_engine.tournament.formats.seating import rounds_so_far, seat_round
from meldhall_engine.tournament.pairing import Pairing
from meldhall_engine.tournament.state import Match, Tournament


def draw(tournament: Tournament) -> list[Pairing]:
    played = rounds_so_far(tournament)
    seats, field = tournament.setup.rules.players, tournament.field_for(len(played) + 1)
    room = seats * min(len(field) // seats, tournament.setup.tables or len(field))
    line = _moved(tournament) if played else field
    line = _with_sit_outs(line, field, room, played)
    _keep_tables(tournament, line, seats)
    tables = [line[start : start + seats] for start in range(0, room, seats)]
    partners = [[frozenset(side) for table in each for side in table] for each in played]
    last = set(partners[-1] if partners else ())
    ever = Counter(pair for each in partners for pair in each)
    split = [_sides(table, last, ever) for table in tables]
    return seat_round(tournament, len(played) + 1, split, field)


def _moved(tournament: Tournament) -> list[str]:
    """Everybody who played the last round, in their new places from the head table down."""
    last = tournament.round(tournament.stage, len(tournament.stage.rounds))
    head, *rest = [_best_first(match) for match in last if not match.is_bye]
    staying = [head[:-1], *(table[1:] for table in rest)]
    arriving = [*(table[0] for table in rest), head[-1]]
    tables = zip(staying, arriving, strict=True)
    return [entrant for stay, come in tables for side in (*stay, come) for entrant in side]


def _best_first(match: Match) -> list[tuple[str, ...]]:
    points, absent = match.points or (0,) * len(match.sides), set(match.absent)
    sides = [side or () for side in match.sides]

    def standing(n: int) -> tuple[bool, bool, int]:
        return n == match.winner, absent.isdisjoint(sides[n]), points[n]

    return [sides[n] for n in sorted(range(len(sides)), key=standing, reverse=True)]


def _with_sit_outs(
    line: list[str], field: list[str], room: int, played: list[list[Table]]
) -> list[str]:
    """Those who have played most sit out, from the foot up, and the spares take their chairs."""
    games = Counter(e for tables in played for table in tables for side in table for e in side)
    here, lined_up = set(field), set(line)
    spares = [entrant for entrant in field if entrant not in lined_up]
    candidates = [*(entrant for entrant in reversed(line) if entrant in here), *spares]
    playing = set(sorted(candidates, key=lambda entrant: -games[entrant])[len(field) - room :])
    coming = (entrant for entrant in spares if entrant in playing)
    chairs = [entrant if entrant in playing else next(coming, None) for entrant in line]
    return [*filter(None, chairs), *coming]


def _keep_tables(tournament: Tournament, line: list[str], seats: int) -> None:
    """Somebody else moves in the place of a player who cannot."""
    anchors = tournament.anchors
    for entrant in filter(line.__contains__, anchors):
        start = seats * (min(anchors[entrant], len(line) // seats) - 1)
        here, chairs = line.index(entrant), range(start, start + seats)
        if here not in chairs:
            there = next((chair for chair in chairs if line[chair] not in anchors), here)
            line[here], line[there] = line[there], line[here]


def _sides(table: Sequence[str], last: set[frozenset[str]], ever: Counter[frozenset[str]]) -> Table:
    if len(table) == 3:
        return tuple((entrant,) for entrant in table)

    def staleness(sides: Table) -> tuple[int, int]:
        pairs = list(map(frozenset, sides))
        return sum(pair in last for pair in pairs), sum(ever[pair] for pair in pairs)

    a, b, c, d = table
    return min([((a, d), (b, c)), ((a, c), (b, d)), ((a, b), (c, d))], key=staleness)
