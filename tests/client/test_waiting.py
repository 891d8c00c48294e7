"""The client takes turns from replies to its moves and from its poll, and answers each once."""

import httpx
import pytest

from meldhall_client import Client, open_games, playing
from tests.client.test_client import ends, first_move, seat_a_pair
from tests.support.api.knockouts import Cup
from tests.support.servers import eventually


@pytest.fixture
def requests(monkeypatch):
    """The path's last word and the query of each request that the client sends."""
    sent, send = [], httpx.Client.send

    def noting(self, request, **options):
        if "follow_redirects" not in options:
            sent.append((request.url.path.rpartition("/")[2], request.url.params))
        return send(self, request, **options)

    monkeypatch.setattr(httpx.Client, "send", noting)
    return sent


def test_a_game_is_played_to_its_end_while_the_poll_rests(api, requests, monkeypatch):
    monkeypatch.setattr(playing, "_POLL_PAUSE_SECONDS", 3600)
    bot, games = seat_a_pair(api, 1)
    asked = []
    with Client(api.url, bot.token) as client:
        assert ends(client, lambda v: asked.append(v.turn) or v.legal[0], 1) == [*games]
    assert asked == sorted(set(asked))
    assert [query["wait"] for what, query in requests if what == "moves"] == ["20"] * len(asked)


def test_with_many_games_moves_do_not_wait(api, requests, monkeypatch):
    monkeypatch.setattr(open_games, "MOST_WAITING", 0)
    bot, games = seat_a_pair(api, 2)
    with Client(api.url, bot.token) as client:
        assert set(ends(client, first_move, 2)) == games
    assert {"wait" in query for what, query in requests if what == "moves"} == {False}


def test_a_turn_is_answered_again_if_play_resumes_before_the_refusal_arrives(api, monkeypatch):
    cup = Cup(api, 2)
    table = cup.table("s1r1m1")
    first = table.acting()
    asked, polled, send, offer = [], [], httpx.Client.send, playing._RequestThreads._offer

    def noting(self, view, **source):
        offer(self, view, **source)
        polled.append(view.turn)

    def slow_refusal(self, request, **options):
        reply = send(self, request, **options)
        if reply.status_code == 409:
            api.post(f"{cup.path}/resume")
            eventually(lambda: len(polled) > 1)
        return reply

    def pausing(view):
        asked.append(view.turn)
        if len(asked) == 1:
            api.post(f"{cup.path}/pause")
            eventually(lambda: table.view()["paused"])
        return view.legal[0]

    monkeypatch.setattr(playing, "_POLL_PAUSE_SECONDS", 0)
    monkeypatch.setattr(playing._RequestThreads, "_offer", noting)
    monkeypatch.setattr(httpx.Client, "send", slow_refusal)
    with Client(api.url, table.players[first["seat"]].token) as client:
        list(client.play(pausing, until=lambda: table.view()["turn"] > first["turn"]))
    assert asked == [first["turn"]] * 2
