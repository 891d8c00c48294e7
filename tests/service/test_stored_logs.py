"""What a released version stored must open whole, for ever."""

import asyncio
import json
from itertools import groupby
from pathlib import Path

import pytest

from meldhall_engine.audit.verify import verify
from meldhall_service.store.migrate import migrate
from tests.support.halls import check_database
from tests.support.servers import Player, Table, served, sql

FIXTURES = sorted((Path(__file__).parents[1] / "fixtures").glob("*.jsonl"))


def restore(url, schema, lines):
    asyncio.run(migrate(url, schema))
    sql(url, "DELETE FROM players")
    for table, group in groupby(lines, key=lambda line: line["table"]):
        columns = sql(
            url,
            "SELECT column_name, is_identity FROM information_schema.columns"
            " WHERE table_name = $1 AND table_schema = 'public' AND is_generated = 'NEVER'",
            table,
        )
        names = ", ".join(name for name, _ in columns)
        sql(
            url,
            f"INSERT INTO {table} ({names}) OVERRIDING SYSTEM VALUE"
            f" SELECT {names} FROM json_populate_recordset(null::{table}, $1)",
            json.dumps([line["row"] for line in group]),
        )
        for name in (name for name, identity in columns if identity == "YES"):
            sequence = f"pg_get_serial_sequence('{table}', '{name}')"
            sql(url, f"SELECT setval({sequence}, max({name})) FROM {table}")
    asyncio.run(migrate(url))


def within(old, new):
    """Later versions may add fields, and nothing else."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def test_there_is_a_stored_log():
    assert FIXTURES


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_a_stored_log_loads_replays_answers_as_it_did_and_plays_on(fixture, new_database):
    header, *lines = map(json.loads, fixture.read_text().splitlines())
    url = new_database("template0")
    restore(url, header["schema"], lines)
    live = [game for game in check_database(url).values() if not game.end]
    assert live
    assert verify(header["export"].splitlines()).ok

    # Time stands where the recording stopped, or a running clock would be credited for the years.
    recorded_at = sql(url, "SELECT at FROM heartbeat")[0][0]
    with served(url, lambda: recorded_at) as api:
        for path, reply in header["replies"].items():
            assert within(reply, api.get(path, api.admin)), path
        for game in api.items("/v1/games"):
            assert verify(api.send("GET", f"/v1/games/{game['id']}/export").text.splitlines()).ok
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
