"""What a ladder's host does, and what an author does in a competition."""

from datetime import UTC, datetime

from litestar import get

from meldhall_api.pages.ladders.tables import LADDER
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.forms import BadField, FormData
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import PathId
from meldhall_engine.ladder.terms import RUNG, Terms
from meldhall_engine.presets import PRESETS
from meldhall_engine.refusals import Forbidden
from meldhall_engine.text.notation import code_in_words
from meldhall_service.competitions import authors, finals
from meldhall_service.competitions import hosting as competitions
from meldhall_service.competitions.reports import competition
from meldhall_service.ladders import entries, hosting, reports

_HOST = f"{LADDER}/host"
_YOURS = f"{LADDER}/yours"

_RUNGS_GAMES_AT_ONCE = 2
_PRESETS = {name: rules for name, rules in PRESETS.items() if rules.players == 4}
_STATUSES: tuple[hosting.Status, ...] = ("running", "paused", "closed")


@get("/competitions/new")
async def new_competition_page(request: PageRequest) -> Html:
    if not request.caller.director:
        raise Forbidden("not_director", "Only a director or the administrator hosts a competition.")
    return request.render(
        "ladders/new",
        presets=[(name, code_in_words(name).capitalize()) for name in _PRESETS],
        games=competitions.GAMES,
        grace_seconds=competitions.GRACE_SECONDS,
    )


@action("/competitions/new", new_competition_page)
async def create_competition(request: PageRequest) -> Html:
    caller, form = request.caller, request.form_data
    name, rules = form.text("name", "Name"), _PRESETS[form.choice("rules", "Rules", _PRESETS)]
    own = competitions.CompetitionTerms(
        games=form.number("games", "Games", 1, competitions.MOST_GAMES),
        grace_seconds=form.number("grace", "Grace", 0, competitions.MOST_GRACE_SECONDS),
        open=form.flag("open"),
        deadline=_deadline(form),
    )
    terms = Terms(rules=rules, mode="pairs", trusted=form.flag("trusted"))
    key = await request.idempotency_key()
    made = await competitions.create(request.ctx, caller, key, name, terms, own)
    return request.redirect(f"/ladders/{made}/host", "The competition is open for practice.")


@get(_HOST)
async def host_page(request: PageRequest, ladder: PathId) -> Html:
    ctx = request.ctx
    found = await hosting.get(ctx.db, ladder)
    hosting.check_director(request.caller, found)
    return request.render(
        "ladders/host",
        ladder=found,
        competition=await competition(ctx, ladder) if found.stage else None,
        has_rung=await reports.is_entered(ctx, ladder, RUNG),
        namesakes=await reports.namesakes(ctx, [ladder]),
    )


@action(f"{_HOST}/status", host_page)
async def change_status(request: PageRequest, ladder: PathId) -> Html:
    caller, status = request.caller, request.form_data.choice("status", "Status", _STATUSES)
    await hosting.set_status(request.ctx, caller, ladder, status)
    return request.redirect(f"/ladders/{ladder}/host", f"The ladder is {status}.")


@action(f"{_HOST}/expert", host_page)
async def seat_expert(request: PageRequest, ladder: PathId) -> Html:
    ctx, caller = request.ctx, request.caller
    if request.form_data.flag("unseat"):
        await entries.leave(ctx, caller, ladder, RUNG)
        return request.redirect(f"/ladders/{ladder}/host", "Expert gets no more games.")
    await entries.enter(ctx, caller, ladder, RUNG, _RUNGS_GAMES_AT_ONCE)
    return request.redirect(f"/ladders/{ladder}/host", "Expert is on the ladder.")


@action(f"{_HOST}/admit", host_page)
async def admit_author(request: PageRequest, ladder: PathId) -> Html:
    caller, author = request.caller, request.form_data.text("author", "Author's id", 64)
    await authors.admit(request.ctx, caller, ladder, author)
    return request.redirect(f"/ladders/{ladder}/host", "The author may now enter bots.")


@action(f"{_HOST}/remove", host_page)
async def remove_author(request: PageRequest, ladder: PathId) -> Html:
    hosting.check_director(request.caller, await hosting.get(request.ctx.db, ladder))
    author = request.form_data.text("author", "Author's id", 64)
    await authors.remove(request.ctx, request.caller, ladder, author)
    return request.redirect(f"/ladders/{ladder}/host", "The author is out of the competition.")


@action(f"{_HOST}/deadline", host_page)
async def move_deadline(request: PageRequest, ladder: PathId) -> Html:
    caller, deadline = request.caller, _deadline(request.form_data)
    await competitions.move_deadline(request.ctx, caller, ladder, deadline)
    return request.redirect(f"/ladders/{ladder}/host", "The deadline has been moved.")


@action(f"{_HOST}/final", host_page)
async def begin_final(request: PageRequest, ladder: PathId) -> Html:
    await finals.begin_now(request.ctx, request.caller, ladder)
    return request.redirect(f"/ladders/{ladder}", "The final has begun.")


@get(_YOURS)
async def authors_page(request: PageRequest, ladder: PathId) -> Html:
    ctx, author = request.ctx, request.caller.account.id
    found = await hosting.get(ctx.db, ladder)
    return request.render(
        "ladders/yours",
        ladder=found,
        competition=await competition(ctx, ladder) if found.stage else None,
        author=author,
        entries=await reports.entries_of_author(ctx, ladder, author),
        namesakes=await reports.namesakes(ctx, [ladder]),
    )


@action(f"{_YOURS}/nominate", authors_page)
async def nominate_bot(request: PageRequest, ladder: PathId) -> Html:
    caller, bot = request.caller, request.form_data.text("bot", "Bot", 64)
    await authors.nominate(request.ctx, caller, ladder, bot)
    return request.redirect(f"/ladders/{ladder}/yours", "That bot will play the final for you.")


@action(f"{_YOURS}/withdraw", authors_page)
async def withdraw(request: PageRequest, ladder: PathId) -> Html:
    await authors.remove(request.ctx, request.caller, ladder, request.caller.account.id)
    return request.redirect(f"/ladders/{ladder}/yours", "You have withdrawn.")


def _deadline(form: FormData) -> datetime:
    """Read a browser's date-and-time box as UTC, since a competition's authors may be anywhere."""
    typed = form.text("deadline", "Deadline", 32).replace("T", " ")
    try:
        return datetime.strptime(typed, "%Y-%m-%d %H:%M").replace(tzinfo=UTC)
    except ValueError:
        raise BadField("deadline", "Deadline: write it as 2031-03-01 18:00.") from None
