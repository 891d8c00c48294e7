import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import FLAGS, find_chromium
from tests.support.visitors import Browsers

expect.set_options(timeout=20_000)


# Not for the session: Playwright's event loop would be in the way of the async tests.
@pytest.fixture(scope="module")
def chromium(new_database):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def browse(chromium, api):
    """`browse(player, size)` gives a page. A console error on any of them fails the test."""
    browsers = Browsers(chromium, api)
    yield browsers
    faults = list(browsers.faults)
    browsers.close()
    assert faults == []
