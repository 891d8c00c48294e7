import pytest

from meldhall_api.web import fast_path

# The fast path takes no query that it does not know.
LONG_WAY = "&long=way"


def _shape(reply):
    return reply.status_code, reply.headers["content-type"], set(reply.headers), reply.json()


@pytest.fixture
def shortened(monkeypatch):
    """The replies that the fast path has written."""
    replies, encode = [], fast_path._encode
    monkeypatch.setattr(fast_path, "_encode", lambda reply: replies.append(reply) or encode(reply))
    return replies


def test_a_move_gets_the_same_answer_by_the_fast_path_and_the_long_way(api, shortened):
    table = api.table()
    view = table.acting()
    mover, stranger = table.players[view["seat"]], api.player()
    legal = b'{"turn": 0, "move": {"type": "pass"}}'
    for status, by, body, query in (
        (401, None, legal, "wait=0"),
        (401, mover._replace(token="mh_" + "x" * 43), legal, "wait=0"),
        (403, stranger, legal, "wait=0"),
        (400, mover, b"{", "wait=0"),
        (400, mover, b"", "wait=0"),
        (400, mover, b"null", "wait=0"),
        (400, mover, b'{"turn": "0", "move": {"type": "pass"}}', "wait=0"),
        (400, mover, legal, "wait=60.5"),
        (400, mover, legal, "wait=1.2.3"),
        (400, mover, legal, "wait=1&wait=2"),
        (409, mover, b'{"turn": 7, "move": {"type": "pass"}}', "wait=5"),
        (422, mover, b'{"turn": 0, "move": {"type": "bid", "amount": 1}}', "wait=5"),
        (200, mover, legal, "wait=0.01"),
        (200, mover, b"\xef\xbb\xbf" + legal, ""),
        (200, mover, legal + b" " * 5000, "wait=0"),
    ):
        short, long = (
            api.send("POST", f"{table.path}/moves?{query}{more}", by, content=body)
            for more in ("", LONG_WAY)
        )
        assert short.status_code == status
        assert _shape(short) == _shape(long)
    assert len(shortened) == 2


def test_a_poll_gets_the_same_answer_by_the_fast_path_and_the_long_way(api, shortened):
    table = api.table()
    mover = table.players[table.acting()["seat"]]
    for status, by, query in (
        (401, None, "wait=1"),
        (400, mover, "after=1.5"),
        (400, mover, "limit=0"),
        (400, mover, "limit=1001"),
        (400, mover, "wait=61"),
        (200, mover, ""),
        (200, mover, "wait=20&after=0&limit=1"),
        (200, mover, "wait=0.01&after=999999999999999999"),
    ):
        short, long = (api.send("GET", f"/v1/turns?{query}{more}", by) for more in ("", LONG_WAY))
        assert short.status_code == status
        assert _shape(short) == _shape(long)
    assert [len(page.items) for page in shortened] == [1, 1, 0]
