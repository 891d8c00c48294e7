import asyncio
import json
import re
import time

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from meldhall_api.cli import main
from meldhall_engine.scores.results import Result
from meldhall_service.projections.jobs import RateResult
from meldhall_service.ratings import recording
from meldhall_service.upkeep.rebuild import check, rebuild
from meldhall_service.upkeep.tables import NOT_READ_MODELS, READ_MODELS
from tests.support.backups import FIXTURES, contents, load_into
from tests.support.paths import ROOT
from tests.support.servers import eventually, ok, sql

REMADE = [model.table for model in READ_MODELS]


@pytest.fixture
def club(new_database):
    """A database with some of everything in it."""
    url = new_database("template0")
    load_into(url, FIXTURES[-1].read_bytes())
    return url


def test_every_table_is_a_read_model_or_is_said_not_to_be(database):
    tables = sql(database, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    assert sorted(row[0] for row in tables) == sorted([*REMADE, *NOT_READ_MODELS])


def test_the_manual_lists_every_table_and_says_which_are_read_models():
    page = (ROOT / "docs/backups.md").read_text()
    table = page.partition("| Read models |")[2].partition("\n\n")[0]
    remade, _, others = table.partition("\n")
    assert sorted(re.findall(r"`(\w+)`", remade)) == sorted(REMADE)
    assert sorted(re.findall(r"`(\w+)`", others)) == sorted(NOT_READ_MODELS)


def test_sound_read_models_are_left_as_they_are(club):
    before = contents(club, [*REMADE, *NOT_READ_MODELS])
    assert asyncio.run(rebuild(club)) == []
    assert contents(club, [*REMADE, *NOT_READ_MODELS]) == before


def test_every_read_model_comes_back_from_nothing_and_no_side_effect_is_repeated(club):
    def settled():
        found = {}
        for model in READ_MODELS:
            row = f"to_jsonb(r) - $1::text[] FROM {model.table} AS r WHERE {model.where}"
            found[model.table] = sql(club, f"SELECT {row} ORDER BY 1", model.carried)
        return found

    untouched = [table for table in NOT_READ_MODELS if table not in ("inboxes", "ladders")]
    before, others = settled(), contents(club, untouched)
    order = sql(club, "SELECT id FROM tournaments ORDER BY number")
    sql(club, f"TRUNCATE {', '.join(REMADE)}")

    found = asyncio.run(check(club))
    assert {d.table: d.missing for d in found} == {name: len(rows) for name, rows in before.items()}
    assert not any(contents(club, REMADE).values())

    assert asyncio.run(rebuild(club)) == found
    assert settled() == before
    assert contents(club, untouched) == others
    assert sql(club, "SELECT id FROM tournaments ORDER BY number") == order


@pytest.mark.anyio
async def test_a_partnership_that_a_lucky_win_left_unmoved_is_not_called_wrong(ctx, database):
    lucky = Result(
        id="r1", revision=1, at=1, sides=(("a", "b"), ("c", "d")), scores=(1500, 1400),
        winner=0, span=1500, luck=(1500, 0),
    )  # fmt: skip
    for result in (lucky, replace(lucky, id="r2", at=2, sides=(("a", "c"), ("b", "d")))):
        await recording.rate(ctx, RateResult(result, "bots"))
    assert await check(database) == []
    await ctx.db.execute("UPDATE ratings SET skill = replace(skill, ',1,1]', ',1,2]')")
    assert [(each.table, each.wrong) for each in await check(database)] == [("ratings", 2)]


def test_the_command_names_wrong_and_extra_rows_and_puts_them_right(club):
    def run(*options):
        return CliRunner(env={"MELDHALL_DATABASE_URL": club}).invoke(main, ["rebuild", *options])

    # A total that has gone back to nothing is not made again.
    sql(club, "DELETE FROM conduct_totals WHERE (faults, chances, occasions) = (0, 0, 0)")
    before = contents(club, REMADE)
    ((game,),) = sql(club, "UPDATE games SET summary = '{}' WHERE number = 1 RETURNING id")
    sql(club, "UPDATE ratings SET rating = rating + 1e-9 WHERE pool = 'club'")
    sql(club, "INSERT INTO pools VALUES ('stray', '{}')")

    checked = run("--check", "--json")
    games, pools, ratings = json.loads(checked.stdout)["differences"]
    assert checked.exit_code == 1
    assert games == {"table": "games", "missing": 0, "extra": 0, "wrong": 1, "example": game}
    assert (pools["extra"], pools["example"], ratings["table"]) == (1, "stray", "ratings")
    mended = run()
    assert (mended.exit_code, game in mended.stdout) == (0, True)
    assert contents(club, REMADE) == before
    assert run("--check").stdout == "Every read model agrees with the log.\n"


def test_a_bot_s_cursor_outlives_a_rebuild_under_a_running_server(api, database):
    bot = api.player(kind="bot")
    seats = {"N": bot.id} | dict.fromkeys("ESW", "house:steady")
    kept, lost = (api.post("/v1/games", {"seats": seats})["id"] for _ in range(2))
    turns = eventually(lambda: api.get("/v1/turns", bot), lambda page: len(page["items"]) == 2)
    sql(database, "DELETE FROM notices WHERE game = $1", lost)

    assert [d.table for d in asyncio.run(rebuild(database))] == ["notices"]
    news = api.get("/v1/turns", bot, after=turns["next"])
    assert [view["game"] for view in news["items"]] == [lost]
    view = api.get(f"/v1/games/{kept}", bot)
    move = {"turn": view["turn"], "move": view["legal"][0]}
    ok(api.send("POST", f"/v1/games/{kept}/moves", bot, json=move))
    news = api.get("/v1/turns", bot, after=news["next"], wait=20)
    assert [view["game"] for view in news["items"]] == [kept]


def test_checks_and_rebuilds_find_nothing_while_a_tournament_is_played(api, database):
    path, _ = api.tournament([["house:steady"] * 2] * 6, rules={"hands": 1})
    api.post(f"{path}/start")
    while api.get(path)["status"] != "finished":
        assert asyncio.run(check(database)) == []
        # A rebuild also rates what was waiting to be rated.
        assert {d.table for d in asyncio.run(rebuild(database))} <= {"priors", "ratings"}
    eventually(lambda: not sql(database, "SELECT FROM outbox UNION ALL SELECT FROM unrated"))
    assert asyncio.run(check(database)) == []


def test_clocks_are_credited_for_the_time_that_a_rebuild_holds_up_moves(api, database):
    table = api.table(clock={"move_seconds": 600})
    deadline = table.view()["deadline"]
    # The sleep is the outage: a shorter gap between heartbeats is not credited.
    asyncio.run(rebuild(database, lambda done, total: time.sleep(2)))
    assert eventually(lambda: table.view()["deadline"], deadline.__ne__) > deadline
