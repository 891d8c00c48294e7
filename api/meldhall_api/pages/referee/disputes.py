"""Following a dispute: its page, and what the sides may add to it."""

from litestar import get

from meldhall_api.pages.referee import words
from meldhall_api.pages.referee.filing import LONGEST_TEXT, chosen_side
from meldhall_api.pages.referee.record_box import refusals_at_record_box, required_record
from meldhall_api.pages.referee.viewer import AtStep, render_hand
from meldhall_api.pages.shared import questions
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.tournament_frame import TOURNAMENT, render_in_tournament
from meldhall_api.pages.shared.tournament_words import TournamentWords
from meldhall_api.web.parameters import After, PathId, paging_window
from meldhall_engine.records import read_record
from meldhall_engine.refusals import Conflict, Forbidden, NotFound
from meldhall_engine.scores.limits import is_unlikely_score
from meldhall_engine.text.notation import points_as_written
from meldhall_engine.tournament import ReportScore, Score
from meldhall_engine.tournament.pending import WouldVoid
from meldhall_service.audits import hand_records
from meldhall_service.disputes import page_views, steps
from meldhall_service.tournaments import results
from meldhall_service.tournaments.directing import execute_once
from meldhall_service.tournaments.names import all_names

DISPUTE = "/disputes/{dispute:str}"

_SHOWN = 30
_MOST = 100_000


@get("/disputes")
async def all_disputes(request: PageRequest, after: After = None) -> Html:
    # A sign-in card is good only on its own tournament's pages.
    if request.viewer is None and request.holder and request.holder.tournament:
        return request.redirect(f"/tournaments/{request.holder.tournament}/disputes")
    docket = await page_views.list_awaiting_first(
        request.ctx, request.caller, None, paging_window(after, _SHOWN)
    )
    for guest in request.passes if after is None else ():
        if guest.guest and guest.caller.id != request.caller.id:
            theirs = await page_views.list_awaiting_first(
                request.ctx, guest.caller, None, paging_window(None, _SHOWN)
            )
            listed = {each.id for each in docket.items}
            docket.items.extend(each for each in theirs.items if each.id not in listed)
    return request.render("referee/disputes", docket=docket, words=words)


@get(f"{TOURNAMENT}/disputes")
async def tournament_disputes(
    request: PageRequest, tournament: PathId, after: After = None
) -> Html:
    docket = await page_views.list_awaiting_first(
        request.ctx, request.caller, tournament, paging_window(after, _SHOWN)
    )
    return await render_in_tournament(
        request, tournament, "referee/tournament_disputes", docket=docket, words=words
    )


@get(DISPUTE)
async def dispute_page(request: PageRequest, dispute: PathId) -> Html:
    hearing = await page_views.dispute_page(request.ctx, request.caller, dispute)
    return request.render(
        "referee/dispute",
        hearing=hearing,
        words=words,
        written=lambda points: points_as_written(hearing.subject.rules, points),
    )


@get(f"{DISPUTE}/records/{{record:str}}")
async def disputed_hand(
    request: PageRequest, dispute: PathId, record: PathId, step: AtStep = 0
) -> Html:
    hearing = await page_views.dispute_page(request.ctx, request.caller, dispute)
    if hearing.subject.online or not (
        typed := [each.text for each in hearing.view.records if each.id == record]
    ):
        raise NotFound("unknown_record", "This dispute has no such record.")
    names = hearing.subject.names
    return await render_hand(
        request, "disputed_hand", read_record(typed[0]), step, names, dispute=dispute
    )


@action(f"{DISPUTE}/records", dispute_page)
async def add_record(request: PageRequest, dispute: PathId) -> Html:
    ctx, caller = request.ctx, request.caller
    hearing = await page_views.dispute_page(ctx, caller, dispute)
    view, game = hearing.view, hearing.subject.number
    if not (hearing.may_attach and view.tournament and view.match and game):
        raise Conflict("not_open", "A record can no longer be added to this dispute.")
    typed, key = required_record(request), await request.idempotency_key()
    with refusals_at_record_box(typed):
        await hand_records.attach(ctx, caller, key, view.tournament, view.match, typed, game)
    return request.redirect(f"/disputes/{dispute}", "The hand is added.")


@action(f"{DISPUTE}/replies", dispute_page)
async def reply_to_dispute(request: PageRequest, dispute: PathId) -> Html:
    caller, key = request.caller, await request.idempotency_key()
    text = request.form_data.text("text", "The reply", LONGEST_TEXT)
    await steps.reply(request.ctx, caller, key, dispute, chosen_side(request), text)
    return request.redirect(f"/disputes/{dispute}", "The reply is sent.")


@action(f"{DISPUTE}/appeals", dispute_page)
async def appeal_ruling(request: PageRequest, dispute: PathId) -> Html:
    caller, key = request.caller, await request.idempotency_key()
    grounds = request.form_data.text("grounds", "Why it should be looked at again", LONGEST_TEXT)
    await steps.appeal(request.ctx, caller, key, dispute, chosen_side(request), grounds)
    return request.redirect(f"/disputes/{dispute}", "The appeal is lodged.")


@action(f"{DISPUTE}/withdrawal", dispute_page)
async def withdraw_dispute(request: PageRequest, dispute: PathId) -> Html:
    await steps.withdraw(request.ctx, request.caller, await request.idempotency_key(), dispute)
    return request.redirect(f"/disputes/{dispute}", "It is withdrawn, and holds up nothing.")


@action(f"{DISPUTE}/offers", dispute_page)
async def offer_score(request: PageRequest, dispute: PathId) -> Html:
    """Give a corrected score for a disputed game.

    The judge's figure takes the place of the disputed one, or the same from every side.
    """
    ctx, caller, form = request.ctx, request.caller, request.form_data
    subject = (hearing := await page_views.dispute_page(ctx, caller, dispute)).subject
    if not (subject.tournament and subject.match) or (
        hearing.side is None and not hearing.may_rule
    ):
        raise Forbidden("not_your_game", "Only its judge, or those who played, change this score.")
    rules, sides = subject.rules, range(len(subject.sides))
    scores = tuple(
        questions.typed_points(form, rules, f"score{n}", "The score", -_MOST, _MOST) for n in sides
    )
    if is_unlikely_score(rules, scores):
        questions.check_unlikely_figures(form, [questions.written_score(rules, scores)])
    winner, seen = (
        form.maybe_number("winner", "Winner", 0, sides[-1]),
        questions.read_seen_version(form),
    )
    score = Score(
        subject.match.id, scores, winner, subject.number, version=seen, includes_rulings=False
    )
    key, confirm = await request.idempotency_key(), form.flag("confirm")
    with questions.rewording_score_refusals(rules, "The score"):
        try:
            if hearing.may_rule:
                await results.enter_or_report(
                    ctx, caller, key, subject.tournament, score, confirm=confirm
                )
            else:
                await execute_once(ctx, caller, key, subject.tournament, ReportScore(score))
        except WouldVoid as voiding:
            raise await word_would_void(request, subject.tournament, voiding) from None
    corrected = "The score as played is corrected. If that settles it, let the game stand."
    notice = corrected if hearing.may_rule else "Your side's figure is sent."
    return request.redirect(f"/disputes/{dispute}", notice)


async def word_would_void(request: PageRequest, tournament: str, voiding: WouldVoid) -> WouldVoid:
    state = (await request.ctx.tournaments.load(tournament)).state
    voiding.detail = TournamentWords(state, await all_names(request.ctx, state)).refusal(voiding)
    return voiding
