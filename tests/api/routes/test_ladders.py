import json
import socket

import httpx
import pytest

from meldhall_engine.records import read_record
from meldhall_service.ladders import entries
from tests.support.api.ladders import Ladder
from tests.support.servers import Player, eventually, ok, problem, served
from tests.support.service import check_database


def records(api, bot, by=None, **params):
    reply = api.send("GET", f"/v1/players/{bot.id}/records", by or bot, params=params)
    assert reply.headers["content-type"] == "application/x-ndjson"
    return [json.loads(line) for line in reply.text.splitlines()]


def games_after_a_round(ladder, bot):
    """The bot's games on this ladder, once the matchmaker has dealt to it on another."""
    other = Ladder(ladder.api)
    ok(other.put(bot))
    other.deal(bot)
    for view in ladder.api.items("/v1/games"):
        if not view["ending"] and ladder.api.get(f"/v1/games/{view['id']}")["ladder"] == other.id:
            ladder.api.post(f"/v1/games/{view['id']}/cancel")
    return [ladder.entry(bot)[field] for field in ("games", "open_games")]


def test_sign_up_is_closed_and_there_is_no_ladder_unless_the_host_opens_it(api):
    refused = problem(
        api.send("POST", "/v1/signup", None, json={"name": "A"}), 403, "signup_closed"
    )
    assert "--open-signup" in refused["detail"]
    assert api.items("/v1/ladders") == []
    missing = problem(api.send("GET", "/v1/ladders/default"), 404, "unknown_ladder")
    assert "--open-signup" in missing["detail"]


@pytest.mark.smoke
def test_an_author_gets_from_sign_up_to_a_rating_with_no_help_from_the_host(database):
    with served(database, open_signup=True) as api:
        author = Player(**api.post("/v1/signup", {"name": "Ada"}, None))
        assert not api.get("/v1/me", author)["director"]
        bot = Player(**api.post("/v1/players", {"name": "Mine", "kind": "bot"}, author))
        ladder = Ladder(api, "default")
        entered = ok(ladder.put(bot, by=author))
        assert (entered["status"], entered["rating"], entered["games"]) == ("away", None, 0)

        (view,) = ladder.turns(bot, wait=60)
        assert (view["ladder"], view["rated"]) == ("default", True)
        assert sorted(view["seats"].values()) == ["house:steady"] * 3 + [bot.id]
        ladder.leave(bot)
        ladder.play(view["game"], bot)

        entry = ladder.entry(bot)
        assert (entry["status"], entry["games"], entry["owner"]) == ("left", 1, author.id)
        assert entry["low"] < entry["rating"] < entry["high"]
        assert (entry["rating"] > 1500) == (entry["wins"] == 1)
        table = {row["player"]: row for row in api.items(f"{ladder.path}/table")}
        assert table[bot.id] == entry
        assert table["house:steady"]["rating"] == 1500
        (met,) = api.items(f"{ladder.path}/entries/{bot.id}/head-to-head")
        assert (met["opponent"], met["games"], met["wins"]) == ("house:steady", 1, entry["wins"])

    with served(database, open_signup=True) as api:
        assert len(api.items("/v1/ladders")) == 1
        assert Ladder(api, "default").entry(bot) == entry
    check_database(database)


@pytest.mark.parametrize(
    ("terms", "code"), [({"trusted": True}, "wrong_mode"), ({"rules": "auction"}, "wrong_rules")]
)
def test_a_ladder_that_cannot_be_played_is_refused(api, terms, code):
    problem(api.send("POST", "/v1/ladders", json={"name": "L"} | terms), 422, code)


def test_only_a_bot_is_entered_and_only_by_those_who_answer_for_it(api):
    ladder, person, stranger = Ladder(api), api.player("Person"), api.player("Stranger")
    bot = api.player("Bot", kind="bot", owner=person.id)
    entry = f"{ladder.path}/entries/{bot.id}"
    problem(api.send("POST", "/v1/ladders", person, json={"name": "L"}), 403, "not_director")
    problem(api.send("POST", f"{ladder.path}/pause", person), 403, "not_director")
    problem(ladder.put(person), 422, "not_a_bot")
    problem(ladder.put(bot, by=stranger), 403, "not_yours")
    problem(ladder.put(Player("house:steady", ""), by="admin"), 403, "house_bot")
    problem(ladder.put(bot, 0), 400, "invalid_body")
    problem(Ladder(api, mode="pairs", trusted=True).put(bot, 1), 422, "too_few_games")
    for method, path in (("GET", entry), ("DELETE", entry), ("GET", f"{entry}/head-to-head")):
        problem(api.send(method, path), 404, "unknown_entry")
    ok(ladder.put(bot, by=person))
    problem(api.send("DELETE", entry, stranger), 403, "not_yours")
    problem(api.send("GET", f"/v1/players/{bot.id}/records", stranger), 403, "not_yours")


def test_one_owner_cannot_fill_a_ladder(api, monkeypatch):
    monkeypatch.setattr(entries, "MOST_OF_ONE_OWNER", 1)
    monkeypatch.setattr(entries, "MOST_ENTRIES", 2)
    ladder, owner = Ladder(api), api.player().id
    first = ladder.bot(owner=owner)
    problem(ladder.put(api.player(kind="bot", owner=owner)), 409, "owners_limit")
    ladder.bot()
    problem(ladder.put(api.player(kind="bot")), 409, "ladder_full")
    ok(ladder.put(first, 2))


def test_a_paused_ladder_deals_nothing_and_a_closed_one_counts_its_last_games(api):
    ladder = Ladder(api)
    bot = ladder.bot(games_at_once=2)
    assert api.post(f"{ladder.path}/pause")["status"] == "paused"
    assert games_after_a_round(ladder, bot) == [0, 0]
    games = ladder.deal(bot)
    assert len(games) == 2

    assert api.post(f"{ladder.path}/close")["status"] == "closed"
    problem(api.send("POST", f"{ladder.path}/resume"), 409, "ladder_closed")
    problem(ladder.put(bot), 409, "ladder_closed")
    problem(api.send("POST", f"/v1/games/{games[0]['id']}/cancel", bot), 403, "cannot_cancel")
    ladder.play(games[0]["id"], bot)
    api.post(f"/v1/games/{games[1]['id']}/cancel")
    assert games_after_a_round(ladder, bot) == [1, 0]


def test_two_bots_of_one_owner_never_share_an_individual_table(api, stopped_clock):
    ladder, owner = Ladder(api), api.player("Owner")
    first = ladder.bot("First", 3, owner=owner.id)
    # A bot that a bot adds has the same owner.
    second = Player(**api.post("/v1/players", {"name": "Second", "kind": "bot"}, first))
    ok(ladder.put(second, 3))
    other = ladder.bot("Other", 6)
    tables = [set(game["seats"].values()) for game in ladder.deal(first, second, other)]
    assert not any({first.id, second.id} <= table for table in tables)
    assert all(any({bot.id, other.id} <= table for table in tables) for bot in (first, second))


def test_a_bot_that_hangs_up_on_its_poll_is_no_longer_present(api, stopped_clock, poll_is_waiting):
    ladder = Ladder(api)
    bot = ladder.bot()
    api.post(f"{ladder.path}/pause")
    head = f"GET /v1/turns?wait=60 HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {bot.token}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", httpx.URL(api.url).port)) as line:
        line.sendall(head.encode())
        eventually(poll_is_waiting.is_set)
        eventually(lambda: ladder.entry(bot)["status"] == "present")
    began = stopped_clock()
    stopped_clock.run_until(lambda: ladder.entry(bot)["status"] == "away")
    # The poll itself would have lasted a minute.
    assert stopped_clock() - began < 30_000


def test_a_ruling_changes_the_table(api):
    ladder = Ladder(api, mode="pairs")
    bot = ladder.bot()
    (game,) = ladder.deal(bot)
    view = ladder.play(game["id"], bot)
    before = ladder.entry(bot)
    loser = view["seat"] if before["wins"] else "E" if view["seat"] in "NS" else "N"
    dispute = api.post(f"/v1/games/{game['id']}/disputes", {"complaint": "No."}, bot)["id"]
    api.post(f"/v1/disputes/{dispute}/rulings", {"type": "forfeit", "seat": loser, "reason": "So."})
    after = ladder.entry(bot)
    assert (after["games"], after["wins"]) == (1, 1 - before["wins"])
    assert after["rating"] != before["rating"]


def test_records_come_in_the_order_that_games_end_and_resume_without_a_gap(api):
    ladder, owner = Ladder(api, mode="pairs"), api.player("Owner")
    bot = ladder.bot(games_at_once=3, owner=owner.id)
    newest, middle, oldest = (game["id"] for game in ladder.deal(bot))
    assert records(api, bot) == []
    ladder.play(newest, bot)
    (first,) = records(api, bot, owner)
    ladder.play(oldest, bot)
    (second,) = records(api, bot, after=first["cursor"])
    assert (first["game"], second["game"], second["ladder"]) == (newest, oldest, ladder.id)
    assert records(api, bot) == [first, second]
    assert middle not in str(records(api, bot))
    assert second["hands"][0] == api.send("GET", f"/v1/games/{oldest}/hands/1/record").text
    assert read_record(second["hands"][0]).deal.keys() == set("NESW")


def test_the_host_seats_expert_as_a_rung_that_plays_only_when_it_is_met(api, stopped_clock):
    ladder, expert = Ladder(api, mode="pairs"), Player("house:expert", "")
    problem(ladder.put(expert, by=api.player("Other", director=True)), 403, "not_director")
    assert ok(ladder.put(expert, 1, by="admin"))["status"] == "house"
    bot = ladder.bot(games_at_once=4)
    tables = [set(game["seats"].values()) - {bot.id} for game in ladder.deal(bot)]
    assert sorted(map(sorted, tables)) == [["house:expert"], *[["house:steady"]] * 3]
    ok(api.send("DELETE", f"{ladder.path}/entries/house:expert"))
    assert ladder.entry(expert)["games_at_once"] == 0
