import csv
from concurrent.futures import ThreadPoolExecutor

import pytest

from meldhall_service.accounts.name_matching import name_key
from tests.support.api.card_nights import Night
from tests.support.servers import eventually, problem, sql

ROSTER = (
    "Friday night\r\n\r\nTEAM;Players;Seed\r\nAces;Zoë Hart & Ben Club;2\r\n;Cy / Di;\r\n".encode(
        "cp1252"
    )
)


def humans(api):
    return [player["name"] for player in api.items("/v1/players") if player["kind"] == "human"]


def rows_of(reply):
    assert reply.headers["content-type"].startswith("text/csv")
    return list(csv.DictReader(reply.content.decode("utf-8-sig").splitlines()))


@pytest.mark.smoke
def test_a_preview_matches_known_players_and_changes_nothing(api):
    night, known = Night(api, format="swiss"), api.player("zoe hart")
    api.player("Benjamin Club")
    preview = night.do("POST", "roster?preview=true", content=ROSTER)
    assert (preview["imported"], [row["row"] for row in preview["rows"]]) == (False, [4, 5])
    assert preview["rows"][0]["players"] == [
        {"name": "zoe hart", "id": known.id, "new": False, "similar": []},
        {"name": "Ben Club", "id": None, "new": True, "similar": ["Benjamin Club"]},
    ]
    assert (night.items("entrants"), len(humans(api))) == ([], 3)


def test_a_roster_sent_again_adds_only_its_new_rows(api):
    night = Night(api, format="swiss")
    night.do("POST", "roster", content=ROSTER)
    again = night.do("POST", "roster", content=ROSTER + b";Ed and Flo;")
    assert [row["already_entered"] for row in again["rows"]] == [True, True, False]
    entered = [(entrant["name"], entrant["seed"]) for entrant in night.items("entrants")]
    assert entered == [("Aces", 2), ("Cy & Di", None), ("Ed & Flo", None)]


def test_a_roster_sent_twice_at_once_enters_everybody_once(api):
    night = Night(api, format="swiss")
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(lambda _: night.send("POST", "roster", content=ROSTER), range(4))
    assert {reply.status_code for reply in replies} <= {200, 409}
    assert (len(night.items("entrants")), len(humans(api))) == (2, 5)


def test_one_bad_row_stops_the_import_and_every_bad_row_is_named(api):
    night = Night(api, 1, start=False, format="swiss")
    twins = [api.player("Twin").id for _ in "12"]
    roster = "Names\nCy & Di\nAlone\nPlayer 1 & Ed\nTwin & Flo\n"
    refusal = problem(night.send("POST", "roster", content=roster), 422, "bad_rows")
    errors, (question,) = refusal["errors"], refusal["questions"]
    assert ([error["row"] for error in errors], question["rows"]) == ([3, 4], [5])
    assert errors[1]["detail"] == "Player 1 has already entered."
    assert question["answers"][1]["parameters"] == {"same": [f"Twin={twins[1]}"]}
    assert "Cy" not in humans(api)
    mended = night.do("POST", "roster", content=f"Names\n{twins[1]} & Flo\n")
    assert mended["rows"][0]["players"][0]["id"] == twins[1]


def test_an_import_may_be_ten_times_the_size_of_another_request(api):
    night = Night(api)
    padded = b"Name,Notes\n" + b"".join(b"Name %d,%s\n" % (n, b"x" * 20_000) for n in range(100))
    assert len(night.do("POST", "roster", content=padded)["rows"]) == 100
    problem(night.send("POST", "roster", content=padded * 6), 413, "too_large")


def test_a_tally_sheet_finds_its_entrants_by_name_and_blames_the_rows_that_disagree(api):
    night = Night(api, 4, rounds=1)
    names = {entrant["id"]: entrant["name"].upper() for entrant in night.items("entrants")}
    order = [names[entrant] for side in night.ready()[0]["sides"] for entrant in side]

    def sheet(*scores):
        return "Name,Round 1\n" + "".join(map("{},{}\n".format, order, scores))

    refusal = problem(night.send("PUT", "tally/sheet", content=sheet(9, 9, 5, 6)), 422, "bad_rows")
    assert [error["row"] for error in refusal["errors"]] == [4, 5]
    preview = night.do("PUT", "tally/sheet?preview=true", content=sheet(9, 9, 5, 5) + "Gil,3\n")
    assert preview["errors"] == [{"row": 6, "detail": "Nobody in this stage is called 'Gil'."}]
    assert night.overview["status"] == "running"
    night.do("PUT", "tally/sheet", content=sheet(900, 900, -250, -250))
    assert [row["points"] for row in night.items("standings")] == [900, 900, -250, -250]


def test_exports_keep_a_formula_as_text_and_a_roster_reads_back(api, database):
    night = Night(api, format="single_elimination")
    people = [api.player(name).id for name in ("=1+1", "Salt & Pepper", "-Cy", "Di")]
    night.do("POST", "entrants", {"players": people[:2]})
    night.do("POST", "entrants", {"players": people[2:], "name": "@home", "table": 3})
    night.do("POST", "start")
    night.enter(night.ready()[0], 900, -250)
    eventually(lambda: not sql(database, "TABLE outbox"))

    standings = rows_of(night.send("GET", "standings.csv"))
    assert [(row["rank"], row["name"]) for row in standings] == [
        ("1", "'=1+1 & Salt & Pepper"),
        ("2", "'@home"),
    ]
    (match,) = rows_of(night.send("GET", "matches.csv"))
    assert (match["side 2"], match["score 2"], match["table"]) == ("'@home", "-250", "3")
    assert "'=1+1" in [row["name"] for row in rows_of(api.send("GET", "/v1/ratings/players.csv"))]
    assert len(rows_of(api.send("GET", "/v1/ratings/partnerships.csv"))) == 2

    next_week = Night(api, format="swiss")
    next_week.do("POST", "roster", content=night.send("GET", "entrants.csv").content)
    assert [(e["name"], e["players"], e["table"]) for e in next_week.items("entrants")] == [
        ("=1+1 & Salt & Pepper", people[:2], None),
        ("@home", people[2:], 3),
    ]


@pytest.mark.parametrize("typed", ["ZOË O\u2019HART-LEE", "O'Hart Lee, Zoe", " zoe  ohart-lee. "])
def test_a_name_is_the_same_however_it_is_typed(typed):
    assert name_key(typed) == name_key("Zoë O'Hart-Lee") != name_key("Zoa O'Hart-Lee")


def test_a_roster_sent_twice_at_once_is_taken_both_times_and_entered_once(api):
    night = Night(api)
    roster = "Name\nAnn Weber\nBob Keller\nCara Olsen\nDan Novak\n"
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(lambda _: night.send("POST", "roster", content=roster), range(4))
        assert [reply.status_code for reply in replies] == [200] * 4
    assert len(night.items("entrants")) == 4
    assert [each["name"] for each in api.items("/v1/players")].count("Ann Weber") == 1
