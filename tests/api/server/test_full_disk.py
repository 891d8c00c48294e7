import shutil

import pytest
from click.testing import CliRunner

from meldhall_api.cli import main
from meldhall_service.local.cluster import private_database
from tests.support.pages.browsers import visitor
from tests.support.servers import problem, served, sql


def fail_inserts(database, condition):
    sql(
        database,
        f"""CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS
        $$ BEGIN RAISE {condition}; END $$""",
    )
    sql(database, "CREATE TRIGGER fail BEFORE INSERT ON players EXECUTE FUNCTION fail()")


@pytest.fixture
def fill_disk(monkeypatch, tmp_path):
    full = shutil.disk_usage(tmp_path)._replace(free=1 << 20)
    return lambda: monkeypatch.setattr(shutil, "disk_usage", lambda _: full)


def test_a_database_that_says_its_disk_is_full_is_believed(api, database, caplog):
    fail_inserts(database, "disk_full")
    for _ in range(2):
        problem(api.send("POST", "/v1/players", json={"name": "Ann"}), 503, "disk_full")
    problem(api.send("GET", "/ready"), 503, "disk_full")
    assert caplog.messages == ["The disk that holds the database is full."]
    sql(database, "DROP TRIGGER fail ON players")
    assert api.player().token


def test_the_server_s_own_full_disk_is_named_even_when_the_database_has_just_stopped(
    database, tmp_path, fill_disk, monkeypatch, caplog
):
    with served(database, data_folder=str(tmp_path)) as api:
        admin = visitor(api, api.admin)
        fail_inserts(database, "crash_shutdown")
        problem(api.send("POST", "/v1/players", json={"name": "Ann"}), 503, "unavailable")
        fill_disk()
        problem(api.send("GET", "/ready"), 503, "disk_full")
        problem(api.send("POST", "/v1/players", json={"name": "Ann"}), 503, "disk_full")
        assert "disk is full" in admin.post("/people", data={"name": "Ann"}).text
        assert "disk is full" in admin.get("/admin").text
        assert f"The disk that holds {tmp_path} is full." in caplog.messages
        monkeypatch.undo()
        assert api.get("/ready") == {"status": "ok"}


@pytest.mark.slow
def test_a_database_that_cannot_start_on_a_full_disk_is_not_called_damaged(tmp_path, fill_disk):
    with private_database(tmp_path):
        pass
    # PostgreSQL cannot write this file, and neither could it on a full disk.
    (tmp_path / "postgres/postmaster.opts").unlink()
    (tmp_path / "postgres/postmaster.opts").mkdir()
    fill_disk()
    for folder in (tmp_path, tmp_path / "new"):
        refused = CliRunner().invoke(main, ["migrate", "--data", str(folder)])
        said = f"Error: The disk that holds {folder} is full. Make room on it.\n"
        assert (refused.exit_code, refused.stderr) == (2, said)
