"""Routes for hand records, audits, receipts and signed exports."""

from typing import Annotated

from litestar import Response, get, post
from litestar.params import PathParameter, QueryParameter

from meldhall_api.routes.shared import JSON_LINES, MATCH, Limit
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PAGE, After, PathId, paging_window
from meldhall_engine.audit.findings import Audit
from meldhall_engine.luck.games import GameLuck
from meldhall_engine.records import write_record
from meldhall_engine.refusals import Malformed
from meldhall_engine.signing import PublicKey, SignedHead
from meldhall_service.audits import hand_records, reviews
from meldhall_service.audits.hand_records import AuditedRecord
from meldhall_service.games import proofs
from meldhall_service.luck import deals as luck
from meldhall_service.store.paging import Page

_RECORDS = f"{MATCH}/records"

HandNumber = Annotated[int, PathParameter(ge=1, le=10_000)]
Solve = Annotated[
    bool, QueryParameter(description="Add the solver's `review`. It takes a few seconds.")
]
WhichGame = Annotated[
    int | None, QueryParameter(ge=1, le=9, description="In a best of N; with none, the latest.")
]


async def _record_body(request: ApiRequest) -> bytes:
    """Read a hand record from the body, and refuse one that was wrapped in a form or in JSON."""
    if request.content_type[0] in ("multipart/form-data", "application/json"):
        raise Malformed(
            "not_text",
            "Send the record itself as the body, with its line ends: curl --data-binary @hand.txt",
        )
    return await request.body()


@post(
    "/v1/audits", status_code=200, token="optional", takes="text/plain", problems=[422], costly=True
)
async def audit_record(request: ApiRequest, solve: Solve = False) -> Audit:
    """Audit one hand record. Nothing is stored."""
    record, checked = await hand_records.read_and_audit_typed(await _record_body(request))
    return await reviews.audit_hand(request.ctx, request.viewer, record, True) if solve else checked


@get("/v1/games/{game:str}/hands/{hand:int}/audit", token="optional", problems=[400, 403, 409])
async def audit_hand(
    request: ApiRequest, game: PathId, hand: HandNumber, solve: Solve = False
) -> Audit:
    """Audit a hand that was played here, once it is over."""
    record = await hand_records.of_hand(request.ctx, game, hand)
    return await reviews.audit_hand(request.ctx, request.viewer, record, solve)


@get(
    "/v1/games/{game:str}/hands/{hand:int}/record",
    token="optional",
    problems=[400, 403, 409],
    replies=["text/plain"],
)
async def get_hand_record(request: ApiRequest, game: PathId, hand: HandNumber) -> str:
    """The hand record of a hand that was played here, once it is over."""
    return write_record(await hand_records.of_hand(request.ctx, game, hand))


@get("/v1/games/{game:str}/luck", token="optional", problems=[403], costly=True)
async def get_luck(request: ApiRequest, game: PathId) -> GameLuck:
    """What each side's cards were worth in the hands that are over, beside what it scored."""
    return await luck.of_game(request.ctx, game)


@post(_RECORDS, keyed=True, takes="text/plain", problems=[403, 422])
async def attach_record(
    request: ApiRequest, tournament: PathId, match: PathId, game: WhichGame = None
) -> AuditedRecord:
    """Attach a hand record to a real-card match, and audit it under the match's rules.

    It counts against nobody until a director has ruled on it.
    """
    caller, key, typed = (
        request.caller,
        await request.idempotency_key(),
        await _record_body(request),
    )
    return await hand_records.attach(request.ctx, caller, key, tournament, match, typed, game)


@get(_RECORDS, problems=[403])
async def list_records(
    request: ApiRequest, tournament: PathId, match: PathId, after: After = None, limit: Limit = PAGE
) -> Page[AuditedRecord]:
    """The hand records attached to a match, for its players and its director."""
    return await hand_records.list_attached(
        request.ctx, request.caller, tournament, match, paging_window(after, limit)
    )


@get("/v1/keys", token="optional")
async def list_keys(request: ApiRequest) -> Page[PublicKey]:
    """The public keys with which this host signs receipts and exports, the current one first."""
    return Page(await proofs.public_keys(request.ctx), None)


@get("/v1/games/{game:str}/receipt", token="optional", problems=[403])
async def get_receipt(request: ApiRequest, game: PathId) -> SignedHead:
    """The host's signature on the game so far. Keep it, to show later if the game is rewritten."""
    return await proofs.receipt(request.ctx, request.viewer, game)


@get("/v1/games/{game:str}/export", token="optional", problems=[403], replies=[JSON_LINES])
async def export_game(request: ApiRequest, game: PathId) -> Response[bytes]:
    """The game's signed log as JSON Lines, for `meldhall verify`. A live hand stays sealed."""
    return Response(await proofs.export(request.ctx, game), media_type=JSON_LINES)
