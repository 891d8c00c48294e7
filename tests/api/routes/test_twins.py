"""Games that share their deals."""

import re

import pytest

from meldhall_api.server.app import create_app
from meldhall_api.web.openapi import operations
from meldhall_engine.audit.verify import verify
from tests.support.api.ladders import Ladder
from tests.support.servers import eventually, problem, sql
from tests.support.service import check_database

ABOUT_A_GAME = [
    path for path, method, _ in operations(create_app(None)) if method == "GET" and "{game}" in path
]


@pytest.fixture
def twins(api):
    ladder, owner = Ladder(api, mode="pairs", trusted=True, rules={"hands": 2}), api.player("Owner")
    bot = ladder.bot(games_at_once=3, owner=owner.id)
    first, second = (game["id"] for game in ladder.deal(bot))
    return ladder, bot, owner, first, second


def test_twins_are_hidden_from_all_but_their_players_until_both_end(api, database, twins):
    ladder, bot, owner, first, second = twins
    public = ["/v1/games", f"{ladder.path}/table", "/v1/ratings/players"]

    def seen_by_all():
        return [re.sub("present|away", "", str(api.items(path))) for path in public]

    def try_routes(by):
        paths = [path.format(game=first, hand=1) for path in ABOUT_A_GAME]
        return [api.send("GET", path, by) for path in paths]

    before = seen_by_all()
    ladder.play(first, bot)
    eventually(lambda: not sql(database, "SELECT * FROM outbox"))
    assert seen_by_all() == before
    assert len(ABOUT_A_GAME) >= 7
    for onlooker in (None, "admin", owner):
        for reply in try_routes(onlooker):
            problem(reply, 403, "game_veiled")
    stream = {"Accept": "text/event-stream"}
    problem(api.send("GET", f"/v1/games/{second}/events", None, stream), 403, "game_veiled")
    complaint = {"complaint": "Show me."}
    problem(
        api.send("POST", f"/v1/games/{first}/disputes", bot, json=complaint), 403, "game_veiled"
    )
    assert api.send("GET", f"/v1/players/{bot.id}/records", owner).text == ""
    own = api.items(f"/v1/games/{first}/events", bot)
    assert [event["sealed"] for event in own if event["type"] == "deals_shared"] == [True]
    assert api.get(f"/v1/games/{first}/receipt", bot)["version"] == len(own)

    ladder.play(second, bot)
    eventually(lambda: ladder.entry(bot)["games"] == 2)
    assert {reply.status_code for reply in try_routes(None)} == {200}
    assert all(game["ending"] for game in api.items("/v1/games"))
    assert len(api.send("GET", f"/v1/players/{bot.id}/records", owner).text.splitlines()) == 2
    eventually(lambda: api.items("/v1/ratings/players"))

    def dealt(game):
        events = api.items(f"/v1/games/{game}/events")
        return [e["body"] for e in events if e["type"] == "cards_dealt" and e["body"]["hand"] < 3]

    assert dealt(first) == dealt(second)
    games = check_database(database)
    assert games[first].setup.seats_of(bot.id) != games[second].setup.seats_of(bot.id)
    assert verify(api.send("GET", f"/v1/games/{first}/export").text.splitlines()).ok


def test_cancelling_one_twin_cancels_both(api, database, twins):
    ladder, bot, _, first, second = twins
    ladder.play(first, bot)
    assert api.post(f"/v1/games/{second}/cancel")["ending"] == "cancelled"
    assert api.get(f"/v1/games/{first}")["ending"] == "cancelled"
    assert [ladder.entry(bot)[field] for field in ("games", "open_games")] == [0, 0]
    check_database(database)
