import os
import signal

import pytest
from click.testing import CliRunner

from meldhall_api.cli import main
from meldhall_service.local.backup_folder import list_in, second_folder
from tests.support.backups import FIXTURES, backup_of, restore_into
from tests.support.pages.browsers import visitor
from tests.support.servers import eventually, serve_process, served, sql


def run(*arguments, **env):
    return CliRunner().invoke(main, list(map(str, arguments)), env=env)


def test_a_server_backs_up_when_a_tournament_finishes_and_when_its_window_is_closed(
    tmp_path, new_database
):
    def in_newest(query):
        url = new_database("template0")
        restore_into(url, list_in(tmp_path / "backups")[0].path.read_bytes())
        return [row[0] for row in sql(url, query)]

    with serve_process(tmp_path, env=os.environ | {"MELDHALL_WORKERS": "2"}) as (server, api):
        api.player("Ann")
        eventually(lambda: list_in(tmp_path / "backups"))
        path, _ = api.tournament([["house:steady"] * 2] * 2, rules={"hands": 1})
        api.post(f"{path}/start")
        eventually(lambda: len(list_in(tmp_path / "backups")) > 1)
        assert in_newest("SELECT status FROM tournaments") == ["finished"]
        api.player("Bob")
        # Again and again, as when a shell passes it on.
        eventually(lambda: server.send_signal(signal.SIGHUP) or server.poll() is not None)
    assert in_newest("SELECT name FROM players WHERE kind = 'human' ORDER BY 1") == ["Ann", "Bob"]


@pytest.mark.parametrize("why", ["is empty", "is another server's"])
def test_a_good_backup_is_not_replaced_from_the_wrong_database(api, database, tmp_path, why):
    file = tmp_path / "friday.backup"
    file.write_bytes(good := FIXTURES[0].read_bytes())
    if why != "is empty":
        api.player()
    refused = run("backup", file, MELDHALL_DATABASE_URL=database)
    assert (refused.exit_code, why in refused.stderr) == (2, True)
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (good, [file])


def test_a_server_s_own_backup_or_an_empty_one_is_replaced(api, database, new_database, tmp_path):
    file = tmp_path / "friday.backup"
    file.write_bytes(backup_of(new_database()))
    for events in ("1 event", "2 events"):
        api.tournament([])
        assert f"Saved {events}" in run("backup", file, MELDHALL_DATABASE_URL=database).stdout


@pytest.mark.slow
def test_a_folder_in_which_serve_was_only_tried_takes_a_restore(tmp_path):
    with serve_process(tmp_path, env=os.environ | {"MELDHALL_OPEN_SIGNUP": "1"}):
        pass
    assert not (tmp_path / "backups").exists()
    assert "Restored the backup" in run("restore", FIXTURES[0], "--data", tmp_path).stdout
    assert [each.name for each in tmp_path.glob("postgres*") if each.is_dir()] == ["postgres"]


@pytest.mark.parametrize("away", [{"X-Forwarded-For": "203.0.113.9"}, {"Host": "club.example"}])
def test_from_another_machine_only_an_unused_server_is_restored_and_no_folder_is_chosen(
    database, tmp_path, away
):
    (data := tmp_path / "club").mkdir()
    upload = {"files": {"file": ("friday.backup", FIXTURES[0].read_bytes())}}
    with served(database, data_folder=str(data)) as api:
        admin = visitor(api, api.admin)
        cookies = "; ".join(f"{name}={value}" for name, value in admin.cookies.items())
        admin.headers.update(away | {"Sec-Fetch-Site": "same-origin", "Cookie": cookies})
        assert admin.post("/admin/second-folder", data={"folder": tmp_path}).status_code == 403
        assert second_folder(data) is None
        assert admin.post("/admin/restore", data={"backup": "../admin.token"}).status_code == 404
        assert admin.post("/admin/restore", **upload).status_code == 200
        (data / "restore.requested").unlink()
        api.player()
        assert admin.post("/admin/restore", **upload).status_code == 403
        assert list(data.iterdir()) == []


def test_erasing_a_player_says_how_long_backups_keep_the_name(database, tmp_path):
    with served(database, data_folder=str(tmp_path)) as api:
        erased = api.send("POST", f"/v1/players/{api.player().id}/erase")
        assert erased.status_code == 204
        assert erased.headers["Backups-Keep-Name"] == "days=90, days-of-use=7"
        bob = api.player("Bob")
        erase = ("player", "erase", "Bob", "--server", api.url, "--token", api.admin.token)
        assert run(*erase).exit_code == 1
        assert "keep the name for 90 days" in run(*erase, "--yes").stdout
        assert api.get(f"/v1/players/{bob.id}", api.admin)["erased"]
