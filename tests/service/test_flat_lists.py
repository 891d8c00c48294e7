"""What is kept so that it need not be searched for, against the same worked out in full."""

import asyncio
from collections import Counter
from random import Random

import pytest

from meldhall_service.conduct import totals
from meldhall_service.disputes import views
from meldhall_service.projections import conduct_tallies as tallies
from meldhall_service.ratings import leaderboards
from meldhall_service.runtime.callers import ADMIN, Caller
from meldhall_service.store.database import Write, commit
from meldhall_service.upkeep.rebuild import check, rebuild
from tests.support.backups import FIXTURES, backup_of, load_into
from tests.support.servers import sql

PLAYERS = ["p_a", "p_b", "p_c"]


def added_up(rows, players):
    """Faults, chances and occasions by fault. A player's rulings in one game count once."""
    sums, ruled = Counter(), set()
    for source, player, fault, _, faults, chances, occasions in rows:
        if player in players:
            if fault == "rulings":
                game = (player, source.split()[0])
                faults = occasions = int(faults > 0 and game not in ruled)
                ruled |= {game} if faults else set()
            sums.update({(fault, 0): faults, (fault, 1): chances, (fault, 2): occasions})
    return +sums


def counted(found):
    return +Counter({(f, n): each for f, count in found.items() for n, each in enumerate(count)})


def a_change_of_conduct(rng):
    game, player = rng.choice(["g_1", "g_11", "g_2"]), rng.choice(PLAYERS)
    dispute, fault = f"{game} d_{rng.randrange(3)}", rng.choice(["timeouts", "reneges"])
    return rng.choice(
        [
            Write(tallies._ADD, (game, None, 1, [player], [fault], [rng.randrange(3)], [12])),
            Write(tallies._SET_RULINGS, (game, player, None, 0, 1)),
            *[Write(tallies._SET_RULINGS, (dispute, player, None, rng.randrange(2), 0))] * 3,
            Write(tallies._FORGET_OTHERS, (rng.choice([game, dispute]), [player])),
        ]
    )


@pytest.mark.anyio
async def test_conduct_totals_follow_hands_rulings_and_appeals_that_commit_at_once(ctx):
    rng = Random(1)
    for _ in range(60):
        work = [commit(ctx.db, a_change_of_conduct(rng)) for _ in range(4)]
        await asyncio.gather(*work, *(totals.add_changes(ctx.db) for _ in range(rng.randrange(3))))
        rows, records = await ctx.db.fetch("TABLE conduct"), rng.sample(PLAYERS, 2)
        own, everybodys = await totals.own_and_everybodys(ctx.db, records)
        assert counted(own) == added_up(rows, records)
        assert counted(everybodys) == added_up(rows, PLAYERS)
    assert counted(everybodys)["rulings", 0] > 1
    await totals.add_changes(ctx.db)
    assert await ctx.db.fetch("TABLE conduct_changes") == []


def stored_totals(url):
    rows = sql(url, "TABLE conduct_totals UNION ALL TABLE conduct_changes")
    sums = Counter()
    for player, fault, *count in rows:
        sums.update({(player, fault, n): each for n, each in enumerate(count)})
    return +sums


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_a_stored_database_gets_the_right_totals_and_readers(fixture, new_database):
    load_into(url := new_database("template0"), fixture.read_bytes())
    rows = sql(url, "TABLE conduct")
    people = {row["player"] for row in rows}
    expected = {(p, *key): n for p in people for key, n in added_up(rows, {p}).items()}
    expected |= {("", *key): n for key, n in added_up(rows, people).items()}
    assert stored_totals(url) == expected != {}
    disputes = sql(url, "TABLE disputes")
    readers = {(d["id"], p, d["status"], d["number"]) for d in disputes for p in d["readers"]}
    assert set(map(tuple, sql(url, "TABLE dispute_readers"))) == readers != set()


def test_totals_come_right_after_a_backup_and_a_rebuild_with_changes_still_waiting(new_database):
    load_into(first := new_database("template0"), FIXTURES[-1].read_bytes())
    right = stored_totals(first)
    sql(first, "UPDATE conduct_totals SET chances = chances + 1 WHERE player = ''")
    assert [each.table for each in asyncio.run(rebuild(first))] == ["conduct_totals"]
    assert stored_totals(first) == right

    sql(first, "UPDATE conduct SET chances = chances + 5")
    load_into(url := new_database("template0"), backup_of(first))
    assert sql(url, "SELECT count(*) FROM conduct_changes") == sql(
        first, "SELECT count(*) FROM conduct_changes"
    )
    assert [each.table for each in asyncio.run(rebuild(url))] == ["conduct"]
    assert (stored_totals(url), asyncio.run(check(url))) == (right, [])


@pytest.mark.anyio
async def test_each_reader_is_listed_their_own_disputes_newest_first(ctx):
    rng, disputes = Random(2), {}
    put = """
        INSERT INTO disputes (id, tournament, status, appealed, readers) VALUES ($1, $2, $3, $4, $5)
        ON CONFLICT (id) DO UPDATE SET status = $3, appealed = $4, readers = $5
    """
    for number in [*range(30), *rng.sample(range(30), 15)]:
        row = (["t_1", "t_2", None][number % 3], rng.choice(["open", "lapsed"]), rng.random() < 0.3)
        disputes[f"d_{number}"] = row = (*row, rng.choices(PLAYERS, k=2))
        await ctx.db.execute(put, f"d_{number}", *row)
    cases = [(tournament, status) for tournament in (None, "t_1") for status in (None, "open")]
    for caller in (ADMIN, Caller("p_a", False, ""), Caller("p_b", True, "")):
        for tournament, status in cases:
            expected = [
                id_
                for id_, (where, state, appealed, readers) in reversed(disputes.items())
                if caller.is_admin or caller.id in readers or (caller.director and appealed)
                if tournament in (None, where) and status in (None, state)
            ]
            listing, below, found = views._listing(caller, tournament, status), 2**62, []
            while rows := await ctx.db.fetch(listing, caller.id, tournament, status, below, 4):
                below, found = rows[-1]["number"], found + [row["id"] for row in rows]
            assert found == expected != []


@pytest.mark.anyio
@pytest.mark.parametrize("pool", [None, "mixed"])
async def test_a_leaderboard_in_pages_has_each_row_once_through_ties_and_pools(ctx, pool):
    rng, figures = Random(3), [1500.0, 1500.0, 1500.0000000001, 1612.3, -4.0]
    teams = [f"house:steady p_{number}" for number in range(12)]
    rows = [(p, team, rng.choice(figures)) for p in ("people", "bots", "mixed") for team in teams]
    insert = "INSERT INTO ratings (pool, subject, rating, games, skill) VALUES ($1, $2, $3, 1, '')"
    await ctx.db.executemany(insert, rows)
    ranked = sorted(rows, key=lambda row: (row[0], -row[2], row[1]))
    expected = [(p, team) for p, team, _ in ranked if pool in (None, p)]

    async def page(after):
        found = await leaderboards.leaderboard(ctx, 2, pool, after, 5)
        return [(each.pool, " ".join(each.players)) for each in found.items], found.next

    listed, after = await page(None)
    # A link from before cursors named their row is only a count.
    assert await page("5") == await page(after)
    while after:
        assert leaderboards.rows_before_cursor(after) == len(listed)
        more, after = await page(after)
        listed += more
    assert listed == expected
