"""The cookies. No script can read them, and no other site's post carries them."""

from collections.abc import Iterable
from typing import Any

from litestar import Request
from litestar.datastructures import Cookie

from meldhall_service.accounts.sign_in import SESSION_DAYS, Pass

# The secrets of the browser's sessions, newest first, with full stops between.
SESSION = "meldhall"
# Guests of 0.1.0 hold their seats in this one. It is only read.
SEAT = "meldhall_seat"
# What an action has to say on the page that follows it.
NOTICE = "meldhall_notice"


def make_cookie(
    request: Request[Any, Any, Any],
    name: str,
    value: str,
    *,
    path: str = "/",
    seconds: int = SESSION_DAYS * 86_400,
) -> Cookie:
    """Make one of the site's cookies. An empty value removes it."""
    public_url = request.app.state.ctx.settings.public_url or ""
    return Cookie(
        key=name,
        value=value,
        path=path,
        max_age=seconds if value else 0,
        httponly=True,
        samesite="lax",
        secure=request.url.scheme == "https" or public_url == f"https://{request.url.netloc}",
    )


def session_cookie(request: Request[Any, Any, Any], passes: Iterable[Pass]) -> Cookie:
    """Make the cookie that holds a browser's sessions."""
    return make_cookie(request, SESSION, ".".join(each.secret for each in passes))
