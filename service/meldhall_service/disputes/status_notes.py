"""How disputes stand, for the pages of the games that they are about."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from meldhall_engine.dispute import Appeal, Dispute
from meldhall_engine.dispute.decide import may_rule
from meldhall_engine.dispute.state import Status
from meldhall_engine.game.views import as_datetime
from meldhall_engine.rulings import Ruling
from meldhall_engine.streams.text_refs import TextRef
from meldhall_service.accounts import people
from meldhall_service.disputes import disputed_games, page_views
from meldhall_service.disputes.disputed_games import DisputedGame
from meldhall_service.projections.dispute_stream import readers
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import texts
from meldhall_service.tournaments.hidden_standings import may_see_result


class StatusNote(NamedTuple):
    """How one dispute stands. A ruling is public, but its `reason` is for those who `may_read`."""

    id: str
    status: Status
    subject: DisputedGame
    ruling: Ruling | None
    may_read: bool
    reason: str | None
    appeal_by: datetime | None
    # It awaits a ruling, or the time to appeal is still running.
    current: bool
    # The viewer is the one to rule on it.
    to_rule: bool = False


async def of_matches(
    ctx: AppContext, viewer: Caller | None, tournament_id: str, matches: Collection[str]
) -> list[StatusNote]:
    tournament = (await ctx.tournaments.load_cached(tournament_id)).state
    holds = (hold for hold in tournament.holds.values() if hold.match in matches)
    # A match that was seated afresh has other games, and perhaps other players.
    current = (hold for hold in holds if tournament.leg(hold.match, hold.game))
    shown = (h for h in current if may_see_result(viewer, tournament, tournament.match(h.match)))
    return await _notes_for(ctx, viewer, [hold.dispute for hold in shown])


async def for_player(
    ctx: AppContext, viewer: Caller, tournament_id: str, matches: Collection[str]
) -> list[StatusNote]:
    """Notes on disputes that a player is to rule on, that are in their `matches`, or lead there."""
    tournament = (await ctx.tournaments.load_cached(tournament_id)).state
    holds = [hold for hold in tournament.holds.values() if hold.match not in matches]
    to_rule = [h.dispute for h in holds if h.held and await _is_to_rule(ctx, viewer, h.dispute)]
    to_play = {id_ for id_ in matches if tournament.match(id_).status != "done"}
    leading = [
        hold.dispute
        for hold in holds
        if hold.ruled
        and not hold.held
        and tournament.leg(hold.match, hold.game)
        and may_see_result(viewer, tournament, tournament.match(hold.match))
        and not to_play.isdisjoint(tournament.match(hold.match).onward)
    ]
    return [
        *(each._replace(to_rule=True) for each in await _notes_for(ctx, viewer, to_rule)),
        *await of_matches(ctx, viewer, tournament_id, matches),
        *(each for each in await _notes_for(ctx, viewer, leading) if each.current),
    ]


async def _is_to_rule(ctx: AppContext, viewer: Caller, id_: str) -> bool:
    dispute = (await ctx.disputes.load(id_)).state
    if viewer.id not in (dispute.referee, *dispute.case.directors):
        return False
    return may_rule(dispute, viewer.id, viewer.director, await people.administrators_player(ctx))


async def of_game(ctx: AppContext, viewer: Caller | None, game_id: str) -> list[StatusNote]:
    """Notes on a game's disputes that have had a ruling."""
    return await _notes_for(ctx, viewer, (await ctx.games.load_cached(game_id)).state.rulings)


async def _notes_for(
    ctx: AppContext, viewer: Caller | None, ids: Iterable[str]
) -> list[StatusNote]:
    """Notes on these disputes, the latest first."""
    disputes = [(await ctx.disputes.load(id_)).state for id_ in ids]
    disputes.sort(key=lambda dispute: -dispute.steps[-1][0])
    return [await _note_for(ctx, viewer, dispute) for dispute in disputes]


async def _note_for(ctx: AppContext, viewer: Caller | None, dispute: Dispute) -> StatusNote:
    made = dispute.rulings[-1] if dispute.rulings else None
    may_read = viewer is not None and (viewer.is_admin or viewer.id in readers(dispute))
    reason = None
    if made and may_read:
        reason = (await texts.fetch(ctx.db, [made.text])).get(made.text.id, texts.ERASED)
    may_appeal = viewer is not None and page_views.would_accept(
        dispute, Appeal(TextRef("", ""), None, actor=viewer.id, at=ctx.now())
    )
    return StatusNote(
        id=dispute.case.id,
        status=dispute.status,
        subject=await disputed_games.of_case(ctx, dispute.case),
        ruling=made.ruling if made else None,
        may_read=may_read,
        reason=reason,
        appeal_by=as_datetime(dispute.deadline) if may_appeal else None,
        current=dispute.awaits_ruling or ctx.now() <= dispute.deadline,
    )
