"""Routes for competitions. Each is also a ladder, with the same id, which its bots enter."""

from datetime import datetime
from typing import Annotated

from litestar import Response, delete, get, patch, post, put
from litestar.params import JSONBody
from msgspec import Meta

from meldhall_api.routes.rules import RulesChoice, chosen_rules
from meldhall_api.routes.shared import JSON_LINES, Body, Created, Name
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PathId
from meldhall_api.web.responses import streamed_file
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.ladder.terms import BOT_CLOCK, Terms
from meldhall_service.competitions import authors, export, finals, hosting, reports
from meldhall_service.competitions.reports import Competition

_COMPETITION = "/v1/competitions/{ladder:str}"
_AUTHOR = f"{_COMPETITION}/authors/{{player:str}}"

Deadline = Annotated[datetime, Meta(tz=True, description="When the final begins.")]


class NewCompetition(Body, kw_only=True):
    """Each bot plays both seats of a side. Unless it is `open`, the director admits each author."""

    name: Name
    deadline: Deadline
    games: Annotated[
        int, Meta(ge=1, le=hosting.MOST_GAMES, description="Between each two finalists.")
    ] = hosting.GAMES
    grace_seconds: Annotated[
        int,
        Meta(ge=0, le=hosting.MOST_GRACE_SECONDS, description="A finalist's time away, in all."),
    ] = hosting.GRACE_SECONDS
    open: bool = False
    trusted: Annotated[bool, Meta(description="Play each deal twice, sides swapped.")] = False
    rules: RulesChoice = "standard"
    clock: TimeControl = BOT_CLOCK


class NewDeadline(Body, kw_only=True):
    deadline: Deadline


@post("/v1/competitions", keyed=True, problems=[403, 422])
async def create_competition(request: ApiRequest, data: JSONBody[NewCompetition]) -> Created:
    """Create a ladder with a deadline and a final, with the caller as its director."""
    rules = chosen_rules(data.rules)
    terms = Terms(rules=rules, mode="pairs", trusted=data.trusted, clock=data.clock)
    own = hosting.CompetitionTerms(data.games, data.grace_seconds, data.open, data.deadline)
    key = await request.idempotency_key()
    return Created(await hosting.create(request.ctx, request.caller, key, data.name, terms, own))


@get(_COMPETITION, token="optional", costly=True)
async def get_competition(request: ApiRequest, ladder: PathId) -> Competition:
    """A competition's terms, with its authors or its final's table."""
    return await reports.competition(request.ctx, ladder)


@patch(_COMPETITION, problems=[403, 409, 422])
async def move_deadline(
    request: ApiRequest, ladder: PathId, data: JSONBody[NewDeadline]
) -> Competition:
    """Move a deadline that has not passed. For the director."""
    await hosting.move_deadline(request.ctx, request.caller, ladder, data.deadline)
    return await reports.competition(request.ctx, ladder)


@post(f"{_COMPETITION}/final", status_code=200, problems=[403, 409])
async def begin_final(request: ApiRequest, ladder: PathId) -> Competition:
    """Begin the final now, before its deadline. For the director."""
    await finals.begin_now(request.ctx, request.caller, ladder)
    return await reports.competition(request.ctx, ladder)


@put(_AUTHOR, problems=[403, 409, 422])
async def admit_author(request: ApiRequest, ladder: PathId, player: PathId) -> Competition:
    """Let an author enter bots. For the director. A bot's id stands for its owner."""
    await authors.admit(request.ctx, request.caller, ladder, player)
    return await reports.competition(request.ctx, ladder)


@delete(_AUTHOR, problems=[403, 409])
async def remove_author(request: ApiRequest, ladder: PathId, player: PathId) -> None:
    """Take an author and their bots out, before the deadline: as that author or the director."""
    await authors.remove(request.ctx, request.caller, ladder, player)


@put(f"{_COMPETITION}/nominees/{{player:str}}", problems=[403, 409])
async def nominate_bot(request: ApiRequest, ladder: PathId, player: PathId) -> Competition:
    """Choose an entered bot to play the final for its author: as the bot or its owner."""
    await authors.nominate(request.ctx, request.caller, ladder, player)
    return await reports.competition(request.ctx, ladder)


@get(f"{_COMPETITION}/result.jsonl", token="optional", problems=[409], replies=[JSON_LINES])
async def export_competition(request: ApiRequest, ladder: PathId) -> Response[bytes]:
    """The frozen table, signed, and then every game of the final, for `meldhall verify`."""
    pieces = await export.export_result(request.ctx, ladder)
    return streamed_file(f"{ladder}-result.jsonl", JSON_LINES, pieces)
