"""Standings that are kept at the desk until the end."""

import re

import pytest

from tests.api.permissions.test_who_may_do_what import HANDLERS
from tests.api.permissions.world import World
from tests.support.api.card_nights import Night
from tests.support.pages.browsers import visitor
from tests.support.pages.text import home_of, words
from tests.support.servers import eventually, ok, problem, sql

# They never end. `test_own_changes.py` reads them.
STREAMS = {"GET /changes/{stream}", "GET /tournaments/{tournament}/me/changes"}
# A form's key is new at each showing, and a version counts changes without saying what they were.
NOISE = re.compile(r'name="(_key|seen)" value="\w+"|"version":\d+|data-ms-left="-?\d+"')


def wait_for_jobs(database):
    eventually(lambda: not sql(database, "SELECT 1 FROM outbox WHERE waits_for IS NULL"))


def read_everything(world, role, names):
    """Every route that can be read, by address: once about the reader's table, and once not."""
    routes = [route.split()[1] for route in {*HANDLERS} - STREAMS if route.startswith("GET")]
    paths, own = set(map(world.path_to, routes)), world.names
    world.names = own | names
    paths |= set(map(world.path_to, routes))
    world.names = own
    seen = {}
    for path in paths:
        if path.startswith("/v1"):
            reply = world.api.send("GET", path, world.callers[role])
        else:
            reply = world.browsers[role].get(path)
        assert reply.status_code < 500, path
        seen[path] = (reply.status_code, NOISE.sub("", reply.text))
    return seen


def test_no_route_reads_differently_when_another_table_comes_out_the_other_way(api, database):
    world = World(api, format="round_robin", hide_standings=True)
    cup, other = world.cup, world.cup.seats("s1r1m2")
    names = {"match": "s1r1m2", "entrant": cup.match("s1r1m2")["sides"][0][0]}
    names |= dict.fromkeys(("player", "one"), other["N"].id)
    names |= dict.fromkeys(("partner", "other"), other["S"].id)
    roles, readings = ("stranger", "seated", "other_director", "scorer"), []
    # A seat's second device is announced in its game, so that has to happen first.
    world.browsers["seated"].get(f"/games/{world.names['game']}")
    for scores in ((1230, 410), (380, 870)):
        cup.enter("s1r1m2", *scores)
        wait_for_jobs(database)
        readings.append({role: read_everything(world, role, names) for role in roles})
    first, second = readings
    changed = {r: {path for path in first[r] if first[r][path] != second[r][path]} for r in roles}
    at_desk = changed.pop("scorer")
    assert {role: paths for role, paths in changed.items() if paths} == {}
    home = home_of(cup)
    assert at_desk >= {home, f"{home}/standings.csv", f"/v1{home}/standings", f"/v1{home}/matches"}
    assert f"{home}/projector" not in at_desk


@pytest.mark.smoke
def test_players_see_their_own_scores_and_at_the_end_everything_is_shown_and_rated(api, database):
    night = Night(api, 8, rounds=2, hide_standings=True, pause_between_rounds=True)
    first, second = night.ready()
    player = night.player_in(first, 0)
    night.enter(first, 910, 520)
    night.enter(second, 730, 640)
    seen = api.items(f"{night.path}/matches", player, round=1)
    assert [(m["scores"], m["hidden"]) for m in seen] == [([910, 520], False), (None, True)]
    page = words(visitor(api, player).get(f"{home_of(night)}/me"))
    assert "910 to 520" in page
    assert "so far" not in page
    problem(api.send("GET", f"{night.path}/standings", player), 403, "standings_hidden")
    assert "kept at the desk" in words(visitor(api).get(home_of(night)))
    wait_for_jobs(database)
    assert api.items("/v1/ratings/players") == []

    night.enter(first, 920, 520)
    night.do("POST", "end")
    assert api.items(f"{night.path}/standings")[0]["points"] == 920
    eventually(lambda: len(api.items("/v1/ratings/players")) == 8)
    wait_for_jobs(database)
    assert not sql(database, "SELECT 1 FROM outbox")


def test_the_bracket_is_for_the_desk(api):
    night = Night(api, 4, format="single_elimination", hide_standings=True)
    for path in ("bracket", "bracket.svg"):
        problem(api.send("GET", f"{night.path}/{path}", None), 403, "standings_hidden")
        assert night.send("GET", path).status_code == 200
    assert "kept at the desk" in words(visitor(api).get(f"{home_of(night)}/bracket"))
    assert visitor(api).get(f"{home_of(night)}/print/bracket").status_code == 403


def test_only_the_desk_is_told_who_is_level_for_the_next_stage(api):
    stages = [{"format": "rotation", "rounds": 1, "advance": 4}, {"format": "rotation"}]
    night = Night(api, 8, stages=stages, hide_standings=True)
    for match, scores in zip(night.ready(), ((900, 700), (700, 500)), strict=True):
        night.enter(match, *scores)
    at_desk = ok(api.send("GET", night.path, night.director))["ties"]
    assert [len(tie["entrants"]) for tie in at_desk] == [4]
    assert night.overview["ties"] == [{"entrants": [], "places": 2}]


def test_online_games_cannot_be_hidden(api):
    reply = api.send("POST", "/v1/tournaments", json={"name": "Cup", "hide_standings": True})
    problem(reply, 422, "cannot_hide")


def test_a_swiss_does_not_put_its_leaders_at_table_one(api):
    night = Night(api, 4, format="swiss", rounds=2, hide_standings=True)
    for match in night.ready():
        night.enter(match, 500, 900)
    one, two, three, four = ([entrant] for entrant in night.entrants)
    assert [match["sides"] for match in night.ready()] == [[one, two], [three, four]]


def test_showing_the_standings_early_rates_the_games_so_far(api):
    night = Night(api, 8, hide_standings=True)
    night.enter(night.ready()[0], 910, 520)
    ok(api.send("PATCH", night.path, night.director, json={"hide_standings": False}))
    assert api.items(f"{night.path}/standings")[0]["points"] == 910
    eventually(lambda: len(api.items("/v1/ratings/players")) == 4)
