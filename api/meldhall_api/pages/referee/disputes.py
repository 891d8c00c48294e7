"""Following a dispute: its page, and what the sides may add to it."""

from litestar import get

from meldhall_api.pages.actions import action
from meldhall_api.pages.referee import words
from meldhall_api.pages.referee.filing import LONGEST_TEXT, chosen_side
from meldhall_api.pages.referee.typed_records import blaming_the_box, needed_record
from meldhall_api.pages.referee.viewer import AtStep, show_hand
from meldhall_api.pages.tournament import TOURNAMENT, show_in
from meldhall_api.pages.visit import Html, Visit
from meldhall_api.routes.common import After, PathId, window
from meldhall_engine.notation import figure
from meldhall_engine.records import read_record
from meldhall_engine.refusals import Conflict, NotFound
from meldhall_service import hand_records
from meldhall_service.disputes import hearings, steps

DISPUTE = "/disputes/{dispute:str}"

_SHOWN = 30


@get("/disputes")
async def all_disputes(request: Visit, after: After = None) -> Html:
    # A sign-in card is good only on its own tournament's pages.
    if request.viewer is None and request.holder and request.holder.tournament:
        return request.go(f"/tournaments/{request.holder.tournament}/disputes")
    docket = await hearings.docket(request.hall, request.caller, None, window(after, _SHOWN))
    return request.show("referee/disputes", docket=docket, words=words)


@get(f"{TOURNAMENT}/disputes")
async def tournament_disputes(request: Visit, tournament: PathId, after: After = None) -> Html:
    docket = await hearings.docket(request.hall, request.caller, tournament, window(after, _SHOWN))
    return await show_in(
        request, tournament, "referee/tournament_disputes", docket=docket, words=words
    )


@get(DISPUTE)
async def dispute_page(request: Visit, dispute: PathId) -> Html:
    hearing = await hearings.hearing(request.hall, request.caller, dispute)
    return request.show(
        "referee/dispute",
        hearing=hearing,
        words=words,
        written=lambda points: figure(hearing.subject.rules, points),
    )


@get(f"{DISPUTE}/records/{{record:str}}")
async def disputed_hand(request: Visit, dispute: PathId, record: PathId, step: AtStep = 0) -> Html:
    hearing = await hearings.hearing(request.hall, request.caller, dispute)
    if hearing.subject.online or not (
        typed := [each.text for each in hearing.view.records if each.id == record]
    ):
        raise NotFound("unknown_record", "This dispute has no such record.")
    names = hearing.subject.names
    return await show_hand(
        request, "disputed_hand", read_record(typed[0]), step, names, dispute=dispute
    )


@action(f"{DISPUTE}/records", dispute_page)
async def add_record(request: Visit, dispute: PathId) -> Html:
    hall, caller = request.hall, request.caller
    hearing = await hearings.hearing(hall, caller, dispute)
    view, game = hearing.view, hearing.subject.number
    if not (hearing.may_attach and view.tournament and view.match and game):
        raise Conflict("not_open", "A record can no longer be added to this dispute.")
    typed, key = needed_record(request), await request.key()
    with blaming_the_box(typed):
        await hand_records.attach(hall, caller, key, view.tournament, view.match, typed, game)
    return request.go(f"/disputes/{dispute}", "The hand is added.")


@action(f"{DISPUTE}/replies", dispute_page)
async def reply(request: Visit, dispute: PathId) -> Html:
    caller, key = request.caller, await request.key()
    text = request.typed.text("text", "The reply", LONGEST_TEXT)
    await steps.reply(request.hall, caller, key, dispute, chosen_side(request), text)
    return request.go(f"/disputes/{dispute}", "The reply is sent.")


@action(f"{DISPUTE}/appeals", dispute_page)
async def appeal(request: Visit, dispute: PathId) -> Html:
    caller, key = request.caller, await request.key()
    grounds = request.typed.text("grounds", "Why it should be looked at again", LONGEST_TEXT)
    await steps.appeal(request.hall, caller, key, dispute, chosen_side(request), grounds)
    return request.go(f"/disputes/{dispute}", "The appeal is lodged.")
