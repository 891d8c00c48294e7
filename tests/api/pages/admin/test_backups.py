"""A director's new laptop, with a server that runs its own database."""

import gzip
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from meldhall_service.local.backup_folder import list_in
from tests.support.backups import FIXTURES
from tests.support.pages.browsers import PHONE, check_page
from tests.support.servers import eventually, serve_process


@pytest.fixture
def api(tmp_path):
    with serve_process(tmp_path / "club") as (_, api):
        yield api


def upload(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_a_new_laptop_is_given_the_club_s_backup_and_a_stick(api, browse, tmp_path):
    def restore(content, outcome):
        page.get_by_label("Backup file").set_input_files(upload("club.backup", content))
        page.get_by_role("button", name="Restore this file").click()
        expect(page.get_by_text(outcome).first).to_be_visible()

    def people():
        return {each["name"] for each in api.items("/v1/players", api.admin)}

    browse.expected += ["status of 400", "net::ERR_"]
    page, good = browse(api.admin, PHONE), FIXTURES[0].read_bytes()
    page.goto("/")
    check_page(page, "home-with-nothing-yet")
    page.get_by_role("link", name="Restore a backup").click()
    restore(good[:-100], "This backup is damaged")
    # On a slow laptop the server has stopped before the page that waits for it has arrived.
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", unlimited | {"latency": 900})
    restore(good, "The backup is restored")
    network.detach()
    check_page(page, "restored")
    club = people()
    assert api.items("/v1/tournaments")

    (stick := tmp_path / "STICK").mkdir()
    page.get_by_role("link", name="Backups and upkeep").click()
    page.get_by_label("Second folder").fill(str(stick))
    page.get_by_role("button", name="Save").click()
    eventually(lambda: list_in(stick / "Meldhall backups"))
    page.reload()
    expect(page.get_by_text("has the newest backup")).to_be_visible()
    check_page(page, "admin-with-backups")

    # A file that is whole, and that the database refuses, changes nothing.
    api.player("Latecomer")
    rows = gzip.decompress(good)[:-65].replace(b"\thuman\t", b"\tghost\t")
    page.get_by_role("link", name="Restore a backup").click()
    restore(rows + f"{sha256(rows).hexdigest()}\n".encode(), "The server is as it was before")
    assert people() == club | {"Latecomer"}

    page.get_by_role("link", name="Choose another backup").click()
    expect(page.get_by_text("Just before a restore")).to_be_visible()
    check_page(page, "restore")
    page.get_by_role("button", name="number 1,").click()
    expect(page.get_by_role("heading", name="is restored")).to_be_visible()
    assert people() == club
