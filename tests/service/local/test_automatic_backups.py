import asyncio
import shutil
import stat
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from meldhall_engine.refusals import Invalid
from meldhall_service.local import backup_folder
from meldhall_service.local.automatic_backups import AutomaticBackups
from meldhall_service.local.backup_folder import Backup, choose_second_folder, list_in, surplus_of
from meldhall_service.upkeep import contents
from tests.support.servers import served, sql

NOON = datetime(2027, 3, 5, 12).astimezone()


class Club:
    """A data folder whose clock the test moves."""

    def __init__(self, folder, database):
        folder.mkdir()
        self.folder, self.database, self.now, self.people = folder, database, NOON, 0
        self.start()

    def start(self):
        self.backups = AutomaticBackups(
            self.folder, self.database, lambda: int(self.now.timestamp() * 1000)
        )

    def add_a_player(self):
        self.people += 1
        add = "INSERT INTO players (id, name, kind) VALUES ($1, 'Ann', 'human')"
        sql(self.database, add, f"p_{self.people}")

    def attend(self, stopping=False, **passed):
        """The numbers of the backups afterwards."""
        self.now += timedelta(**passed)
        assert asyncio.run(self.backups.attend(stopping=stopping)) == []
        return numbers(self.folder / "backups")


@pytest.fixture
def club(tmp_path, database):
    return Club(tmp_path / "club", database)


def numbers(folder):
    return [each.number for each in list_in(folder)]


def players_in(backup):
    with backup.open() as reader:
        return contents.of_backup(reader).players


def test_a_backup_is_saved_when_there_is_something_new_and_each_day(club):
    assert club.attend(stopping=True) == []
    club.add_a_player()
    assert club.attend() == [1]
    assert club.attend(minutes=20) == club.attend(stopping=True) == [1]
    club.add_a_player()
    assert club.attend(minutes=14) == [1]
    assert club.attend(minutes=1) == [2, 1]
    sql(club.database, "UPDATE players SET name = 'Bob' WHERE id = 'p_1'")
    assert club.attend(stopping=True) == [3, 2, 1]
    assert club.attend(days=1) == [4, 3, 2, 1]
    club.start()
    assert club.attend() == [4, 3, 2, 1]
    # The plug was pulled, so nothing was saved on stopping.
    club.add_a_player()
    club.start()
    assert club.attend() == [5, 4, 3, 2, 1]

    saved = list_in(club.folder / "backups")
    assert list(map(players_in, saved)) == [3, 2, 2, 2, 1]
    modes = {stat.S_IMODE(each.path.stat().st_mode) for each in saved}
    assert (modes, stat.S_IMODE(saved[0].path.parent.stat().st_mode)) == ({0o600}, 0o700)


def test_a_server_that_only_starts_and_stops_has_nothing_new(club):
    with served(club.database) as api:
        assert club.attend() == []
        api.player()
    assert club.attend() == [1]
    with served(club.database) as api:
        api.post("/v1/sign-in-links", {})
    assert club.attend(stopping=True) == [1]


def test_a_newest_backup_that_is_damaged_does_not_count(club):
    club.add_a_player()
    club.attend()
    (first,) = list_in(club.folder / "backups")
    first.path.write_bytes(first.path.read_bytes()[:-20])
    club.start()
    assert club.attend() == [2, 1]


def test_a_stick_gets_the_newest_whenever_it_is_plugged_in(club, tmp_path):
    stick, drawer = tmp_path / "STICK", tmp_path / "drawer"
    stick.mkdir()
    choose_second_folder(club.folder, f' "{stick}" ')
    club.add_a_player()
    club.attend()
    (stick / "Meldhall backups").rename(drawer)
    assert club.attend(days=1) == [2, 1]
    assert club.attend(days=1) == [3, 2, 1]
    # What is left is a mount point, on the laptop's own disk.
    assert list(stick.iterdir()) == []
    drawer.rename(stick / "Meldhall backups")
    club.attend()
    assert numbers(stick / "Meldhall backups") == [3, 1]


def test_with_the_disk_full_the_stick_is_used_and_nothing_is_deleted(club, tmp_path, monkeypatch):
    choose_second_folder(club.folder, str(tmp_path))
    club.add_a_player()
    club.attend()
    usage = shutil.disk_usage(tmp_path)
    monkeypatch.setattr(
        shutil, "disk_usage", lambda path: usage._replace(free=0) if "club" in path.parts else usage
    )
    club.add_a_player()
    (trouble,) = asyncio.run(club.backups.attend(stopping=True))
    assert "is full" in trouble
    assert numbers(club.folder / "backups") == [1]
    assert list(map(players_in, list_in(tmp_path / "Meldhall backups"))) == [2, 1]


@pytest.mark.parametrize(
    ("typed", "why"),
    [("stick", "whole path"), ("{}/gone", "no folder"), ("{}", "lost with it"), ("/\0", "no fold")],
)
def test_a_second_folder_that_would_not_do_is_refused(tmp_path, typed, why):
    with pytest.raises(Invalid, match=why):
        choose_second_folder(tmp_path, typed.format(tmp_path))
    assert backup_folder.second_folder(tmp_path) is None


def test_a_new_server_thins_neither_the_old_one_s_backups_nor_any_other_file(club):
    folder = club.folder / "backups"
    folder.mkdir()
    others = [folder / f"meldhall-2020-01-01-1200-0123abcd-{n}.backup" for n in range(1, 9)]
    for other in [*others, folder / "friday.backup"]:
        other.touch()
    for _ in range(7):
        club.add_a_player()
        found = club.attend(stopping=True)
    assert found == [7, 6, 5, 4, 3, *range(8, 0, -1)]
    assert (folder / "friday.backup").exists()


def left_after(times, size=1, **options):
    """Save a backup at each time, thinning as the server does."""
    kept = []
    for number, at in enumerate(times, 1):
        kept.insert(0, Backup(Path(), at, "", number, False, size))
        surplus = list(surplus_of(kept, **options))
        kept = [each for each in kept if each not in surplus]
    return kept


def test_a_year_of_daily_backups_leaves_a_week_of_days_and_three_months_of_sundays():
    kept = left_after(NOON - timedelta(days=n) for n in range(365, -1, -1))
    # The last is a Friday, so Sundays are 5, 12, ... days old.
    assert [(NOON - each.at).days for each in kept] == [*range(7), *range(12, 90, 7)]


def test_a_clock_that_jumps_a_year_ahead_and_back_leaves_the_last_days_of_use():
    nights = [NOON + timedelta(weeks=n) for n in range(10)]
    ahead = [NOON + timedelta(days=400, minutes=n) for n in range(20)]
    kept = left_after([*nights, *ahead, NOON + timedelta(weeks=10)])
    assert kept[0].at == NOON + timedelta(weeks=10)
    assert [each.at for each in kept[-6:]] == nights[:-7:-1]


@pytest.mark.parametrize(("size", "left"), [(30, [9, 8, 7]), (500, [9])])
def test_the_budget_takes_the_oldest_and_never_the_newest(size, left):
    days = (NOON + timedelta(days=n) for n in range(9))
    assert [each.number for each in left_after(days, size, budget=100)] == left
