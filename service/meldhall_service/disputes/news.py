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
from meldhall_service import people, texts
from meldhall_service.callers import Caller
from meldhall_service.disputes import hearings, subjects
from meldhall_service.disputes.stream import readers
from meldhall_service.disputes.subjects import Subject
from meldhall_service.hall import Hall


class DisputeNews(NamedTuple):
    """A ruling is public. Its `reason` is only for those who `may_read` the dispute."""

    id: str
    status: Status
    subject: Subject
    ruling: Ruling | None
    may_read: bool
    reason: str | None
    appeal_by: datetime | None
    # It awaits a ruling, or the time to appeal is still running.
    current: bool
    # The viewer is the one to rule on it.
    to_rule: bool = False


async def of_matches(
    hall: Hall, viewer: Caller | None, tournament_id: str, matches: Collection[str]
) -> list[DisputeNews]:
    tournament = (await hall.tournaments.recall(tournament_id)).state
    holds = (hold for hold in tournament.holds.values() if hold.match in matches)
    # A match that was seated afresh has other games, and perhaps other players.
    return await _news(hall, viewer, [h.dispute for h in holds if tournament.leg(h.match, h.game)])


async def for_player(
    hall: Hall, viewer: Caller, tournament_id: str, matches: Collection[str]
) -> list[DisputeNews]:
    """Those that they are to rule on, those in their `matches`, and rulings that lead to these."""
    tournament = (await hall.tournaments.recall(tournament_id)).state
    holds = [hold for hold in tournament.holds.values() if hold.match not in matches]
    to_rule = [h.dispute for h in holds if h.held and await _is_to_rule(hall, viewer, h.dispute)]
    to_play = {id_ for id_ in matches if tournament.match(id_).status != "done"}
    leading = [
        hold.dispute
        for hold in holds
        if hold.ruled
        and not hold.held
        and tournament.leg(hold.match, hold.game)
        and not to_play.isdisjoint(tournament.match(hold.match).onward)
    ]
    return [
        *(each._replace(to_rule=True) for each in await _news(hall, viewer, to_rule)),
        *await of_matches(hall, viewer, tournament_id, matches),
        *(each for each in await _news(hall, viewer, leading) if each.current),
    ]


async def _is_to_rule(hall: Hall, viewer: Caller, id_: str) -> bool:
    dispute = (await hall.disputes.load(id_)).state
    if viewer.id not in (dispute.referee, dispute.case.director):
        return False
    return may_rule(dispute, viewer.id, viewer.director, await people.administrators_player(hall))


async def of_game(hall: Hall, viewer: Caller | None, game_id: str) -> list[DisputeNews]:
    """Those that have had a ruling."""
    return await _news(hall, viewer, (await hall.games.recall(game_id)).state.rulings)


async def _news(hall: Hall, viewer: Caller | None, ids: Iterable[str]) -> list[DisputeNews]:
    """The latest first."""
    disputes = [(await hall.disputes.load(id_)).state for id_ in ids]
    disputes.sort(key=lambda dispute: -dispute.steps[-1][0])
    return [await _as_news(hall, viewer, dispute) for dispute in disputes]


async def _as_news(hall: Hall, viewer: Caller | None, dispute: Dispute) -> DisputeNews:
    made = dispute.rulings[-1] if dispute.rulings else None
    may_read = viewer is not None and (viewer.is_admin or viewer.id in readers(dispute))
    reason = None
    if made and may_read:
        reason = (await texts.fetch(hall.pool, [made.text])).get(made.text.id, texts.ERASED)
    may_appeal = viewer is not None and hearings.would_take(
        dispute, Appeal(TextRef("", ""), None, actor=viewer.id, at=hall.now())
    )
    return DisputeNews(
        id=dispute.case.id,
        status=dispute.status,
        subject=await subjects.of_case(hall, dispute.case),
        ruling=made.ruling if made else None,
        may_read=may_read,
        reason=reason,
        appeal_by=as_datetime(dispute.deadline) if may_appeal else None,
        current=dispute.awaits_ruling or hall.now() <= dispute.deadline,
    )
