"""A second token at a seat is announced, by whatever route it reads the hand."""

import pytest

from meldhall_engine.audit.verify import verify
from tests.support.servers import Player, served

SECOND = {"type": "seat_shared", "hand": 1, "devices": 2}


def another_token(api, player):
    return Player(player.id, api.post(f"/v1/players/{player.id}/tokens")["token"])


def follow(api, table, by):
    headers = {"Authorization": f"Bearer {by.token}", "Accept": "text/event-stream"}
    with api.http.stream("GET", f"{table.path}/events", headers=headers) as reply:
        next(line for line in reply.iter_lines() if line.startswith("data:"))


def misplay(api, table, by):
    body = {"turn": 0, "move": {"type": "play", "card": "AS"}}
    assert "legal" in api.send("POST", f"{table.path}/moves", by, json=body).json()


WAYS = {
    "view": lambda api, table, by: api.get(table.path, by),
    "turns": lambda api, table, by: api.get("/v1/turns", by),
    "events": lambda api, table, by: api.get(f"{table.path}/events", by),
    "stream": follow,
    "refused move": misplay,
    "accept": lambda api, table, by: api.post(f"{table.path}/accept", by=by),
    "remarks": lambda api, table, by: api.get(f"{table.path}/remarks", by),
}


def test_every_way_of_reading_a_hand_with_a_second_token_tells_the_table_and_the_log(api):
    for way, read in WAYS.items():
        table = api.table()
        seat = table.view()["to_act"]
        assert table.view(seat)["alerts"] == []
        second = another_token(api, table.players[seat])
        for _ in range(2):
            read(api, table, second)
        told = [SECOND | {"seat": seat}]
        assert [table.view(each)["alerts"] for each in (*"NESW", None)] == [told] * 5, way
        assert [e["body"] for e in table.events() if e["type"] == "seat_shared"] == told, way


def test_a_player_who_comes_after_the_onlooker_is_told_in_their_first_view(api):
    table = api.table(rules={"hands": 1})
    assert api.get(table.path, another_token(api, table.players["N"]))["alerts"] == []
    assert table.view("N")["alerts"] == [SECOND | {"seat": "N"}]
    table.play_until(lambda view: view["ending"])
    verdict = verify(api.send("GET", f"{table.path}/export").text.splitlines())
    assert (verdict.ok, verdict.shared_seats) == (True, ["N"])


def test_a_restart_forgets_no_device_and_raises_no_false_alarm(database):
    with served(database) as api:
        table = api.table()
        table.view("N")
    with served(database) as table.api:
        assert table.view("N")["alerts"] == []
    with served(database) as api:
        seen = api.get(table.path, another_token(api, table.players["N"]))
        assert seen["alerts"] == [SECOND | {"seat": "N"}]


@pytest.mark.parametrize("over", [False, True])
def test_a_new_token_between_games_alarms_nobody(api, over):
    table = api.table("N", rules={"hands": 1})
    if over:
        table.play_until(lambda view: view["ending"])
    assert api.get(table.path, another_token(api, table.players["N"]))["alerts"] == []
