"""A tournament's public pages."""

import re

import pytest

from tests.support.api.card_nights import Night
from tests.support.pages.browsers import visitor
from tests.support.pages.text import hidden, home_of, words

HOSTILE = "<script>'\"&"
ALWAYS = ("", "/me", "/seating", "/projector", "/print", "/print/score-sheets")
ONCE_STARTED = (
    *("/seating?by=name", "/projector?show=names", "/print/seating", "/print/seating?by=name"),
    *("/print/standings", "/print/tally-cards"),
)


@pytest.mark.smoke
def test_standings_list_the_entrants_and_then_rank_them(api):
    night, public = Night(api, 5, start=False, rounds=1), visitor(api)
    assert "Who has entered" in words(public.get(home_of(night)))
    night.do("POST", "start")
    (match,) = night.ready()
    night.enter(match, 1210, -250)
    page = words(visitor(api, night.player_in(match, 1)).get(home_of(night)))
    assert "Final standings" in page
    assert (page.count("1= Player"), page.count("1,210")) == (2, 2)
    assert "(you) 0 1 0 \u22121,460 \u2212250" in page
    assert "Sitting out scores the average of your own games" in page


def test_standings_show_groups_stages_and_what_decided_a_tie(api):
    stages = [{"format": "round_robin", "groups": 2, "advance": 2}, {}]
    night, public = Night(api, 6, stages=stages), visitor(api)
    while night.overview["stage"] == 1:
        for match in night.ready():
            # Each beats the next, round in a ring.
            first, second = (night.entrants.index(side[0]) // 2 for side in match["sides"])
            scores = (900, 100 * match["round"])
            night.enter(match, *(scores if (second - first) % 3 == 1 else scores[::-1]))
    assert "Out after stage 1" in words(public.get(home_of(night)))
    groups = words(public.get(f"{home_of(night)}?stage=1"))
    assert "Group 2" in groups
    assert groups.count("Tie decided by point difference") == 6
    assert public.get(f"{home_of(night)}?stage=3").status_code == 404


def test_seating_shows_any_round_by_table_or_by_name(api):
    night, public = Night(api, 9, start=False, rounds=3), visitor(api)
    seating = f"{home_of(night)}/seating"
    assert "Nobody is seated yet" in words(public.get(seating))
    night.do("POST", "start")
    for match in night.ready():
        night.enter(match, 910, 640)
    now, past = words(public.get(seating)), words(public.get(f"{seating}?round=1"))
    assert (now.count("Playing"), now.count("Sitting out: Player"), past.count("910")) == (2, 1, 2)
    coming = words(public.get(f"{seating}?round=3&by=name"))
    assert [coming.count(word) for word in ("North", "West", "Sitting out")] == [2, 2, 1]
    asked = ("round=4", "stage=2", "round=0", "by=age")
    assert [public.get(f"{seating}?{q}").status_code for q in asked] == [404, 404, 400, 400]


def test_during_a_break_the_seating_is_the_next_rounds(api):
    night = Night(api, 4, pause_between_rounds=True)
    night.play_out()
    assert "Round 2 By table" in words(visitor(api).get(f"{home_of(night)}/seating"))


def test_a_match_keeps_the_names_of_those_who_played_it(api):
    night = Night(api, 4)
    (match,) = night.ready()
    night.enter(match, 910, 640)
    swap = {"leaving": night.player_in(match, 0).id, "joining": api.player("Newcomer").id}
    night.do("POST", f"entrants/{match['sides'][0][0]}/substitute", swap)
    page = visitor(api).get(f"{home_of(night)}/matches/{match['id']}")
    assert ("Newcomer" in words(page), "Dispute" in words(page)) == (False, False)
    assert "Newcomer" in words(visitor(api).get(f"{home_of(night)}/seating"))


@pytest.mark.parametrize(
    "terms",
    [
        {"format": "double_elimination", "rules": "double-deck", "best_of": 3},
        {"format": "progressive", "rules": "auction"},
        {"format": "swiss", "tables": 1, "tie_breaks": ["opponents_strength"]},
        {"stages": [{"format": "rotation", "rounds": 1, "advance": 4}, {}], "rules": {"hands": 4}},
    ],
)
def test_every_page_shows_from_start_to_finish_and_names_stay_text(api, terms):
    stage = {name: terms.pop(name) for name in ("format", "best_of", "tie_breaks") if name in terms}
    terms = {"stages": [stage], "name": HOSTILE} | terms
    night, player = Night(api, 4, start=False, **terms), api.player(HOSTILE)
    alone = terms["stages"][0]["format"] in ("rotation", "progressive")
    team = {"players": [player.id, api.player(HOSTILE).id], "name": HOSTILE}
    night.do("POST", "entrants", {"players": [player.id]} if alone else team)
    browser = visitor(api, player)

    def look(*more):
        for path in (*ALWAYS, *more):
            reply = browser.get(home_of(night) + path)
            assert HOSTILE in words(reply), path
            assert "<script>" not in reply.text, path

    look()
    night.do("POST", "start")
    first = night.ready()[0]
    night.do("PUT", f"matches/{first['id']}/forfeit", {"absent": first["sides"][0]})
    started = (*ONCE_STARTED, f"/matches/{first['id']}")
    look(*started)
    scores = (520, 400) if terms.get("rules") == "double-deck" else (1600, 400, 300)
    while (ready := night.ready()) or night.overview["ties"]:
        if not ready:
            look(*started)
            night.do("POST", "tie", {"lots": True})
        for match in ready:
            night.enter(match, *scores[: len(match["sides"])], game=len(match["results"]))
    has_bracket = night.overview["stages"][-1]["format"].endswith("elimination")
    look(*started, *(("/bracket", "/print/bracket") if has_bracket else ()))


def test_a_large_bracket_is_printed_in_parts_with_every_match_once(api):
    house = [["house:steady", "house:steady"]] * 40
    path, _ = api.tournament(house, format="double_elimination", play="cards")
    page = path.removeprefix("/v1")
    assert "No bracket yet" in words(visitor(api).get(f"{page}/bracket"))
    api.post(f"{path}/start")
    whole, printed = (visitor(api).get(f"{page}/{at}").text for at in ("bracket", "print/bracket"))
    numbers = [sorted(map(int, re.findall(r">Match (\d+)", each))) for each in (whole, printed)]
    assert numbers == [list(range(1, 128))] * 2
    sizes = re.findall(r'width="(\d+)" height="(\d+)" viewBox', printed)
    assert len(sizes) > 4
    assert all(int(width) <= 1240 and int(height) <= 800 for width, height in sizes)


def test_the_meld_counter_goes_by_the_tournaments_own_rules(api):
    night, public = Night(api, rules={"meld": {"pinochle": 70}}), visitor(api)
    asked = "meld?trump=S&cards=KS+QS&tap=JD"
    assert "Meld 80 " in words(public.get(f"/{asked}"))
    assert "Meld 110 " in words(public.get(f"{home_of(night)}/me/{asked}"))
    assert hidden(public.get("/meld?cards=QS+QS+JD&tap=QS"), "cards") == "JD"
    assert hidden(public.get("/meld?rules=double-deck&cards=QS+QS&tap=QS"), "cards") == "QS QS QS"
    for wrong in ("cards=QS+QS+QS", "tap=XX", "trump=%00", "rules=x", "rules=double-deck&cards=9S"):
        assert public.get(f"/meld?{wrong}").status_code in (400, 422), wrong
