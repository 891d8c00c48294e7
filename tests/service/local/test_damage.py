"""Data folders as power cuts and copies leave them, on a real PostgreSQL."""

import asyncio
import os
import shutil
import stat
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from meldhall_api.cli import main
from meldhall_api.cli.hosting.recovery import open_or_recover_database
from meldhall_service.local import startup_check
from meldhall_service.local.automatic_backups import AutomaticBackups
from meldhall_service.local.cluster import DamagedDatabase
from meldhall_service.local.startup_check import checked_database
from meldhall_service.store.migrate import migrate
from tests.support.servers import eventually, served, sql

pytestmark = pytest.mark.slow

_NAMES = "SELECT name FROM players WHERE id LIKE 'p%' ORDER BY name"


def copy(source, target):
    shutil.copytree(source, target)
    return target


def names(url):
    return [row[0] for row in sql(url, _NAMES)]


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A folder `early`, copied while it was served; the same one `late`; and its tables' files."""
    place = tmp_path_factory.mktemp("club")
    (late := place / "late").mkdir()
    with checked_database(late) as url:
        asyncio.run(migrate(url))
        with served(url) as api:
            api.player("Ann")
            api.tournament([])
        sql(url, "CHECKPOINT")
        copy(late, place / "early")
        with served(url) as api:
            api.player("Bob")
            api.tournament([])
        asyncio.run(AutomaticBackups(late, url).attend())
        files = sql(url, "SELECT relname, pg_relation_filepath(oid) FROM pg_class")
    return place, {name: f"postgres/{path}" for name, path in files}


@pytest.fixture
def folder(club, tmp_path):
    yield copy(club[0] / "late", tmp_path / "club")
    shutil.rmtree(tmp_path)


@pytest.mark.parametrize("content", ["", "\0\0\0\0", "{pid}\n/elsewhere\n1\n5432\n"])
def test_a_lock_file_left_by_a_power_cut_is_cleared_and_its_process_left_alone(folder, content):
    # PostgreSQL overlooks a process of another user's, so this one is its own user's.
    owner = {"user": "nobody"} if os.getuid() == 0 else {}
    if owner:
        shutil.chown(folder / "postgres", **owner)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, **owner) as stranger:
        (folder / "postgres/postmaster.pid").write_text(content.format(pid=stranger.pid))
        with checked_database(folder) as url:
            assert names(url) == ["Ann", "Bob"]
        assert stranger.poll() is None


def test_a_copy_of_a_running_folder_starts_beside_it_without_its_modes_or_empty_folders(folder):
    with checked_database(folder) as original:
        sql(original, "UPDATE players SET name = 'Bea' WHERE name = 'Bob'")
        (folder / "admin.token").write_text("secret")
        twin = copy(folder, folder.with_name("twin"))
        for entry in sorted(twin.rglob("*"), reverse=True):
            entry.chmod(0o755 if entry.is_dir() else 0o644)
            if entry.is_dir() and not any(entry.iterdir()):
                entry.rmdir()
        with checked_database(twin) as url:
            assert names(url) == names(original) == ["Ann", "Bea"]
    secrets = [twin / "admin.token", twin / "postgres", *twin.glob("backups/*")]
    assert [stat.S_IMODE(each.stat().st_mode) for each in secrets] == [0o600, 0o700, 0o600]


def test_a_database_that_outlived_its_keeper_is_stopped_before_another_starts(folder):
    """As on a Mac, where nothing tells a process that its parent was killed."""
    with checked_database(folder):
        pass
    lock = folder / "postgres/postmaster.pid"
    script = f"""
import os, pathlib, subprocess, sys
from meldhall_service.local.cluster import private_database
class Popen(subprocess.Popen):
    def __init__(self, command, **options):
        if "meldhall_service.local.supervisor" in command:
            run = "import runpy, sys; import filelock, msgspec; sys.platform = 'darwin';"
            run += "runpy.run_module('meldhall_service.local.supervisor', run_name='__main__')"
            command, Popen.keeper = [command[0], "-c", run, command[-1]], self
        super().__init__(command, **options)
subprocess.Popen = Popen
with private_database(pathlib.Path({str(folder)!r})):
    Popen.keeper.kill()
    os._exit(0)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    orphan, _, _, _, sockets = lock.read_text().splitlines()[:5]
    os.kill(int(orphan), 0)
    with checked_database(folder) as url:
        assert names(url) == ["Ann", "Bob"]
        assert lock.read_text().split()[0] != orphan
        eventually(lambda: not os.listdir(sockets))  # noqa: PTH208
    shutil.rmtree(sockets)


def stale(*tables):
    def tear(folder, early, files):
        for table in tables:
            shutil.copyfile(early / files[table], folder / files[table])

    return tear


def flip_a_byte(folder, _, files):
    path = folder / files["players"]
    path.write_bytes(path.read_bytes().replace(b"Bob", b"Rob"))


def go_back_whole(folder, early, _):
    shutil.rmtree(folder / "postgres")
    copy(early / "postgres", folder / "postgres")


TEARS = {
    "no version": lambda folder, *_: (folder / "postgres/PG_VERSION").unlink(),
    "no write-ahead log": lambda folder, *_: shutil.rmtree(folder / "postgres/pg_wal"),
    "a missing file": lambda folder, _, files: (folder / files["tokens"]).unlink(),
    "an emptied file": lambda folder, _, files: (folder / files["tokens"]).write_bytes(b""),
    "a changed byte": flip_a_byte,
    "an old index": stale("tokens_pkey"),
    "an old log": stale("events", "events_pkey"),
    "old players": stale("players", "players_pkey", "players_number_key"),
    "older than its backup": go_back_whole,
}


@pytest.mark.parametrize("tear", TEARS)
def test_a_torn_folder_is_not_served(club, folder, tear):
    place, files = club
    TEARS[tear](folder, place / "early", files)
    with pytest.raises(DamagedDatabase), checked_database(folder):
        pass


def test_a_copy_whose_list_of_tournaments_is_behind_its_log_is_put_right(club, folder):
    place, files = club
    stale("tournaments", "tournaments_pkey", "tournaments_number_key")(
        folder, place / "early", files
    )
    with checked_database(folder) as url:
        assert sql(url, "SELECT count(*) FROM tournaments")[0][0] == 2


def test_a_folder_is_read_through_only_if_it_has_changed_since_a_clean_stop(folder, monkeypatch):
    with checked_database(folder):
        pass
    monkeypatch.setattr(startup_check, "find_damage", None)
    with checked_database(folder) as url:
        assert names(url) == ["Ann", "Bob"]


def test_a_torn_folder_s_newest_good_backup_is_offered_until_it_is_taken(club, folder):
    place, files = club
    stale("events", "events_pkey")(folder, place / "early", files)
    (backup,) = folder.glob("backups/*")
    backup.with_name(backup.name.replace("-1.backup", "-2.backup")).write_text("cut off")
    for command in (["serve", "--port", "0"], ["migrate"]):
        refused = subprocess.run(
            [sys.executable, "-m", "meldhall_api", *command, "--data", folder],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=100,
        )
        assert (refused.returncode, refused.stdout) == (2, "")
        assert refused.stderr.endswith(f'meldhall restore "{backup}" --data "{folder}"\n')
    assert CliRunner().invoke(main, ["restore", str(backup), "--data", str(folder)]).exit_code == 0
    with checked_database(folder) as url:
        assert sql(url, "SELECT count(*) FROM events")[0][0] == 2
    assert len(list(folder.glob("postgres.damaged-*/PG_VERSION"))) == 1


def test_at_a_terminal_the_offer_is_a_question(folder, monkeypatch):
    shutil.rmtree(folder / "postgres/global")
    asked = []
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(click, "confirm", lambda question, err: not asked.append(question))
    with open_or_recover_database(folder) as url:
        assert names(url) == ["Ann", "Bob"]
    assert "Go back to it?" in asked[0]
