"""The desk's own screen, and moving the whole tournament on, or back."""

from litestar import get

from meldhall_api.pages.desk.frame import (
    DESK,
    desk_url,
    load_desk,
    load_scores_desk,
    render_desk,
    run_desk_command,
)
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import PathId
from meldhall_engine.game.views import as_datetime
from meldhall_engine.text.notation import write_rules
from meldhall_engine.tournament import ConfirmScore, End, Match, SetPaused, Tournament, UndoRound
from meldhall_engine.tournament.rounds.progression import next_draw_awaits_ruling
from meldhall_service.tournaments import directing, reports, self_entry

_PLACES_SHOWN = 3


@get(DESK)
async def desk_page(request: PageRequest, tournament: PathId) -> Html:
    words = await load_scores_desk(request, tournament)
    state = words.state
    if state.status != "running" and not directing.is_director(request.caller, state):
        return await render_desk(request, words, "scorer_idle")
    if state.status == "open":
        here = [id_ for id_ in state.entrants if not state.is_away(id_)]
        expected = [id_ for id_ in here if state.presence[id_] == "expected"]
        entry = await self_entry.view(request.ctx, request.caller, tournament)
        return await render_desk(
            request, words, "before", here=here, expected=expected, entry=entry
        )
    if state.status == "finished":
        winners = await reports.winners(request.ctx, tournament, _PLACES_SHOWN)
        return await render_desk(
            request, words, "after", winners=winners, reported=_reported_matches(state)
        )
    number = reports.current_round(state)
    return await render_desk(
        request,
        words,
        "tables",
        out=[state.matches[id_] for _, id_ in sorted(state.tables.items())],
        queued=[state.matches[id_] for id_ in state.queue],
        in_round=state.round(state.stage, number) if number else [],
        deadlines={id_: as_datetime(at) for id_, at in state.deadlines.items()},
        awaits_ruling=next_draw_awaits_ruling(state),
    )


@action(f"{DESK}/start", desk_page)
async def start_tournament(request: PageRequest, tournament: PathId) -> Html:
    await directing.start(request.ctx, request.caller, await request.idempotency_key(), tournament)
    return request.redirect(desk_url(tournament), "Round 1 is seated.")


@action(f"{DESK}/pause", desk_page)
async def pause_tournament(request: PageRequest, tournament: PathId) -> Html:
    await run_desk_command(request, tournament, SetPaused(True))
    return request.redirect(desk_url(tournament))


@action(f"{DESK}/resume", desk_page)
async def resume_tournament(request: PageRequest, tournament: PathId) -> Html:
    await run_desk_command(request, tournament, SetPaused(False))
    return request.redirect(desk_url(tournament))


@action(f"{DESK}/tie", desk_page)
async def break_tie(request: PageRequest, tournament: PathId) -> Html:
    lots = request.form_data.flag("lots")
    chosen = [] if lots else request.form_data.all("chosen")
    await run_desk_command(request, tournament, directing.break_tie_command(chosen, lots=lots))
    return request.redirect(
        desk_url(tournament), "Lots were drawn." if lots else "The tie is settled."
    )


def _reported_matches(state: Tournament) -> list[Match]:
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
async def more_actions_page(request: PageRequest, tournament: PathId) -> Html:
    words = await load_desk(request, tournament)
    state = words.state
    matches = list(state.matches_in(state.stage)) if state.stages else []
    # A knockout opens all its rounds at once, so one has begun only if a match was called.
    latest = max((m.round for m in matches if m.status != "waiting" and not m.is_bye), default=1)
    if state.stages and not state.stage.terms.is_knockout:
        latest = state.stage.started
    return await render_desk(
        request,
        words,
        "more",
        rounds=[(n, f"Round {n}") for n in range(latest, 0, -1)] if state.stages else [],
        last_scored=max((match.round for match in matches if match.has_score), default=latest),
        reported=_reported_matches(state),
        written_rules=write_rules(state.setup.rules),
    )


@action(f"{DESK}/undo", more_actions_page)
async def undo_round(request: PageRequest, tournament: PathId) -> Html:
    number = request.form_data.number("round", "Round", 1, 1000)
    await run_desk_command(
        request, tournament, UndoRound(number, confirm=request.form_data.flag("confirm"))
    )
    return request.redirect(desk_url(tournament), f"Round {number} was taken back.")


@action(f"{DESK}/end", more_actions_page)
async def end_early(request: PageRequest, tournament: PathId) -> Html:
    form, ctx, caller = request.form_data, request.ctx, request.caller
    last = form.maybe_number("after_round", "Rounds that count", 0, 1000)
    if last is not None:
        # A score that completed the round would begin the next, perhaps in another stage.
        await run_desk_command(request, tournament, End(last))
    for match in _reported_matches((await load_desk(request, tournament)).state):
        if form.flag(f"confirm-{match.id}"):
            seen = form.number(f"confirm-{match.id}", "Report", 0, 999_999_999)
            confirm = ConfirmScore(match.id, is_director=True, version=seen)
            await directing.execute_from_desk(ctx, caller, None, tournament, confirm)
    if last is None:
        await run_desk_command(request, tournament, End())
    return request.redirect(desk_url(tournament))
