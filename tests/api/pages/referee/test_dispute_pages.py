import html
import re

import pytest
from playwright.sync_api import expect

from tests.support.api.knockouts import Cup
from tests.support.engine.hand_records import RENEGE, edited
from tests.support.pages.browsers import PHONE, check_page, visitor

MATCH = "s1r1m1"


@pytest.fixture
def cup(api):
    return real_cards(api)


def real_cards(api, **terms):
    cup = Cup(api, 4, play="cards", **{"rules": {"hands": 4}} | terms)
    cup.page = cup.path.removeprefix("/v1")
    cup.filing = f"{cup.page}/matches/{MATCH}/dispute"
    cup.enter(MATCH, 1010, 980)
    return cup


def file(cup, **fields):
    east = visitor(cup.api, cup.seats(MATCH)["E"])
    return east.post(cup.filing, data={"side": "EW", "complaint": "Hold on."} | fields)


def rule(client, dispute, type_, **fields):
    return client.post(f"{dispute}/rulings", data={"type": type_, "reason": "So."} | fields)


def test_a_dispute_is_followed_from_its_filing_to_its_ruling(cup, browse):
    seats = cup.seats(MATCH)
    east, director = browse(seats["E"], PHONE), browse(cup.director)
    director.goto(f"{cup.page}/disputes")
    expect(director.get_by_role("heading", name="No disputes")).to_be_visible()

    east.goto(cup.filing)
    east.get_by_label("Which hand?").fill("3")
    east.get_by_label("What went wrong?").fill(
        "South threw a heart on my partner's ace of diamonds."
    )
    east.get_by_text("Tap in the hand").click()
    east.get_by_text("Type or paste it instead").click()
    east.locator("textarea.record").fill(RENEGE)
    check_page(east, "dispute-filing-phone")
    east.get_by_role("button", name="File the dispute").click()
    expect(east.locator("#standing")).to_contain_text("Waiting for a ruling")
    dispute = re.search("/disputes/.*", east.url)[0]

    expect(director.get_by_text("Yours to rule on")).to_be_visible()
    check_page(director, "disputes")
    director.get_by_role("link", name="Hand 3, round 1").click()
    director.get_by_role("link", name="Step through it").click()
    director.locator(".findings").get_by_role("link", name="Show trick 6").click()
    expect(director.locator(".middle .tag:visible").last).to_have_text("Renege")
    director.get_by_role("link", name="Back to the dispute").click()
    director.get_by_label("Penalise a renege").check()
    director.get_by_label("Your reason").fill("The queen of diamonds turned up at trick 10.")

    # A reply arrives while the ruling is half written.
    visitor(cup.api, seats["S"]).post(
        f"{dispute}/replies", data={"side": "NS", "text": "It stuck."}
    )
    expect(director.locator("#history")).to_contain_text("It stuck.")
    check_page(director, "dispute-ruling")
    director.get_by_role("button", name="Make the ruling").click()

    expect(east.locator("#standing")).to_contain_text("is penalised for a renege at trick 6")
    expect(east.locator("#history")).to_contain_text("turned up at trick 10")
    expect(east.locator("#game tr").last).to_contain_text("Won 1,030")
    assert (cup.match(MATCH)["scores"], cup.match(MATCH)["winner"]) == ([960, 1030], 1)
    east.get_by_text("Appeal", exact=True).click()
    check_page(east, "dispute-ruled-phone")

    director.goto(f"{cup.page}/conduct")
    expect(director.locator("tbody tr", has_text="1 of 1")).to_have_count(1)
    check_page(director, "conduct")


def test_a_slip_in_the_record_files_nothing_and_a_double_click_files_once(cup):
    refused = file(cup, record=edited(RENEGE, ("QC TS QH", "QC AS QH")), complaint="<b>Look</b>")
    assert (refused.status_code, "Line 18" in refused.text) == (422, True)
    assert "&lt;b&gt;Look" in refused.text
    assert cup.api.items("/v1/disputes", cup.director) == []
    for _ in range(2):
        filed = file(cup, record=RENEGE, complaint="<b>Look</b>", _key="same")
    assert "&lt;b&gt;Look" in filed.text
    assert len(cup.api.get(f"/v1{filed.url.path}", cup.director)["records"]) == 1
    again = file(cup, complaint="And another thing.")
    assert again.status_code == 409
    assert all(each in again.text for each in ("Add a reply", "another thing", filed.url.path))


def test_only_its_players_and_judges_see_a_dispute_and_only_a_judge_is_offered_a_ruling(cup):
    api, filed = cup.api, file(cup, record=RENEGE)
    dispute, record = filed.url.path, re.search(r'href="([^"]*/records/[^"]*)"', filed.text)[1]
    rival, north = visitor(api, cup.seats("s1r1m2")["N"]), visitor(api, cup.seats(MATCH)["N"])
    for path in (dispute, record, cup.filing):
        replies = [each.get(path) for each in (visitor(api), rival, north)]
        assert [each.status_code for each in replies] == [401, 403, 200]
    assert dispute not in rival.get(f"{cup.page}/disputes").text
    assert dispute in north.get("/disputes").text
    assert "Make the ruling" not in north.get(dispute).text
    assert rule(north, dispute, "stands").status_code == 403
    assert rival.post(f"{dispute}/records", data={"record": RENEGE}).status_code == 403
    assert "typed hand 2" in north.post(f"{dispute}/records", data={"record": RENEGE}).text
    assert north.get(f"{cup.page}/conduct").text.count('scope="row"') == 1


@pytest.mark.parametrize(
    ("type_", "fields", "words", "scores"),
    [
        ("stands", {"points_NS": "left over"}, "stands as it was played", [1010, 980]),
        ("adjust", {"points_NS": "\u221210", "seat": "N"}, "Player 0 is at fault", [910, 980]),
        ("void", {}, "struck out", None),
        ("forfeit", {"forfeiter": "S"}, "forfeited by Player 0", [1010, 980]),
    ],
)
def test_each_ruling_takes_effect_in_the_tables_own_figures(api, type_, fields, words, scores):
    cup = real_cards(api, rules={"hands": 4, "scale": "tens"})
    ruled = rule(visitor(api, cup.director), file(cup).url.path, type_, **fields)
    assert words in ruled.text
    assert cup.match(MATCH)["scores"] == scores


def test_a_ruling_with_something_missing_is_refused_and_keeps_its_reason(cup):
    director, dispute = visitor(cup.api, cup.director), file(cup, record=RENEGE).url.path
    for type_, fields in (
        ("", {}),
        ("adjust", {"points_NS": "0"}),
        ("forfeit", {}),
        ("penalty", {"renege": "other", "in_record": "x"}),
        ("uphold", {}),
    ):
        refused = rule(director, dispute, type_, reason="Long thought.", **fields)
        assert refused.status_code in (409, 422)
        assert "Long thought.</textarea>" in refused.text
    rule(director, dispute, "stands")
    assert "Too late.</blockquote>" in rule(director, dispute, "void", reason="Too late.").text


def test_a_director_who_plays_names_a_referee_whose_ruling_is_upheld_and_counted_once(api):
    cup = real_cards(api, director_plays=True)
    director, dispute = visitor(api, cup.director), file(cup).url.path
    referee, page = cup.seats("s1r1m2")["N"], director.get(dispute).text
    assert ("Make the ruling" in page, referee.id in page) == (False, True)
    assert cup.seats(MATCH)["W"].id not in page
    director.post(f"{dispute}/referee", data={"referee": referee.id})
    assert "Yours to rule on" in visitor(api, referee).get(f"{cup.page}/disputes").text
    rule(visitor(api, referee), dispute, "adjust", points_NS="-100")
    correction = {"scores": [910, 990], "includes_rulings": True}
    assert api.send("PUT", f"{cup.path}/matches/{MATCH}/result", json=correction).is_success

    appealed = director.post(f"{dispute}/appeals", data={"side": "NS", "grounds": "No."})
    assert "Under appeal" in appealed.text
    assert "Ruled on" in rule(visitor(api, "admin"), dispute, "uphold").text
    assert cup.match(MATCH)["scores"] == [910, 990]
    assert "Lodge the appeal" not in director.get(dispute).text


@pytest.mark.parametrize(("rules", "side"), [("standard", "NS"), ("auction", "N")])
def test_while_an_online_game_goes_on_its_players_cannot_read_each_other(api, rules, side):
    table = api.table("NES", rules=rules)
    north, south = (visitor(api, table.players[seat]) for seat in "NS")
    filing = f"/games/{table.id}/dispute"
    assert "Nothing to dispute yet" in north.get(filing).text
    table.play_until(lambda view: view["hand_number"] == 2)
    filed = north.post(filing, data={"side": side, "hand": "1", "complaint": "Lead a spade."})
    dispute = filed.url.path
    assert f"/games/{table.id}/hands/1" in filed.text
    assert (
        "or a club"
        in north.post(f"{dispute}/replies", data={"side": side, "text": "or a club"}).text
    )
    seen = html.unescape(south.get(dispute).text)
    assert ("a spade" in seen, "a club" in seen) == (False, False)
    assert "Hand 1 is struck out" in rule(visitor(api, "admin"), dispute, "void").text


def test_a_disputes_page_names_its_tournament_and_leads_back_to_it(api):
    cup = real_cards(api, name="Harvest Cup")
    assert f'<a href="{cup.page}">Harvest Cup</a>' in file(cup).text
