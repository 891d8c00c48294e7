import os
import re
import subprocess

import pytest
from playwright.sync_api import expect

from meldhall_service.store.clock import wall_clock
from tests.support.pages.browsers import PHONE, check_page, sign_in_link, visitor
from tests.support.servers import MELDHALL, eventually, problem, served


def signed_in_as(client):
    name = re.search(r'class="who">(.*?)<', client.get("/").text)
    return name and name[1]


def test_a_link_survives_previews_and_then_works_once(api):
    link = sign_in_link(api, api.player("<Ann>"))
    ann, other = visitor(api), visitor(api)
    assert [other.get(link).status_code for _ in range(2)] == [200, 200]
    assert signed_in_as(other) is None
    cookie = ann.post(link, follow_redirects=False).headers["set-cookie"].lower()
    assert ("httponly" in cookie, "samesite=lax" in cookie) == (True, True)
    assert signed_in_as(ann) == "&lt;Ann&gt;"
    assert "has been used" in other.post(link).text
    assert signed_in_as(other) is None


def test_a_link_runs_out(database):
    ahead = [0]
    with served(database, lambda: wall_clock() + ahead[0]) as api:
        admins, players = sign_in_link(api, api.admin), sign_in_link(api, api.player())
        ahead[0] = 3_600_000
        assert [visitor(api).get(link).status_code for link in (admins, players)] == [404, 200]


def test_only_the_administrator_gets_a_link_for_somebody_else(api):
    body = {"player": api.player("Ann").id}
    director = api.player(director=True)
    problem(api.send("POST", "/v1/sign-in-links", director, json=body), 403, "not_yours")
    assert "Ann" in visitor(api).get(api.post("/v1/sign-in-links", body)["url"]).text


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "null"},
        {"Origin": ""},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_a_post_from_another_site_does_nothing(api, headers):
    ann = visitor(api, api.player("Ann"))
    assert ann.post("/sign-out", headers=headers).status_code == 403
    assert signed_in_as(ann) == "Ann"


def test_a_session_ends_on_the_server_and_is_no_good_for_the_api(api):
    ann, thief = visitor(api, api.player("Ann")), visitor(api)
    thief.cookies = ann.cookies
    assert (signed_in_as(thief), ann.get("/v1/me").status_code) == ("Ann", 401)
    assert "You are signed out" in ann.post("/sign-out").text
    assert signed_in_as(thief) is None


def test_an_erased_player_is_signed_out(api):
    player = api.player("Ann")
    ann = visitor(api, player)
    api.post(f"/v1/players/{player.id}/erase")
    assert signed_in_as(ann) is None


def test_a_wrong_address_gets_a_page_in_a_browser_and_a_problem_elsewhere(api):
    page = visitor(api).get("/nowhere", headers={"Accept": "text/html"})
    assert (page.status_code, "<h1>" in page.text) == (404, True)
    assert "default-src 'self'" in page.headers["content-security-policy"]
    problem(api.send("GET", "/nowhere"), 404, "unknown_route")


@pytest.mark.smoke
def test_signing_in_on_a_phone(api, browse):
    page = browse(size=PHONE)
    page.goto("/sign-in")
    page.get_by_label("API token").fill("mistyped")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not known")
    expect(page).to_have_url("/sign-in")
    check_page(page, "sign-in")
    page.goto(sign_in_link(api, api.player("Ann")))
    check_page(page, "sign-in-link")
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("link", name="Ann")).to_be_visible()
    check_page(page, "home-phone")


def test_serve_opens_a_signed_in_browser(browse, database, tmp_path):
    opener, opened = tmp_path / "browser", tmp_path / "opened"
    opener.write_text(f'#!/bin/sh\necho "$1" > "{opened}.new" && mv "{opened}.new" "{opened}"\n')
    opener.chmod(0o755)
    env = os.environ | {"BROWSER": str(opener), "MELDHALL_DATABASE_URL": database}
    command = [*MELDHALL, "serve", "--port", "0", "--data", tmp_path, "--open"]
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as server:
        try:
            eventually(opened.exists)
            page = browse()
            page.goto(opened.read_text().strip())
            expect(page.get_by_role("link", name="New tournament")).to_be_visible()
            check_page(page, "home")
        finally:
            server.terminate()
