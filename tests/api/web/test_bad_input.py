import pytest

from tests.support.servers import Player, ok, problem, served, sql

HOUSE = dict.fromkeys("NESW", "house:steady")


@pytest.fixture(scope="module")
def database(new_database):
    return new_database()


@pytest.fixture(scope="module")
def table(database):
    with served(database) as api:
        yield api.table(rules="hayward", dealer="W")


@pytest.fixture(autouse=True)
def _nothing_is_stored(table, database):
    count = "SELECT (SELECT count(*) FROM events), (SELECT count(*) FROM players)"
    before = sql(database, count)
    yield
    assert sql(database, count) == before


@pytest.mark.parametrize(
    ("body", "status", "code", "cause"),
    [
        (b"", 400, "invalid_body", "JSON object"),
        (b"{", 400, "invalid_json", "truncated"),
        (b'{"turn": 0, "move": {"type": "pass", "entropy": "\xff"}}', 400, "invalid_json", "UTF-8"),
        (b'{"move": {"x": ' + b"[" * 100_000, 400, "invalid_json", "deep"),
        (b"[]", 400, "invalid_body", "object"),
        (b'{"move": {"type": "pass"}}', 400, "invalid_body", "turn"),
        (b'{"turn": "0", "move": {"type": "pass"}}', 400, "invalid_body", "turn"),
        (b'{"turn": 99999999999999999999, "move": {"type": "pass"}}', 400, "invalid_body", "turn"),
        (b'{"turn": 0, "move": {"type": "fold"}}', 400, "invalid_body", "call_renege"),
        (b'{"turn": 0, "move": {"type": "pass"}, "sear": "N"}', 400, "invalid_body", "sear"),
        (b'{"turn": 0, "move": {"type": "play", "card": "2S"}}', 400, "invalid_body", "2S"),
        (
            b'{"turn": 0, "move": {"type": "play", "card": "AS"}}',
            422,
            "illegal_move",
            "bid or pass",
        ),
        (b'{"turn": 0, "move": {"type": "bid", "amount": 255}}', 422, "illegal_move", "of 10"),
        (b'{"turn": 7, "move": {"type": "pass"}}', 409, "wrong_turn", "turn 0"),
        (b'{"turn": 0, "move": {"type": "pass"}, "seat": "E"}', 403, "not_your_seat", "East"),
        (b" " * 1_000_001, 413, "too_large", "1 MB"),
    ],
    ids=lambda value: value[:60].decode(errors="replace") if isinstance(value, bytes) else "",
)
def test_a_bad_move_names_its_cause(table, body, status, code, cause):
    reply = table.api.send("POST", f"{table.path}/moves", table.players["N"], content=body)
    assert cause in problem(reply, status, code)["detail"]


@pytest.mark.parametrize(
    ("path", "body", "status", "code", "cause"),
    [
        ("players", {"name": "a\x00b"}, 422, "bad_name", "control character"),
        ("players", {"name": "\u00a0\u200b"}, 422, "blank_name", "blank"),
        ("players", {"name": "x" * 201}, 400, "invalid_body", "200"),
        ("players", {"name": "x", "kind": "bot", "owner": "\x00"}, 404, "unknown_player", "x00"),
        ("games", {"seats": HOUSE | {"N": "house:wise"}}, 404, "unknown_player", "house:steady"),
        ("games", {"seats": HOUSE | {"W": None}}, 422, "wrong_seats", "N, E, S, W"),
        ("games", {"seats": HOUSE, "rules": "bridge"}, 400, "invalid_body", "double-deck"),
        ("games", {"seats": HOUSE, "rules": {"trget": 1}}, 400, "invalid_body", "mean target?"),
        ("games", {"seats": HOUSE, "rules": {"pass_cards": 13}}, 422, "conflicting_options", "12"),
        ("games", {"seats": HOUSE, "clock": {"move_seconds": 0}}, 400, "invalid_body", "move_sec"),
        ("tournaments", {"name": "x", "format": "lottery"}, 400, "invalid_body", "lottery"),
        ("tournaments/t_none/start", None, 404, "unknown_tournament", "t_none"),
    ],
)
def test_a_bad_creation_names_its_cause(table, path, body, status, code, cause):
    assert (
        cause in problem(table.api.send("POST", f"/v1/{path}", json=body), status, code)["detail"]
    )


@pytest.mark.parametrize(
    ("path", "status", "code", "cause"),
    [
        ("/v1/games/g_%00", 404, "unknown_game", "no game"),
        ("/v1/players/%00", 404, "unknown_player", "no player"),
        ("/v1/nowhere", 404, "unknown_route", "nothing"),
        ("/v1/players?limit=1001", 400, "invalid_parameter", "limit"),
        ("/v1/players?after=-1", 400, "invalid_parameter", "after"),
        ("/v1/players?after=" + "9" * 19, 400, "invalid_parameter", "after"),
        ("/v1/turns?wait=0&wait=1", 400, "invalid_parameter", "wait"),
        ("/v1/turns?wait=61", 400, "invalid_parameter", "wait"),
        ("/v1/turns?wait=nan", 400, "invalid_parameter", "wait"),
        ("/v1/ratings/players?pool=x%00", 404, "unknown_pool", "pool"),
    ],
)
def test_a_bad_read_names_its_cause(table, path, status, code, cause):
    assert cause in problem(table.api.send("GET", path), status, code)["detail"]


def test_the_largest_cursor_is_only_past_the_end(table):
    for path in ("/v1/players", "/v1/ratings/players", "/v1/turns", f"{table.path}/events"):
        assert ok(table.api.send("GET", path, params={"after": "9" * 18}))["items"] == []


def test_only_a_seated_player_may_move(table):
    def move(by):
        body = {"turn": 0, "move": {"type": "pass"}}
        return table.api.send("POST", f"{table.path}/moves", by, json=body)

    problem(move(None), 401, "no_token")
    problem(move(Player("", "guess")), 401, "bad_token")
    problem(move("admin"), 403, "not_seated")
    problem(move(table.players["E"]), 409, "not_your_turn")
