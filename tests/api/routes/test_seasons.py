"""Seasons over HTTP, against sums done by hand."""

import asyncio
import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from meldhall_service.upkeep import rebuild
from tests.support.api.seasons import Season
from tests.support.backups import backup_of, contents, load_into
from tests.support.pages.text import words
from tests.support.servers import Player, ok, problem, sql

FOUR = ("Ann Lee", "Bob Ray", "Cy Ng", "Di Yu")
SHEET = "Name,Week 1,Week 2\nAnn Lee,3400,2950\nBob Ray,,3120\nEve Fox,2800,2500\n"


def id_in(path):
    return path.rpartition("/")[2]


@pytest.mark.smoke
def test_a_season_adds_up_its_finished_nights_and_follows_a_late_correction(api, database):
    season = Season(api, *FOUR, best=2, minimum=2)
    first = season.night("Ann Bob Cy Di", 900, 600)
    assert season.table()["Ann Lee"] == (None, 900)
    season.night("Ann Cy Bob Di", 700, 800)
    third = season.night("Ann Di Bob Cy")
    assert list(season.table().items()) == [
        *(("Bob Ray", (1, 1700)), ("Ann Lee", (2, 1600))),
        *(("Di Yu", (3, 1400)), ("Cy Ng", (4, 1300))),
    ]
    season.score(third, 1000, 500)
    season.score(first, 500, 1100)
    rows = api.items(f"{season.path}/standings")
    assert [(row["player"], row["rank"], row["score"]) for row in rows] == [
        (season.ids[name], rank, score)
        for name, rank, score in (
            ("Di", 1, 2100),
            ("Cy", 2, 1800),
            ("Ann", 3, 1700),
            ("Bob", 4, 1300),
        )
    ]
    assert [(n["score"], n["counted"]) for n in rows[0]["nights"]] == [
        *((1100, True), (800, False), (1000, True))
    ]

    assert asyncio.run(rebuild.check(database)) == []
    sql(database, "DELETE FROM season_nights")
    asyncio.run(rebuild.rebuild(database))
    assert api.items(f"{season.path}/standings") == rows


def test_a_past_night_joins_leaves_is_reopened_and_is_cancelled(api):
    season = Season(api, *FOUR, rank_by="wins")
    night = season.night("Ann Bob Cy Di", 900, 600, season=None)

    def statuses():
        return [each["status"] for each in api.items(f"{season.path}/nights")]

    assert (season.table(), statuses()) == ({}, [])
    assert season.do("PATCH", night, {"season": season.id})["season"] == season.id
    assert (season.table()["Ann Lee"], season.table()["Di Yu"]) == ((1, 1), (3, 0))
    season.do("DELETE", f"nights/{id_in(night)}")
    assert (season.table(), api.get(night)["season"]) == ({}, None)
    season.do("PATCH", night, {"season": season.id})
    season.do("POST", f"{night}/undo", {"round": 1, "confirm": True})
    assert (season.table(), statuses()) == ({}, ["open"])
    season.do("POST", f"{night}/start")
    season.do("POST", f"{night}/end")
    assert (season.table(), statuses()) == ({}, ["cancelled"])


def test_a_night_in_dispute_is_marked_until_its_ruling_counts(api):
    season = Season(api, *FOUR)
    night = season.night("Ann Bob Cy Di", 900, 600)
    token = api.post(f"/v1/players/{season.ids['Cy']}/tokens")["token"]
    cy, complaint = Player(season.ids["Cy"], token), {"complaint": "They reneged."}
    dispute = api.post(f"{night}/matches/s1r1m1/disputes", complaint, cy)["id"]
    assert api.items(f"{season.path}/nights")[0]["in_dispute"]
    assert "these ranks may change" in words(api.http.get(f"/seasons/{season.id}"))
    ruling = {"type": "adjust", "points": {"NS": -400}, "reason": "A renege."}
    season.do("POST", f"/v1/disputes/{dispute}/rulings", ruling)
    assert (season.table()["Cy Ng"], season.table()["Ann Lee"]) == ((1, 600), (3, 500))


def test_a_bonus_counts_in_the_season(api):
    season = Season(api, *FOUR)
    night = season.night("Ann Bob Cy Di", 900, 600, format="round_robin")
    loser = api.items(f"{night}/entrants")[1]["id"]
    season.do("POST", f"{night}/entrants/{loser}/adjustments", {"points": 400, "reason": "Early"})
    assert season.table("partnerships") == {
        "Cy Ng & Di Yu": (1, 1000),
        "Ann Lee & Bob Ray": (2, 900),
    }


def test_another_clubs_director_cannot_put_a_night_into_the_season(api):
    season, other = Season(api), api.player("Other", director=True)
    night = {"name": "Mine", "season": season.id}
    problem(api.send("POST", "/v1/tournaments", other, json=night), 403, "not_director")
    problem(
        season.send("POST", "/v1/tournaments", night | {"season": "s_0"}), 404, "unknown_season"
    )


def test_a_merge_makes_one_line_of_two_and_undoing_it_parts_them(api):
    season = Season(api, *FOUR, "Robert Ray", rank_by="average", minimum=2)
    season.night("Ann Bob Cy Di", 900, 600)
    season.night("Ann Robert Cy Di", 810, 700)
    apart, merge = season.table(), f"/v1/players/{season.ids['Bob']}/merge"
    assert (apart["Bob Ray"], apart["Robert Ray"]) == ((None, 900), (None, 810))
    api.post(merge, {"into": season.ids["Robert"]})
    assert season.table() == {
        **dict.fromkeys(("Ann Lee", "Robert Ray"), (1, 855)),
        **dict.fromkeys(("Cy Ng", "Di Yu"), (3, 650)),
    }
    assert season.table("partnerships")["Ann Lee & Robert Ray"] == (1, 855)
    ok(api.send("DELETE", merge))
    assert season.table() == apart


def test_the_download_is_the_grid_as_the_club_writes_it(api):
    season = Season(api, *FOUR[:3], "=Di()")
    ok(season.upload("Name,Week 1\nAnn Lee,85"))
    terms = {"name": "Friday", "date": "2026-01-09", "rules": {"hands": 4, "scale": "tens"}}
    season.night("Ann Bob Cy =Di()", 900, 600, **terms)
    assert season.table()["Ann Lee"] == (1, 1750)
    text = season.send("GET", "standings.csv?written=true").content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text))) == [
        ["rank", "name", "score", "played", "Week 1", "2026-01-09 Friday"],
        ["1", "Ann Lee", "175", "2", "85", "90"],
        ["2", "Bob Ray", "90", "1", "", "90"],
        ["3", "'=Di()", "60", "1", "", "60"],
        ["3", "Cy Ng", "60", "1", "", "60"],
    ]


def test_the_old_spreadsheet_is_previewed_imported_and_sent_again_mended(api):
    season = Season(api, *FOUR)
    preview = ok(season.upload(SHEET, preview=True))
    assert (preview["new_players"], season.table()) == (["Eve Fox"], {})
    with ThreadPoolExecutor(2) as pool:
        sent = [ok(reply) for reply in pool.map(season.upload, [SHEET] * 2)]
    assert sorted(each["nights"][0]["change"] for each in sent) == ["added", "unchanged"]
    assert season.table() == {"Ann Lee": (1, 6350), "Eve Fox": (2, 5300), "Bob Ray": (3, 3120)}

    mended = "Name,Jan 5,Week 2,Week 3\nAnn Lee,3400,2590,100\nBob Ray,,3120\nEve Fox,2800,2500\n"
    changes = [night["change"] for night in ok(season.upload(mended))["nights"]]
    assert changes == ["unchanged", "corrected", "added"]
    nights = api.items(f"{season.path}/nights")
    assert [night["name"] for night in nights] == ["Jan 5", "Week 2", "Week 3"]
    season.do("DELETE", f"nights/{nights[0]['id']}")
    assert season.table() == {"Bob Ray": (1, 3120), "Ann Lee": (2, 2690), "Eve Fox": (3, 2500)}


def test_a_season_and_its_imported_nights_outlast_a_backup(api, database, new_database):
    season, restored = Season(api, *FOUR), new_database("template0")
    ok(season.upload(SHEET))
    season.night("Ann Bob Cy Di", 900, 600)
    load_into(restored, backup_of(database))
    tables = ("seasons", "imported_nights", "season_nights")
    assert all(contents(restored, tables).values())
    assert contents(restored, tables) == contents(database, tables)


def test_an_import_asks_before_it_doubles_a_member_or_a_night_or_writes_over_one(api):
    season = Season(api, *FOUR)
    season.night("Ann Bob Cy Di", 900, 600, date="2026-01-19")
    ok(season.upload(SHEET))
    before = season.table()
    for sheet, asked in {
        "Name,Week 3\nRobert Ray,700": "Is it Bob Ray?",
        "Name,1/19\nAnn Lee,700": "which is in the season already",
        "Name,Week 3\nAnn Lee,900\nBob Ray,900\nCy Ng,600\nDi Yu,600": "in the season already",
        "Name,Week 1\nAnn Lee,700\nEve Fox,800": "differs from the night of that name",
    }.items():
        assert asked in problem(season.upload(sheet), 422, "open_questions")["detail"]
    twice = season.upload("Name,Week 3\nAnn Lee & Bob Ray,900\nAnn Lee & Di Yu,600")
    assert "'Ann Lee' has a figure in column B" in problem(twice, 422, "bad_rows")["detail"]
    assert season.table() == before


def test_a_season_of_place_points_is_told_what_the_old_figures_are(api):
    season = Season(api, *FOUR, rank_by="place_points", place_points=[10, 5])
    sheet = "Name,Week 1\nAnn Lee,1\nBob Ray,2"
    problem(season.upload(sheet), 422, "wrong_figures")
    ok(season.upload(sheet, figures="places"))
    assert season.table() == {"Ann Lee": (1, 10), "Bob Ray": (2, 5)}
    assert season.do("PATCH", "", {"rank_by": "points"})["place_points"] == [10, 5]
    assert season.table() == {}
    assert api.items(f"{season.path}/nights")[0]["status"] == "other_figures"


def test_an_erased_player_keeps_their_line_and_the_old_sheet_does_not_bring_them_back(api):
    season = Season(api, *FOUR)
    ok(season.upload(SHEET))
    api.post(f"/v1/players/{season.ids['Ann']}/erase")
    assert ok(season.upload(SHEET))["new_players"] == []
    assert season.table() == {"(erased)": (1, 6350), "Eve Fox": (2, 5300), "Bob Ray": (3, 3120)}


def test_a_playoff_is_seeded_from_the_standings_once_a_tie_is_settled(api):
    season = Season(api, *FOUR, "Eve Fox")
    ok(season.upload("Name,Week 1\nAnn Lee,500\nBob Ray,400\nCy Ng,300\nDi Yu,200\nEve Fox,800"))
    season.night("Ann Bob Cy Di", 900, 600, rules={"hands": 6})
    level = problem(season.send("POST", "playoff", {"size": 4}), 409, "level")
    assert level["detail"].startswith("Di Yu, Eve Fox are level for the last place.")

    body, key = {"size": 4, "without": [season.ids["Di"]]}, {"Idempotency-Key": "final"}
    made, again = (season.do("POST", "playoff", body, headers=key)["id"] for _ in range(2))
    assert api.get(season.path)["playoffs"] == [made] == [again]
    path = f"/v1/tournaments/{made}"
    entrants = [(each["seed"], each["name"]) for each in api.items(f"{path}/entrants")]
    assert entrants == [(1, "Ann Lee & Eve Fox"), (2, "Bob Ray & Cy Ng")]
    playoff, before = season.do("POST", f"{path}/start"), season.table()
    assert (playoff["name"], playoff["rules"]["hands"]) == ("Winter playoff", 6)
    season.score(path, 700, 800)
    assert season.table() == before


def test_a_sheet_that_would_take_a_night_from_somebody_is_asked_about(api):
    season = Season(api, *FOUR)
    ok(season.upload("Name,Week 1\nAnn Lee,900\nBob Ray,800\nCy Ng,700"))
    for heading in ("Week 1", "Jan 5"):
        shorter = f"Name,{heading}\nAnn Lee,900\nBob Ray,800"
        refusal = problem(season.upload(shorter), 422, "open_questions")
        assert "no figure for Cy Ng" in refusal["detail"]
    assert season.table()["Cy Ng"] == (3, 700)
    assert ok(season.upload(shorter, column="$B=night"))["nights"][0]["taken_out"] == ["Cy Ng"]
    assert season.table() == {"Ann Lee": (1, 900), "Bob Ray": (2, 800)}


def test_undoing_a_merge_parts_the_nights_that_were_imported_meanwhile(api):
    season = Season(api, *FOUR)
    merge = f"/v1/players/{season.ids['Bob']}/merge"
    ok(season.upload("Name,Week 1\nBob Ray,800\nCy Ng,50"))
    api.post(merge, {"into": season.ids["Ann"]})
    ok(season.upload("Name,Week 1\nAnn Lee,800\nCy Ng,50"))
    ok(season.upload("Name,Week 2,Week 3\nAnn Lee,300\nBob Ray,,20"))
    assert season.table() == {"Ann Lee": (1, 1120), "Cy Ng": (2, 50)}
    ok(api.send("DELETE", merge))
    assert season.table() == {"Bob Ray": (1, 820), "Ann Lee": (2, 300), "Cy Ng": (3, 50)}


def test_an_imported_night_shows_that_two_records_are_two_people(api):
    season = Season(api, *FOUR)
    ok(season.upload("Name,Week 1\nAnn Lee & Bob Ray,900\nCy Ng,600\nDi Yu,600"))

    def merge(one, into):
        path = f"/v1/players/{season.ids[one]}/merge"
        return api.send("POST", path, json={"into": season.ids[into]})

    assert "were partners" in problem(merge("Ann", "Bob"), 409, "two_people")["detail"]
    assert "different figures" in problem(merge("Ann", "Cy"), 409, "two_people")["detail"]
    ok(merge("Di", "Cy"))
    assert season.table() == {"Ann Lee": (1, 900), "Bob Ray": (1, 900), "Cy Ng": (3, 600)}
