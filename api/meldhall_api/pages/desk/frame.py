"""What the desk's pages share."""

from typing import Any

from meldhall_api.pages.desk.words import Words
from meldhall_api.pages.questions import about_rulings
from meldhall_api.pages.tournament import TOURNAMENT, show_in
from meldhall_api.pages.visit import Html, Visit
from meldhall_engine.tournament import Command
from meldhall_engine.tournament.real_cards import RuledTotal
from meldhall_service import sign_in
from meldhall_service.disputes import reading
from meldhall_service.paging import EVERYTHING
from meldhall_service.tournaments import directing
from meldhall_service.tournaments.names import all_names

DESK = f"{TOURNAMENT}/desk"


def desk_of(tournament_id: str) -> str:
    return f"/tournaments/{tournament_id}/desk"


async def open_desk(request: Visit, tournament_id: str) -> Words:
    """It refuses all but the tournament's director."""
    state = await directing.directed(request.hall, request.caller, tournament_id)
    return Words(state, await all_names(request.hall, state))


async def show_desk(request: Visit, words: Words, template: str, /, **values: Any) -> Html:
    hall, id_ = request.hall, words.state.setup.id
    if isinstance(request.refusal, RuledTotal):
        request.refusal = about_rulings([words.ruled(game) for game in request.refusal.games])
    elif request.refusal:
        request.refusal.detail = words.refusal(request.refusal)
    waiting = [
        await reading.list_visible(hall, request.caller, id_, status, EVERYTHING)
        for status in ("open", "appealed")
    ]
    return await show_in(
        request,
        id_,
        f"desk/{template}",
        desk=desk_of(id_),
        state=words.state,
        names=words.names,
        words=words,
        disputes=sum(len(page.items) for page in waiting),
        stopped_cards=await sign_in.stopped_cards(hall, words.state),
        **values,
    )


async def order(request: Visit, tournament_id: str, command: Command) -> None:
    await directing.order(request.hall, request.caller, await request.key(), tournament_id, command)
