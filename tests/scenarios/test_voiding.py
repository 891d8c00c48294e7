"""Nothing that was typed at a table is thrown away without a question."""

from meldhall_engine.tournament import End, Stage
from tests.support.api.knockouts import Cup
from tests.support.engine.tournaments import Night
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


def test_a_ruling_after_an_early_end_changes_who_went_through(api):
    cup = Cup(api, 4, play="cards", rules={"hands": 4})
    (losers,) = cup.enter("s1r1m1", 910, 860)["sides"][1]
    api.post(f"{cup.path}/end", by=cup.director)
    ruling = {"type": "adjust", "points": {"NS": -100}, "reason": "Added up wrongly."}
    api.post(f"{cup.dispute('s1r1m1', 'E')}/rulings", ruling, cup.director)
    assert (cup.match("s1r1m1")["scores"], cup.match("s1r1m1")["winner"]) == ([810, 860], 1)
    assert cup.match("s1r2m1")["sides"] == [[losers], []]
    assert api.get(cup.path)["ending"] == "ended_early"


def test_ending_early_keeps_a_figure_that_an_appeal_brings_back(api):
    cup = Cup(api, 4, format="round_robin", play="cards", rules={"hands": 4})
    cup.enter("s1r1m1", 910, 860)
    dispute = cup.dispute("s1r1m1", "E")
    api.post(f"{dispute}/rulings", {"type": "void", "reason": "A misdeal."}, cup.director)
    api.post(f"{cup.path}/end", by=cup.director)
    api.post(f"{dispute}/appeals", {"grounds": "It was not."}, cup.seats("s1r1m1")["N"])
    api.post(f"{dispute}/rulings", {"type": "stands", "reason": "No misdeal."})
    assert (cup.match("s1r1m1")["scores"], cup.match("s1r1m1")["winner"]) == ([910, 860], 0)


def test_two_sides_cannot_agree_a_score_that_unseats_the_playoff(api):
    stages = [{"format": "swiss", "rounds": 1, "advance": 2}, {"format": "single_elimination"}]
    cup = Cup(api, 4, stages=stages, play="cards", rules={"hands": 4})
    for match in ("s1r1m1", "s1r1m2"):
        cup.enter(match, 910, 640)
    cup.enter("s2r1m1", 1000, 700)
    cup.dispute("s1r1m1", "E")
    path, seats = f"{cup.path}/matches/s1r1m1/result", cup.seats("s1r1m1")
    ok(api.send("PUT", path, seats["E"], json={"scores": [640, 910]}))
    problem(api.send("PUT", path, seats["N"], json={"scores": [640, 910]}), 409, "needs_director")
    assert cup.match("s2r1m1")["scores"] == [1000, 700]


def test_a_playoff_that_is_voided_while_its_clock_is_held_is_seated_afresh():
    stages = [Stage(format="swiss", rounds=1, advance=2), Stage(round_seconds=1800)]
    night = Night(stages, 4, rules="standard hands=4", hold_clock=True)
    night.score("s1r1m1", 910, 640)
    night.score("s1r1m2", 900, 640)
    night.now = 60_000
    night.score("s1r1m1", 640, 910, confirm=True)
    assert (night.lineups(1), night.state.clock_held) == (["3 v 2"], True)
    night.now = 100_000
    night.resume()
    assert night.state.deadlines == {"s2r1m1": 1_900_000}


def test_rounds_left_out_of_a_voided_playoff_are_not_left_out_of_the_stage_before():
    stages = [Stage(format="round_robin", advance=3), Stage(format="round_robin")]
    night = Night(stages, 4)
    for _ in range(4):
        night.play_round()
    night.do(End(after_round=1))
    last = next(
        m for m in night.state.matches_in(night.state.stages[0]) if {*m.entrants} == {*"34"}
    )
    night.score(last.id, *(1500 if side == ("4",) else 800 for side in last.sides), confirm=True)
    assert {id_: row.wins for id_, row in night.rows.items()} == {"1": 3, "2": 2, "4": 1, "3": 0}
