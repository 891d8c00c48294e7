"""How a player's or a partnership's rating came to be, game by game."""

from datetime import datetime

from msgspec import Struct

from meldhall_engine.game.views import as_datetime
from meldhall_engine.rating.explanation import Outcome, explain
from meldhall_engine.rating.model import PROVISIONAL_GAMES
from meldhall_engine.rating.pairings import subject_of
from meldhall_engine.rating.parameters import Model
from meldhall_engine.scores.results import Result
from meldhall_service.accounts import players
from meldhall_service.projections import conduct_tallies
from meldhall_service.ratings import pools
from meldhall_service.ratings.leaderboards import deviation_of
from meldhall_service.ratings.rows import IMPORTED, priors_decoder, results_decoder
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.paging import Page, Window

# A result that is logged and not yet rated has no prior, and waits for the next look.
# Given a plain join or `coalesce`, PostgreSQL expects one row, and sorts all of a player's games.
_IN_PLACE = """
    SELECT pool, at, id, body, skills FROM results, LATERAL (
        SELECT skills FROM priors
        WHERE (pool, at, result) = (results.pool, results.at, results.id) LIMIT 1
    ) AS prior
    WHERE subjects[{}] = $1 AND ($2::text IS NULL OR pool = $2)
    ORDER BY at DESC, id DESC LIMIT $3::bigint + $4::bigint
"""
# A game has at most four players and two partnerships, and each place has an index of its own.
_GAMES = f"""
    SELECT pool, body, skills
    FROM (({") UNION ALL (".join(map(_IN_PLACE.format, range(1, 7)))})) AS played
    ORDER BY at DESC, id DESC OFFSET $3 LIMIT $4
"""


class RatingChange(Struct, kw_only=True):
    """`side` is the subject's place in `sides`, and `chance` was its chance of winning.

    `result` is the id of the game, unless it was imported. `scores` is empty if none is known.
    `luck` is what each side's cards were worth in points, and is null except for an online game.
    """

    pool: str
    result: str
    imported: bool
    at: datetime
    sides: tuple[tuple[str, ...], ...]
    scores: tuple[int, ...]
    luck: tuple[int, ...] | None
    side: int
    outcome: Outcome
    chance: float
    before: float
    change: float
    rating: float
    deviation: float | None
    games: int
    provisional: bool
    explanation: str


async def history(
    ctx: AppContext, team: list[str], pool: str | None, window: Window
) -> Page[RatingChange]:
    found = await players.find(ctx, team)
    if pool is not None:
        await pools.get(ctx, pool)
    subject = subject_of(found[id_].merged_into or id_ for id_ in team)
    rows = await ctx.db.fetch(_GAMES, subject, pool, window.offset, window.limit + 1)
    games = [(row["pool"], results_decoder.decode(row["body"]), row["skills"]) for row in rows]
    models = {id_: await pools.model_of(ctx.db, id_) for id_ in {row["pool"] for row in rows}}
    seated = {player for _, result, _ in games for side in result.sides for player in side}
    names = {id_: player.name for id_, player in (await players.find(ctx, seated)).items()}
    return window.of_rows(
        games,
        lambda _: window.offset + window.limit,
        lambda game: _change(subject, names, models[game[0]], *game),
    )


async def locate_real_card_game(ctx: AppContext, game: str) -> tuple[str, str | None] | None:
    """The tournament of a game played with real cards, and its match unless it was struck."""
    if not (id_ := await conduct_tallies.tournament_of_real_card_game(ctx.db, game)):
        return None
    tournament = (await ctx.tournaments.load(id_)).state
    return id_, next((match for match in tournament.matches if tournament.leg(match, game)), None)


def _change(
    subject: str, names: dict[str, str], model: Model, pool: str, result: Result, prior: str
) -> RatingChange:
    skills = {each: skill for each, skill in priors_decoder.decode(prior).items() if skill}
    change = explain(model, skills, result, subject, names)
    before, after = change.before, change.after
    return RatingChange(
        pool=pool,
        result=result.id,
        imported=result.id.startswith(f"{IMPORTED}_"),
        at=as_datetime(result.at),
        sides=result.sides,
        scores=result.scores,
        luck=result.luck or None,
        side=change.side,
        outcome=change.outcome,
        chance=change.chance,
        before=round(before.value, 2),
        change=change.points,
        rating=round(after.value, 2),
        deviation=deviation_of(model, after),
        games=after.games,
        provisional=after.games < PROVISIONAL_GAMES,
        explanation=change.explanation,
    )
