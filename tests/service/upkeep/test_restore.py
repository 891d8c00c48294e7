import asyncio
import gzip
import io
import json
import stat
from hashlib import sha256
from random import Random

import pytest
from click.testing import CliRunner

from meldhall_api.cli import main
from meldhall_engine.refusals import Conflict, Malformed
from meldhall_service.store.migrate import known_schema_revisions, migrate
from meldhall_service.upkeep.rebuild import check
from meldhall_service.upkeep.restore import open_backup
from meldhall_service.upkeep.tables import NOT_READ_MODELS, READ_MODELS
from tests.support.api.knockouts import Cup
from tests.support.api.ladders import Ladder
from tests.support.backups import (
    FIXTURES,
    backup_of,
    check_exports,
    contents,
    load_into,
    restore_into,
)
from tests.support.servers import Table, eventually, problem, serve_process, served, sql
from tests.support.service import check_database

TABLES = [*(model.table for model in READ_MODELS), *NOT_READ_MODELS]


@pytest.fixture
def empty(new_database):
    return new_database("template0")


def is_empty(url):
    return not sql(url, "SELECT FROM pg_class WHERE relnamespace = 'public'::regnamespace")


def edited(backup, old, new):
    """With a checksum to match."""
    body = gzip.decompress(backup)[:-65]
    assert old in body
    body = body.replace(old, new, 1)
    return body + f"{sha256(body).hexdigest()}\n".encode()


def test_every_row_comes_back_as_it_was(new_database, empty):
    first = new_database("template0")
    load_into(first, FIXTURES[-1].read_bytes())
    awkward = "\\.\n\\N\ttab \r\n\\. ♠ 'quote' \\"
    sql(first, "INSERT INTO texts VALUES ('x_1', '\\x00ff', $1, ARRAY[$1])", awkward)
    load_into(empty, backup_of(first))
    assert contents(empty, TABLES) == contents(first, TABLES)


def test_a_backup_taken_during_play_is_of_one_moment(api, database, new_database):
    path, _ = api.tournament([["house:steady"] * 2] * 8, rules={"hands": 2})
    api.post(f"{path}/start")
    eventually(lambda: api.items("/v1/games"))
    backup = api.send("POST", "/v1/admin/backup").content
    assert api.get(path)["status"] != "finished"

    url = new_database("template0")
    restore_into(url, backup)
    check_database(url)
    assert asyncio.run(check(url)) == []
    with served(url) as again:
        eventually(lambda: again.get(path)["status"] == "finished")
        check_exports(again)
        assert again.get("/v1/keys") == api.get("/v1/keys")


def test_what_players_hold_from_the_lost_future_does_them_no_good_and_no_harm(api, database, empty):
    table = api.table()
    link = api.post("/v1/sign-in-links", {}, table.players["N"])["url"]
    backup, stale = backup_of(database), table.acting()
    seen = [table.view(seat)["hand"] for seat in "NESW"]
    table.play_until(lambda view: view["hand_number"] == 2)
    seen += [table.view(seat)["hand"] for seat in "NESW"]
    cursors = {seat: api.get("/v1/turns", by)["next"] for seat, by in table.players.items()}

    restore_into(empty, backup)
    with served(empty) as again:
        table = Table(again, table.id, table.players)
        assert all(table.view(seat)["hand"] not in seen for seat in "NESW")
        problem(table.send(stale, stale["legal"][0]), 409, "wrong_turn")
        for _ in range(4):
            view = table.acting()
            by, after = table.players[view["seat"]], cursors[view["seat"]]
            assert again.get("/v1/turns", by, after=after)["items"] == [view]
            for _ in range(2):
                assert table.send(view, view["legal"][0]).status_code == 200
        (record,) = again.items("/v1/restores")
        assert (record["hands_voided"], record["twins_cancelled"]) == (1, 0)
        used = again.http.post(link.replace(api.url, again.url), headers={"Origin": again.url})
        assert used.is_client_error
        assert "went back to a backup" in again.http.get(f"/games/{table.id}").text
        assert again.send("GET", f"{table.path}/hands/1/audit").status_code == 200
        again.player("Numbered after the others")


def test_twins_are_cancelled_together_and_the_ladder_deals_again(api, database, empty):
    ladder = Ladder(api, mode="pairs", trusted=True)
    bot = ladder.bot(games_at_once=2)
    first, _ = ladder.deal(bot)
    ladder.play(first["id"], bot)

    assert restore_into(empty, backup_of(database)).twins_cancelled == 2
    with served(empty) as again:
        assert [game["ending"] for game in again.items("/v1/games")] == ["cancelled"] * 2
        check_exports(again)
        assert len(Ladder(again, ladder.id).deal(bot)) == 2
    assert asyncio.run(check(empty)) == []


def test_a_finished_game_that_a_ruling_resumes_gets_new_cards_too(api, database, new_database):
    cup = Cup(api, 2, rules={"hands": 1})
    table = cup.table("s1r1m1")
    table.play_until(lambda view: view["phase"] == "over")
    eventually(lambda: api.get(cup.path)["status"] == "finished")
    dispute = cup.dispute("s1r1m1", hand=1)
    url = new_database("template0")
    restore_into(url, backup_of(database))

    def hand_after_ruling(server):
        server.post(f"{dispute}/rulings", {"type": "void", "reason": "A card was missing."})
        view = server.get(table.path, table.players["N"])
        assert view["hand_number"] == 2
        return view["hand"]

    with served(url) as again:
        assert hand_after_ruling(again) != hand_after_ruling(api)
        check_exports(again)


def test_a_backup_from_an_older_schema_is_migrated(new_database, empty):
    old = new_database("template0")
    asyncio.run(migrate(old, "0001"))
    sql(old, "INSERT INTO players (id, name, kind) VALUES ('p_1', 'Ann', 'human')")
    sql(old, 'CREATE TABLE "The host\'s notes" AS SELECT 1')
    assert restore_into(empty, backup_of(old)).tables_left_out == ["The host's notes"]
    assert sql(empty, "TABLE alembic_version")[0][0] == known_schema_revisions()[0]
    assert tuple(sql(empty, "SELECT name, guest FROM players WHERE id = 'p_1'")[0]) == (
        "Ann",
        False,
    )


@pytest.mark.parametrize(
    ("old", "new"), [(b'"schema":"0', b'"schema":"9'), (b'backup":1', b'backup":2')]
)
def test_a_backup_from_a_newer_version_is_refused(old, new):
    with pytest.raises(Malformed, match="from a newer Meldhall"):
        open_backup(io.BytesIO(edited(FIXTURES[-1].read_bytes(), old, new)))


def test_a_file_that_is_cut_off_or_changed_anywhere_is_refused():
    rng, packed = Random(0), FIXTURES[-1].read_bytes()
    for whole in (packed, gzip.decompress(packed)):
        open_backup(io.BytesIO(whole))
        # Before byte 10, gzip has a date and such, which say nothing about the contents.
        for place in (10, 40, len(whole) - 1, *rng.sample(range(10, len(whole)), 20)):
            flipped = whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]
            for broken in (whole[:place], flipped, whole + whole[:place]):
                with pytest.raises(Malformed, match=r"damaged|not a backup"):
                    open_backup(io.BytesIO(broken))


def test_a_restore_that_fails_half_way_leaves_the_database_empty(empty):
    backup = FIXTURES[-1].read_bytes()
    with pytest.raises(Conflict, match="could not finish"):
        restore_into(empty, edited(backup, b"\thuman\t", b"\tghost\t"))
    assert is_empty(empty)


def test_a_database_that_is_not_empty_is_left_alone(database):
    before = contents(database, TABLES)
    with pytest.raises(Conflict, match="not empty"):
        restore_into(database, FIXTURES[-1].read_bytes())
    assert contents(database, TABLES) == before


@pytest.mark.slow
def test_the_commands_reach_a_running_server_s_private_database(tmp_path):
    def run(*arguments, **options):
        return CliRunner().invoke(main, list(map(str, arguments)), **options)

    club, file, new = tmp_path / "club", tmp_path / "friday.backup", tmp_path / "new"
    assert "no database in" in run("backup", file, "--data", club).stderr
    assert "not a backup" in run("restore", "-", "--data", new, input=b"Ann,Bob\n").stderr
    assert list(tmp_path.iterdir()) == []

    with serve_process(club) as (_, api):
        api.table()
        saved = json.loads(run("backup", file, "--data", club, "--json").stdout)
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert "Cannot write" in run("backup", tmp_path / "no/such", "--data", club).stderr
        assert "is using" in run("restore", file, "--data", club).stderr
        assert run("rebuild", "--check", "--data", club).exit_code == 0
    assert "not empty" in run("restore", file, "--data", club).stderr
    restored = json.loads(run("restore", file, "--data", new, "--json").stdout)
    assert (restored["checksum"], restored["hands_voided"]) == (saved["checksum"], 1)
