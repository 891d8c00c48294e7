"""Making a first plan for any field, one round at a time and with no thought for opponents."""

from collections import Counter
from itertools import combinations
from random import Random

from meldhall_engine.core.matching import best_matching
from meldhall_engine.mixing.field import PARTNERS, Field, Pair, Plan, Row, SitOutRota, pair, pairs

# Matching takes cubic time, and a larger field has so many strangers that swaps will find them.
MATCHED_UP_TO = 64


def greedy_plan(field: Field, rounds: int, random: Random) -> Plan:
    """Seat each round in turn, with fair sit-outs and as few repeated partners as it can."""
    turns, partnered = SitOutRota(field), field.partnered.copy()
    plan = []
    for _ in range(rounds):
        due, tied = turns.next()
        random.shuffle(tied)
        row = (due + tied)[: field.seated]
        random.shuffle(row)
        if field.seats == 4:
            row = _first_fit(row, partnered)
            repeats = any(side in partnered for side in pairs(row, 4, PARTNERS[4]))
            if repeats and field.size <= MATCHED_UP_TO:
                row = _best_fit(due, tied, field.seated, partnered, random)
            partnered.update(pairs(row, 4, PARTNERS[4]))
        turns.play(row)
        plan.append(row)
    return plan


def _first_fit(waiting: list[int], partnered: Counter[Pair]) -> Row:
    """Give each player in turn the first partner who is new to them, or else the least used."""
    row: Row = []
    while waiting:
        a = waiting.pop()
        b = next((b for b in waiting if pair(a, b) not in partnered), None)
        if b is None:
            b = min(waiting, key=lambda b: partnered[pair(a, b)])
        waiting.remove(b)
        row += (a, b)
    return row


def _best_fit(
    due: list[int], tied: list[int], seated: int, partnered: Counter[Pair], random: Random
) -> Row:
    """Return the round with the fewest repeats, over every fair choice of who sits out."""
    players = due + tied
    nodes = 2 * len(players) - seated
    most = max(partnered.values()) + 1
    edges = [
        (i, j, most - partnered.get(pair(a, b), 0))
        for (i, a), (j, b) in combinations(enumerate(players), 2)
    ]
    # The nodes after the players are chairs by the wall, which only the tied may take.
    chairs = range(len(players), nodes)
    edges += [(i, chair, 1) for i in range(len(due), len(players)) for chair in chairs]
    sides = [(i, j) for i, j in best_matching(nodes, edges) if j < len(players)]
    random.shuffle(sides)
    return [players[i] for side in sides for i in side]
