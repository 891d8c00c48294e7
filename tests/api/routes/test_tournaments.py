import pytest

from tests.support.servers import eventually, ok, problem, sql
from tests.support.service import check_database

STEADY, RANDOM = ["house:steady"] * 2, ["house:random"] * 2


@pytest.mark.smoke
def test_a_bracket_with_byes_plays_itself_to_the_end_and_is_rated(api, database):
    path, entrants = api.tournament([RANDOM, STEADY, RANDOM, RANDOM, RANDOM], rules={"hands": 1})
    assert api.get(path)["status"] == "open"
    api.post(f"{path}/start")
    eventually(lambda: api.get(path)["status"] == "finished" and not sql(database, "TABLE outbox"))

    played = [match for match in api.items(f"{path}/matches") if not match["bye"]]
    games = check_database(database)
    assert len(played) == len(games) == 4
    for match in played:
        game = games[match["games"][0]]
        assert match["scores"] == [game.scores["NS"], game.scores["EW"]]
        assert game.end.winner == ("NS", "EW")[match["winner"]]

    standings = api.items(f"{path}/standings")
    assert [row["rank"] for row in standings] == [1, 2, 3, 3, 5]
    assert [standings[0]["entrant"]] == played[-1]["sides"][played[-1]["winner"]]
    assert {row["entrant"] for row in standings} == set(entrants)
    assert {row["names"][0]: row["games"] for row in api.items("/v1/ratings/players")}[
        "Random (house)"
    ] == 4


def test_a_partnership_that_never_comes_loses_on_the_clock_and_is_not_rated(api, database):
    absent = api.player()
    clock = {"move_seconds": 1, "bank_seconds": 0}
    path, (_, present) = api.tournament([[absent.id, "house:steady"], STEADY], clock=clock)
    api.post(f"{path}/start")
    eventually(lambda: api.get(path)["status"] == "finished" and not sql(database, "TABLE outbox"))
    assert api.items(f"{path}/standings")[0]["entrant"] == present
    assert api.items("/v1/ratings/players") == []


def test_names_stay_out_of_the_log(api, database):
    path, _ = api.tournament([], name="Harvest Cup")
    players = [api.player("Ace of Clubs").id, api.player("Queen of Spades").id]
    api.post(f"{path}/entrants", {"players": players})
    api.post(f"{path}/entrants", {"players": STEADY, "name": "The Regulars", "seed": 1})
    api.post(f"{path}/start")
    assert [(e["name"], e["seed"]) for e in api.items(f"{path}/entrants")] == [
        ("Ace of Clubs & Queen of Spades", 2),
        ("The Regulars", 1),
    ]
    assert api.items("/v1/tournaments")[0]["name"] == "Harvest Cup"
    assert not sql(database, "SELECT FROM events WHERE body ~ 'Harvest|Regulars|of Clubs'")


def test_only_its_own_director_or_the_administrator_runs_a_tournament(api):
    own, other = api.player(director=True), api.player(director=True)
    path, _ = api.tournament([STEADY], by=own)
    problem(
        api.send("POST", f"{path}/entrants", other, json={"players": RANDOM}), 403, "not_director"
    )
    problem(api.send("POST", f"{path}/start", other), 403, "not_director")
    problem(api.send("POST", f"{path}/start", own), 409, "too_few_entrants")
    api.post(f"{path}/entrants", {"players": RANDOM})
    for _ in range(2):
        ok(api.send("POST", f"{path}/start", own, headers={"Idempotency-Key": "go"}))
    problem(api.send("POST", f"{path}/start", own), 409, "already_started")
