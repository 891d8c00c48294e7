"""The desk's own screen, and moving the whole tournament on, or back."""

from litestar import get

from meldhall_api.pages.actions import action
from meldhall_api.pages.desk.frame import DESK, desk_of, open_desk, order, show_desk
from meldhall_api.pages.desk.terms import FORMATS
from meldhall_api.pages.visit import Html, Visit
from meldhall_api.routes.common import PathId
from meldhall_engine.game.views import as_datetime
from meldhall_engine.tournament import End, SetPaused, UndoRound
from meldhall_engine.tournament.rounds import awaits_ruling
from meldhall_service.paging import Window
from meldhall_service.tournaments import directing, reports

_PODIUM = Window(None, 5)


@get(DESK)
async def desk_page(request: Visit, tournament: PathId) -> Html:
    words = await open_desk(request, tournament)
    state = words.state
    if state.status == "open":
        here = [id_ for id_ in state.entrants if not state.is_away(id_)]
        expected = [id_ for id_ in here if state.presence[id_] == "expected"]
        return await show_desk(request, words, "before", here=here, expected=expected)
    if state.status == "finished":
        leaders = await reports.standings(request.hall, tournament, None, _PODIUM)
        return await show_desk(request, words, "after", leaders=leaders.items)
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


@get(f"{DESK}/more")
async def more_page(request: Visit, tournament: PathId) -> Html:
    words = await open_desk(request, tournament)
    started = words.state.stage.started if words.state.stages else 0
    rounds = [(number, f"Round {number}") for number in range(started, 0, -1)]
    return await show_desk(request, words, "more", rounds=rounds, formats=FORMATS)


@action(f"{DESK}/undo", more_page)
async def undo_round(request: Visit, tournament: PathId) -> Html:
    number = request.typed.number("round", "Round", 1, 1000)
    await order(request, tournament, UndoRound(number, confirm=request.typed.flag("confirm")))
    return request.go(desk_of(tournament), f"Round {number} was taken back.")


@action(f"{DESK}/end", more_page)
async def end_early(request: Visit, tournament: PathId) -> Html:
    await order(request, tournament, End())
    return request.go(desk_of(tournament))
