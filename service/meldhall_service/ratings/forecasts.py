"""Each side's chance at a table that somebody proposes."""

from msgspec import Struct

from meldhall_engine.game.setup import is_house
from meldhall_engine.rating.model import PROVISIONAL_GAMES, make_rater
from meldhall_engine.rating.pairings import Team, subject_of, subjects_in
from meldhall_engine.refusals import Invalid
from meldhall_service.accounts import merges, players
from meldhall_service.ratings import pools
from meldhall_service.ratings.leaderboards import deviation_of
from meldhall_service.ratings.rows import skills_decoder
from meldhall_service.runtime.context import AppContext


class SideForecast(Struct, kw_only=True):
    """`provisional` if any of its players is. Somebody with no rating counts as a newcomer."""

    players: Team
    names: list[str]
    rating: float
    deviation: float | None
    provisional: bool
    chance: float


class Forecast(Struct):
    pool: str
    sides: list[SideForecast]


async def forecast(ctx: AppContext, sides: tuple[Team, ...], pool: str | None) -> Forecast:
    if [len(side) for side in sides] not in ([2, 2], [1, 1, 1]):
        raise Invalid("wrong_sides", "A table is two sides of two players, or three of one.")
    merged = await merges.load(ctx.db)
    sides = tuple(tuple(map(merged.person, side)) for side in sides)
    seated = await players.find(ctx, (player for side in sides for player in side))
    for id_, player in seated.items():
        if sum(id_ in side for side in sides) > 1 and not is_house(id_):
            raise Invalid("both_sides", f"{player.name} cannot sit on more than one side.")
        # A bot can play both hands of a partnership.
        if player.kind == "human" and (id_, id_) in sides:
            raise Invalid(
                "own_partner", f"{player.name} is named twice. Choose a partner for them."
            )
    if pool is None:
        pool = await pools.built_in_pool_for(ctx, seated, three_handed=len(sides) == 3)
    pools.check_seats(await pools.get(ctx, pool), sum(map(len, sides)))

    model = await pools.model_of(ctx.db, pool)
    ratings = make_rater(model)
    sql = "SELECT skill FROM ratings WHERE pool = $1 AND subject = ANY($2)"
    rows = await ctx.db.fetch(sql, pool, subjects_in(sides))
    ratings.skills = dict(skills_decoder.decode(row["skill"]) for row in rows)
    table = ratings.seat(sides, ctx.now())

    def for_side(side: Team, chance: float) -> SideForecast:
        rating = ratings.rating(table, subject_of(side))
        return SideForecast(
            players=side,
            names=[seated[player].name for player in side],
            rating=round(rating.value, 2),
            deviation=deviation_of(model, rating),
            provisional=any(table[player].games < PROVISIONAL_GAMES for player in side),
            chance=round(chance, 4),
        )

    return Forecast(pool, list(map(for_side, sides, ratings.forecast(table, sides))))
