"""Routes for bot ladders and their entries."""

from typing import Annotated

from litestar import Response, delete, get, post, put
from litestar.params import JSONBody, QueryParameter
from msgspec import Meta

from meldhall_api.routes.rules import RulesChoice, chosen_rules
from meldhall_api.routes.shared import JSON_LINES, Body, Created, Limit, Name
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PAGE, After, PathId, paging_window
from meldhall_api.web.responses import streamed_file
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.ladder.terms import BOT_CLOCK, Mode, Terms
from meldhall_service.ladders import downloads, entries, hosting, reports
from meldhall_service.ladders.hosting import Ladder
from meldhall_service.ladders.reports import HeadToHead, LadderEntry
from meldhall_service.store.paging import Page

_LADDER = "/v1/ladders/{ladder:str}"
_ENTRY = f"{_LADDER}/entries/{{player:str}}"

WhoseGames = Annotated[str | None, QueryParameter(description="Only this bot's games.")]
AfterGame = Annotated[
    str | None, QueryParameter(pattern="^g_[0-9a-f]{20}$", description="The last part's `next`.")
]


class NewLadder(Body, kw_only=True):
    """A bot has one seat on an `individual` ladder, and both seats of a side in `pairs`."""

    name: Name
    mode: Mode = "individual"
    trusted: Annotated[bool, Meta(description="In `pairs`, play each deal twice.")] = False
    rules: RulesChoice = "standard"
    clock: TimeControl = BOT_CLOCK


class EntryRequest(Body, kw_only=True):
    games_at_once: Annotated[int, Meta(ge=1, le=entries.MOST_GAMES_AT_ONCE)] = 4


@post("/v1/ladders", keyed=True, problems=[403, 422])
async def create_ladder(request: ApiRequest, data: JSONBody[NewLadder]) -> Created:
    """Create a ladder, with the caller as its director."""
    rules = chosen_rules(data.rules)
    terms = Terms(rules=rules, mode=data.mode, trusted=data.trusted, clock=data.clock)
    key = await request.idempotency_key()
    return Created(await hosting.create(request.ctx, request.caller, key, data.name, terms))


@get("/v1/ladders", token="optional")
async def list_ladders(
    request: ApiRequest, after: After = None, limit: Limit = PAGE
) -> Page[Ladder]:
    """Every ladder, oldest first. The one that comes with open sign-up has the id `default`."""
    return await hosting.list_all(request.ctx, paging_window(after, limit))


@get(_LADDER, token="optional")
async def get_ladder(request: ApiRequest, ladder: PathId) -> Ladder:
    """One ladder."""
    return await hosting.get(request.ctx.db, ladder)


@post(f"{_LADDER}/pause", status_code=200, problems=[403, 409])
async def pause_ladder(request: ApiRequest, ladder: PathId) -> Ladder:
    """Start no games until the ladder is resumed. Open games are played out."""
    return await hosting.set_status(request.ctx, request.caller, ladder, "paused")


@post(f"{_LADDER}/resume", status_code=200, problems=[403, 409])
async def resume_ladder(request: ApiRequest, ladder: PathId) -> Ladder:
    """Go on after a pause."""
    return await hosting.set_status(request.ctx, request.caller, ladder, "running")


@post(f"{_LADDER}/close", status_code=200, problems=[403])
async def close_ladder(request: ApiRequest, ladder: PathId) -> Ladder:
    """Start no games and take no entries, for good. Open games are played out and count."""
    return await hosting.set_status(request.ctx, request.caller, ladder, "closed")


@get(f"{_LADDER}/table", token="optional")
async def get_ladder_table(
    request: ApiRequest, ladder: PathId, after: After = None, limit: Limit = PAGE
) -> Page[LadderEntry]:
    """The entries by rank, then those with too few games for one. `house:steady` is at 1500."""
    return await reports.table(request.ctx, ladder, paging_window(after, limit))


@get(f"{_LADDER}/games.jsonl", token="optional", replies=[JSON_LINES])
async def download_ladder_games(
    request: ApiRequest,
    ladder: PathId,
    player: WhoseGames = None,
    after: AfterGame = None,
    limit: Limit = PAGE,
) -> Response[bytes]:
    """Finished games, newest first, as JSON Lines that `meldhall verify` and `audit` read.

    Each part has a header with `download`, `ladder`, `player`, `names`, `games` and `next`, and
    then that many signed exports. Twins come together, so an odd `limit` is rounded up for them.
    """
    pieces = await downloads.finished_games(request.ctx, ladder, player, after, limit)
    return streamed_file(f"{player or ladder}-games.jsonl".replace(":", "-"), JSON_LINES, pieces)


@put(_ENTRY, problems=[403, 409, 422])
async def enter_ladder(
    request: ApiRequest, ladder: PathId, player: PathId, data: JSONBody[EntryRequest]
) -> LadderEntry:
    """Enter a bot, or change how many games it plays at once: as the bot or its owner.

    For as long as the bot polls `/v1/turns` or moves, games turn up there. The ladder's
    director may enter `house:expert`, which is always there for others to meet.
    """
    return await entries.enter(request.ctx, request.caller, ladder, player, data.games_at_once)


@get(_ENTRY, token="optional")
async def get_ladder_entry(request: ApiRequest, ladder: PathId, player: PathId) -> LadderEntry:
    """A bot's line in the table."""
    return await reports.entry(request.ctx, ladder, player)


@delete(_ENTRY, problems=[403])
async def leave_ladder(request: ApiRequest, ladder: PathId, player: PathId) -> None:
    """Give a bot no more games. Its open games go on, and its results stay in the table."""
    await entries.leave(request.ctx, request.caller, ladder, player)


@get(f"{_ENTRY}/head-to-head", token="optional")
async def list_head_to_head(
    request: ApiRequest, ladder: PathId, player: PathId, after: After = None, limit: Limit = PAGE
) -> Page[HeadToHead]:
    """A bot's record against each opponent, in the order of the table."""
    return await reports.head_to_head(request.ctx, ladder, player, paging_window(after, limit))
