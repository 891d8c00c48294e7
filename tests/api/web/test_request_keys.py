from hashlib import sha256

from tests.support.servers import ok, problem, sql

BODY = b'{"name": "Ann"}'


def register(api, query=""):
    headers = {"Idempotency-Key": "one", "Content-Type": "application/json"}
    return api.send("POST", f"/v1/players{query}", headers=headers, content=BODY)


def test_a_key_sent_again_with_another_query_is_not_taken_for_a_repeat(api):
    first = ok(register(api, "?game=1&match=a"))
    assert ok(register(api, "?match=%61&game=1"))["id"] == first["id"]
    for query in ("?game=2&match=a", ""):
        problem(register(api, query), 409, "key_reused")


def test_a_key_first_sent_with_no_query_does_not_answer_for_one(api):
    ok(register(api))
    problem(register(api, "?game=1"), 409, "key_reused")


def test_a_key_that_the_first_release_stored_still_answers(api, database):
    ann = api.player("Ann")
    stored = sha256(b"\0\0\0\4POST\0\0\0\x0b/v1/players\0\0\0\x0f" + BODY).digest()
    sql(database, "INSERT INTO request_keys VALUES ('admin', 'one', $1, $2, 0)", stored, ann.id)
    assert [ok(register(api, query))["id"] for query in ("", "?game=1")] == [ann.id] * 2
