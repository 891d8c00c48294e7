"""What the server does differently on Windows and macOS, as far as Linux can simulate it."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
import tempfile
from asyncio.proactor_events import BaseProactorEventLoop
from pathlib import Path
from types import SimpleNamespace

import pytest

from meldhall_api.server.event_loop import retry_failed_accepts
from meldhall_service.local import cluster, data_folder, private_files
from meldhall_service.local.open_database import database_in
from meldhall_service.local.supervised import out_of_reach_of_ctrl_c
from tests.support.servers import MELDHALL, eventually, sql


class DroppingProactor:
    """Each connection that it is asked to accept is gone, as Windows says of a phone's."""

    def __init__(self):
        self.accepts = 0

    def set_loop(self, loop):
        self.loop = loop

    def accept(self, listener):
        self.accepts += 1
        dropped = self.loop.create_future()
        dropped.set_exception(OSError(64, "The specified network name is no longer available"))
        return dropped

    def recv(self, *_):
        return self.loop.create_future()

    def select(self, timeout):
        return []

    def _stop_serving(self, listener):
        pass

    def close(self):
        pass


@pytest.mark.parametrize("is_mended", [False, True])
def test_a_phone_that_drops_off_does_not_close_the_listening_socket(is_mended):
    """On asyncio's own proactor loop, which does close it when left to itself."""

    async def serve():
        async with await loop.create_server(asyncio.Protocol, sock=listener):
            while proactor.accepts < 3 and listener.fileno() != -1:
                await asyncio.sleep(0.005)
            return listener.fileno() != -1

    proactor = DroppingProactor()
    if is_mended:
        retry_failed_accepts(proactor)
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        asyncio.Runner(loop_factory=lambda: BaseProactorEventLoop(proactor)) as runner,
    ):
        loop = runner.get_loop()
        assert runner.run(serve()) == is_mended


@pytest.mark.slow
def test_as_on_windows_pg_ctl_runs_the_database_on_loopback_with_a_password(monkeypatch):
    monkeypatch.setattr(cluster, "PLATFORM", "win32")
    with tempfile.TemporaryDirectory() as name:
        # Run by root, PostgreSQL is another user, which on Windows it never is.
        (folder := Path(name)).chmod(0o755)
        (folder / "postgres.password").write_text("sesame\n")
        lock = folder / "postgres/postmaster.pid"
        with data_folder.lock_folder(folder), cluster.private_database(folder) as url:
            assert url.startswith("postgresql://meldhall:sesame@127.0.0.1:")
            assert sql(url, "SHOW wal_sync_method")[0][0] == "fsync"
            with pytest.raises(Exception, match="password authentication failed"):
                sql(url.replace("sesame", "guess"), "SELECT 1")
            with database_in(folder) as visited:
                assert visited == url
            first = int(lock.read_text().split()[0])
            os.kill(first, signal.SIGQUIT)
            eventually(lambda: (folder / "postgres.log").read_text().count("server started") == 2)
            assert sql(url, "SELECT 1")[0][0] == 1
        assert not lock.exists()
        lock.touch()
        with cluster.private_database(folder) as url:
            assert sql(url, "SELECT 1")[0][0] == 1


@pytest.mark.slow
def test_on_a_mac_commits_and_backups_are_flushed_past_the_drive_s_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(cluster, "PLATFORM", "darwin")
    assert cluster._address(tmp_path, tmp_path)[1][-2:] == [
        "-c",
        "wal_sync_method=fsync_writethrough",
    ]
    flushed = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda file, _: flushed.append(os.fstat(file)))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(private_files, "sys", SimpleNamespace(platform="darwin"))
    private_files.write_text(tmp_path / "file", "rows")
    assert [each.st_ino for each in flushed] == [
        path.stat().st_ino for path in (tmp_path / "file", tmp_path)
    ]


def test_on_windows_the_database_is_in_a_process_group_and_a_console_of_its_own():
    create_new_process_group, create_no_window = 0x200, 0x8000000
    options = out_of_reach_of_ctrl_c("win32")
    assert options == {"creationflags": create_new_process_group + create_no_window}


def test_redirected_output_is_utf_8_whatever_the_code_page(api):
    api.player("Łukasz 李")
    env = os.environ | {"PYTHONIOENCODING": "cp1252", "MELDHALL_TOKEN": api.admin.token}
    listed = subprocess.run(
        [*MELDHALL, "player", "list", "--server", api.url], env=env, capture_output=True
    )
    assert "Łukasz 李" in listed.stdout.decode(), listed.stderr
