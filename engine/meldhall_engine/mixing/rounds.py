"""From named players and the rounds they have played to the rounds they play next."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations, cycle, islice, product
from random import Random

from meldhall_engine.mixing import designs, search
from meldhall_engine.mixing.draft import draft
from meldhall_engine.mixing.field import Field, Pair, Plan, pair, takes_turns

# The sides: ((a, b), (c, d)), or three-handed ((a,), (b,), (c,)).
Table = tuple[tuple[str, ...], ...]

# Effort is in swaps tried. It grows with the field, so small ones stay quick, up to these limits.
MOST_EFFORT_PER_SEAT = 700
MOST_EFFORT = 4_000_000
# A short plan that only just fails to avoid repeats has often met a dead end, so it is redrafted.
NEAR_MISS = 4
REDRAFTS = 16
REDRAFT_EFFORT = 1_000
REDRAFT_SEATS = 300


def full_length(players: int, seats: int = 4) -> int:
    """The rounds in which everybody can partner (three-handed: meet) everybody about once."""
    _check(players, seats)
    pairs_per_round = players // seats * (2 if seats == 4 else 3)
    return players * (players - 1) // 2 // pairs_per_round


def schedule(
    players: Sequence[str],
    rounds: int,
    *,
    seats: int = 4,
    tables: int | None = None,
    played: Sequence[Sequence[Table]] = (),
    apart: Collection[str] = (),
) -> list[list[Table]]:
    """The next rounds, always the same for the same arguments. Anybody at no table sits out.

    `played` may name players who have left and lack those who came late. Those in `apart` share
    a table as rarely as new partners allow.
    """
    _check(len(players), seats)
    if len(set(players)) < len(players):
        raise ValueError("a player is listed twice")
    if rounds < 0 or (tables is not None and tables < 1):
        raise ValueError("rounds cannot be negative, and there must be a table")
    seated = seats * min(len(players) // seats, tables or len(players))

    def name(plan: Plan) -> list[list[Table]]:
        return [tables_of([players[p] for p in row], seats) for row in plan]

    # An exact schedule is kept to while the rounds played have kept to it, and is binding as
    # far as it will be completed. Any rounds left over are only a place to start from.
    exact = designs.exact(len(players), seats)
    done, total = len(played), len(played) + rounds
    settled: list[list[Table]] = []
    start: Plan = []
    if exact and len(exact[0]) == seated:
        design = list(islice(cycle(exact), total))
        if _unordered(name(design[:done])) == _unordered(played):
            completed = max(done, total - total % len(exact))
            settled, start = name(design[done:completed]), design[completed:]
    if len(settled) == rounds:
        return settled
    field = _field(players, seats, seated, [*played, *settled], apart)
    return settled + name(_plan(field, rounds - len(settled), start))


def _check(players: int, seats: int) -> None:
    if seats not in (3, 4):
        raise ValueError("a table has three or four seats")
    if players < seats:
        raise ValueError(f"{players} players cannot fill a table of {seats}")


def _plan(field: Field, rounds: int, start: Plan) -> Plan:
    random = Random(0)
    if not start and field.seats == 4 and not any(field.games):
        start = list(islice(designs.new_partners(field.size, field.seated), rounds))
    constructed = bool(start) and takes_turns(field, start)
    best = start if constructed else draft(field, rounds, random)
    flaws = field.flaws(best)
    per_seat = min(2 * field.size**2, MOST_EFFORT_PER_SEAT)
    effort = min(per_seat * field.seated * rounds, MOST_EFFORT)

    def improve(plan: Plan, aim: search.Aim, effort: int) -> None:
        # Only a better plan is kept, so the search never loses what a construction guarantees.
        nonlocal best, flaws
        plan = search.anneal(field, plan, aim, effort, random)
        if (found := field.flaws(plan)) < flaws:
            best, flaws = plan, found

    if flaws.repeats and not constructed:
        improve(best, search.PARTNERS_ONLY, effort // 2)
        for _ in range(REDRAFTS if field.seated * rounds <= REDRAFT_SEATS else 0):
            if 0 < flaws.repeats <= NEAR_MISS:
                improve(draft(field, rounds, random), search.PARTNERS_ONLY, REDRAFT_EFFORT)
    if field.seats == 4 and field.size <= 24:
        improve(best, search.LOOSE, effort // 2)
    improve(best, search.STRICT, effort)
    if flaws.repeats and field.seated > 4:
        improve(best, search.TABLES_ONLY, effort // 3)
    return best


def _field(
    players: Sequence[str],
    seats: int,
    seated: int,
    played: Sequence[Sequence[Table]],
    apart: Collection[str],
) -> Field:
    numbers = {player: number for number, player in enumerate(players)}
    games = [0] * len(players)
    partnered: Counter[Pair] = Counter()
    opposed: Counter[Pair] = Counter()
    playing: list[int] = []
    for tables in played:
        playing = []
        for table in tables:
            sides = [[numbers[p] for p in side if p in numbers] for side in table]
            playing += (p for side in sides for p in side)
            partnered.update(pair(*both) for side in sides for both in combinations(side, 2))
            opposed.update(pair(*both) for two in combinations(sides, 2) for both in product(*two))
        for player in playing:
            games[player] += 1
    fixed = frozenset(numbers[p] for p in apart if p in numbers)
    return Field(len(players), seats, seated, fixed, games, frozenset(playing), partnered, opposed)


def tables_of(row: Sequence[str], seats: int) -> list[Table]:
    tables = (row[first : first + seats] for first in range(0, len(row), seats))
    if seats == 3:
        return [((a,), (b,), (c,)) for a, b, c in tables]
    return [((a, b), (c, d)) for a, b, c, d in tables]


def _unordered(rounds: Sequence[Sequence[Table]]) -> list[set[frozenset[frozenset[str]]]]:
    return [{frozenset(map(frozenset, table)) for table in tables} for tables in rounds]
