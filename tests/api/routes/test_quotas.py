from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from meldhall_service.games import quota
from tests.support.api.knockouts import Cup
from tests.support.pages.browsers import visitor
from tests.support.pages.table import start
from tests.support.servers import Player, ok, problem, served


def create(api, by, **options):
    seats = {"N": by.id, "S": by.id, "E": "house:random", "W": "house:random"}
    return api.send("POST", "/v1/games", by, json={"seats": seats}, **options)


def statuses(ask, times):
    with ThreadPoolExecutor(12) as pool:
        return Counter(reply.status_code for reply in pool.map(ask, range(times)))


def test_a_player_and_their_bots_have_100_open_games_between_them(api):
    ann = api.player()
    bot = Player(**api.post("/v1/players", {"name": "Bot", "kind": "bot"}, ann))
    key = {"Idempotency-Key": "first"}
    first = ok(create(api, ann, headers=key))
    assert statuses(lambda n: create(api, (ann, bot)[n % 2]), 112) == {201: 99, 409: 13}
    assert "100 games" in problem(create(api, bot), 409, "too_many_games")["detail"]
    assert "100 games" in start(visitor(api, ann)).text
    assert ok(create(api, ann, headers=key)) == first
    assert create(api, api.player()).is_success

    api.post(f"/v1/games/{first['id']}/cancel", by=ann)
    assert [create(api, ann).status_code for _ in range(2)] == [201, 409]


def test_games_that_others_start_for_a_player_do_not_count(api, monkeypatch):
    monkeypatch.setattr(quota, "MOST_OPEN", 1)
    monkeypatch.setattr(quota, "MOST_OPEN_FOR_DIRECTORS", 1)
    cup = Cup(api, 4)
    players = [cup.table(match).players["N"] for match in ("s1r1m1", "s1r1m2")]
    seats = {"N": players[0].id, "E": players[1].id, "S": "house:random", "W": "house:random"}
    api.post("/v1/games", {"seats": seats}, players[0])
    assert [create(api, each).status_code for each in (*players, cup.director)] == [409, 201, 201]


def test_strangers_are_counted_by_address_and_a_waiting_table_counts(database, monkeypatch):
    monkeypatch.setattr(quota, "MOST_OPEN", 2)
    with served(database, open_signup=True) as api:
        guest = visitor(api)
        replies = [start(each, name="Al", left="friend") for each in (guest, guest, visitor(api))]
        assert [reply.status_code for reply in replies] == [200, 200, 409]


def test_remarks_sent_at_once_stop_at_twenty(api):
    table = api.table()
    path, north = f"{table.path}/remarks", table.players["N"]
    said = statuses(lambda _: api.send("POST", path, north, json={"text": "Hello"}), 36)
    assert (said, len(api.items(path, north))) == ({201: 20, 409: 16}, 20)
