"""A finished competition's result: its signed table, and its games as they stood then."""

from collections.abc import AsyncIterator

import msgspec

from meldhall_engine.competition.final import FinalPlace
from meldhall_engine.competition.result import FrozenTable, signed_header
from meldhall_engine.refusals import Conflict
from meldhall_service.accounts import players
from meldhall_service.competitions import final_games, hosting
from meldhall_service.games import proofs
from meldhall_service.ladders import hosting as ladders
from meldhall_service.runtime.context import AppContext

_GAMES_OF_A_PAIR = """
    SELECT game, version FROM final_games
    WHERE ladder = $1 AND one = $2 AND other = $3 ORDER BY number, game
"""


async def export_result(ctx: AppContext, id_: str) -> AsyncIterator[bytes]:
    """Yield the file a game at a time. What can be refused is refused before the first."""
    ladder = await ladders.get(ctx.db, id_)
    stored = await hosting.load_row(ctx.db, ladder)
    if stored.frozen is None or stored.frozen_at is None:
        raise Conflict("not_finished", "There is no result until the final has been played.")
    final = await final_games.final_of(ctx.db, ladder, stored)
    authors = await final_games.authors_by_finalist(ctx.db, id_)
    # Names are not stored with the table, so that erasing somebody reaches it too.
    found = await players.find(ctx, [*authors, *authors.values()])
    table = FrozenTable(
        ladder=id_,
        name=ladder.name,
        terms=ladder.terms,
        games=stored.games,
        frozen_at=stored.frozen_at,
        places=msgspec.json.decode(stored.frozen, type=list[FinalPlace]),
        authors=authors,
        names={player: found[player].name for player in sorted(found)},
    )
    header = signed_header(await proofs.signing_key(ctx), table)

    async def pieces() -> AsyncIterator[bytes]:
        yield msgspec.json.encode(header) + b"\n"
        for pair in final.pairs:
            for game, version in await ctx.db.fetch(_GAMES_OF_A_PAIR, id_, *pair):
                yield await proofs.export_at_version(ctx, game, version)

    return pieces()
