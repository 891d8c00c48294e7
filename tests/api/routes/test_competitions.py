import asyncio
import json
from collections import Counter

import msgspec
import pytest
from click.testing import CliRunner

from meldhall_api.cli import main
from meldhall_engine.competition.result import FrozenTable, signed_header
from meldhall_engine.downloads import split_exports
from meldhall_service.ladders import admission
from meldhall_service.upkeep.rebuild import check
from tests.support.api.competitions import Competition, moment
from tests.support.api.ladders import Ladder
from tests.support.clocks import HOUR
from tests.support.servers import Player, eventually, ok, problem, served, sql
from tests.support.service import check_database


def verify(text, status=0):
    done = CliRunner().invoke(main, ["verify", "-"], input=text, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def lines_of(cup, *bots):
    table = cup.table()
    return [[table[bot.id][n] for n in ("rank", "points", "games", "forfeits")] for bot in bots]


def test_only_admitted_authors_enter_unless_the_competition_is_open(api, monkeypatch):
    cup, ann = Competition(api, open=False), api.player("Ann")
    bot, author = api.player(kind="bot", owner=ann.id), f"{cup.own_path}/authors/{ann.id}"
    assert f"admit {ann.id}" in problem(cup.put(bot), 403, "not_admitted")["detail"]
    problem(api.send("PUT", author, ann), 403, "not_director")
    assert ok(api.send("PUT", author))["authors"][0]["bot"] is None
    ok(cup.put(bot))

    ok(api.send("DELETE", author, ann))
    assert (cup.read()["authors"], cup.entry(bot)["status"]) == ([], "left")
    problem(cup.nominate(bot), 409, "not_admitted")
    ok(cup.put(bot))
    # Withdrawing does not wash out a removal by the host.
    ok(api.send("DELETE", author))
    ok(api.send("DELETE", author, ann))
    problem(cup.put(bot), 403, "not_admitted")

    monkeypatch.setattr(admission, "MOST_AUTHORS", 1)
    open_to_all = Competition(api)
    ok(open_to_all.put(bot))
    problem(open_to_all.put(api.player(kind="bot")), 409, "competition_full")
    ok(api.send("DELETE", f"{open_to_all.own_path}/authors/{bot.id}"))
    problem(open_to_all.put(bot), 403, "not_admitted")


@pytest.mark.parametrize(
    ("terms", "status", "code"),
    [
        ({"deadline": "2001-01-01T00:00:00Z"}, 422, "bad_deadline"),
        ({"deadline": "9999-12-31T23:59:59-23:00"}, 422, "bad_deadline"),
        ({"deadline": "2031-01-01T00:00:00"}, 400, "invalid_body"),
        ({"trusted": True, "games": 3}, 422, "odd_games"),
    ],
)
def test_a_competition_that_cannot_be_played_is_refused(api, stopped_clock, terms, status, code):
    body = {"name": "Cup", "deadline": moment(stopped_clock() + HOUR)} | terms
    problem(api.send("POST", "/v1/competitions", json=body), status, code)
    problem(api.send("GET", f"/v1/competitions/{Ladder(api).id}"), 404, "not_a_competition")


def test_a_final_is_not_begun_early_with_nobody_to_play(api):
    cup, ann = Competition(api), api.player("Ann")
    for name in ("First", "Second", "Third"):
        problem(api.send("POST", f"{cup.own_path}/final"), 409, "too_few_finalists")
        cup.bot(name, owner=ann.id)
    cup.entrant("Rival")
    assert cup.begin()["stage"] == "final"


@pytest.mark.slow
def test_bots_with_one_name_are_told_apart_in_a_result(api, tmp_path):
    cup, authors = Competition(api), [api.player("Ann"), api.player("Bob")]
    bots = [cup.bot("my_bot", owner=author.id) for author in authors]
    cup.begin()
    cup.play_out(*bots)
    text = cup.result()
    said, missing = verify(text), verify(text.partition("\n")[0], status=1)
    (file := tmp_path / "result.jsonl").write_text(text, encoding="utf-8")
    asked = CliRunner().invoke(main, ["report", str(file), "--player", "my_bot"]).output
    assert "Several players are called 'my_bot'" in asked
    for bot, author in zip(bots, ("Ann", "Bob"), strict=True):
        line, called = cup.table()[bot.id], f"'my_bot' ({bot.id}) by {author!r}"
        assert f"{line['rank']}  {called}: {line['points']:g}\n" in said
        assert called in missing


def test_an_author_has_one_finalist_however_many_bots_and_records(api, stopped_clock):
    cup = Competition(api, deadline=moment(stopped_clock() + 2000))
    ann, again, rival = api.player("Ann"), api.player("Anne"), cup.entrant("Rival")
    copies = [cup.bot(f"Copy {n}", owner=ann.id) for n in range(3)]
    copies.append(Player(**api.post("/v1/players", {"name": "Cub", "kind": "bot"}, copies[0])))
    ok(cup.put(copies[-1]))
    cup.bot("Other record's", owner=again.id)
    api.post(f"/v1/players/{again.id}/merge", {"into": ann.id})
    ok(cup.put(Player("house:expert", ""), by="admin"))
    problem(cup.nominate(copies[1], by=rival), 403, "not_yours")
    problem(cup.nominate(api.player(kind="bot", owner=ann.id)), 404, "unknown_entry")
    ok(cup.nominate(copies[0]))
    listed = ok(cup.nominate(copies[1], by=ann))["authors"]
    assert [(a["bot"], a["nominated"]) for a in listed] == [(copies[1].id, True), (rival.id, False)]

    stopped_clock.run_until(lambda: cup.read()["stage"] == "final")
    assert cup.table().keys() == {copies[1].id, rival.id}
    problem(cup.nominate(copies[2]), 409, "past_deadline")
    assert "'Copy 1'" in problem(cup.put(copies[2]), 409, "past_deadline")["detail"]
    later = {"deadline": moment(stopped_clock() + HOUR)}
    problem(api.send("PATCH", cup.own_path, json=later), 409, "past_deadline")
    problem(api.send("GET", f"{cup.own_path}/result.jsonl"), 409, "not_finished")
    ok(cup.put(copies[1], 8))


@pytest.mark.slow
def test_a_final_outlasts_a_restart_and_only_its_true_result_verifies(database, stopped_clock):
    with served(database, stopped_clock) as api:
        cup = Competition(api, trusted=True)
        bots = [cup.entrant(name) for name in ("Ace", "Ten", "Königin")]
        cup.begin()
        # The first twins are called off, and must be made up.
        (view, *_) = eventually(lambda: cup.turns(bots[0]) + cup.turns(bots[1]))
        api.post(f"/v1/games/{view['game']}/cancel")
        cup.play_until(lambda read: read["games_played"] == 2, *bots[:2])
    with served(database, stopped_clock) as api:
        cup = Competition(api, cup.id)
        finished = cup.play_out(*bots)
        games = [game for game in api.items("/v1/games") if game["ending"] != "cancelled"]
        assert (finished["status"], len(games), len(api.items("/v1/games"))) == ("closed", 6, 8)
        points = Counter()
        for game in games:
            ns, ew = game["scores"]["NS"], game["scores"]["EW"]
            points[game["seats"]["N"]] += (ns > ew) + (ns == ew) / 2
            points[game["seats"]["E"]] += (ew > ns) + (ns == ew) / 2
        assert {id_: line["points"] for id_, line in cup.table().items()} == points
        assert [line["games"] for line in finished["table"]] == [4, 4, 4]
        text = cup.result()

        # A later ruling changes the game, and neither the frozen table nor its export.
        game = games[0]
        seat = "N" if game["winner"] == "NS" else "E"
        by = next(bot for bot in bots if bot.id == game["seats"][seat])
        dispute = api.post(f"/v1/games/{game['id']}/disputes", {"complaint": "No."}, by)["id"]
        ruling = {"type": "forfeit", "seat": seat, "reason": "So."}
        api.post(f"/v1/disputes/{dispute}/rulings", ruling)
        assert (cup.read(), cup.result()) == (finished, text)
        api.post(f"/v1/players/{bots[2].id}/erase")
        assert "Königin" in text
        assert "'Königin'" not in verify(cup.result())
    assert asyncio.run(check(database)) == []

    said = verify(text)
    assert "Verified Cup: its table follows from its 6 games." in said
    assert "cancelled and played again: 2" in said
    assert CliRunner().invoke(main, ["audit", "-"], input=text).exit_code == 0
    ((private,),) = sql(database, "SELECT private FROM signing_keys")
    check_that_doctored_results_fail(text, private)


def check_that_doctored_results_fail(text, private):
    first, *rest = text.splitlines()
    exports = ["\n".join(export.lines) for export in split_exports(rest)]

    def doctored(change, games=exports, signed_again=True):
        header = json.loads(first)
        change(header["table"])
        if signed_again:
            header = signed_header(private, msgspec.convert(header["table"], FrozenTable))
        return verify("\n".join([msgspec.json.encode(header).decode(), *games]), status=1)

    def swap_names(table):
        table["names"] = dict(zip(table["names"], [*table["names"].values()][::-1], strict=True))

    assert "changed since it was signed" in doctored(swap_names, signed_again=False)
    # Even the host, who can sign any table, cannot make these follow from the games.
    assert "Its games give rank" in doctored(lambda table: table["places"][-1].update(wins=9))
    assert "Its games give rank 1" in doctored(lambda table: table["places"][0].update(rank=3))
    assert "out of order" in doctored(lambda table: table["places"].reverse())
    assert "is missing" in doctored(lambda table: table["places"].pop(0))
    assert "not one of this final's" in doctored(lambda table: table.update(places=[]))
    assert "rules or clock" in doctored(lambda table: table["terms"]["rules"].update(hands=2))
    for gone in range(len(exports)):
        assert "is missing" in doctored(bool, exports[:gone] + exports[gone + 1 :])
    assert "there twice" in doctored(bool, [*exports, exports[0]])
    altered = exports[0].replace('"rated":true', '"rated":false')
    assert "fails at event 1" in doctored(bool, [altered, *exports[1:]])


@pytest.mark.slow
@pytest.mark.parametrize("trusted", [False, True])
def test_a_bot_that_stays_away_forfeits_after_its_grace(api, database, stopped_clock, trusted):
    cup = Competition(api, grace_seconds=3, trusted=trusted)
    here, away, also_away = (cup.entrant(name) for name in ("Here", "Away", "Also away"))
    cup.arrive(here)
    cup.begin()
    began = stopped_clock()
    api.post(f"{cup.path}/resume")
    stopped_clock.run_until(lambda: stopped_clock() == began + 2000)
    eventually(lambda: cup.table()[away.id]["grace_seconds_left"] == 1)
    assert (api.items("/v1/games"), cup.table()[here.id]["grace_seconds_left"]) == ([], 3)

    stopped_clock.run_until(lambda: True)
    eventually(lambda: cup.read()["stage"] == "finished")
    assert lines_of(cup, here, away, also_away) == [[1, 4, 4, 0], [2, 0, 4, 4], [2, 0, 4, 4]]
    assert "its 6 games" in verify(cup.result())
    assert (cup.entry(here)["games"], api.items("/v1/ratings/players", pool="bots")) == (0, [])
    assert asyncio.run(check(database)) == []
    check_database(database)


@pytest.mark.slow
def test_an_outage_uses_up_neither_the_last_hour_nor_anybodys_grace(database, stopped_clock):
    with served(database, stopped_clock) as api:
        began = stopped_clock()
        due = Competition(api, deadline=moment(began + 60_000))
        cup = Competition(api, grace_seconds=0)
        bots = [cup.entrant("Ace"), cup.entrant("Ten")]
        cup.arrive(*bots)
        cup.begin()
    sql(database, "UPDATE ladders SET status = 'running'")
    back = began + 5 * HOUR
    with served(database, lambda: back) as api:
        due, cup = Competition(api, due.id), Competition(api, cup.id)
        eventually(lambda: sql(database, "SELECT FROM competitions WHERE tended_at = $1", back))
        assert api.items("/v1/games") == []
        assert [line["forfeits"] for line in cup.play_out(*bots)["table"]] == [0, 0]
        assert due.read()["stage"] == "practice"
        assert due.read()["deadline"][:19] == moment(back + 60_000)[:19]
