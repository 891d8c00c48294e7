"""What a director does to a round reaches the games being played in it."""

from tests.support.api.knockouts import Cup
from tests.support.servers import eventually, ok, problem
from tests.support.service import check_database


def test_at_the_time_limit_the_hand_in_play_is_the_last(api, database, stopped_clock):
    cup = Cup(api, 2, format="round_robin", round_seconds=1, rules={"target": 100_000})
    table = cup.table("s1r1m1")
    stopped_clock.run_until(lambda: table.view()["time_called"])
    assert table.play_until(lambda view: view["phase"] == "over")["ending"] == "time"
    eventually(lambda: api.get(cup.path)["status"] == "finished")
    assert len(check_database(database)[table.id].sheet) == 1


def test_pausing_stops_the_games_and_their_clocks(api):
    cup = Cup(api, 2)
    table = cup.table("s1r1m1")
    view = table.acting()
    api.post(f"{cup.path}/pause")
    assert eventually(table.view, lambda seen: seen["paused"])["deadline"] is None
    problem(table.send(view, view["legal"][0]), 409, "paused")
    api.post(f"{cup.path}/resume")
    eventually(lambda: table.view()["deadline"])
    ok(table.send(view, view["legal"][0]))


def test_a_withdrawal_calls_off_the_game_and_a_substitute_gets_a_new_one(api):
    cup = Cup(api, 4)
    given_up, restarted = cup.table("s1r1m1"), cup.table("s1r1m2")
    gone = {"presence": "withdrawn"}
    ok(
        api.send(
            "PUT",
            f"{cup.path}/entrants/{cup.entrants[0]}/presence",
            given_up.players["N"],
            json=gone,
        )
    )
    change = {"leaving": restarted.players["N"].id, "joining": "house:steady"}
    api.post(f"{cup.path}/entrants/{cup.entrants[1]}/substitute", change)
    for table in (given_up, restarted):
        eventually(lambda table=table: table.view()["ending"] == "cancelled")
    assert cup.match("s1r1m1")["winner"] == 1
    assert cup.table("s1r1m2").view()["seats"]["N"] == "house:steady"


def test_a_best_of_three_is_played_until_a_side_has_two(api):
    pairs = [["house:steady"] * 2, ["house:random"] * 2]
    path, _ = api.tournament(pairs, best_of=3, rules={"hands": 1})
    api.post(f"{path}/start")
    eventually(lambda: api.get(path)["status"] == "finished")
    (match,) = api.items(f"{path}/matches")
    winners = [game["winner"] for game in match["results"]]
    assert (winners.count(match["winner"]), winners[-1]) == (2, match["winner"])
    assert len(match["games"]) == len(winners)


def test_when_neither_side_comes_nobody_goes_on(api):
    cup = Cup(api, 2, clock={"move_seconds": 1, "bank_seconds": 0})
    eventually(lambda: api.get(cup.path)["status"] == "finished")
    match = cup.match("s1r1m1")
    assert (match["winner"], match["absent"]) == (None, cup.entrants)
