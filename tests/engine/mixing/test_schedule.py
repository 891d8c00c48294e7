from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from meldhall_engine.mixing import full_length, schedule


def named(size):
    return [f"p{number}" for number in range(size)]


def at(table):
    return [player for side in table for player in side]


def playing(tables):
    return [player for table in tables for player in at(table)]


def partners(table):
    return [side for side in table if len(side) == 2]


def opponents(table):
    return [both for sides in combinations(table, 2) for both in product(*sides)]


def counts(role, players, rounds):
    """How often each two of these players were in this role, zeros included."""
    seen = Counter(frozenset(two) for tables in rounds for table in tables for two in role(table))
    return [seen[frozenset(two)] for two in combinations(players, 2)]


def assert_takes_turns(players, rounds, seated, played=()):
    games = Counter(player for tables in played for player in playing(tables))
    last = playing(played[-1]) if played else []
    for tables in rounds:
        now = playing(tables)
        assert len(now) == len(set(now) & set(players)) == seated
        claim = {player: (games[player], player in last) for player in players}
        assert sorted(claim[player] for player in now) == sorted(claim.values())[:seated]
        games.update(now)
        last = now


@pytest.mark.parametrize("size", [4, 5, 8, 9, 12, 13, 16, 17, 20, 21, 24, 25])
@pytest.mark.parametrize("times", [1, 2])
def test_in_a_whist_schedule_each_partners_each_once_and_opposes_each_twice(size, times):
    players = named(size)
    rounds = schedule(players, times * full_length(size), apart=players[:2])
    assert set(counts(partners, players, rounds)) == {times}
    assert set(counts(opponents, players, rounds)) == {2 * times}
    assert_takes_turns(players, rounds, size - size % 4)


@pytest.mark.parametrize(("size", "seats"), [(9, 4), (12, 4), (9, 3)])
def test_an_exact_schedule_is_resumed_where_it_stopped(size, seats):
    rounds = schedule(named(size), full_length(size, seats), seats=seats)
    assert schedule(named(size), len(rounds) - 3, seats=seats, played=rounds[:3]) == rounds[3:]


@pytest.mark.parametrize(
    ("size", "tables"),
    [(6, 1), (7, 1), (10, 2), (11, 2), (14, 3), (15, 3), (28, 7), (29, 7), (12, 2), (13, 1)],
)
def test_nobody_has_a_partner_twice_until_the_partnerships_run_out(size, tables):
    players = named(size)
    rounds = schedule(players, size * (size - 1) // (4 * tables), tables=tables)
    assert max(counts(partners, players, rounds)) == 1
    assert_takes_turns(players, rounds, 4 * tables)


@pytest.mark.parametrize(
    ("size", "length"), [(4, 8), (6, 20), (7, 25), (8, 10), (10, 15), (11, 30)]
)
def test_on_a_long_night_repeated_partners_are_even_after_every_round(size, length):
    players = named(size)
    rounds = schedule(players, length)
    assert_takes_turns(players, rounds, size - size % 4)
    for end in range(length):
        partnered = counts(partners, players, rounds[: end + 1])
        assert max(partnered) - min(partnered) <= 1


@pytest.mark.parametrize(
    ("size", "length", "most"), [(8, 4, 2), (14, 6, 2), (24, 8, 1), (40, 12, 1), (200, 12, 1)]
)
def test_opponents_are_spread_on_a_short_night(size, length, most):
    players = named(size)
    rounds = schedule(players, length)
    assert max(counts(partners, players, rounds)) == 1
    assert max(counts(opponents, players, rounds)) <= most


@pytest.mark.parametrize("size", [8, 13, 16])
def test_a_short_night_is_no_worse_than_the_start_of_the_whist_schedule(size):
    def squares(rounds):
        return sum(n * n for n in counts(opponents, named(size), rounds))

    full = schedule(named(size), full_length(size))
    for length in (3, len(full) - 1):
        assert squares(schedule(named(size), length)) <= squares(full[:length])


@pytest.mark.parametrize(("size", "length"), [(9, 4), (15, 7), (12, 4), (13, 4), (30, 10)])
def test_three_handed_players_do_not_meet_twice(size, length):
    players = named(size)
    rounds = schedule(players, length, seats=3)
    assert max(counts(opponents, players, rounds)) == 1
    assert_takes_turns(players, rounds, size - size % 3)


def test_a_latecomer_plays_at_once_and_nobody_gets_an_old_partner():
    played = schedule(named(13), 3)
    players = [*named(13)[1:], "late", "later"]
    rounds = schedule(players, 5, played=played)
    assert {"late", "later"} <= set(playing(rounds[0]))
    assert max(counts(partners, players, played + rounds)) == 1


@pytest.mark.parametrize(("size", "done"), [(6, 2), (7, 3), (10, 4), (14, 7)])
def test_a_full_schedule_is_finished_without_a_repeat_when_asked_for_again(size, done):
    players, length = named(size), full_length(size)
    played = schedule(players, length)[:done]
    rounds = played + schedule(players, length - done, played=played)
    assert max(counts(partners, players, rounds)) == 1


def test_half_the_field_sitting_out_alternate_although_partners_then_repeat():
    first, second, *later = map(set, map(playing, schedule(named(8), 8, tables=1)))
    assert not first & second
    assert later == [first, second] * 3


def test_the_only_round_with_new_partners_is_found():
    *played, last = schedule(named(16), 15)
    [found] = schedule(named(16)[::-1], 1, played=played)
    assert counts(partners, named(16), [found]) == counts(partners, named(16), [last])


@pytest.mark.parametrize("seed", range(40))
def test_sit_outs_stay_fair_as_people_come_and_go(seed):
    random, played = Random(seed), []
    seats, tables = random.choice([3, 4]), random.choice([1, 2, 9])
    for _ in range(4):
        players = random.sample(named(13), random.randint(seats, 13))
        rounds = schedule(players, 5, seats=seats, tables=tables, played=played, apart=named(3))
        assert_takes_turns(players, rounds, seats * min(len(players) // seats, tables), played)
        played += rounds[: random.randint(1, 5)]


@pytest.mark.parametrize(("size", "seats", "fixed"), [(16, 4, 3), (22, 4, 4), (15, 3, 3)])
def test_players_who_cannot_move_do_not_share_a_table(size, seats, fixed):
    players, apart = named(size), set(named(fixed))
    rounds = schedule(players, 5, seats=seats, apart=apart)
    assert all(len(apart.intersection(at(table))) <= 1 for tables in rounds for table in tables)
    assert max(counts(partners, players, rounds)) <= 1


def test_new_partners_come_before_keeping_players_apart():
    rounds = schedule(named(10), 11, apart=named(4))
    assert max(counts(partners, named(10), rounds)) == 1


def test_the_same_question_gets_the_same_schedule():
    played = schedule(named(11), 6)
    first = schedule(named(10), 6, played=played, apart=["p1", "p2", "gone"])
    assert first == schedule(named(10), 6, played=played, apart=["p2", "p1"])


@pytest.mark.parametrize(
    ("size", "seats", "length"),
    [(4, 4, 3), (5, 4, 5), (6, 4, 7), (7, 4, 10), (24, 4, 23), (3, 3, 1), (9, 3, 4), (10, 3, 5)],
)
def test_a_full_schedule_has_as_many_rounds_as_there_are_pairs_to_fill(size, seats, length):
    assert full_length(size, seats) == length


def test_no_rounds_make_an_empty_schedule():
    assert schedule(named(6), 0) == schedule(named(8), 0) == []


@pytest.mark.parametrize(
    ("players", "rounds", "options", "reason"),
    [
        ("abc", 1, {}, "cannot fill"),
        ("abca", 1, {}, "twice"),
        ("abcde", 1, {"seats": 5}, "three or four"),
        ("abcd", 1, {"tables": 0}, "a table"),
        ("abcd", -1, {}, "negative"),
    ],
)
def test_an_impossible_night_is_refused(players, rounds, options, reason):
    with pytest.raises(ValueError, match=reason):
        schedule(list(players), rounds, **options)
