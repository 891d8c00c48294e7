"""Scheduling the next rounds for named players, given the rounds that they have played."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations, cycle, islice, product
from random import Random

from meldhall_engine.mixing import annealing, designs
from meldhall_engine.mixing.field import Field, Pair, Plan, pair, sit_outs_are_fair
from meldhall_engine.mixing.greedy import greedy_plan

# The sides: ((a, b), (c, d)), or three-handed ((a,), (b,), (c,)).
Table = tuple[tuple[str, ...], ...]

# Effort is in swaps tried. It grows with the field, so small ones stay quick, up to these limits.
MOST_EFFORT_PER_SEAT = 700
MOST_EFFORT = 4_000_000
# A short plan that only just fails to avoid repeats has often met a dead end, so it is redrafted.
NEAR_MISS = 4
RESTARTS = 16
RESTART_EFFORT = 1_000
RESTART_SEATS = 300


def full_length(players: int, seats: int = 4) -> int:
    """Count the rounds in which everybody can partner (three-handed: meet) everybody once."""
    _check_size(players, seats)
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
    """Plan the next rounds, always alike for the same arguments. Anybody at no table sits out.

    `played` may name players who have left and lack those who came late. Those in `apart` share a
    table as rarely as new partners allow.
    """
    _check_size(len(players), seats)
    if len(set(players)) < len(players):
        raise ValueError("a player is listed twice")
    if rounds < 0 or (tables is not None and tables < 1):
        raise ValueError("rounds cannot be negative, and there must be a table")
    seated = seats * min(len(players) // seats, tables or len(players))

    def name(plan: Plan) -> list[list[Table]]:
        return [tables_of([players[p] for p in row], seats) for row in plan]

    # An exact schedule is kept to while the rounds played have kept to it, and is binding as
    # far as it will be completed. Any rounds left over are only a place to start from.
    exact = designs.exact_schedule(len(players), seats)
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
    field = _numbered_field(players, seats, seated, [*played, *settled], apart)
    return settled + name(_search_plan(field, rounds - len(settled), start))


def _check_size(players: int, seats: int) -> None:
    if seats not in (3, 4):
        raise ValueError("a table has three or four seats")
    if players < seats:
        raise ValueError(f"{players} players cannot fill a table of {seats}")


def _search_plan(field: Field, rounds: int, start: Plan) -> Plan:
    random = Random(0)
    if not start and field.seats == 4 and not any(field.games):
        start = list(islice(designs.rounds_with_new_partners(field.size, field.seated), rounds))
    constructed = bool(start) and sit_outs_are_fair(field, start)
    best = start if constructed else greedy_plan(field, rounds, random)
    flaws = field.flaws(best)
    per_seat = min(2 * field.size**2, MOST_EFFORT_PER_SEAT)
    effort = min(per_seat * field.seated * rounds, MOST_EFFORT)

    def improve(plan: Plan, weights: annealing.Weights, effort: int) -> None:
        # Only a better plan is kept, so the search never loses what a construction guarantees.
        nonlocal best, flaws
        plan = annealing.anneal(field, plan, weights, effort, random)
        if (found := field.flaws(plan)) < flaws:
            best, flaws = plan, found

    if flaws.repeats and not constructed:
        improve(best, annealing.PARTNERS_ONLY, effort // 2)
        for _ in range(RESTARTS if field.seated * rounds <= RESTART_SEATS else 0):
            if 0 < flaws.repeats <= NEAR_MISS:
                improve(greedy_plan(field, rounds, random), annealing.PARTNERS_ONLY, RESTART_EFFORT)
    if field.seats == 4 and field.size <= 24:
        improve(best, annealing.LOOSE, effort // 2)
    improve(best, annealing.STRICT, effort)
    if flaws.repeats and field.seated > 4:
        improve(best, annealing.TABLES_ONLY, effort // 3)
    return best


def _numbered_field(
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
    """Cut a row of players into tables and sides."""
    tables = (row[first : first + seats] for first in range(0, len(row), seats))
    if seats == 3:
        return [((a,), (b,), (c,)) for a, b, c in tables]
    return [((a, b), (c, d)) for a, b, c, d in tables]


def _unordered(rounds: Sequence[Sequence[Table]]) -> list[set[frozenset[frozenset[str]]]]:
    return [{frozenset(map(frozenset, table)) for table in tables} for tables in rounds]
