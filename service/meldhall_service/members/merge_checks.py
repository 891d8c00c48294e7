"""What shows that two records are two people, or keeps them from being merged just now."""

from collections.abc import Collection

import msgspec

from meldhall_engine.game.views import as_datetime
from meldhall_engine.refusals import Conflict
from meldhall_engine.season.imported_night import ImportedNight
from meldhall_engine.tournament import Tournament
from meldhall_service.ratings.rows import BULK_SECONDS, IMPORTED
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import texts

# These read whole tables, which a merge is rare enough for.
_TOURNAMENTS_NAMING_BOTH = """
    SELECT stream FROM events
    WHERE stream > 't_' AND stream < 'u' AND body LIKE ANY($1::text[] || $2)
    GROUP BY stream HAVING bool_or(body LIKE ANY($1)) AND bool_or(body LIKE ANY($2))
"""
_SHARED_GAME = """
    SELECT id FROM games WHERE players && $1 AND players && $2
        AND summary::jsonb ->> 'ending' IS DISTINCT FROM 'cancelled' LIMIT 1
"""
_SHARED_IMPORT = f"""
    SELECT pool, at FROM results
    WHERE subjects && $1 AND subjects && $2 AND starts_with(id, '{IMPORTED}_') LIMIT 1
"""
_SHARED_NIGHTS = """
    SELECT name, night FROM imported_nights WHERE players && $1 AND players && $2 ORDER BY place
"""


class CannotBeOnePerson(Conflict):
    """Refuses to merge records that played at the same time."""

    def __init__(self, names: str, evidence: str, advice: str = "") -> None:
        detail = f"{names} {evidence}, so they cannot be one person. {advice}"
        super().__init__("two_people", detail.strip())


async def check_could_be_one_person(
    ctx: AppContext, one: Collection[str], other: Collection[str], names: str
) -> None:
    """Refuse two people's lists of records unless all could be one person's."""
    patterns = ([f'%"{id_}"%' for id_ in records] for records in (one, other))
    for (id_,) in await ctx.db.fetch(_TOURNAMENTS_NAMING_BOTH, *patterns, timeout=BULK_SECONDS):
        await _check_tournament(ctx, (await ctx.tournaments.load(id_)).state, one, other, names)
    if game := await ctx.db.fetchval(_SHARED_GAME, one, other, timeout=BULK_SECONDS):
        raise CannotBeOnePerson(names, f"both sat in the online game {game}")
    if found := await ctx.db.fetchrow(_SHARED_IMPORT, one, other, timeout=BULK_SECONDS):
        day = as_datetime(found["at"]).date()
        raise CannotBeOnePerson(
            names,
            f"both sat in a game of {day} that was imported into the pool {found['pool']}",
            "If that row was wrong, void it first.",
        )
    for name, stored in await ctx.db.fetch(_SHARED_NIGHTS, one, other, timeout=BULK_SECONDS):
        _check_night(name, msgspec.json.decode(stored, type=ImportedNight), one, other, names)


def _check_night(
    name: str, night: ImportedNight, one: Collection[str], other: Collection[str], names: str
) -> None:
    """Two lines with one figure may be a night that was written down twice."""
    own, theirs = (
        {team: figure for team, figure in night.rows if any(id_ in records for id_ in team)}
        for records in (one, other)
    )
    if own.keys() & theirs.keys():
        evidence = "were partners"
    elif {*own.values()} != {*theirs.values()}:
        evidence = "have different figures"
    else:
        return
    advice = "If that is wrong, first correct it under the season's Nights."
    raise CannotBeOnePerson(names, f"{evidence} on the imported night {name}", advice)


async def _check_tournament(
    ctx: AppContext,
    tournament: Tournament,
    one: Collection[str],
    other: Collection[str],
    names: str,
) -> None:
    if not all(any(id_ in tournament.entered for id_ in records) for records in (one, other)):
        return
    ref = tournament.setup.name
    title = (await texts.fetch(ctx.db, [ref])).get(ref.id, texts.ERASED)
    own, theirs = _games_by_round(tournament, one), _games_by_round(tournament, other)
    if shared := own.keys() & theirs.keys():
        together = [round_ for round_ in shared if own[round_] & theirs[round_]]
        where = "in one game" if together else "at different tables"
        raise CannotBeOnePerson(
            names, f"sat {where} in round {min(together or shared)[1]} of {title}"
        )
    if tournament.status != "finished":
        advice = "Remove one of them from it, or merge them once it has finished."
        raise Conflict("both_playing", f"{names} are both entered in {title}. {advice}")


def _games_by_round(
    tournament: Tournament, records: Collection[str]
) -> dict[tuple[int, int], set[str]]:
    """Map each stage and round in which these records played to their games in it."""
    found: dict[tuple[int, int], set[str]] = {}
    for match in tournament.matches.values():
        for game in match.games_played:
            if any(player in records for side in game.sides for player in side):
                found.setdefault((match.stage, match.round), set()).add(game.id)
    return found
