"""What a page needs beside a dispute: who and what it is about, and what its reader may do."""

from msgspec import Struct
from msgspec.structs import replace

from meldhall_engine.core.seats import Side
from meldhall_engine.dispute import Appeal, Appoint, Command, Dispute, Reply, Withdraw, decide
from meldhall_engine.dispute.decide import may_rule
from meldhall_engine.dispute.state import Status
from meldhall_engine.refusals import Refusal
from meldhall_engine.streams.text_refs import TextRef
from meldhall_service.accounts import people
from meldhall_service.accounts.players import find
from meldhall_service.disputes import disputed_games, views
from meldhall_service.disputes.disputed_games import DisputedGame
from meldhall_service.disputes.views import DisputeView
from meldhall_service.runtime.callers import ADMIN, Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.paging import Page, Window

_NO_TEXT = TextRef("", "")
_AWAITING: tuple[Status, ...] = ("appealed", "open")
_RECENT = Window(None, 200)
_MOST_REFEREES = 2000
_THE_ADMINISTRATOR = "The administrator"


class ListedDispute(Struct):
    """One line in a list of disputes."""

    id: str
    status: Status
    hand: int | None
    subject: DisputedGame
    yours_to_rule: bool


class DisputePage(Struct, kw_only=True):
    """All that a dispute's page shows, and what its reader may do.

    `referees` are those whom the reader may appoint, and `people` those named in the steps.

    `judges` are the names of those who may rule now. `side` is the reader's, if they played.
    """

    view: DisputeView
    subject: DisputedGame
    people: dict[str, str]
    judges: list[str]
    side: int | None
    may_be_a_player: bool
    may_rule: bool
    may_attach: bool
    may_withdraw: bool
    may_appeal_for: list[Side]
    may_reply_for: list[Side]
    referees: dict[str, str] | None


async def dispute_page(ctx: AppContext, caller: Caller, dispute_id: str) -> DisputePage:
    view = await views.get(ctx, caller, dispute_id)
    dispute = (await ctx.disputes.load_cached(dispute_id)).state
    case, administrator = dispute.case, await people.administrators_player(ctx)
    subject = await disputed_games.of_case(ctx, case)
    named = {id_ for step in view.steps for id_ in (step.by, step.referee) if id_} - {ADMIN.id}
    names = {id_: player.name for id_, player in (await find(ctx, named)).items()}
    runs_or_plays = caller.is_in_charge(*case.directors) or caller.id in case.seats.values()

    def allows(command: Command) -> bool:
        asked = replace(command, actor=caller.id, at=ctx.now(), administrator=administrator)
        return would_accept(dispute, asked)

    referees = None
    if allows(Appoint("")):
        known = await _possible_referees(ctx, dispute)
        referees = {id_: name for id_, name in known.items() if allows(Appoint(id_))}
    return DisputePage(
        view=view,
        subject=subject,
        people=names | {ADMIN.id: _THE_ADMINISTRATOR},
        judges=await _judge_names(ctx, dispute, administrator),
        side=subject.leg.side_of(caller.id) if subject.leg else None,
        may_be_a_player=caller.is_admin and administrator is None,
        may_rule=may_rule(dispute, caller.id, caller.director, administrator),
        may_attach=runs_or_plays and dispute.awaits_ruling and not case.online,
        may_withdraw=allows(Withdraw()),
        may_appeal_for=[side for side in subject.sides if allows(Appeal(_NO_TEXT, side))],
        may_reply_for=[side for side in subject.sides if allows(Reply(_NO_TEXT, side))],
        referees=referees,
    )


def would_accept(dispute: Dispute, command: Command) -> bool:
    """Whether the decider would accept a command, so that a page offers only what will work."""
    try:
        decide(dispute, command)
    except Refusal:
        return False
    return True


async def list_awaiting_first(
    ctx: AppContext, caller: Caller, tournament: str | None, window: Window
) -> Page[ListedDispute]:
    """List disputes newest first, after all those that await a ruling, however old."""
    page = await views.list_visible(ctx, caller, tournament, None, window)
    found = []
    for status in _AWAITING if window.after is None else ():
        found += (await views.list_visible(ctx, caller, tournament, status, _RECENT)).items
    found += [each for each in page.items if each.status not in _AWAITING]
    return Page([await _listed(ctx, caller, each.id) for each in found], page.next)


async def list_for_game(
    ctx: AppContext, caller: Caller, subject: DisputedGame
) -> list[ListedDispute]:
    """Those of the caller's recent disputes that are about this game."""
    page = await views.list_visible(ctx, caller, subject.tournament, None, _RECENT)
    cases = [(await ctx.disputes.load_cached(each.id)).state.case for each in page.items]
    return [await _listed(ctx, caller, case.id) for case in cases if case.game == subject.game]


async def _listed(ctx: AppContext, caller: Caller, dispute_id: str) -> ListedDispute:
    dispute = (await ctx.disputes.load_cached(dispute_id)).state
    case, administrator = dispute.case, await people.administrators_player(ctx)
    return ListedDispute(
        dispute_id,
        dispute.status,
        case.hand,
        await disputed_games.of_case(ctx, case),
        may_rule(dispute, caller.id, caller.director, administrator),
    )


async def _judge_names(ctx: AppContext, dispute: Dispute, administrator: str | None) -> list[str]:
    """The names of those who may rule: the referee, the director, the administrator, and others."""
    near = [dispute.referee or "", *dispute.case.directors]
    rows = await ctx.db.fetch(
        """
        SELECT id, name, director FROM players
        WHERE NOT erased AND (id = ANY($1) OR (director AND $2)) ORDER BY lower(name)
        """,
        near,
        dispute.status == "appealed",
    )
    known = {ADMIN.id: (_THE_ADMINISTRATOR, True)} | {row[0]: (row[1], row[2]) for row in rows}
    return [
        known[id_][0]
        for id_ in dict.fromkeys([*near, *known])
        if id_ in known and may_rule(dispute, id_, known[id_][1], administrator)
    ]


async def _possible_referees(ctx: AppContext, dispute: Dispute) -> dict[str, str]:
    """The server's directors and the tournament's people; or with none of those left, anybody."""
    case = dispute.case
    host = (await ctx.tournaments.load_cached(case.tournament)).state if case.tournament else None
    rows = await ctx.db.fetch(
        """
        SELECT id, name, director OR id = ANY($1) AS near FROM players
        WHERE kind = 'human' AND NOT (erased OR guest) AND merged_into IS NULL AND id <> ALL($2)
        ORDER BY near DESC, lower(name) LIMIT $3
        """,
        list(host.entered) if host else [],
        [*case.parties, *case.directors, *(made.by for made in dispute.rulings)],
        _MOST_REFEREES,
    )
    return {row["id"]: row["name"] for row in [row for row in rows if row["near"]] or rows}
