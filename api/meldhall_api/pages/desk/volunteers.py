"""Who helps at the desk: inviting co-directors and scorers, and taking their roles away."""

from litestar import get

from meldhall_api.pages.desk.frame import DESK, desk_url, load_desk, render_desk
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.forms import BadField
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.questions import Answer, Question
from meldhall_api.web.parameters import PathId
from meldhall_engine.tournament.setup import Role
from meldhall_service.accounts import players
from meldhall_service.accounts.name_matching import known_players, name_key
from meldhall_service.tournaments import volunteers
from meldhall_service.tournaments.entry_by_name import LikelyDouble
from meldhall_service.tournaments.volunteers import Invitation

_VOLUNTEERS = f"{DESK}/volunteers"
_ROLES: dict[Role, tuple[str, str]] = {
    "scorer": ("Scorer", "Enters and corrects scores, and nothing else."),
    "co_director": ("Co-director", "Does all that you do here, except choose co-directors."),
}


@get(_VOLUNTEERS)
async def volunteers_page(request: PageRequest, tournament: PathId) -> Html:
    return await _render(request, tournament, None)


@action(_VOLUNTEERS, volunteers_page)
async def invite_volunteer(request: PageRequest, tournament: PathId) -> Html:
    """Show the link in the reply itself, since only its hash is kept."""
    ctx, caller, form = request.ctx, request.caller, request.form_data
    role: Role = "scorer" if form.choice("role", "Role", _ROLES) == "scorer" else "co_director"
    player, name = form.maybe_text("player", "Who", 64), form.maybe_text("name", "Name")
    if meant := form.maybe_text("meant", "Who", 64):
        player, name = meant, None
    if player and not name:
        invitation = await volunteers.invite(ctx, caller, tournament, player, role)
    elif name and not player:
        try:
            invitation = await volunteers.invite_by_name(
                ctx, caller, tournament, name, role, is_new=form.flag("new")
            )
        except LikelyDouble as double:
            answers = [Answer(known, "meant", id_) for id_, known in double.alike.items()]
            answers.append(Answer("Somebody new", "new", "yes"))
            raise Question(double.code, double.detail, *answers) from None
    else:
        raise BadField("player", "Choose somebody from the list, or type a new name, but not both.")
    request.shown_at = f"{desk_url(tournament)}/volunteers"
    return await _render(request, tournament, invitation)


@action(f"{_VOLUNTEERS}/dismiss", volunteers_page)
async def dismiss_volunteer(request: PageRequest, tournament: PathId) -> Html:
    player = request.form_data.text("player", "Who")
    before = (await load_desk(request, tournament)).state.setup
    await volunteers.dismiss(request.ctx, request.caller, tournament, player)
    said = f"{(await players.get(request.ctx, player)).name} no longer helps at the desk."
    if player in before.co_directors and before.scorers:
        said += " Any scorer whom they signed in needs a new link."
    return request.redirect(f"{desk_url(tournament)}/volunteers", said)


async def _render(request: PageRequest, tournament: str, invitation: Invitation | None) -> Html:
    words = await load_desk(request, tournament)
    setup = words.state.setup
    known = (await known_players(request.ctx, with_bots=False)).names
    others = [(id_, name) for id_, name in known.items() if id_ not in setup.desk]
    chooses_all = volunteers.may_choose_co_directors(request.caller, words.state)
    return await render_desk(
        request,
        words,
        "volunteers",
        invitation=invitation,
        roles=_ROLES,
        offered=list(_ROLES) if chooses_all else ["scorer"],
        people=await players.find(request.ctx, setup.roles),
        others=sorted(others, key=lambda each: name_key(each[1])),
    )
