import json

from tests.support.api.card_nights import Night
from tests.support.api.disputed_nights import Disputed
from tests.support.servers import eventually, ok, problem, sql

GAMES = "Date,Winners,Losers,Score\n"
FIRST = "2024-01-05,Ann Lee & Bob Ray,Cy Dunn & Di Fox,1520-900\n"
SECOND = "2024-01-12,Cy Dunn & Ann Lee,Bob Ray & Di Fox,1610-400\n"


def results(api, text, by="admin", pool="people", **choices):
    path = f"/v1/ratings/pools/{pool}/results"
    return api.send("POST", path, by, content=text, params=choices)


def rated(api, pool="people"):
    board = api.items("/v1/ratings/players", pool=pool)
    return {each["names"][0]: each["games"] for each in board}


def id_of(api, name):
    return next(each["id"] for each in api.items("/v1/players") if each["name"] == name)


def test_choices_are_kept_for_their_sender_until_an_erasure(api, database):
    ann, dora, other = api.player("Ann Lee"), *(api.player(n, director=True) for n in "DO")
    header = "Date,Up,Down,Kept by\n"
    week = header + "2024-01-05,Annie Lee & Bob Ray,Cy Dunn & Di Fox,Ann Lee\n"
    choices = {"column": ["Up=winners", "Down=losers"], "only": "Kept by=Ann Lee"}
    refusal = problem(results(api, week, dora, **choices), 422, "open_questions")
    (question,) = refusal["questions"]
    assert question["answers"][0]["parameters"] == {"same": ["Annie Lee=Ann Lee"]}
    ok(results(api, week, dora, preview=True, **choices))
    assert (sql(database, "TABLE import_choices"), rated(api)) == ([], {})

    ok(results(api, week, dora, **choices, **question["answers"][0]["parameters"]))
    longer = week + "2024-01-12,Annie Lee & Cy Dunn,Bob Ray & Di Fox,Ann Lee\n"
    assert problem(results(api, longer, other), 422, "open_questions")["questions"]
    again = ok(results(api, longer, dora))
    assert (again["added"], again["unchanged"], rated(api)["Ann Lee"]) == (1, 1, 2)
    assert len(again["reading"]["notes"]) == 3

    ok(api.send("POST", f"/v1/players/{ann.id}/erase"))
    stored = sql(database, "TABLE import_choices") + sql(database, "TABLE import_spellings")
    assert len(stored) == 1
    assert "lee" not in str(stored).lower()
    assert problem(results(api, longer, dora), 422, "open_questions")["questions"][0]["rows"] == [
        2,
        3,
    ]


def test_a_file_sent_again_does_not_bring_back_an_erased_player(api):
    ok(results(api, GAMES + FIRST))
    ann, bob = id_of(api, "Ann Lee"), id_of(api, "Bob Ray")
    for player in (ann, bob):
        ok(api.send("POST", f"/v1/players/{player}/erase"))
    again = ok(results(api, GAMES + FIRST + SECOND))
    assert (again["added"], again["unchanged"], again["new_players"]) == (1, 1, [])
    newest = api.items(f"/v1/ratings/players/{ann}/history")[0]
    assert (newest["games"], newest["outcome"]) == (2, "won")
    api.post("/v1/ratings/pools", {"name": "club"})
    assert ok(results(api, GAMES + FIRST, pool="club"))["new_players"] == []
    corrected = ok(results(api, GAMES + FIRST.replace("900", "910"), action="correct"))
    assert (corrected["corrected"], corrected["added"]) == (1, 0)
    assert "Ann Lee" not in json.dumps(api.items("/v1/players"))

    api.player("Ann Lee")  # She has joined again, and her old games stay where they are.
    assert ok(results(api, GAMES + SECOND))["unchanged"] == 1
    assert rated(api)["Cy Dunn"] == 2


def test_a_roster_asks_about_a_doubtful_name_and_says_what_it_did_not_read(api):
    night, known = Night(api), api.player("Margaret Olsen")
    roster = "Name,Phone\nPeg Olsen (paid),555\nHal Brandt,556\nTotal,2\n"
    refusal = problem(night.send("POST", "roster", content=roster), 422, "open_questions")
    assert night.items("entrants") == []
    answer = refusal["questions"][0]["answers"][0]["parameters"]
    done = ok(night.send("POST", "roster", content=roster, params=answer))
    assert done["rows"][0]["players"][0]["id"] == known.id
    assert [column["role"] for column in done["reading"]["columns"]] == ["player", None]
    assert [row["row"] for row in done["reading"]["skipped"]] == [4]


def test_a_roster_brings_back_one_who_left_unless_it_is_only_being_sent_again(api):
    night = Night(api)
    ann, bob, _ = (r["entrant"] for r in night.do("POST", "roster", content="Ann\nBob\nCy")["rows"])
    night.do("PUT", f"entrants/{ann}/presence", {"presence": "withdrawn"})
    night.do("PUT", f"entrants/{bob}/presence", {"presence": "no_show"})

    def away():
        entrants = night.items("entrants")
        assert len(entrants) == 3
        return [each["name"] for each in entrants if each["presence"] in ("withdrawn", "no_show")]

    again = night.do("POST", "roster", content="Ann\nBob\nCy")
    assert ([row["has_left"] for row in again["rows"]], away()) == (
        [True, True, False],
        ["Ann", "Bob"],
    )
    (row,) = night.do("POST", "roster", content="ann")["rows"]
    assert (row["entrant"], row["returns"], away()) == (ann, True, ["Bob"])
    night.do("POST", "roster?keep=2", content="Ann\nBob\nCy")
    assert away() == []


def test_a_game_that_was_scored_here_is_not_rated_again(api):
    night = Night(api, 2, format="round_robin")
    night.enter(night.ready()[0], 910, 640)
    eventually(lambda: rated(api))
    (change,) = api.items(f"/v1/ratings/players/{id_of(api, 'Player 1')}/history")
    sides = ",".join(" & ".join(side) for side in change["sides"])
    log = f"{GAMES}{FIRST}{change['at'][:10]},{sides},"
    question = problem(results(api, log), 422, "open_questions")["questions"][0]
    done = ok(results(api, log + "910-640"))
    assert (question["rows"], done["added"], done["reading"]["skipped"][0]["row"]) == ([3], 1, 3)
    assert rated(api)["Player 1"] == 1


def test_a_tally_is_asked_about_names_slips_and_rulings_and_is_refused_when_stale(api):
    night = Disputed(api)
    first, second = (night.people[side[0]] for side in night.game["players"])
    cards = f"Name,Round 1\n{first.id},4100\nThe others,640\n"

    def send(cards, **params):
        return night.send("PUT", "tally/sheet", content=cards, params=params)

    (question,) = problem(send(cards), 422, "open_questions")["questions"]
    seen = ok(send(cards, preview=True, **question["answers"][0]["parameters"]))
    assert seen["unlikely"] == [{"round": 1, "rows": [2, 3], "scores": [4100, 640]}]
    ok(night.give(910, 640))
    cards = f"Name,Round 1\n{first.id},810\n{second.id},640\n"
    problem(send(cards, version=seen["version"]), 409, "stale")

    ruling = {"type": "adjust", "points": {"NS": -100}, "reason": "False meld."}
    api.post(f"{night.dispute()}/rulings", ruling, night.director)
    assert [game["total"] for game in ok(send(cards, preview=True))["ruled"]] == [[810, 640]]
    problem(send(cards), 409, "ruled_total")
    ok(send(cards, includes_rulings=False))
    assert night.total == [710, 640]
