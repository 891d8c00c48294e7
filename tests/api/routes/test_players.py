import codecs
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.servers import Player, ok, problem, sql

HOUSE = dict.fromkeys("NESW", "house:steady")


@pytest.mark.smoke
def test_a_token_is_stored_hashed_and_stops_working_when_revoked(api, database):
    player = api.player("Zoë O'Dix <b>")
    assert api.get("/v1/me", player)["name"] == "Zoë O'Dix <b>"
    assert player.token.encode() not in repr(sql(database, "TABLE tokens")).encode()
    tokens = f"/v1/players/{player.id}/tokens"
    spare = Player(player.id, api.post(tokens, by=player)["token"])
    ok(api.send("DELETE", f"{tokens}/{api.items(tokens, player)[0]['id']}", spare))
    problem(api.send("GET", "/v1/me", player), 401, "bad_token")
    assert len(api.items(tokens, spare)) == 1


def test_a_player_owns_the_bots_they_add_and_their_bots_bots(api):
    author = api.player()
    bot = Player(**api.post("/v1/players", {"name": "v1", "kind": "bot"}, author))
    child = api.post("/v1/players", {"name": "v2", "kind": "bot", "owner": bot.id}, bot)
    assert api.get(f"/v1/players/{child['id']}")["owner"] == author.id
    assert api.post(f"/v1/players/{bot.id}/tokens", by=author)["token"]
    assert api.post("/v1/games", {"seats": HOUSE | {"N": bot.id}}, author)["id"]


def test_who_may_add_and_host_what(api):
    player, director = api.player(), api.player(director=True)
    assert api.post("/v1/players", {"name": "Member"}, director)["token"]
    for by, path, body, code in [
        (player, "players", {"name": "x"}, "not_director"),
        (director, "players", {"name": "x", "director": True}, "not_admin"),
        (player, "players", {"name": "x", "kind": "bot", "owner": director.id}, "not_admin"),
        (director, f"players/{player.id}/tokens", None, "not_yours"),
        ("admin", "players/house:steady/tokens", None, "house_bot"),
        (player, "games", {"seats": HOUSE | {"N": director.id}}, "not_seated"),
        (player, "tournaments", {"name": "x"}, "not_director"),
    ]:
        problem(api.send("POST", f"/v1/{path}", by, json=body), 403, code)


def test_players_come_in_pages(api):
    added = [api.player().id for _ in range(3)]
    first = api.get("/v1/players", limit=4)
    second = api.get("/v1/players", limit=2, after=first["next"])
    assert [player["id"] for player in first["items"] + second["items"]][-3:] == added
    assert second["next"] is None


def test_a_body_saved_by_a_windows_editor_reads_like_any_other(api):
    assert ok(api.send("POST", "/v1/players", content=codecs.BOM_UTF8 + b'{"name": "x"}\r\n'))["id"]


@pytest.mark.parametrize(
    ("path", "body"),
    [("players", {"name": "x"}), ("games", {"seats": HOUSE}), ("tournaments", {"name": "x"})],
)
def test_a_write_with_an_idempotency_key_is_done_once(api, database, path, body):
    def send(body):
        return api.send("POST", f"/v1/{path}", json=body, headers={"Idempotency-Key": "once"})

    before = len(api.items(f"/v1/{path}"))
    with ThreadPoolExecutor(6) as pool:
        replies = [ok(reply) for reply in pool.map(send, [body] * 6)]
    assert len({reply["id"] for reply in replies}) == 1
    assert len(api.items(f"/v1/{path}")) == before + 1
    assert sum(bool(reply.get("token")) for reply in replies) == (path == "players")
    assert "mh_" not in repr(sql(database, "SELECT reply FROM request_keys"))
    other = {"name": "y"} if "name" in body else body | {"rated": True}
    problem(send(other), 409, "key_reused")
