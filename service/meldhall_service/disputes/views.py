"""A dispute as those concerned see it."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from meldhall_engine.core.seats import Seat, Side
from meldhall_engine.dispute import Case, Dispute
from meldhall_engine.dispute import events as ev
from meldhall_engine.dispute.state import Status
from meldhall_engine.game.views import as_datetime
from meldhall_engine.records import HandRecord
from meldhall_engine.refusals import Forbidden
from meldhall_engine.rulings import Ruling
from meldhall_service.audits import hand_records
from meldhall_service.audits.hand_records import AuditedRecord
from meldhall_service.disputes.parties import load_and_update_parties
from meldhall_service.projections.dispute_stream import readers
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import texts
from meldhall_service.store.ids import could_be_id
from meldhall_service.store.paging import Page, Window

_WITHHELD = "(shown when the game is over)"


class DisputeSummary(Struct):
    """`deadline` is for a ruling while one is awaited, and otherwise for an appeal."""

    id: str
    status: Status
    deadline: datetime
    game: str | None
    hand: int | None
    tournament: str | None
    match: str | None
    seats: dict[Seat, str]
    referee: str | None


class Step(Struct, omit_defaults=True):
    type: Literal[
        "dispute_filed",
        "reply_made",
        "referee_appointed",
        "ruling_made",
        "appeal_lodged",
        "dispute_withdrawn",
        "dispute_lapsed",
    ]
    at: datetime
    by: str | None = None
    side: Side | None = None
    referee: str | None = None
    ruling: Ruling | None = None
    text: str | None = None


class DisputeView(DisputeSummary):
    steps: list[Step]
    records: list[AuditedRecord]


async def hand_records_of(ctx: AppContext, case: Case) -> dict[str, HandRecord]:
    """The disputed hand, every open hand of a disputed result, or what was typed for the match."""
    if case.online:
        hands = await hand_records.of_game(ctx, case.game)
        return {str(case.hand): hands[str(case.hand)]} if case.hand else hands
    assert case.tournament is not None
    return await hand_records.of_real_cards(ctx, case.tournament, case.game)


async def get(ctx: AppContext, caller: Caller, dispute_id: str) -> DisputeView:
    dispute = (await load_and_update_parties(ctx, dispute_id)).state
    case = dispute.case
    on_appeal = caller.director and bool(dispute.appeals)
    if not (caller.is_admin or on_appeal or caller.id in readers(dispute)):
        raise Forbidden("not_your_game", "A dispute is for its players and those who judge it.")
    # Otherwise a complaint could tell a partner about the hand that is being played.
    playing = case.online and not (await ctx.games.load(case.game)).state.end
    own_only = playing and caller.id in case.parties
    words = await texts.fetch(ctx.db, (getattr(step, "text", None) for _, step in dispute.steps))

    def as_step(at: int, event: ev.Step) -> Step:
        facts = {name: getattr(event, name, None) for name in ("by", "side", "referee", "ruling")}
        step = Step(event.__struct_config__.tag, as_datetime(at), **facts)  # type: ignore[arg-type]
        if isinstance(event, ev.DisputeFiled | ev.ReplyMade | ev.AppealLodged | ev.RulingMade):
            withheld = own_only and event.by != caller.id and event.by in case.parties
            step.text = _WITHHELD if withheld else words.get(event.text.id, texts.ERASED)
        return step

    return DisputeView(
        **{name: getattr(_summary(dispute), name) for name in DisputeSummary.__struct_fields__},
        steps=[as_step(*step) for step in dispute.steps],
        records=[
            hand_records.with_audit(*each) for each in (await hand_records_of(ctx, case)).items()
        ],
    )


async def list_visible(
    ctx: AppContext, caller: Caller, tournament: str | None, status: Status | None, window: Window
) -> Page[DisputeSummary]:
    if tournament is not None and not could_be_id(tournament):
        return Page([], None)
    rows = await ctx.db.fetch(
        _listing(caller, tournament, status),
        caller.id,
        tournament,
        status,
        window.below,
        window.limit + 1,
    )
    ids = window.of_rows(rows, lambda row: row["number"], lambda row: row["id"])
    return Page([_summary((await ctx.disputes.load(id_)).state) for id_ in ids.items], ids.next)


def _listing(caller: Caller, tournament: str | None, status: Status | None) -> str:
    """A query that takes the caller, the tournament, the status, a bound and a limit.

    Each case has a statement of its own, so that PostgreSQL reads one index in order, and stops.
    """
    appealed = "appealed" if caller.director else "false"
    sources = ["id FROM disputes WHERE true"]
    if tournament is not None:
        may_read = "true" if caller.is_admin else f"$1 = ANY(readers) OR {appealed}"
        sources = [f"id FROM disputes WHERE tournament = $2 AND ({may_read})"]
    elif not caller.is_admin:
        sources = [
            "dispute AS id FROM dispute_readers WHERE reader = $1",
            f"id FROM disputes WHERE {appealed}",
        ]
    newest = f"{'AND status = $3' if status else ''} AND number < $4 ORDER BY number DESC LIMIT $5"
    found = " UNION ".join(f"(SELECT number, {source} {newest})" for source in sources)
    # A parameter that no source uses must still be given a type.
    return f"""
        WITH given AS (SELECT $1::text, $2::text, $3::text)
        SELECT * FROM ({found}) AS found ORDER BY number DESC LIMIT $5
    """


def _summary(dispute: Dispute) -> DisputeSummary:
    case = dispute.case
    return DisputeSummary(
        id=case.id,
        status=dispute.status,
        deadline=as_datetime(dispute.deadline),
        game=case.game if case.online else None,
        hand=case.hand,
        tournament=case.tournament,
        match=case.match,
        seats=case.seats,
        referee=dispute.referee,
    )
