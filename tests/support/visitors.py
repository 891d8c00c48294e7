"""People at a server's pages: in Chromium, or with only cookies and forms."""

import os
from pathlib import Path

import httpx
from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}


def sign_in_link(api, player):
    """On the test's own server, whatever public address that has been told to give out."""
    return api.url + httpx.URL(api.post("/v1/sign-in-links", {}, player)["url"]).path


def visitor(api, player=None):
    """An HTTP client that posts as a browser on this site would."""
    client = httpx.Client(
        base_url=api.url, headers={"Origin": api.url}, follow_redirects=True, trust_env=False
    )
    if player:
        assert client.post(sign_in_link(api, player), follow_redirects=False).status_code == 303
    return client


class Browsers:
    """Opens pages, each for a person with cookies of their own, and notes whatever goes wrong."""

    def __init__(self, chromium, api):
        self._chromium, self._api = chromium, api
        self._contexts, self.faults = [], []
        # A test that means a console error to happen adds a part of its text.
        self.expected = ["status of 409", "status of 422"]

    def __call__(self, player=None, size=LAPTOP):
        context = self._chromium.new_context(base_url=self._api.url, viewport=size)
        context.set_default_timeout(20_000)
        self._contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._heard)
        page.on("dialog", lambda dialog: dialog.accept())
        if player:
            link, origin = sign_in_link(self._api, player), {"Origin": self._api.url}
            assert context.request.post(link, headers=origin, max_redirects=0).status == 303
        return page

    def _heard(self, message):
        if message.type == "error" and not any(each in message.text for each in self.expected):
            self.faults.append(f"{message.text} ({message.location['url']})")

    def close(self):
        for context in self._contexts:
            context.close()


def inspect(page, name):
    """No serious axe-core finding, and no sideways scroll. SCREENSHOTS names a folder for one."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True, caret="initial")
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response
    serious = [
        (each["id"], [node["html"] for node in each["nodes"][:3]])
        for each in found["violations"]
        if each["impact"] in ("serious", "critical")
    ]
    assert serious == [], name
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (
        f"{name} is too wide"
    )
