"""Turning every error into a status, a code and an RFC 9457 problem."""

import logging
from http import HTTPStatus
from typing import Annotated, Any

from litestar import Request, Response
from litestar.exceptions import HTTPException, ValidationException
from msgspec import Meta, Struct

from meldhall_engine.moves import IllegalMove, Move
from meldhall_engine.records import BadRecord
from meldhall_engine.refusals import Conflict, Forbidden, Invalid, Malformed, NotFound, Refusal
from meldhall_engine.tournament.matches.guards import Stale
from meldhall_engine.tournament.matches.real_cards import AmbiguousTotal, RuledGame
from meldhall_engine.tournament.pending import WouldVoid
from meldhall_service.audits.reviews import SolverBusy
from meldhall_service.disputes.judging import ScoreChangedSinceSeen
from meldhall_service.runtime.callers import Unauthenticated
from meldhall_service.runtime.rate_limits import RateLimited
from meldhall_service.spreadsheets.reading import NotImported, Question, Reading
from meldhall_service.spreadsheets.rows import RowError
from meldhall_service.store.database import DATABASE_DOWN
from meldhall_service.store.disk import DiskFull

MEDIA_TYPE = "application/problem+json"

_STATUS = {
    Malformed: 400,
    Unauthenticated: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    Invalid: 422,
    RateLimited: 429,
    SolverBusy: 503,
}
_OUTSIDE_ANY_ROUTE = {
    404: ("unknown_route", "There is nothing at this address. /openapi.json lists the routes."),
    405: ("wrong_method", "This address does not take that method."),
    413: ("too_large", "A request may be at most 1 MB, and an import 10 MB."),
}

_log = logging.getLogger(__name__)


class Problem(Struct, omit_defaults=True):
    """Programs go by `code`; `detail` is for people. An illegal move has `reason` and `legal`."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    reason: str | None = None
    legal: tuple[Move, ...] | None = None
    line: Annotated[int | None, Meta(description="Where a hand record is wrong.")] = None
    errors: Annotated[list[RowError] | None, Meta(description="An import's faults.")] = None
    questions: Annotated[list[Question] | None, Meta(description="What an import asks.")] = None
    reading: Reading | None = None
    voids: Annotated[list[str] | None, Meta(description="Matches that `confirm` voids.")] = None
    matches: Annotated[list[str] | None, Meta(description="Those whose version is stale.")] = None
    ruled: Annotated[list[RuledGame] | None, Meta(description="For `includes_rulings`.")] = None
    was: Annotated[tuple[int, ...] | None, Meta(description="A disputed figure, before.")] = None
    played: Annotated[tuple[int, ...] | None, Meta(description="That figure now.")] = None


def problem_response(request: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    """Answer an error with a problem, as every route's exception handler."""
    status, code, detail = explain_and_log(request, error)
    problem = Problem("about:blank", HTTPStatus(status).phrase, status, code, detail)
    if isinstance(error, IllegalMove):
        problem.reason, problem.legal = error.reason, error.legal
    elif isinstance(error, BadRecord):
        problem.line = error.line
    elif isinstance(error, NotImported):
        problem.errors, problem.questions = error.errors, error.questions
        problem.reading = error.reading
    elif isinstance(error, WouldVoid):
        problem.voids = error.matches
    elif isinstance(error, Stale):
        problem.matches = error.matches
    elif isinstance(error, AmbiguousTotal):
        problem.ruled = error.games
    elif isinstance(error, ScoreChangedSinceSeen):
        problem.was, problem.played = error.was, error.played
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    headers |= {"WWW-Authenticate": "Bearer"} if status == 401 else retry_after(status, error)
    return Response(problem, status_code=status, media_type=MEDIA_TYPE, headers=headers)


def retry_after(status: int, error: Exception) -> dict[str, str]:
    """The Retry-After header, for a status that asks the caller to try again."""
    seconds = error.seconds if isinstance(error, RateLimited) else 1
    return {"Retry-After": str(seconds)} if status in (429, 503) else {}


def explain_and_log(request: Request[Any, Any, Any], error: Exception) -> tuple[int, str, str]:
    """Return an error's status, code and detail, and log it if it is the server's own fault."""
    # `meldhall match` answers with problems too, and has no context.
    ctx = request.app.state.get("ctx")
    explained = status_code_and_detail(ctx.disk.diagnose(error) if ctx else error)
    if explained[0] == 500:
        # The route's pattern, since the path of a sign-in link is a secret.
        route = request.scope.get("path_template", "")
        _log.error("%s %s failed.", request.method, route, exc_info=error)
    return explained


def status_code_and_detail(error: Exception) -> tuple[int, str, str]:
    """Return the HTTP status, the code and the sentence for any error."""
    if isinstance(error, Refusal):
        status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 400)
        return status, error.code, error.detail
    if isinstance(error, ValidationException):
        faults = error.extra if isinstance(error.extra, list) else []
        if not faults or any(fault.get("key") == "data" for fault in faults):
            return 400, "invalid_body", "This request needs a JSON object as its body."
        said = " ".join(f"{fault.get('key')}: {fault['message'][:200]}." for fault in faults)
        return 400, "invalid_parameter", said
    if isinstance(error, HTTPException) and error.status_code < 500:
        fallback = ("bad_request", error.detail)
        return error.status_code, *_OUTSIDE_ANY_ROUTE.get(error.status_code, fallback)
    if isinstance(error, DiskFull):
        advice = "Once its host has made room, send the same request again."
        return 503, "disk_full", f"The server's disk is full. {advice}"
    if isinstance(error, DATABASE_DOWN):
        return 503, "unavailable", "The database cannot be reached. Send the same request again."
    return 500, "internal_error", "Something went wrong on the server. Its log has the cause."
