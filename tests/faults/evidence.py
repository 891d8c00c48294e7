"""What the service holds once the run is over."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import asyncpg
import msgspec

from meldhall_engine import dispute, game, tournament
from meldhall_engine.rating import pool
from meldhall_service.upkeep import rebuild

_DECODERS = {
    "g": msgspec.json.Decoder(game.Event),
    "t": msgspec.json.Decoder(tournament.Event),
    "p": msgspec.json.Decoder(pool.Event),
    "d": msgspec.json.Decoder(dispute.Event),
}


class Logged(NamedTuple):
    version: int
    hash: str
    at: int
    actor: str
    event: msgspec.Struct


@dataclass
class Evidence:
    games: dict
    tournaments: dict
    pools: dict
    disputes: dict
    names: dict
    # The scores that are shown at each path in `History.ruled`.
    ruled: dict
    texts: dict
    games_rated: dict
    exports: dict
    differences: list


async def gather(url, client, history):
    logs = {kind: defaultdict(list) for kind in _DECODERS}
    connection = await asyncpg.connect(url)
    try:
        async with connection.transaction(isolation="repeatable_read"):
            events = await connection.fetch("SELECT * FROM events ORDER BY stream, version")
            texts = await connection.fetch("SELECT id, text FROM texts")
            names = await connection.fetch("SELECT id, name FROM players")
            rated = await connection.fetch("SELECT subject, sum(games) FROM ratings GROUP BY 1")
    finally:
        await connection.close()
    for row in events:
        kind = row["stream"][0]
        event = _DECODERS[kind].decode(row["body"])
        logged = Logged(row["version"], row["hash"].hex(), row["at"], row["actor"], event)
        logs[kind][row["stream"]].append(logged)
    return Evidence(
        games=dict(logs["g"]),
        tournaments=dict(logs["t"]),
        pools=dict(logs["p"]),
        disputes=dict(logs["d"]),
        names=dict(names),
        ruled={path: (await client.get(path))["scores"] for path in history.ruled},
        texts=dict(texts),
        games_rated=dict(rated),
        exports={id_: await client.export(id_) for id_ in logs["g"]},
        differences=await rebuild.check(url),
    )
