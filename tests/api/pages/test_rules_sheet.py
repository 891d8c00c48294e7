import re

from meldhall_engine.presets import PRESETS
from tests.support.pages.browsers import PHONE, check_page, visitor
from tests.support.pages.text import words

WORDIEST = (
    "hayward, trump_needs_marriage=yes, counters=old, save_meld=minimum, big_bids_above=300,"
    " renege_penalty=set"
)


def test_a_tournaments_sheet_has_its_own_rules_and_says_how_they_are_enforced(api):
    rules = {"preset": "classic", "hands": 4, "meld": {"run": 270}}
    for play, renege in (("cards", "is a renege"), ("online", "The table refuses")):
        path, _ = api.tournament([], name="<i>Cup</i>", play=play, rules=rules)
        text = visitor(api).get(f"{path.removeprefix('/v1')}/print/rules").text
        for said in (
            "Classic pinochle, with house rules",
            "&lt;i&gt;Cup",
            "A game is 4 hands",
            ">270<",
            renege,
        ):
            assert said in text
        assert ("better seed" in text) == (play == "online")


def test_the_sheet_covers_a_progressive_hayward_night_with_its_house_rules(api, browse):
    rules = {"preset": "hayward", "hands": 4, "min_bid": 300, "meld": {"pinochle": 50}}
    stage = {"format": "progressive", "rounds": 5, "round_seconds": 1500}
    path, _ = api.tournament([], play="cards", rules=rules | {"misdeal_nines": 0}, stages=[stage])
    page = browse()
    page.goto(f"{path.removeprefix('/v1')}/print/rules")
    text = " ".join(page.locator(".paper").inner_text().split())
    for said in (
        "Hayward pinochle, with house rules",
        "House rule Bids run from 300",
        "House rule Pinochle",
        "Hayward rules that do not hold here A player with at least 6 nines",
        "winners move one table towards table 1",
        "Play lasts 5 rounds",
        "A round that you sit out scores your own average",
        "Time is called after 25 minutes",
        "Places go by total points",
        "disputed for 1 hour",
    ):
        assert said in text
    assert "House rule A game is 4 hands" not in text
    check_page(page, "rules-night")
    for paper in ("Letter", "A4"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2, paper


def test_the_form_and_the_sheet_say_that_a_renege_is_penalised_uncalled(api):
    form = words(visitor(api, api.admin).get("/tournaments/new"))
    assert "penalised as a renege even if nobody calls it" in form
    path, _ = api.tournament([], enforcement="table")
    sheet = words(visitor(api).get(f"{path.removeprefix('/v1')}/print/rules"))
    assert "even if nobody called it" in sheet
    assert "You have 30 seconds for each move, and a reserve of 2 minutes" in sheet
    assert "Standard pinochle rules" in sheet


def test_rules_that_cannot_be_are_refused_with_the_reason(api):
    client = visitor(api)
    assert "There is no preset" in client.get("/rules?rules=bridge").text
    for bad in ("standard, players=5", "run=1/2/3/4/5", "meld=7", "\0", "x" * 3000):
        assert client.get("/rules", params={"rules": bad}).status_code in (400, 422)


def test_the_sheet_is_two_sides_of_letter_or_a4_and_fits_a_phone(browse):
    page = browse(size=PHONE)
    for rules in (WORDIEST, *PRESETS):
        page.goto(f"/rules?rules={rules}")
        for paper in ("Letter", "A4"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2, (rules, paper)
    page.get_by_role("link", name="Save ink").click()
    check_page(page, "rules-phone")
    assert page.locator("h1").inner_text() == "Double-deck pinochle rules"
    assert (
        page.locator(".card.red").first.evaluate("c => getComputedStyle(c).color") == "rgb(0, 0, 0)"
    )
