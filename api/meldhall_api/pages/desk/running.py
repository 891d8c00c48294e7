"""The desk's own screen, and moving the whole tournament on, or back."""

from litestar import get

from meldhall_api.pages.actions import action
from meldhall_api.pages.desk.frame import DESK, desk_of, open_desk, order, show_desk
from meldhall_api.pages.desk.terms import FORMATS
from meldhall_api.pages.visit import Html, Visit
from meldhall_api.routes.common import PathId
from meldhall_engine.game.views import as_datetime
from meldhall_engine.tournament import ConfirmScore, End, Match, SetPaused, Tournament, UndoRound
from meldhall_engine.tournament.rounds import awaits_ruling
from meldhall_service.tournaments import directing, reports

_PLACES_SHOWN = 3


@get(DESK)
async def desk_page(request: Visit, tournament: PathId) -> Html:
    words = await open_desk(request, tournament)
    state = words.state
    if state.status == "open":
        here = [id_ for id_ in state.entrants if not state.is_away(id_)]
        expected = [id_ for id_ in here if state.presence[id_] == "expected"]
        return await show_desk(request, words, "before", here=here, expected=expected)
    if state.status == "finished":
        winners = await reports.winners(request.hall, tournament, _PLACES_SHOWN)
        return await show_desk(request, words, "after", winners=winners, reported=_reported(state))
    number = reports.current_round(state)
    return await show_desk(
        request,
        words,
        "tables",
        out=[state.matches[id_] for _, id_ in sorted(state.tables.items())],
        queued=[state.matches[id_] for id_ in state.queue],
        in_round=state.round(state.stage, number) if number else [],
        deadlines={id_: as_datetime(at) for id_, at in state.deadlines.items()},
        awaits_ruling=awaits_ruling(state),
    )


@action(f"{DESK}/start", desk_page)
async def start(request: Visit, tournament: PathId) -> Html:
    await directing.start(request.hall, request.caller, await request.key(), tournament)
    return request.go(desk_of(tournament), "Round 1 is seated.")


@action(f"{DESK}/pause", desk_page)
async def pause(request: Visit, tournament: PathId) -> Html:
    await order(request, tournament, SetPaused(True))
    return request.go(desk_of(tournament))


@action(f"{DESK}/resume", desk_page)
async def resume(request: Visit, tournament: PathId) -> Html:
    await order(request, tournament, SetPaused(False))
    return request.go(desk_of(tournament))


@action(f"{DESK}/tie", desk_page)
async def break_tie(request: Visit, tournament: PathId) -> Html:
    lots = request.typed.flag("lots")
    chosen = [] if lots else request.typed.all("chosen")
    await order(request, tournament, directing.tie_break(chosen, lots=lots))
    return request.go(desk_of(tournament), "Lots were drawn." if lots else "The tie is settled.")


def _reported(state: Tournament) -> list[Match]:
    """The matches whose score has been sent in, and only waits to be confirmed."""
    held = state.held_matches()
    in_play = (*sorted(state.tables.values()), *state.queue)
    matches = (state.match(id_) for id_ in in_play if id_ not in held)
    return [
        match
        for match in matches
        if any(leg.final_report and not state.pins(leg) for leg in match.unfinished)
    ]


@get(f"{DESK}/more")
async def more_page(request: Visit, tournament: PathId) -> Html:
    words = await open_desk(request, tournament)
    state = words.state
    matches = list(state.matches_in(state.stage)) if state.stages else []
    # A knockout opens all its rounds at once, so one has begun only if a match was called.
    latest = max((m.round for m in matches if m.status != "waiting" and not m.is_bye), default=1)
    if state.stages and not state.stage.terms.is_knockout:
        latest = state.stage.started
    return await show_desk(
        request,
        words,
        "more",
        rounds=[(n, f"Round {n}") for n in range(latest, 0, -1)] if state.stages else [],
        last_scored=max((match.round for match in matches if match.has_score), default=latest),
        reported=_reported(state),
        formats=FORMATS,
    )


@action(f"{DESK}/undo", more_page)
async def undo_round(request: Visit, tournament: PathId) -> Html:
    number = request.typed.number("round", "Round", 1, 1000)
    await order(request, tournament, UndoRound(number, confirm=request.typed.flag("confirm")))
    return request.go(desk_of(tournament), f"Round {number} was taken back.")


@action(f"{DESK}/end", more_page)
async def end_early(request: Visit, tournament: PathId) -> Html:
    typed, hall, caller = request.typed, request.hall, request.caller
    last = typed.maybe_number("after_round", "Rounds that count", 0, 1000)
    if last is not None:
        # A score that completed the round would begin the next, perhaps in another stage.
        await order(request, tournament, End(last))
    for match in _reported((await open_desk(request, tournament)).state):
        if typed.flag(f"confirm-{match.id}"):
            seen = typed.number(f"confirm-{match.id}", "Report", 0, 999_999_999)
            confirm = ConfirmScore(match.id, is_director=True, version=seen)
            await directing.order(hall, caller, None, tournament, confirm)
    if last is None:
        await order(request, tournament, End())
    return request.go(desk_of(tournament))
