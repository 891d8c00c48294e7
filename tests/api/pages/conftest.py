import asyncio

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.pages.browsers import BUSY_SELECTOR, Browsers
from tests.support.programs.chromium import FLAGS, find_chromium
from tests.support.servers import PATIENCE_SECONDS

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@pytest.fixture(scope="session")
def chromium(cluster):
    """The browser, and Playwright's event loop, which must not seem to run during other tests."""
    with sync_playwright() as playwright:
        playwright.selectors.register("busy", BUSY_SELECTOR)
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS)
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield browser, loop
        asyncio._set_running_loop(loop)
        browser.close()


@pytest.fixture
def browse(chromium, api):
    """`browse(player, size)` gives a page. A console error on any of them fails the test."""
    browser, loop = chromium
    asyncio._set_running_loop(loop)
    browsers = Browsers(browser, api)
    yield browsers
    faults = list(browsers.faults)
    try:
        browsers.close()
    finally:
        asyncio._set_running_loop(None)
    assert faults == []
