"""Simulated annealing over a whole plan, by moves that keep the sit-outs fair."""

from collections.abc import Iterable
from itertools import combinations
from random import Random
from typing import NamedTuple

from meldhall_engine.mixing.field import OPPONENTS, PARTNERS, Field, Pair, Plan, Row, pairs

# The most seats that one player tries in one visit, so that a large field costs no more a seat.
REACH = 24
# Effort is counted in swaps tried. These are what the other steps cost, in that unit.
SEAT_EFFORT = 3
TRADE_EFFORT = 15


class Weights(NamedTuple):
    """What each earlier meeting adds to the price of another, and how freely to go uphill."""

    partner: int
    opponent: int
    table: int
    apart: int
    heat: float
    keep_partners: bool = False


PARTNERS_ONLY = Weights(partner=1, opponent=0, table=0, apart=0, heat=0.25)
# With few partnerships to spare, the way to a better plan leads through plans with repeats.
LOOSE = Weights(partner=12, opponent=4, table=1, apart=8, heat=2.5)
STRICT = Weights(partner=10**7, opponent=4, table=1, apart=10**4, heat=2.0)
TABLES_ONLY = STRICT._replace(keep_partners=True)


def anneal(field: Field, plan: Plan, weights: Weights, effort: int, random: Random) -> Plan:
    """Improve a plan by random swaps, until the effort is spent or nothing is left to gain."""
    search = _Annealer(field, plan, weights, random)
    while search.spent < effort:
        # The last fifth is cold, to settle into the nearest minimum.
        search.heat = weights.heat * max(0.0, 1 - 1.25 * search.spent / effort) ** 0.5
        if not search.sweep():
            break
    return search.plan


class _Annealer:
    """One run of annealing over a plan.

    `beside[a][b]` and `against[a][b]` are the price of one more game as partners or opponents. Both
    rise with each game counted, so the total paid is a sum of squares.
    """

    def __init__(self, field: Field, plan: Plan, weights: Weights, random: Random) -> None:
        self.field, self.weights, self.random = field, weights, random
        self.plan = [list(row) for row in plan]
        self.heat, self.spent = 0.0, 0
        self.beside = [[0] * field.size for _ in range(field.size)]
        self.against = [[0] * field.size for _ in range(field.size)]
        for a, b in combinations(field.apart, 2):
            for prices in (self.beside, self.against):
                prices[a][b] = prices[b][a] = weights.apart
        self.count(field.partnered.elements(), field.opposed.elements(), 1)
        for row in self.plan:
            self.count_row(row, 1)

    def count(self, partners: Iterable[Pair], opponents: Iterable[Pair], sign: int) -> int:
        """Adds these games to the count or takes them off, and gives the change in the total."""
        change, shared = 0, sign * self.weights.table
        for games, own, other, step in (
            (partners, self.beside, self.against, shared + sign * self.weights.partner),
            (opponents, self.against, self.beside, shared + sign * self.weights.opponent),
        ):
            for a, b in games:
                before = own[a][b]
                own[a][b] = own[b][a] = before + step
                other[a][b] = other[b][a] = other[a][b] + shared
                change += before if sign > 0 else -before - step
        return change

    def count_row(self, row: Row, sign: int) -> int:
        seats = self.field.seats
        partners, opponents = PARTNERS[seats], OPPONENTS[seats]
        return self.count(pairs(row, seats, partners), pairs(row, seats, opponents), sign)

    def allowance(self) -> float:
        """Draw how much worse a swap may make the plan, at the present heat."""
        return self.heat * self.random.expovariate(1)

    def sweep(self) -> bool:
        """Visits every round, and says whether anything was left to improve."""
        field, flawed = self.field, False
        games = list(field.games)
        for number, row in enumerate(self.plan):
            self.spent += SEAT_EFFORT * len(row)
            # Nobody meets twice in a round, so with this one uncounted the prices stand still.
            if self.count_row(row, -1):
                flawed = True
                if field.seats == 3:
                    self.swap_threes(row)
                else:
                    if not self.weights.keep_partners:
                        self.swap_players(row)
                    self.swap_sides(row)
            self.count_row(row, 1)
            if field.seated < field.size and not self.weights.keep_partners:
                self.trade_sit_outs(number, games)
                for player in row:
                    games[player] += 1
        return flawed

    def others(self, length: int, step: int = 1) -> range:
        """Pick some consecutive places in a row; the negative ones count from its end."""
        reach = min(length // step, REACH)
        self.spent += reach
        end = int(self.random.random() * (length // step)) * step
        return range(end - reach * step, end, step)

    def swap_players(self, row: Row) -> None:
        # A seat's partner is at `seat ^ 1`, and its opponents are at `seat ^ 2` and `seat ^ 3`.
        beside, against, length = self.beside, self.against, len(row)
        for i in range(length):
            a, p, q, r = row[i], row[i ^ 1], row[i ^ 2], row[i ^ 3]
            a_with, a_against = beside[a], against[a]
            paid = a_with[p] + a_against[q] + a_against[r]
            if not paid:
                continue
            best, target = self.allowance(), i
            for j in self.others(length):
                b, s, t, u = row[j], row[j ^ 1], row[j ^ 2], row[j ^ 3]
                if a in (b, s):
                    continue
                b_with, b_against = beside[b], against[b]
                change = a_with[s] + b_with[p] - b_with[s]
                if a in (t, u):
                    change += a_against[p] + b_against[s] - a_against[s] - b_against[p] - a_with[p]
                else:
                    change += a_against[t] + a_against[u] - paid
                    change += b_against[q] + b_against[r] - b_against[t] - b_against[u]
                if change <= best:
                    best, target = change, j
            row[i], row[target] = row[target], a

    def swap_sides(self, row: Row) -> None:
        against, length = self.against, len(row)
        for i in range(0, length, 2):
            a, p, q, r = row[i], row[i + 1], row[i ^ 2], row[i ^ 3]
            one, two = against[a], against[p]
            paid = one[q] + one[r] + two[q] + two[r]
            if not paid:
                continue
            best, target = self.allowance(), i
            for j in self.others(length, 2):
                b, t, u = row[j], row[j ^ 2], row[j ^ 3]
                if a in (b, t):
                    continue
                three, four = against[b], against[row[j + 1]]
                change = one[t] + one[u] + two[t] + two[u] - paid
                change += three[q] + three[r] + four[q] + four[r]
                change -= three[t] + three[u] + four[t] + four[u]
                if change <= best:
                    best, target = change, j
            row[i], row[i + 1], row[target], row[target + 1] = row[target], row[target + 1], a, p

    def swap_threes(self, row: Row) -> None:
        against, length = self.against, len(row)
        for i in range(length):
            first = i - i % 3
            a, q, r = row[i], row[first + (i + 1) % 3], row[first + (i + 2) % 3]
            one = against[a]
            paid = one[q] + one[r]
            if not paid:
                continue
            best, target = self.allowance(), i
            for j in self.others(length):
                first = j - j % 3
                b, t, u = row[j], row[first + (j + 1) % 3], row[first + (j + 2) % 3]
                if a in (b, t, u):
                    continue
                two = against[b]
                change = one[t] + one[u] + two[q] + two[r] - two[t] - two[u] - paid
                if change <= best:
                    best, target = change, j
            row[i], row[target] = row[target], a

    def trade_sit_outs(self, number: int, games: list[int]) -> None:
        """Lets one who sits out play instead of one with as many games, and return the favour."""
        row, later = self.plan[number], self.plan[number + 1 :]
        self.spent += TRADE_EFFORT
        b = self.random.choice(sorted(set(range(self.field.size)).difference(row)))
        equals = [a for a in row if games[a] == games[b]]
        if not equals:
            return
        a = self.random.choice(equals)
        # They draw level again in the next round that only one of them plays.
        back = next((n for n, r in enumerate(later, number + 1) if (a in r) != (b in r)), None)
        traded = {number} if back is None else {number, back}
        if self.twice_running(a, b, traded) > 0:
            return
        self.spent += TRADE_EFFORT
        if sum(self.exchange(self.plan[n], a, b) for n in traded) > self.allowance():
            for n in traded:
                self.exchange(self.plan[n], a, b)

    def twice_running(self, a: int, b: int, traded: set[int]) -> int:
        """Return the most that this trade adds to any round's sit-outs twice running."""

        def sits(player: int, number: int, after: bool) -> bool:
            playing = self.plan[number] if number >= 0 else self.field.just_played
            return (player not in playing) != (after and number in traded)

        return max(
            sum(
                (sits(p, n - 1, True) and sits(p, n, True))
                - (sits(p, n - 1, False) and sits(p, n, False))
                for p in (a, b)
            )
            for n in traded | {n + 1 for n in traded}
            if n < len(self.plan)
        )

    def exchange(self, row: Row, a: int, b: int) -> int:
        """Gives the seat of whichever is playing to the other, and the change in the total."""
        leaving, coming = (a, b) if a in row else (b, a)
        seat, seats = row.index(leaving), self.field.seats
        row[seat] = coming
        if seats == 4:
            partners, opponents = [row[seat ^ 1]], [row[seat ^ 2], row[seat ^ 3]]
        else:
            first = seat - seat % 3
            partners, opponents = [], [p for p in row[first : first + 3] if p != coming]
        return sum(
            self.count([(who, p) for p in partners], [(who, p) for p in opponents], sign)
            for who, sign in ((leaving, -1), (coming, 1))
        )
