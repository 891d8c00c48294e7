"""Every dispute has a judge who did not play, and a way out."""

import pytest

from tests.support.api.disputed_nights import MATCH, Disputed
from tests.support.pages.browsers import visitor
from tests.support.pages.desk import form_in, said
from tests.support.servers import ok, problem

FINAL = "s1r2m1"


@pytest.fixture
def night(api):
    return Disputed(api, 4, "single_elimination")


def plays_as(api, player):
    ok(api.send("PUT", "/v1/admin/player", json={"player": player.id}))


def appoint(night, dispute, referee):
    return night.api.send("PUT", f"{dispute}/referee", json={"player": referee.id})


def bystanders(night):
    return [night.player_in(night.match("s1r1m2"), side) for side in (0, 1)]


def desk_of(night):
    return night.path.removeprefix("/v1") + "/desk"


def test_a_playing_director_cannot_alter_her_own_game_after_a_ruling(api):
    night = Disputed(api, 4)
    plays_as(api, night.north)
    ok(night.give(940, 900, by="admin"))
    dispute = night.dispute()
    problem(night.rule(dispute, "stands", "admin"), 403, "own_game")
    problem(night.give(950, 900, by="admin"), 409, "disputed")
    referee, _ = bystanders(night)
    ok(appoint(night, dispute, referee))
    ok(night.rule(dispute, "forfeit", referee, seat="N"))

    (hers,), (theirs,) = night.match()["sides"]
    other = night.match("s1r1m2")["sides"][0][0]
    for method, path, body in (
        ("PUT", f"matches/{MATCH}/result", {"scores": [950, 900]}),
        ("PUT", "tally", {"cards": {hers: [950], theirs: [900]}}),
        ("PUT", f"matches/{MATCH}/forfeit", {"absent": [theirs]}),
        ("POST", "swap", {"entrants": [hers, other]}),
        ("POST", "undo", {"round": 1}),
    ):
        problem(night.send(method, path, body | {"confirm": True}, "admin"), 403, "own_game")
    ok(night.give(940, 900, by="admin"))
    ok(night.give(950, 900))
    assert (night.total, night.match()["winner"]) == ([950, 900], 1)


def test_each_appeal_from_the_only_director_can_be_given_a_referee(night, api):
    ok(night.give(1010, 980))
    dispute = night.dispute()
    ok(night.rule(dispute, "adjust", "admin", points={"NS": -100}))
    night.appeal(dispute)
    first, second = bystanders(night)
    ok(appoint(night, dispute, first))
    ok(night.rule(dispute, "stands", first))
    assert night.total == [1010, 980]
    night.appeal(dispute, night.east)
    problem(night.rule(dispute, "stands", first), 403, "not_the_judge")
    problem(appoint(night, dispute, first), 409, "has_ruled")
    ok(appoint(night, dispute, second))
    ok(night.rule(dispute, "adjust", second, points={"NS": -50}))
    assert (night.total, night.match(FINAL)["held"]) == ([960, 980], False)


def test_the_administrator_and_their_player_are_one_judge(night, api):
    plays_as(api, night.director)
    dispute = night.docked()
    night.appeal(dispute)
    problem(night.rule(dispute, "stands", "admin"), 403, "not_the_judge")


def test_a_side_withdraws_its_dispute_or_its_appeal_and_the_bracket_goes_on(night, api):
    ok(night.give(1010, 980))
    ok(night.give(900, 800, match="s1r1m2"))
    dispute = night.dispute()
    assert night.match(FINAL)["held_by"] == [MATCH]
    problem(api.send("POST", f"{dispute}/withdrawal", night.north), 403, "not_your_game")
    assert api.post(f"{dispute}/withdrawal", by=night.east)["status"] == "withdrawn"
    assert not night.match(FINAL)["held"]

    dispute = night.dispute(hand=1)
    ok(night.rule(dispute, "adjust", points={"NS": -20}))
    night.appeal(dispute)
    assert api.post(f"{dispute}/withdrawal", by=night.director)["status"] == "ruled"
    assert (night.total, night.match(FINAL)["held"]) == ([990, 980], False)


def test_a_ruling_that_would_void_a_played_final_lists_it_and_asks(night, api):
    night.play_out()
    dispute = night.dispute()
    asked = night.rule(dispute, "forfeit", seat="N")
    problem(asked, 409, "would_void")
    assert (asked.json()["voids"], api.get(dispute, "admin")["status"]) == ([FINAL], "open")

    judge = visitor(api, night.director)
    action, fields = form_in(judge.get(dispute.removeprefix("/v1")), "/rulings")
    page = judge.post(
        action, data=fields | {"type": "forfeit", "forfeiter": "N", "reason": "Left."}
    )
    assert "Round 2" in said(page)
    assert night.match(FINAL)["scores"] == [900, 510]
    judge.post(action, data=form_in(page, "/rulings")[1] | {"confirm": "yes"})
    assert (night.match()["winner"], night.match(FINAL)["scores"]) == (1, None)


def test_the_desk_files_for_a_player_and_says_why_a_match_is_held(night, api):
    ok(night.give(1010, 980))
    ok(night.give(900, 800, match="s1r1m2"))
    plays_as(api, night.north)
    director, filing = visitor(api, "admin"), f"{night.path[3:]}/matches/{MATCH}/dispute"
    assert f'href="{filing}"' in director.get(f"{desk_of(night)}/matches/{MATCH}").text
    action, fields = form_in(director.get(filing), "?game=1")
    assert director.post(action, data=fields | {"side": "EW", "complaint": "Sums."}).is_success
    for path in ("", f"/matches/{FINAL}"):
        page = director.get(desk_of(night) + path).text
        assert "a dispute in round 1, table 1" in page
        assert "data-score" not in page


def test_a_dispute_passes_to_a_substitute_who_turns_out_to_have_played_the_game(api):
    night, ivy = Disputed(api, 4), api.player("Ivy")
    ok(night.give(1010, 980))
    dispute = night.dispute()
    ok(night.rule(dispute, "adjust", points={"NS": -100}, seat="N"))
    change = {"leaving": night.north.id, "joining": ivy.id, "from_round": 1}
    night.do("POST", f"entrants/{night.match()['sides'][0][0]}/substitute", change)

    appeal = api.send("POST", f"{dispute}/appeals", night.north, json={"grounds": "Not I."})
    problem(appeal, 403, "not_your_game")
    assert night.appeal(dispute, ivy)["seats"]["N"] == ivy.id
    problem(appoint(night, dispute, ivy), 409, "own_game")
    assert len(api.items("/v1/disputes", ivy)) == 1
    assert [rulings_against(api, player) for player in (night.north, ivy)] == [0, 1]


def rulings_against(api, player):
    report = api.get(f"/v1/players/{player.id}/conduct", "admin")
    return report["faults"]["rulings"]["count"]


def test_a_director_cannot_alter_a_ruled_game_that_her_bot_played(api):
    director, others = api.player("Director", director=True), [api.player() for _ in range(3)]
    bot = api.player("Her bot", kind="bot", owner=director.id)
    pairs = [[bot.id, others[0].id], [others[1].id, others[2].id]]
    path, (_, theirs) = api.tournament(pairs, director, play="cards", rules={"hands": 4})
    api.post(f"{path}/start")
    match = f"{path}/matches/{MATCH}"
    ok(api.send("PUT", f"{match}/result", director, json={"scores": [940, 900]}))
    dispute = api.post(f"{match}/disputes", {"complaint": "Too high."}, others[1])["id"]
    ruling = {"type": "adjust", "points": {"NS": -100}, "reason": "So it is."}
    api.post(f"/v1/disputes/{dispute}/rulings", ruling)
    for route, body in (("result", {"scores": [1040, 900]}), ("forfeit", {"absent": [theirs]})):
        sent = api.send("PUT", f"{match}/{route}", director, json=body | {"confirm": True})
        problem(sent, 403, "own_game")
    assert (api.get(match)["scores"], api.get(match)["winner"]) == ([840, 900], 1)
