def _shape(reply):
    return reply.status_code, reply.headers["content-type"], set(reply.headers), reply.json()


def test_a_move_gets_the_same_answer_by_the_shortcut_and_the_long_way(api):
    table = api.table()
    view = table.acting()
    mover, stranger = table.players[view["seat"]], api.player()
    legal = b'{"turn": 0, "move": {"type": "pass"}}'
    for status, by, body in (
        (401, None, legal),
        (401, mover._replace(token="mh_" + "x" * 43), legal),
        (403, stranger, legal),
        (400, mover, b"{"),
        (400, mover, b""),
        (400, mover, b"null"),
        (400, mover, b'{"turn": "0", "move": {"type": "pass"}}'),
        (409, mover, b'{"turn": 7, "move": {"type": "pass"}}'),
        (422, mover, b'{"turn": 0, "move": {"type": "bid", "amount": 1}}'),
        (200, mover, legal),
        (200, mover, legal + b" " * 5000),
    ):
        short, long = (
            api.send("POST", f"{table.path}/moves{query}", by, content=body)
            for query in ("", "?wait=0")
        )
        assert short.status_code == status
        assert _shape(short) == _shape(long)
