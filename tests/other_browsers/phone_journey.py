"""A player's evening on a phone, in WebKit and in Firefox. `make browsers` runs it."""

import os
from pathlib import Path

import pytest
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.other_browsers import drivers
from tests.support.api.card_nights import Night
from tests.support.pages.browsers import PHONE, sign_in_link
from tests.support.pages.text import home_of
from tests.support.servers import eventually

CUT_OFF = "window.connected = fetch; window.fetch = () => Promise.reject(new TypeError());"
RECONNECT = "window.fetch = window.connected;"


def _text(element):
    return " ".join(element.get_property("innerText").split())


class Phone:
    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(**PHONE)

    def until(self, condition):
        waiting = WebDriverWait(self.driver, 60, 0.1, ignored_exceptions=[WebDriverException])
        return waiting.until(lambda _: condition())

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def tap(self, selector, words=""):
        def tapped():
            for each in self.driver.find_elements(By.CSS_SELECTOR, selector):
                if each.is_displayed() and words in _text(each):
                    self.driver.execute_script(
                        "arguments[0].scrollIntoView({block:'center'})", each
                    )
                    each.click()
                    return True
            return False

        self.until(tapped)

    def sees(self, selector, words):
        self.until(lambda: words in _text(self.find(selector)))

    def check_fit(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.driver.save_screenshot(Path(folder) / f"{self.driver.name}-{name}.png")
        script = "return document.documentElement.scrollWidth <= innerWidth"
        assert self.driver.execute_script(script), f"{name} is too wide"


@pytest.fixture(params=[drivers.webkit, drivers.firefox])
def phone(request, api):
    with request.param() as driver:
        yield Phone(driver)


def test_a_player_scores_a_hand_and_then_plays_online(api, phone):
    night = Night(api, 4, rules={"hands": 1}, rounds=1)
    (match,) = night.ready()
    player = night.player_in(match, 0)
    phone.driver.get(sign_in_link(api, player))
    phone.tap("main button", "Sign in")
    phone.sees(".who", "Player")
    phone.driver.get(f"{api.url}{home_of(night)}/me")
    phone.tap("a", "Score hand 1")

    phone.tap("#open-counter")
    for control in ("trump-H", "tap-AH", "tap-TH", "tap-KH", "tap-QH", "tap-JH", "tap-9H"):
        phone.tap(f"#{control}")
    phone.sees("#sum", "Meld 160")
    phone.check_fit("counter")
    phone.tap("button", "Add to We")
    phone.tap("[name=bidder]")
    for name, figure in {"bid": "250", "meld1": "40", "tricks1": "90"}.items():
        phone.find(f"[name={name}]").send_keys(figure)
    phone.driver.refresh()
    phone.sees("#messages", "back in the boxes")
    phone.driver.execute_script(CUT_OFF)
    phone.tap("button", "Save hand 1")
    phone.sees("#offline", "is kept")
    phone.check_fit("hand")
    phone.driver.execute_script(RECONNECT)
    # 160 in meld and the other 160 in tricks, against 40 and 90.
    phone.sees("tfoot", "320 130")
    night.enter(match, 320, 130)
    phone.sees("#live", "Won 320 to 130")
    phone.check_fit("my-table")

    seats = dict.fromkeys("NEW", "house:steady") | {"S": player.id}
    rules = {"preset": "standard", "first_dealer": "host"}
    game = api.post("/v1/games", {"seats": seats, "rules": rules, "dealer": "E"})["id"]
    phone.driver.get(f"{api.url}/games/{game}")
    phone.sees(".prompt", "Your turn")
    phone.check_fit("table")
    phone.tap("#bid")
    phone.sees("#bidding", "You 250")
    bids = eventually(lambda: api.get(f"/v1/games/{game}")["bids"])
    assert (bids[0]["seat"], bids[0]["amount"]) == ("S", 250)
