import itertools
import os
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from meldhall_client import Bid, BotFailed, Client, Refused, Unreachable
from tests.support.servers import ADMIN_TOKEN, PATIENCE_SECONDS, eventually, serve_process

ONE_HAND = {"preset": "standard", "hands": 1}
HOST_DEALS = {"first_dealer": "host"}


def first_move(view):
    return view.legal[0]


def seat_a_pair(api, games):
    bot = api.player("Bot", kind="bot")
    seats = {"N": bot.id, "S": bot.id, "E": "house:steady", "W": "house:steady"}
    body = {"seats": seats, "rules": ONE_HAND}
    return bot, {api.post("/v1/games", body)["id"] for _ in range(games)}


def ends(client, bot, count):
    give_up = time.monotonic() + PATIENCE_SECONDS
    games = client.play(bot, until=lambda: time.monotonic() > give_up)
    return [view.game for view in itertools.islice(games, count)]


@pytest.fixture
def lose_replies(monkeypatch):
    """The server acts on each request, and the client does not hear of those chosen."""

    def lose(chosen):
        send, numbers = httpx.Client.send, itertools.count()

        def lossy(self, request, **options):
            reply = send(self, request, **options)
            # The tests' own client passes this option, and loses nothing.
            if "follow_redirects" not in options and chosen(next(numbers)):
                raise httpx.ReadError("lost")
            return reply

        monkeypatch.setattr(httpx.Client, "send", lossy)

    return lose


@pytest.mark.smoke
def test_games_are_played_at_once_in_the_callers_thread_though_replies_are_lost(api, lose_replies):
    bot, games = seat_a_pair(api, 4)
    asked = []

    def noting(view):
        asked.append((view.game, view.turn, threading.current_thread()))
        return view.legal[0]

    lose_replies(lambda number: number % 4 == 3)
    with Client(api.url, bot.token) as client:
        assert sorted(ends(client, noting, 4)) == sorted(games)
    assert {game for game, _, _ in asked[: len(asked) // 2]} == games
    assert len(set(asked)) == len(asked)
    assert {thread for _, _, thread in asked} == {threading.current_thread()}


def test_a_bot_is_added_once_and_gets_a_token_though_the_first_replies_are_lost(api, lose_replies):
    author = api.player("Ann")
    lose_replies(lambda number: number in (0, 2))
    with Client(api.url, author.token) as client:
        bot = client.add_bot("Ann's bot")
        names = [player["name"] for player in client.items("/v1/players", limit=1)]
    assert names.count("Ann's bot") == names.count("Ann") == 1
    assert api.get("/v1/me", bot)["owner"] == author.id


def test_play_goes_on_after_the_server_is_killed_and_started_again(database, tmp_path):
    env = os.environ | {"MELDHALL_DATABASE_URL": database, "MELDHALL_ADMIN_TOKEN": ADMIN_TOKEN}
    with serve_process(tmp_path, env=env) as (server, api), ThreadPoolExecutor(1) as pool:
        bot, games = seat_a_pair(api, 2)

        def killing(view):
            if view.tricks:
                server.kill()
            return view.legal[0]

        with Client(api.url, bot.token, patience=0) as client:
            playing = pool.submit(ends, client, killing, 2)
            server.wait(PATIENCE_SECONDS)
            with serve_process(tmp_path, httpx.URL(api.url).port, env):
                assert set(playing.result()) == games


def test_a_move_that_comes_too_late_is_dropped_and_the_other_game_goes_on(api):
    bot, games = seat_a_pair(api, 2)

    def overtaken(view):
        if view.game == min(games):
            api.post(f"/v1/games/{view.game}/cancel")
        return view.legal[0]

    with Client(api.url, bot.token) as client:
        assert ends(client, overtaken, 2) == sorted(games)


@pytest.mark.parametrize(
    ("bot", "said"), [(lambda _: Bid(1), "illegal move"), (lambda _: 1 / 0, "ZeroDivisionError")]
)
def test_a_bot_that_goes_wrong_is_reported_with_its_view(api, bot, said):
    player, (game,) = seat_a_pair(api, 1)
    with Client(api.url, player.token) as client, pytest.raises(BotFailed, match=said) as caught:
        ends(client, bot, 1)
    waiting = api.get(f"/v1/games/{game}", player)
    assert (caught.value.view.turn, [*caught.value.view.hand]) == (waiting["turn"], waiting["hand"])


def test_a_download_that_breaks_goes_on_from_the_last_whole_game(api, monkeypatch):
    bot, games = seat_a_pair(api, 3)
    iter_bytes = httpx.Response.iter_bytes

    def breaking(reply):
        first, _, rest = b"".join(iter_bytes(reply)).partition(b"\n")
        yield first + b"\n" + rest[:20]
        if rest:
            raise httpx.ReadError("lost")

    with Client(api.url, bot.token) as client:
        ends(client, first_move, 3)
        whole = list(client.records(bot.id))
        monkeypatch.setattr(httpx.Response, "iter_bytes", breaking)
        assert list(client.records(bot.id)) == whole
    assert sorted(record["game"] for record in whole) == sorted(games)


def test_a_refusal_is_not_tried_again(api):
    with Client(api.url, "mh_wrong") as client, pytest.raises(Refused) as caught:
        ends(client, first_move, 1)
    assert caught.value.problem["status"] == 401


def test_patience_runs_out():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        client = Client(f"http://127.0.0.1:{closed.getsockname()[1]}", patience=0.1)
        with client, pytest.raises(Unreachable, match=r"Cannot reach http://127\.0\.0\.1"):
            client.request("GET", "/v1/me")


def seated_unasked(api, bot, games):
    """Games of a stranger's, in each of which it is the bot's turn."""
    stranger = api.player("Stranger")
    seats = {"N": bot.id, "S": stranger.id, "E": "house:steady", "W": "house:steady"}
    body = {"seats": seats, "dealer": "W", "rules": HOST_DEALS | {"preset": "double-deck"}}
    return {api.post("/v1/games", body, stranger)["id"] for _ in range(games)}


def test_games_that_a_stranger_starts_neither_hold_up_nor_stop_one_that_counts(api, monkeypatch):
    bot = api.player("Bot", kind="bot")
    unasked = seated_unasked(api, bot, 12)
    seats = {"N": bot.id, "S": bot.id, "E": "house:steady", "W": "house:steady"}
    body = {"seats": seats, "rules": ONE_HAND | HOST_DEALS, "dealer": "W", "rated": True}
    rated, asked, failures = api.post("/v1/games", body)["id"], [], []

    polls, send = [], httpx.Client.send

    def noting_polls(self, request, **options):
        if request.url.path == "/v1/turns":
            polls.append(request)
        return send(self, request, **options)

    monkeypatch.setattr(httpx.Client, "send", noting_polls)

    def single_deck_only(view):
        # By its second poll, the client has queued every turn that the first one gave.
        eventually(lambda: len(polls) > 1)
        asked.append(view.game)
        if view.game == rated:
            return view.legal[0]
        return Bid(1) if len(asked) % 4 else None

    with Client(api.url, bot.token) as client:
        give_up, ended = time.monotonic() + PATIENCE_SECONDS, []
        for last in client.play(
            single_deck_only,
            until=lambda: (ended and len(failures) == 12) or time.monotonic() > give_up,
            on_casual_failure=failures.append,
        ):
            ended.append(last.game)
    assert (ended, {each.view.game for each in failures}) == ([rated], unasked)
    assert asked.index(rated) <= 1
