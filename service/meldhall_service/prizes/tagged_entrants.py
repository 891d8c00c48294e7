"""Which entrants are in the running for a tag's prizes.

That is noted when a tournament ends, so that a tag given or taken off later moves no old prize.
The note has entrants and the id of the prize's text, and neither a player nor a tag.
"""

from collections.abc import Mapping

from meldhall_engine.tournament import Tournament
from meldhall_engine.tournament.prizes.awards import TaggedEntrants
from meldhall_engine.tournament.prizes.contenders import eligible_people_by_entrant
from meldhall_service.accounts import tags
from meldhall_service.projections import jobs
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import texts

_NOTE = """
    INSERT INTO tagged_entrants (tournament, tag, wholly, partly) VALUES ($1, $2, $3, $4)
    ON CONFLICT (tournament, tag) DO UPDATE SET wholly = $3, partly = $4 WHERE $5
"""


async def by_current_tags(ctx: AppContext, tournament: Tournament) -> dict[str, TaggedEntrants]:
    """Return each prize tag's entrants, by today's tags. A key is the id of a tag's text."""
    if not (wanted := tournament.setup.prizes.tags):
        return {}
    people = eligible_people_by_entrant(tournament)
    held = await tags.of_players(ctx.db, set().union(*people.values()))
    return {
        id_: TaggedEntrants(
            {each for each, players in people.items() if all(tag in held[p] for p in players)},
            {each for each, players in people.items() if any(tag in held[p] for p in players)},
        )
        for id_, tag in (await texts.fetch(ctx.db, wanted)).items()
    }


async def noted_or_current(
    ctx: AppContext, tournament: Tournament, now: Mapping[str, TaggedEntrants]
) -> dict[str, TaggedEntrants]:
    """Return those who count: as they were noted if the tournament is over, or else as `now`."""
    if not (now and tournament.ending):
        return dict(now)
    sql = "SELECT tag, wholly, partly FROM tagged_entrants WHERE tournament = $1 AND tag = ANY($2)"
    rows = await ctx.db.fetch(sql, tournament.setup.id, list(now))
    return {
        **now,
        **{tag: TaggedEntrants(set(wholly), set(partly)) for tag, wholly, partly in rows},
    }


async def note(ctx: AppContext, tournament_id: str, *, afresh: bool) -> None:
    """Note a finished tournament's tagged entrants. Unless `afresh`, earlier notes stand."""
    tournament = (await ctx.tournaments.load(tournament_id)).state
    if tournament.ending:
        for tag, (wholly, partly) in (await by_current_tags(ctx, tournament)).items():
            await ctx.db.execute(_NOTE, tournament_id, tag, sorted(wholly), sorted(partly), afresh)


async def on_finished(ctx: AppContext, job: jobs.NoteTaggedEntrants) -> None:
    await note(ctx, job.tournament, afresh=True)
