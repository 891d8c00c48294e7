"""A competition as anybody may read it: its terms, its authors, and its final's table."""

from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from meldhall_engine.competition.final import FinalPlace, final_table
from meldhall_engine.game.views import as_datetime
from meldhall_service.accounts import players
from meldhall_service.competitions import authors, final_games, hosting
from meldhall_service.competitions.hosting import CompetitionRow
from meldhall_service.ladders import hosting as ladders
from meldhall_service.ladders.hosting import Stage, Status
from meldhall_service.ladders.standings_cache import standings_cache
from meldhall_service.runtime.context import AppContext

_ADMITTED = """
    SELECT DISTINCT coalesce(merged_into, id) FROM competition_authors JOIN players ON id = author
    WHERE ladder = $1 AND standing = 'admitted'
"""


class CompetingAuthor(Struct):
    """`bot` is the one that would play the final now. It is null until the author enters one."""

    id: str
    name: str
    bot: str | None
    bot_name: str | None
    nominated: bool


class Finalist(Struct, kw_only=True):
    """A win is a point and a draw a half. Equals share a rank. `forfeits` are among `losses`."""

    rank: int
    player: str
    name: str
    author: str
    author_name: str
    points: float
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    grace_seconds_left: int


class Competition(Struct, kw_only=True):
    """A ladder's deadline and final. It lists `authors` until the deadline, and then a `table`."""

    id: str
    name: str
    status: Status
    stage: Stage
    deadline: Annotated[datetime, Meta(description="An outage in its last hour moves it on.")]
    games: Annotated[int, Meta(description="Between each two finalists.")]
    grace_seconds: int
    open: bool
    authors: list[CompetingAuthor]
    table: list[Finalist]
    games_played: int
    games_in_all: int
    frozen_at: datetime | None


async def competition(ctx: AppContext, id_: str) -> Competition:
    ladder = await ladders.get(ctx.db, id_)
    stored = await hosting.load_row(ctx.db, ladder)
    stage = ladders.stage_of(stored.final_began_at, stored.frozen_at)
    entered = await _authors(ctx, id_) if stage == "practice" else []
    table = await _table(ctx, id_, stored) if stage != "practice" else []
    size = len(table) or sum(author.bot is not None for author in entered)
    return Competition(
        id=id_,
        name=ladder.name,
        status=ladder.status,
        stage=stage,
        deadline=as_datetime(await hosting.deadline_of(ctx, stored)),
        games=stored.games,
        grace_seconds=stored.grace_seconds,
        open=stored.open,
        authors=entered,
        table=table,
        games_played=sum(line.games for line in table) // 2,
        games_in_all=stored.games * size * (size - 1) // 2,
        frozen_at=None if stored.frozen_at is None else as_datetime(stored.frozen_at),
    )


async def _authors(ctx: AppContext, ladder: str) -> list[CompetingAuthor]:
    field = await authors.provisional_finalists(
        ctx.db, ladder, await standings_cache(ctx).of(ladder)
    )
    admitted = {row[0] for row in await ctx.db.fetch(_ADMITTED, ladder)} | field.keys()
    found = await players.find(ctx, [*admitted, *(each.bot for each in field.values())])
    listed = [
        CompetingAuthor(id_, found[id_].name, each.bot, found[each.bot].name, each.nominated)
        if (each := field.get(id_))
        else CompetingAuthor(id_, found[id_].name, None, None, False)
        for id_ in admitted
    ]
    return sorted(listed, key=lambda author: (author.name.casefold(), author.id))


async def _table(ctx: AppContext, ladder: str, stored: CompetitionRow) -> list[Finalist]:
    sql = "SELECT player, author, away_ms FROM finalists WHERE ladder = $1"
    field = {row["player"]: row for row in await ctx.db.fetch(sql, ladder)}
    if stored.frozen is None:
        places = final_table(field, await final_games.results(ctx.db, ladder))
    else:
        places = msgspec.json.decode(stored.frozen, type=list[FinalPlace])
    found = await players.find(ctx, [*field, *(row["author"] for row in field.values())])
    return [
        Finalist(
            **msgspec.structs.asdict(place),
            name=found[place.player].name,
            author=(author := field[place.player]["author"]),
            author_name=found[author].name,
            points=place.points,
            games=place.wins + place.draws + place.losses,
            grace_seconds_left=max(
                0, stored.grace_seconds - field[place.player]["away_ms"] // 1000
            ),
        )
        for place in places
    ]
