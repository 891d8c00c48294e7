"""The yardstick for a move: a Litestar route that inserts one row, and checks nobody's token.

It has the same pool, event loop and HTTP parser as Meldhall.
"""

import os

import uvicorn
from litestar import Litestar, post
from litestar.params import JSONBody
from msgspec import Struct

from meldhall_api.server import event_loop
from meldhall_api.server.http_server import tune_garbage_collector
from meldhall_service.store.connector import Connector


class Row(Struct):
    game: str
    turn: int
    card: str


async def main() -> None:
    pool = await Connector(os.environ["MELDHALL_DATABASE_URL"]).pool()
    await pool.execute(
        "CREATE TABLE bare (game text, turn integer, card text, PRIMARY KEY (game, turn))"
    )

    @post("/rows")
    async def insert(data: JSONBody[Row]) -> Row:
        await pool.execute("INSERT INTO bare VALUES ($1, $2, $3)", data.game, data.turn, data.card)
        return data

    config = uvicorn.Config(
        Litestar([insert], openapi_config=None, logging_config=None),
        port=int(os.environ["MELDHALL_PORT"]),
        timeout_keep_alive=75,
        log_config=None,
        access_log=False,
    )
    tune_garbage_collector()
    await uvicorn.Server(config).serve()


if __name__ == "__main__":
    event_loop.run(main())
