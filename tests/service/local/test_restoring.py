"""Going back to a backup in the data folder that has lived on past it."""

import asyncio
import io
import re

import pytest

from meldhall_api.pages.shared.cookies import SESSION
from meldhall_service.local.restoring import restore_folder
from meldhall_service.local.startup_check import checked_database
from meldhall_service.store.migrate import migrate
from meldhall_service.upkeep.restore import open_backup
from tests.support.api.card_nights import Night
from tests.support.backups import backup_of
from tests.support.pages.browsers import visitor
from tests.support.pages.text import home_of
from tests.support.servers import ok, served

pytestmark = pytest.mark.slow


def test_what_was_erased_or_revoked_after_a_backup_stays_so(tmp_path):
    def go_back_to(backup):
        restore_folder(tmp_path, open_backup(io.BytesIO(backup)), over_data=True)

    with checked_database(tmp_path) as url:
        asyncio.run(migrate(url))
        with served(url) as api:
            api.player("First")
            earliest = backup_of(url)
            night = Night(api, 4)
            desk, cards_page = visitor(api, night.director), f"{home_of(night)}/print/cards"
            careless, careful, *_ = night.people.values()
            printed = [
                desk.post(f"{cards_page}/one", data={"player": each.id})
                for each in (careless, careful)
            ]
            cards = [re.search(r"<code>\S+(/in/\S+)</code>", each.text)[1] for each in printed]
            phones = [visitor(api, each) for each in (careless, careful)]
            cookies = [{"Cookie": f"{SESSION}={each.cookies[SESSION]}"} for each in phones]
            gone = api.player("Zebedee")
            backup = backup_of(url)

            ok(api.send("POST", f"/v1/players/{gone.id}/erase"))
            desk.post(f"{cards_page}/cancel", data={"player": careless.id})
            phones[0].post("/account/revoke-tokens")
            phones[0].post("/account/sign-out-everywhere")

    # The wrong one first, which has none of these people and so cannot keep their removals.
    go_back_to(earliest)
    go_back_to(backup)
    with checked_database(tmp_path) as url, served(url) as api:
        assert api.get(f"/v1/players/{gone.id}", api.admin)["name"] == "(erased)"
        by_token = [api.send("GET", "/v1/me", each) for each in (gone, careless, careful)]
        by_card = [visitor(api).post(each) for each in cards]
        by_cookie = [visitor(api).get("/account", headers=each) for each in cookies]
        assert [each.status_code for each in by_token] == [401, 401, 200]
        assert [each.status_code for each in by_card] == [404, 200]
        assert [each.status_code for each in by_cookie] == [401, 200]
