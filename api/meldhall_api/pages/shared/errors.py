"""The page that is shown when no other can be."""

from typing import Any

from litestar import Request

from meldhall_api.pages.shared.guards import HEADERS
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web import problems

_TITLES = {
    401: "Please sign in",
    403: "That is not yours to see or do",
    404: "There is nothing here",
    409: "Not just now",
    429: "A little slower, please",
    500: "Something went wrong",
    503: "Back in a moment",
}


def error_page(request: Request[Any, Any, Any], error: Exception) -> Html:
    """Answer an error with a page, as every page's exception handler."""
    status, code, detail = problems.explain_and_log(request, error)
    if code in ("unknown_route", "wrong_method"):
        detail = "No page has this address. Check it for a slip."
    title = _TITLES.get(status, "That could not be done")
    reply = PageRequest(request.scope).render("error", title=title, detail=detail, status=status)
    reply.status_code = status
    reply.headers |= HEADERS | problems.retry_after(status, error)
    return reply
