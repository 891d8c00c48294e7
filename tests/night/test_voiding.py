"""Nothing that was typed at a table is thrown away without a question."""

from tests.support.cups import Cup
from tests.support.servers import ok, problem


def test_correcting_a_semi_final_asks_before_it_drops_the_score_reported_from_the_final(api):
    cup = Cup(api, 4, play="cards", rules={"hands": 4})
    for semi_final in ("s1r1m1", "s1r1m2"):
        cup.enter(semi_final, 910, 640)
    path, finalist = f"{cup.path}/matches/s1r2m1/result", cup.seats("s1r2m1")["N"]
    ok(api.send("PUT", path, finalist, json={"scores": [1000, 700]}))
    assert problem(cup.send_result("s1r1m2", 640, 910), 409, "would_void")["voids"] == ["s1r2m1"]
    assert cup.match("s1r2m1")["results"][0]["report"]["scores"] == [1000, 700]
    cup.enter("s1r1m2", 640, 910, confirm=True)
    assert cup.match("s1r2m1")["results"][0]["report"] is None
