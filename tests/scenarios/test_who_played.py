"""Each game keeps the people who sat there, in every list, export and rating."""

import csv
import io

import pytest

from meldhall_engine.scores.sheet import WrittenHand
from meldhall_engine.tournament import Enter, Entrant, Stage, Substitute, UndoRound
from tests.support.api.knockouts import Cup
from tests.support.engine.tournaments import Night, refused
from tests.support.pages.browsers import visitor
from tests.support.pages.desk import Desk, said
from tests.support.servers import Player, eventually, ok, problem, sql

FOUR = ["Ann", "Bob", "Cara", "Dan"]


def rated(desk, database):
    eventually(lambda: not sql(database, "TABLE outbox"))
    return {row["names"][0]: row["games"] for row in desk.api.items("/v1/ratings/players")}


def download(desk, name):
    return list(
        csv.DictReader(io.StringIO(desk.http.get(f"{desk.v1}/{name}").text.lstrip("\ufeff")))
    )


def enter(desk, *rounds):
    for number in rounds:
        path = f"{desk.v1}/matches/s1r{number}m1/result"
        ok(desk.api.send("PUT", path, desk.director, json={"scores": [900, 600]}))


def substitute(desk, leaving, joining, **fields):
    page = desk.get(f"/entrants/{desk.entrants()[leaving]['id']}")
    reply = desk.send(page, "/substitute", player=joining, **fields)
    assert reply.is_success, said(reply)


def test_a_substitute_in_round_3_is_not_named_in_rounds_1_and_2(api, database):
    desk = Desk(api, FOUR, start=True, format="rotation", rounds="3")
    enter(desk, 1, 2)
    substitute(desk, "Ann", "Zoe")
    enter(desk, 3)
    for path in ("/results?stage=1&round=1", "/matches/s1r2m1"):
        text = desk.get(path).text
        assert ("Ann" in text, "Zoe" in text) == (True, False)
    sides = [f"{row['side 1']} & {row['side 2']}" for row in download(desk, "matches.csv")]
    assert [("Ann" in each, "Zoe" in each) for each in sides] == [(1, 0), (1, 0), (0, 1)]
    shared = {row["name"]: row["shared with"] for row in download(desk, "standings.csv")}
    assert shared == {"Zoe": "Ann", "Bob": "", "Cara": "", "Dan": ""}
    assert "Shared with Ann" in desk.http.get(desk.v1.removeprefix("/v1")).text
    assert rated(desk, database) == {"Ann": 2, "Zoe": 1, "Bob": 3, "Cara": 3, "Dan": 3}


@pytest.mark.parametrize("typed_first", [False, True])
def test_rounds_typed_from_paper_are_rated_for_those_who_played_them(api, database, typed_first):
    desk = Desk(api, FOUR, start=True, format="rotation", rounds="5")
    enter(desk, *(1, 2, 3, 4) * typed_first)
    substitute(desk, "Ann", "Zoe", from_round="4")
    enter(desk, 1, 2, 3, 4, 5)
    assert rated(desk, database) == {"Ann": 3, "Zoe": 2, "Bob": 5, "Cara": 5, "Dan": 5}


def test_each_of_the_two_has_only_their_own_games_on_my_table(api):
    desk = Desk(api, FOUR, start=True, format="rotation", rounds="3")
    (ann,) = desk.entrants()["Ann"]["players"]
    enter(desk, 1)
    substitute(desk, "Ann", "Zoe")
    enter(desk, 2)
    (zoe,) = desk.entrants()["Zoe"]["players"]
    for id_, own, other in ((ann, "s1r1m1", "s1r2m1"), (zoe, "s1r2m1", "s1r1m1")):
        player = Player(id_, api.post(f"/v1/players/{id_}/tokens")["token"])
        page = visitor(api, player).get(f"{desk.v1.removeprefix('/v1')}/me").text
        assert (own in page, other in page, "s1r3m1" in page) == (True, False, id_ == zoe)


def test_a_substitute_who_never_got_to_play_has_no_share_of_the_place(api):
    desk = Desk(api, FOUR, start=True, format="rotation", rounds="3")
    enter(desk, 1)
    substitute(desk, "Ann", "Zoe")
    desk.post("/end")
    assert {row["name"] for row in api.items(f"{desk.v1}/standings")} == set(FOUR)


def test_somebody_who_left_and_is_added_by_name_comes_back_with_their_points(api):
    desk = Desk(api, [*FOUR, "Edna"], start=True, format="rotation", rounds="3")
    winner = desk.match("s1r1m1")["sides"][0][0]
    name = next(name for name, each in desk.entrants().items() if each["id"] == winner)
    enter(desk, 1)
    desk.post(f"/entrants/{winner}/presence", presence="withdrawn")
    assert "with their scores so far" in said(desk.post("/players", player=name.upper()))
    rows = {row["name"]: row for row in api.items(f"{desk.v1}/standings")}
    assert (len(rows), rows[name]["points"], rows[name]["presence"]) == (5, 900, "present")


def test_the_roster_for_next_time_makes_a_new_draw_and_names_nobody_twice(api):
    desk = Desk(api, [*FOUR, "Edna", "Frank"], start=True, format="rotation", seeding="draw")
    desk.post(f"/entrants/{desk.entrants()['Frank']['id']}/presence", presence="withdrawn")
    substitute(desk, "Ann", "Frank", from_round="")
    rows = download(desk, "entrants.csv")
    assert [(row["seed"], row["player 1"]) for row in rows] == [
        ("", name) for name in ("Frank", "Bob", "Cara", "Dan", "Edna")
    ]


def test_printed_rounds_to_come_name_the_substitute_from_their_first():
    night = Night(Stage(format="round_robin"), 4)
    night.do(Substitute("1", "1b", "sub", from_round=3))
    firsts = [night.state.lineups(night.round(number)[0])[0] for number in (1, 2, 3)]
    assert firsts == [("1a", "1b"), ("1a", "1b"), ("1a", "sub")]


def test_nobody_is_put_in_a_round_that_they_played_at_another_table():
    night = Night(Stage(format="swiss", rounds=3), 6)
    night.play_round()
    night.withdraw("6")
    with refused("already_entered"):
        night.do(Substitute("1", "1b", "6a", from_round=1))
    night.do(Substitute("1", "1b", "6a", from_round=2))
    assert night.match_of("1").legs[0].players[0] == ("1a", "6a")


def test_taking_back_rounds_never_gives_one_player_two_chairs():
    night = Night(Stage(format="swiss", rounds=4), 3)
    night.play_round()
    night.play_round()
    night.do(Substitute("1", "1b", "sub", from_round=3))
    night.do(Enter((Entrant("4", ("1b", "x")),)))
    night.do(UndoRound(2, confirm=True))
    night.resume()
    seated = [p for match in night.ready for side in match.legs[0].players for p in side]
    assert sorted(seated) == ["1a", "1b", "2a", "2b", "3a", "3b", "sub", "x"]


def test_a_begun_online_game_is_finished_and_rated_by_those_who_began_it(api, database):
    cup = Cup(api, 2, format="round_robin", cycles=2, rules={"hands": 2})
    table, path = cup.table("s1r1m1"), f"{cup.path}/entrants/{cup.entrants[0]}/substitute"
    table.play_until(lambda view: view["hand_number"] == 2)
    leaving = cup.pairs[cup.entrants[0]][0]
    first, second = api.player("First").id, api.player("Second").id
    change = {"leaving": leaving, "joining": first}
    problem(api.send("POST", path, json=change | {"from_round": 1}), 409, "played_since")
    api.post(path, change)
    api.post(path, {"leaving": first, "joining": second})
    assert cup.match("s1r1m1")["games"] == [table.id]
    table.play_until(lambda view: view["ending"])
    eventually(lambda: cup.match("s1r2m1")["games"] and not sql(database, "TABLE outbox"))
    games = {row["players"][0]: row["games"] for row in api.items("/v1/ratings/players")}
    assert games == dict.fromkeys(cup.people, 1)
    assert second in [player for side in cup.match("s1r2m1")["players"] for player in side]


def test_a_substitute_does_not_wipe_the_hands_on_a_sheet():
    night = Night("round_robin", 2, rules="standard hands=4")
    night.report("2a", "s1r1m1", hands=(WrittenHand(0, 250, (60, 40), (50, 200)),))
    night.do(Substitute("1", "1b", "sub"))
    (game,) = night["s1r1m1"].legs
    assert (game.players[0], game.report.scores) == (("1a", "1b"), (-250, 240))
