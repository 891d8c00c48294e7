"""What the desk's pages share."""

from typing import Any

from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.questions import rulings_question
from meldhall_api.pages.shared.tournament_frame import TOURNAMENT, render_in_tournament
from meldhall_api.pages.shared.tournament_words import TournamentWords
from meldhall_engine.tournament import Command
from meldhall_engine.tournament.matches.real_cards import AmbiguousTotal
from meldhall_service.disputes import views
from meldhall_service.store.paging import EVERYTHING
from meldhall_service.tournaments import directing, sign_in_cards
from meldhall_service.tournaments.names import all_names

DESK = f"{TOURNAMENT}/desk"


def desk_url(tournament_id: str) -> str:
    return f"/tournaments/{tournament_id}/desk"


async def load_desk(request: PageRequest, tournament_id: str) -> TournamentWords:
    """Load a tournament and its names for its director, and refuse anybody else."""
    state = await directing.load_as_director(request.ctx, request.caller, tournament_id)
    return TournamentWords(state, await all_names(request.ctx, state))


async def load_scores_desk(request: PageRequest, tournament_id: str) -> TournamentWords:
    """Load a tournament and its names for a page that scorers may use too."""
    state = await directing.load_for_scoring(request.ctx, request.caller, tournament_id)
    return TournamentWords(state, await all_names(request.ctx, state))


async def render_desk(
    request: PageRequest, words: TournamentWords, template: str, /, **values: Any
) -> Html:
    """Render one of the desk's templates, with what its frame shows on every page."""
    ctx, id_ = request.ctx, words.state.setup.id
    if isinstance(request.refusal, AmbiguousTotal):
        request.refusal = rulings_question([words.ruled(game) for game in request.refusal.games])
    elif request.refusal:
        request.refusal.detail = words.refusal(request.refusal)
    waiting = [
        await views.list_visible(ctx, request.caller, id_, status, EVERYTHING)
        for status in ("open", "appealed")
    ]
    return await render_in_tournament(
        request,
        id_,
        f"desk/{template}",
        desk=desk_url(id_),
        state=words.state,
        names=words.names,
        words=words,
        disputes=sum(len(page.items) for page in waiting),
        stopped_cards=await sign_in_cards.stopped_cards(ctx, words.state),
        **values,
    )


async def run_desk_command(request: PageRequest, tournament_id: str, command: Command) -> None:
    """Carry out the director's command, once for each form that was shown."""
    await directing.execute_from_desk(
        request.ctx, request.caller, await request.idempotency_key(), tournament_id, command
    )
