"""People at a server's pages: in Chromium, or with only cookies and forms."""

import os
from pathlib import Path

import httpx
from axe_playwright_python.base import AXE_SCRIPT

from tests.support.servers import PATIENCE_SECONDS, http_client

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}

# A page is busy until its scripts have run, and from the sending of a kept form until the next page
# comes or the connection is said to be lost. What a test did meanwhile would be undone.
_IS_BUSY = """(document.readyState !== "complete"
    || document.querySelector("body[data-sending] #offline:empty") !== null)"""
BUSY_SELECTOR = f"({{ queryAll: () => {_IS_BUSY} ? [document.documentElement] : [] }})"

_SERIOUS_FINDINGS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => [id, nodes.slice(0, 3).map(({ html }) => html)]);
}"""


def sign_in_link(api, player):
    """On the test's own server, whatever public address that has been told to give out."""
    return api.url + httpx.URL(api.post("/v1/sign-in-links", {}, player)["url"]).path


def visitor(api, player=None):
    """An HTTP client that posts as a browser on this site would."""
    client = http_client(api.url, headers={"Origin": api.url}, follow_redirects=True)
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
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        self._contexts.append(context)
        if player:
            link, origin = sign_in_link(self._api, player), {"Origin": self._api.url}
            assert context.request.post(link, headers=origin, max_redirects=0).status == 303
        return self.new_tab(context)

    def new_tab(self, context):
        page = context.new_page()
        page.add_locator_handler(
            page.locator("busy=page"), lambda: settle(page), no_wait_after=True
        )
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._heard)
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    def _heard(self, message):
        if message.type == "error" and not any(each in message.text for each in self.expected):
            self.faults.append(f"{message.text} ({message.location['url']})")

    def close(self):
        for context in self._contexts:
            context.close()


def settle(page):
    """Wait until the page is not busy. Every click, fill and `expect` does this by itself."""
    page.wait_for_function(f"() => !{_IS_BUSY}")


def check_page(page, name):
    """Check that axe-core finds nothing serious, and that the page does not scroll sideways.

    If SCREENSHOTS names a folder, a picture of the page is saved there.
    """
    settle(page)
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True, caret="initial")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    assert page.evaluate(_SERIOUS_FINDINGS) == [], name
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (
        f"{name} is too wide"
    )
