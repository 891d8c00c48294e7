"""What a released version stored must open whole, for ever."""

import asyncio
import json

import pytest

from meldhall_engine.audit.verify import verify
from meldhall_service.upkeep.rebuild import check
from tests.support.backups import FIXTURES, check_exports, load_into, restore_into
from tests.support.servers import Player, Table, served, sql
from tests.support.service import check_database

# `make quick` opens only the newest, so that it does not grow with each release.
each_fixture = pytest.mark.parametrize(
    "fixture",
    [*FIXTURES[:-1], pytest.param(FIXTURES[-1], marks=pytest.mark.smoke)],
    ids=lambda path: path.stem,
)


def within(old, new):
    """Later versions may add fields and reword an explanation, and nothing else."""
    if isinstance(old, dict):
        same = (key == "explanation" or within(value, new[key]) for key, value in old.items())
        return old.keys() <= new.keys() and all(same)
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def as_ranked_now(path, reply):
    """Up to 0.3.0, a ladder ranked a bot after one game. Its other figures stand."""
    if not (path.startswith("/v1/ladders/") and path.endswith("/table")):
        return reply
    proven = (row["status"] == "house" or row["games"] >= 30 for row in reply["items"])
    rows = zip(reply["items"], proven, strict=True)
    return reply | {"items": [row if ranked else row | {"rank": None} for row, ranked in rows]}


def test_there_is_a_stored_log():
    assert FIXTURES


@each_fixture
def test_a_stored_log_loads_replays_answers_as_it_did_and_plays_on(fixture, new_database):
    answers = json.loads(fixture.with_suffix(".json").read_text())
    url = new_database("template0")
    load_into(url, fixture.read_bytes())
    live = [game for game in check_database(url).values() if not game.end]
    assert live
    assert verify(answers["export"].splitlines()).ok

    # Time stands where the recording stopped, or a running clock would be credited for the years.
    recorded_at = sql(url, "SELECT at FROM heartbeat")[0][0]
    with served(url, lambda: recorded_at) as api:
        for path, reply in answers["replies"].items():
            assert within(as_ranked_now(path, reply), api.get(path, api.admin)), path
        check_exports(api)
        for game in live:
            players = {
                seat: Player(id_, api.post(f"/v1/players/{id_}/tokens")["token"])
                for seat, id_ in game.setup.seats.items()
            }
            hand = game.hand.number
            Table(api, game.setup.id, players).play_until(
                lambda v, n=hand: v["hand_number"] > n or v["ending"]
            )
    assert len(check_database(url)) > len(live)


@each_fixture
def test_a_stored_backup_restores_and_every_game_verifies(fixture, new_database):
    url = new_database("template0")
    restored = restore_into(url, fixture.read_bytes())
    assert restored.hands_voided == sum(not game.end for game in check_database(url).values()) > 0
    assert asyncio.run(check(url)) == []
    with served(url) as api:
        check_exports(api)
