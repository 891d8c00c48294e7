import io

from meldhall_service.upkeep.restore import open_backup
from tests.support.pages.browsers import PHONE, check_page, visitor
from tests.support.servers import eventually, sql


def test_the_administrator_sees_a_failing_job_and_downloads_a_backup(api, database, browse):
    payload = '{"type": "unveil_twins", "game": "g_lost"}'
    insert = "INSERT INTO outbox (kind, payload, attempts) VALUES ('unveil_twins', $1, 9)"
    sql(database, insert, payload)
    (job,) = eventually(
        lambda: api.items("/v1/admin/failing-jobs", api.admin),
        lambda jobs: "unknown_game" in jobs[0]["error"],
    )
    assert (job["kind"], job["about"], job["attempts"]) == ("unveil_twins", ["g_lost"], 10)

    page = browse(api.admin, PHONE)
    page.goto("/account")
    page.get_by_role("link", name="Backups and upkeep").click()
    assert "unknown_game" in page.get_by_role("row", name="Unveil twins").inner_text()
    check_page(page, "admin")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").click()
    assert download.value.suggested_filename.endswith(".backup")
    assert (
        "signing_keys" in open_backup(io.BytesIO(download.value.path().read_bytes())).header.tables
    )


def test_nobody_else_does_and_no_other_site_can_ask_for_a_backup(api):
    director, admin = visitor(api, api.player(director=True)), visitor(api, api.admin)
    assert director.get("/admin").status_code == 403
    assert director.post("/admin/backup").status_code == 403
    assert admin.post("/admin/backup", headers={"Origin": "null"}).status_code == 403
    assert admin.get("/admin/backup").status_code == 405
