"""Making a ruling: working it out, and checking that the judge has seen what it will do."""

from contextlib import suppress

from msgspec.structs import replace

from meldhall_engine import game, tournament
from meldhall_engine.audit.penalties import fill_in_renege_penalty, first_record_of_same_hand
from meldhall_engine.dispute import Case, Dispute, Rule, decide
from meldhall_engine.dispute.decide import check_may_rule
from meldhall_engine.game.ending import result_of
from meldhall_engine.refusals import Conflict, Forbidden, NotFound
from meldhall_engine.rulings import Ruling
from meldhall_engine.text.notation import scores_in_words
from meldhall_engine.tournament.decide import check_voids_nothing
from meldhall_engine.tournament.ledger import Scores
from meldhall_service.accounts import merges, people
from meldhall_service.disputes import apply_rulings, views
from meldhall_service.disputes.disputed_games import scores_to_rule_on
from meldhall_service.disputes.parties import load_and_update_parties
from meldhall_service.disputes.views import DisputeView
from meldhall_service.games.hosting import new_secret
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import texts
from meldhall_service.store.database import Write
from meldhall_service.store.request_keys import RequestKey, run_once


class ScoreChangedSinceSeen(Conflict):
    """Refuses a ruling because the score as played has changed since the judge saw it."""

    def __init__(self, was: Scores, played: Scores) -> None:
        before, now = scores_in_words(was), scores_in_words(played)
        detail = f"The figure as played has changed from {before} to {now}."
        super().__init__("figure_changed", f"{detail} To rule on the new one, send it as played.")
        self.was, self.played = was, played


async def rule(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    dispute_id: str,
    *,
    ruling: Ruling | None,
    record: str | None,
    reason: str,
    played: Scores | None = None,
    confirm: bool = False,
) -> DisputeView:
    """Make a ruling, and apply it.

    With no `ruling`, the one under appeal is upheld. `played` is the figure the judge saw.
    """

    async def act(*writes: Write) -> None:
        dispute = (await load_and_update_parties(ctx, dispute_id)).state
        administrator = await people.administrators_player(ctx)
        check_may_rule(dispute, caller.id, caller.director, administrator)
        await _check_no_other_record_played(ctx, caller, dispute.case)
        ref, keep_text = texts.reference_and_write(texts.clean_text(reason), [caller.id])
        last = [(made.ruling, made.record) for made in dispute.rulings[-1:]]
        if not (ruling or last):
            raise Conflict("nothing_to_uphold", "There has been no ruling to uphold.")
        made, hand = (
            await _complete_ruling(ctx, dispute.case, ruling, record) if ruling else last[0]
        )
        command = Rule(made, ref, caller.director, hand, actor=caller.id, at=ctx.now())
        command = replace(command, administrator=administrator)
        decide(dispute, command)
        # An upheld ruling is not carried out again, so it voids nothing.
        upheld = [(made, hand)] == last
        await _check_effect(ctx, dispute, command, played, confirm or upheld)
        await ctx.disputes.execute(dispute_id, command, keep_text, *writes)

    await run_once(ctx.db, key, dispute_id, act)
    return await apply_rulings.apply_and_view(ctx, caller, dispute_id)


async def _check_no_other_record_played(ctx: AppContext, caller: Caller, case: Case) -> None:
    merged, judge = await merges.load(ctx.db), await people.player_of(ctx, caller)
    if judge and not set(merged.records(judge)).isdisjoint(case.parties):
        detail = (
            "A record that was merged with yours played in this game. Appoint a referee for it."
        )
        raise Forbidden("own_game", detail)


async def _complete_ruling(
    ctx: AppContext, case: Case, asked: Ruling, record: str | None
) -> tuple[Ruling, str | None]:
    """The ruling, and for a penalty with real cards the record that stands for its hand."""
    if asked.type != "penalty":
        return replace(asked, hand=case.hand), None
    records = await views.hand_records_of(ctx, case)
    if record is None and len(records) != 1:
        why = "Say which record the penalty is for" if records else "Attach the hand's record first"
        raise Conflict("needs_record", f"{why}.")
    record = record or next(iter(records))
    if record not in records:
        raise NotFound("unknown_record", f"This dispute has no record {record!r}.")
    if case.online:
        return fill_in_renege_penalty(
            records[record], replace(asked, hand=int(record)), on_the_sheet=True
        ), None
    host = (await ctx.tournaments.load(case.tournament or "")).state
    leg, asked = host.leg(case.match or "", case.game), replace(asked, hand=case.hand)
    finished, hand = (
        bool(leg and (leg.played or leg.final_report)),
        first_record_of_same_hand(records, record),
    )
    if not finished:
        with suppress(Conflict):
            return fill_in_renege_penalty(records[record], asked, on_the_sheet=True), hand
    # In mid-game, a hand that cannot be scored here is left for the table to write down rightly.
    return fill_in_renege_penalty(records[record], asked, on_the_sheet=finished), hand


async def _check_effect(
    ctx: AppContext, dispute: Dispute, command: Rule, seen: Scores | None, confirm: bool
) -> None:
    """Refuse a ruling on a score that has changed, or one that voids games unconfirmed."""
    case = dispute.case
    if not (case.tournament and case.match):
        return
    host = (await ctx.tournaments.load(case.tournament)).state
    leg, hold = host.leg(case.match, case.game), host.holds.get(case.id)
    if leg and not case.online:
        played = scores_to_rule_on(leg)
        # Points that were claimed of one figure may already have come off the next.
        was = seen or (hold.pinned if hold and any(command.ruling.points.values()) else None)
        if was and played and was != played:
            raise ScoreChangedSinceSeen(was, played)
    if not confirm and (news := await _tournament_command(ctx, dispute, command)):
        check_voids_nothing(host, tournament.decide(host, news))


async def _tournament_command(
    ctx: AppContext, dispute: Dispute, command: Rule
) -> tournament.Command | None:
    """What the tournament would be told, were this ruling made."""
    case, number, ruling = dispute.case, len(dispute.rulings) + 1, command.ruling
    match = case.match or ""
    if not case.online:
        return tournament.ApplyRuling(match, case.game, case.id, number, ruling, command.record)
    before = (await ctx.games.load(case.game)).state
    on_game = game.ApplyRuling(case.id, number, ruling, new_secret(), command.actor, command.at)
    after = game.fold(before, game.decide(before, on_game))
    return tournament.RecordResult(match, result_of(after)) if after.revision else None
