"""Prizes and the newsletter, over HTTP."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from tests.support.api.card_nights import Night
from tests.support.api.disputed_nights import Disputed
from tests.support.servers import eventually, ok, problem, sql

TOP_THREE = [{"place": n, "percent": share} for n, share in enumerate((50, 30, 20), 1)]
TOP_LADY = {"tag": "Over 80", "title": "The Vance Cup", "cents": 400}
TERMS = {"format": "mitchell", "rounds": 1, "tie_breaks": [], "date": "2026-03-05"}


def club_night(api, *prizes, scores=(900, 700, 700, 600), tagged=(), **terms):
    """Players 1 and 2 are the first partnership, and so on. Each pays $3."""
    night = Night(api, 4, **TERMS | terms)
    for number in tagged:
        change(night, number, tags=["over 80"])
    night.do("PUT", "prizes", {"fee": 300, "prizes": prizes})
    night.enter({"id": "s1r1m1"}, *scores[:2])
    night.enter({"id": "s1r1m2"}, *scores[2:])
    return night


def change(night, number, **fields):
    ok(night.api.send("PATCH", f"/v1/players/{list(night.people)[number - 1]}", json=fields))


def winners(report):
    return {
        award["title"]: {each["name"]: each["cents"] for each in award["winners"]}
        for award in report["awards"]
    }


def sheets(night):
    book = load_workbook(BytesIO(night.send("GET", "newsletter.xlsx").content))
    return {sheet.title: list(sheet.values) for sheet in book}, book


@pytest.mark.smoke
def test_a_night_s_prizes_add_up_and_its_newsletter_tells_them(api):
    high_game = {"kind": "high_game", "cents": 499}
    night = club_night(api, high_game, TOP_LADY, *TOP_THREE, tagged=(1, 7, 8), name="Spring open")
    # $24, less $4 and $4.99, leaves $15.01: $7.51, and $4.50 and $3.00 to split.
    report = night.do("GET", "prizes")
    assert winners(report) == {
        "1st place": {"Player 1 & Player 2": 751},
        "2nd place and 3rd place": {"Player 3 & Player 4": 375, "Player 5 & Player 6": 375},
        "The Vance Cup": {"Player 7 & Player 8": 400},
        "High game": {"Player 1 & Player 2": 499},
    }
    assert [report[key] for key in ("total", "paid", "left", "provisional")] == [2400, 2400, 0, []]
    assert night.do("GET", "newsletter") == {
        "provisional": False,
        "paragraph": "Spring open, 5 March 2026. Results: 1st, Player 1 & Player 2 (900 points);"
        " tied for 2nd, Player 3 & Player 4 (700 points) and Player 5 & Player 6 (700 points)."
        " Prizes: 1st place, Player 1 & Player 2 ($7.51); 2nd place and 3rd place, shared by"
        " Player 3 & Player 4 ($3.75) and Player 5 & Player 6 ($3.75); The Vance Cup,"
        " Player 7 & Player 8 ($4.00); High game (900), Player 1 & Player 2 ($4.99).",
    }
    tables, _ = sheets(night)
    assert tables["Standings"][3:6] == [
        ("Place", "Name", "Won", "Lost", "Points"),
        (1, "Player 1 & Player 2", 1, 0, 900),
        (2, "Player 3 & Player 4", 0, 1, 700),
    ]
    assert [row[-1] for row in tables["Prizes"][4:]] == [7.51, 3.75, 3.75, 4, 4.99]
    assert tables["Matches"][4] == (1, 1, "Player 1 & Player 2", 900, "Player 3 & Player 4", 700)

    # What is read can be sent back, and is then no change.
    logged = night.items("log")
    assert night.do("PUT", "prizes", report["offer"]) == report
    assert night.items("log") == logged


def test_the_files_have_no_id_and_no_tag_and_names_stay_text(api):
    night = club_night(api, TOP_LADY, {"tag": "over 80", "kind": "high_game"}, tagged=(7, 8))
    change(night, 1, name="=1+1")
    change(night, 3, name="<script src=//x></script>")
    page = night.send("GET", "newsletter.html")
    assert page.headers["content-disposition"].startswith('attachment; filename="2026-03-05-')
    assert "&lt;script src=//x&gt;" in page.text
    assert re.findall(r'(?:href|src)="[^"]*"|<script|url\(', page.text) == ['href="data:,"']
    _, book = sheets(night)
    cell = book["Standings"]["B5"]
    assert (cell.value, cell.data_type) == ("=1+1 & Player 2", "s")

    packed = ZipFile(BytesIO(night.send("GET", "newsletter.xlsx").content))
    workbook = " ".join(packed.read(part).decode() for part in packed.namelist())
    assert "<f>" not in workbook
    for text in (page.text, workbook, night.do("GET", "newsletter")["paragraph"]):
        assert "The Vance Cup" in text
        assert "Special high game" in text
        for secret in ("over 80", "s1r1m1", night.path.rpartition("/")[2], *night.people):
            assert secret not in text
    assert "over 80" not in night.send("GET", "log").text + api.send("GET", night.path, None).text


def test_a_tag_changed_after_the_end_moves_no_prize_until_the_director_says_so(api, database):
    night = club_night(api, TOP_LADY, tagged=(7, 8))
    eventually(lambda: sql(database, "SELECT FROM tagged_entrants"))
    for number in (1, 2):
        change(night, number, tags=["over 80"])
    ok(api.send("POST", f"/v1/players/{list(night.people)[7]}/erase"))
    report = night.do("PUT", "prizes", {"prizes": [TOP_LADY | {"cents": 900}]})
    (winner,) = report["awards"][0]["winners"]
    assert (winner["entrant"], winner["cents"], report["tags_changed"]) == (
        night.entrants[3],
        900,
        True,
    )
    report = night.do("POST", "prizes/tags")
    assert winners(report) == {"The Vance Cup": {"Player 1 & Player 2": 900}}
    assert not report["tags_changed"]


def test_a_co_director_cannot_find_out_tags_by_adding_prizes(api):
    night, helper = club_night(api, TOP_LADY), api.player("Helper")
    night.do("PUT", f"volunteers/{helper.id}", {"role": "co_director"})
    night.do("PUT", "prizes", {"prizes": [TOP_LADY, *TOP_THREE]}, helper)
    more = {"prizes": [TOP_LADY, TOP_LADY | {"place": 2}]}
    problem(night.send("PUT", "prizes", more, helper), 403, "not_director")


def test_a_winner_is_provisional_until_play_a_dispute_and_its_appeals_are_over(api):
    night = Disputed(api)

    def standing():
        report, letter = night.do("GET", "prizes"), night.do("GET", "newsletter")
        doubted = bool(report["provisional"])
        assert letter["provisional"] == ("may still change" in letter["paragraph"]) == doubted
        assert ("may still change" in night.send("GET", "newsletter.html").text) == doubted
        assert all(
            ("may still change" in str(rows)) == doubted for rows in sheets(night)[0].values()
        )
        return report["provisional"], [each["entrant"] for each in report["awards"][0]["winners"]]

    night.do("PUT", "prizes", {"prizes": [{"cents": 100}]})
    first, second = night.match()["sides"]
    assert standing() == (["unfinished"], [])
    ok(night.give(1010, 980))
    assert standing() == ([], first)
    dispute = night.dispute()
    assert standing() == (["dispute"], first)
    ok(night.rule(dispute, "adjust", points={"NS": -100}))
    assert standing() == (["appeal"], second)
    night.overturn(dispute)
    assert standing() == (["appeal"], first)
    night.appeal(dispute, night.east)
    ok(night.rule(dispute, "stands", api.player("Another", director=True)))
    assert standing() == ([], first)


def test_the_newsletter_has_the_season_s_leaders(api):
    season = api.post("/v1/seasons", {"name": "Winter", "rank_by": "points"})["id"]
    night = club_night(api, scores=(900, 800, 700, 600))
    ok(api.send("PATCH", night.path, json={"season": season}))
    assert night.do("GET", "newsletter")["paragraph"].endswith(
        "The best game was 900, by Player 1 & Player 2. Winter, after 1 night: 1st, Player 1 &"
        " Player 2 (900); 2nd, Player 3 & Player 4 (800); 3rd, Player 5 & Player 6 (700)."
    )
    assert sheets(night)[0]["Season"][-1] == (4, "Player 7 & Player 8", 600, 1)


def test_a_prize_that_cannot_be_given_is_refused_and_the_list_stays(api):
    night = club_night(api, *TOP_THREE)
    for prize in ({"place": 4, "percent": 0.001}, {"flight": 2}):
        problem(night.send("PUT", "prizes", {"prizes": [prize]}), 422, "bad_prize")
    assert len(night.do("GET", "prizes")["awards"]) == 2


def test_a_hidden_night_in_flights_is_told_to_its_director_flight_by_flight(api):
    final = {"format": "single_elimination", "flights": [{"size": 2}, {}]}
    stages = [{"format": "mitchell", "rounds": 1}, final]
    night = Night(api, 4, stages=stages, hide_standings=True, name="Open", date="2026-03-05")
    night.do("PUT", "prizes", {"currency": "€", "prizes": [{"flight": 2, "cents": 1250}]})
    night.enter({"id": "s1r1m1"}, 900, 600)
    night.enter({"id": "s1r1m2"}, 800, 700)
    assert "play is not over" in night.do("GET", "newsletter")["paragraph"]
    night.play_out()
    assert night.do("GET", "newsletter")["paragraph"] == (
        "Open, 5 March 2026. Championship: 1st, Player 1 & Player 2; 2nd, Player 5 & Player 6."
        " Consolation: 1st, Player 7 & Player 8; 2nd, Player 3 & Player 4. The best game was 900,"
        " by Player 1 & Player 2 and Player 7 & Player 8. Prizes: Consolation, 1st place,"
        " Player 7 & Player 8 (€12.50)."
    )
    assert sheets(night)[0]["Standings"][6][:3] == ("Consolation", 1, "Player 7 & Player 8")


def test_a_place_is_shared_with_a_substitute_and_a_high_game_is_its_own_players(api):
    night, ivy = Night(api, 4, **TERMS | {"rounds": 2}), api.player("Ivy")
    prizes = [{"percent": 100}, {"kind": "high_game"}]
    night.do("PUT", "prizes", {"fee": 100, "prizes": prizes})
    swap = {"leaving": list(night.people)[1], "joining": ivy.id, "from_round": 2}
    night.do("POST", f"entrants/{night.entrants[0]}/substitute", swap)
    night.enter({"id": "s1r1m1"}, 1000, 600)
    night.play_out()
    assert winners(night.do("GET", "prizes")) == {
        "1st place": {"Player 1 & Ivy (with Player 2)": 800},
        "High game": {"Player 1 & Player 2": 0},
    }


def test_running_a_night_again_copies_its_prizes_and_no_winner(api):
    night = club_night(api, TOP_LADY, *TOP_THREE)
    copy = api.get(f"/v1/tournaments/{night.do('POST', 'again')['id']}/prizes", night.director)
    assert copy["offer"] == night.do("GET", "prizes")["offer"]
    assert [award["winners"] for award in copy["awards"]] == [[]] * 4
