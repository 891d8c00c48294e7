import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from meldhall_api.cli import main
from tests.support.api.knockouts import Cup
from tests.support.engine.simulated_results import as_csv, season
from tests.support.servers import ADMIN_TOKEN, eventually, ok, problem, sql
from tests.support.service import check_database

POOLS = "/v1/ratings/pools"
HEADER = "Date,Winners,Losers,Winners' score,Losers' score\n"
FIRST = "2024-01-05,Ann & Bob,Cy & Di,1520,900\n"
SECOND = "2024-01-05,Ann & Cy,Bob & Di,1600,1400\n"
THIRD = "2024-01-12,Di & Cy,bob & ANN,1500,200\n"
HOUSE = dict.fromkeys("NS", "house:steady") | dict.fromkeys("EW", "house:random")


def send(api, *rows, pool="people", by="admin", **params):
    sheet = HEADER + "".join(rows)
    return api.send("POST", f"{POOLS}/{pool}/results", by, content=sheet, params=params)


def board(api, pool="people", of="players"):
    return {" & ".join(row["names"]): row for row in api.items(f"/v1/ratings/{of}", pool=pool)}


def figures(api, pool="people"):
    return {name: (row["rating"], row["games"]) for name, row in board(api, pool).items()}


def run(api, *arguments):
    server = {"MELDHALL_URL": api.url, "MELDHALL_TOKEN": ADMIN_TOKEN, "COLUMNS": "120"}
    return CliRunner().invoke(main, ["ratings", *map(str, arguments)], env=server)


def test_a_tournament_and_a_game_are_rated_in_the_pool_that_they_name(api):
    api.post(POOLS, {"name": "season-1", "model": "elo", "k": 20})
    assert [pool["id"] for pool in api.items(POOLS) if not pool["built_in"]] == ["season-1"]
    cup = Cup(api, 2, play="cards", pool="season-1")
    cup.enter("s1r1m1", 900, 1600)
    rows = eventually(lambda: api.items("/v1/ratings/players"))
    assert {(r["pool"], r["rating"], r["deviation"], r["provisional"]) for r in rows} == {
        ("season-1", 1510, None, True),
        ("season-1", 1490, None, True),
    }
    pairs = list(cup.pairs.values())
    path, entrants = api.tournament(pairs, play="cards", seeding="rating", pool="season-1")
    assert api.post(f"{path}/start")["pool"] == "season-1"
    assert {e["id"]: e["seed"] for e in api.items(f"{path}/entrants")}[entrants[1]] == 1

    terms = {"rules": {"hands": 1}, "pool": "season-1"}
    game = api.post("/v1/games", {"seats": HOUSE, "rated": True} | terms)["id"]
    assert api.get(f"/v1/games/{game}")["pool"] == "season-1"
    online, _ = api.tournament([["house:steady"] * 2, ["house:random"] * 2], **terms)
    api.post(f"{online}/start")
    history = "/v1/ratings/players/house:steady/history"
    changes = eventually(lambda: api.items(history), lambda seen: len(seen) == 2)
    assert {change["pool"] for change in changes} == {"season-1"}
    assert game in {change["result"] for change in changes}


def test_what_cannot_be_done_with_a_pool_is_refused_with_its_cause(api):
    api.post(POOLS, {"name": "club"})
    api.post(POOLS, {"name": "cutthroat", "three_handed": True})
    ann = api.player("Ann")
    game = {"seats": HOUSE | {"N": ann.id}, "rated": True}
    bots = ["house:steady"] * 2
    table = {"sides": [[ann.id, "house:steady"], bots]}
    for path, body, by, status, code in [
        (POOLS, {"name": "mine"}, ann, 403, "not_director"),
        (POOLS, {"name": "club"}, "admin", 409, "pool_exists"),
        (POOLS, {"name": "people"}, "admin", 409, "pool_exists"),
        (POOLS, {"name": "Friday Club"}, "admin", 422, "bad_pool_name"),
        (POOLS, {"name": "x", "k": 8}, "admin", 422, "wrong_model"),
        (POOLS, {"name": "x", "parameters": {"noise": 0}}, "admin", 400, "invalid_body"),
        ("/v1/games", game | {"pool": "club"}, ann, 403, "not_director"),
        ("/v1/games", game | {"pool": "club", "rated": False}, "admin", 422, "unrated"),
        ("/v1/games", game | {"pool": "people"}, "admin", 422, "built_in_pool"),
        ("/v1/games", game | {"pool": "cutthroat"}, "admin", 422, "wrong_pool"),
        ("/v1/tournaments", {"name": "Cup", "pool": "clbu"}, "admin", 404, "unknown_pool"),
        ("/v1/ratings/forecast", table | {"pool": "cutthroat"}, None, 422, "wrong_pool"),
        ("/v1/ratings/forecast", {"sides": [[ann.id]] * 2}, None, 422, "wrong_sides"),
        ("/v1/ratings/forecast", {"sides": [[ann.id]] * 3}, None, 422, "both_sides"),
        ("/v1/ratings/forecast", {"sides": [[ann.id] * 2, bots]}, None, 422, "own_partner"),
    ]:
        problem(api.send("POST", path, by, json=body), status, code)
    problem(send(api, FIRST, by=ann), 403, "not_director")
    problem(send(api, FIRST, pool="bots"), 422, "built_in_pool")
    problem(send(api, FIRST, pool="cutthroat"), 422, "wrong_pool")


@pytest.mark.smoke
def test_an_import_is_previewed_and_is_all_or_nothing(api, database):
    api.player("Ann")
    api.player("Dan Smith")
    bad = ["2024-01-06,Ann & ann,Cy & Di,1,2\n", "2999-01-01,Ann & Bob,Cy & Di,1,2\n"]
    seen = ok(send(api, FIRST.replace("Di", "Don Smith"), *bad, preview=True))
    assert (seen["imported"], seen["added"]) == (False, 1)
    assert [error["row"] for error in seen["errors"]] == [3, 4]
    assert {"name": "Don Smith", "id": None, "games": 1, "similar": ["Dan Smith"]} in seen[
        "new_players"
    ]
    assert problem(send(api, FIRST, *bad), 422, "bad_rows")["errors"] == seen["errors"]
    assert sum(player["kind"] == "human" for player in api.items("/v1/players")) == 2
    assert sql(database, "TABLE events") == []


def test_a_file_can_be_sent_again_at_once_or_longer(api, database):
    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(lambda _: ok(send(api, FIRST, FIRST, THIRD)), range(2)))
    assert sorted((reply["added"], reply["unchanged"]) for reply in replies) == [(0, 3), (3, 0)]
    longer = ok(send(api, THIRD, FIRST, FIRST, SECOND))
    assert (longer["added"], longer["unchanged"], longer["new_players"]) == (1, 3, [])

    api.post(POOLS, {"name": "in-order"})
    ok(send(api, FIRST, FIRST, SECOND, THIRD, pool="in-order"))
    assert figures(api) == figures(api, "in-order")
    assert [games for _, games in figures(api).values()] == [4] * 4
    check_database(database)


def test_imported_games_are_corrected_or_voided_only_on_request(api):
    wrong = "2024-01-05,Cy & Di,Ann & Bob,1520,900\n"
    ok(send(api, wrong, SECOND, THIRD))
    assert "correct" in problem(send(api, FIRST, SECOND), 422, "bad_rows")["detail"]
    assert ok(send(api, FIRST, SECOND, action="correct"))["corrected"] == 1
    assert ok(send(api, SECOND, action="void"))["voided"] == 1
    problem(send(api, SECOND, action="void"), 422, "bad_rows")

    api.post(POOLS, {"name": "true"})
    ok(send(api, FIRST, THIRD, pool="true"))
    assert figures(api) == figures(api, "true")
    assert ok(send(api, FIRST, THIRD, action="correct", target=1000))["corrected"] == 2
    assert figures(api) != figures(api, "true")


def test_a_history_adds_up_to_the_rating_and_a_forecast_follows_from_it(api):
    ok(send(api, THIRD, SECOND, *[FIRST] * 18))
    ann, bob, cy, di = (board(api)[name] for name in ("Ann", "Bob", "Cy", "Di"))
    ours, theirs = ann["players"] + bob["players"], cy["players"] + di["players"]
    path = f"/v1/ratings/players/{ours[0]}/history"
    page = api.get(path, limit=15)
    changes = page["items"] + api.items(path, after=page["next"])
    assert [change["games"] for change in changes] == list(range(20, 0, -1))
    assert [change["provisional"] for change in changes[:2]] == [ann["provisional"], True]
    assert [change["rating"] for change in changes] + [1500] == [ann["rating"]] + [
        change["before"] for change in changes
    ]
    assert changes[0]["explanation"].startswith("Lost 200 to 1,500 with Bob against Di & Cy")

    together = api.items(f"/v1/ratings/partnerships/{ours[1]}/{ours[0]}/history")
    (pair,) = (row for row in api.items("/v1/ratings/partnerships") if {*row["players"]} == {*ours})
    assert (together[0]["rating"], len(together), pair["provisional"]) == (pair["rating"], 19, True)

    first, second = api.post("/v1/ratings/forecast", {"sides": [ours, theirs]}, None)["sides"]
    assert first["rating"] == pair["rating"]
    assert first["chance"] == pytest.approx(1 - second["chance"])
    assert first["chance"] > 0.55

    ok(api.send("POST", f"/v1/players/{bob['players'][0]}/erase"))
    assert "Bob" not in json.dumps(api.items(path))


def test_a_club_fits_imports_and_reads_from_the_command_line(api, tmp_path):
    file, saved = tmp_path / "club.csv", tmp_path / "fit.json"
    file.write_text(as_csv(season(60, ["Ann", "Bob", "Cy", "Di", "Ed"])))
    assert "Plain Elo" in run(api, "fit", file).stdout
    saved.write_text(run(api, "fit", file, "--json").stdout)
    assert "--target" in run(api, "add-pool", "club", "--parameters", saved).stderr
    saved.write_text(run(api, "fit", file, "--json", "--target", 1500).stdout, "utf-16")
    assert run(api, "add-pool", "club", "--parameters", saved).exit_code == 0
    fitted = json.loads(saved.read_bytes())
    assert api.get(f"{POOLS}/club")["parameters"] == fitted["parameters"]
    assert fitted.keys() >= {"log_loss", "baseline_log_loss"}

    assert "60 games added" in run(api, "import", file, "--pool", "club").stdout
    assert "club" in run(api, "pools").stdout
    assert len(json.loads(run(api, "players", "--json").stdout)) == 5
    assert "provisional" in run(api, "partnerships", "--pool", "club").stdout
    assert run(api, "history", "ann & bob", "--last", 2).stdout.count("% to win") == 2
    assert "Cy & Di" in run(api, "forecast", "Ann & Bob", "Cy & Di", "--pool", "club").stdout

    file.write_text(HEADER + FIRST + "2024-01-06,Ann & Bob,Cy & ANN,1,2\n")
    for command in ("fit", "import"):
        refused = run(api, command, file)
        assert (refused.exit_code, "Row 3: The same player" in refused.stderr) == (2, True)
