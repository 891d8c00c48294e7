"""What every request for a page goes through first."""

from litestar.handlers import BaseRouteHandler

from meldhall_api.admission import Connection
from meldhall_api.pages.cookies import SEAT, SESSION
from meldhall_engine.refusals import Forbidden
from meldhall_service import sign_in

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none';"
        " object-src 'none'"
    ),
    # A sign-in link's secret is in its address. With `no-referrer`, posts would have no Origin.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


async def refuse_cross_site(connection: Connection, _: BaseRouteHandler) -> None:
    """Browsers say where a post comes from. Over a hall's plain HTTP, only Origin has it."""
    if connection.scope.get("method") in ("GET", "HEAD"):
        return
    headers = connection.headers
    if site := headers.get("sec-fetch-site"):
        ours = site == "same-origin"
    else:
        ours = headers.get("origin", "").partition("://")[2] == headers.get("host")
    if not ours:
        raise Forbidden("cross_site", "That form did not come from this site, so it was not used.")


async def recognise(connection: Connection, route: BaseRouteHandler) -> None:
    """A pass for one tournament or game is nobody's on a page about anything else."""
    if route.opt.get("token") == "unused":
        return
    hall, params = connection.app.state.hall, connection.path_params
    subject = params.get("tournament") or params.get("game") or params.get("dispute")
    connection.scope["user"] = None
    for cookie in (SEAT, SESSION):
        secret = connection.cookies.get(cookie)
        found = connection.scope["auth"] = secret and await sign_in.session(hall, secret)
        if found and await sign_in.covers(hall, found.scope, subject):
            connection.scope["user"] = found.caller
            return
