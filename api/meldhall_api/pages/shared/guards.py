"""What every request for a page goes through first."""

from litestar.handlers import BaseRouteHandler

from meldhall_api.pages.shared.cookies import SEAT, SESSION
from meldhall_api.web.admission import (
    Connection,
    check_database,
    check_rate_and_wait_turn,
    is_members_only,
    token_requirement,
)
from meldhall_engine.refusals import Forbidden
from meldhall_service.accounts import browser_passes, sign_in
from meldhall_service.runtime.callers import Unauthenticated

_MY_TABLE = "/tournaments/{tournament}/me"

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none';"
        " object-src 'none'"
    ),
    # A sign-in link's secret is in its address. With `no-referrer`, posts would have no Origin.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


async def admit_browser(connection: Connection, route: BaseRouteHandler) -> None:
    """Make every check in turn. They are one guard, since Litestar copies the route for each."""
    await refuse_cross_site(connection, route)
    await check_database(connection, route)
    await identify_browser(connection, route)
    await check_rate_and_wait_turn(connection, route)
    await check_membership(connection, route)


async def refuse_cross_site(connection: Connection, _: BaseRouteHandler) -> None:
    """Refuse a post from another site.

    Browsers say where a post comes from. Over a hall's plain HTTP, only Origin has it.
    """
    if connection.scope.get("method") in ("GET", "HEAD"):
        return
    headers = connection.headers
    if site := headers.get("sec-fetch-site"):
        ours = site == "same-origin"
    else:
        ours = headers.get("origin", "").partition("://")[2] == headers.get("host")
    if not ours:
        raise Forbidden("cross_site", "That form did not come from this site, so it was not used.")


async def identify_browser(connection: Connection, route: BaseRouteHandler) -> None:
    """Read the browser's sessions, and choose the one for this page.

    A pass for one tournament or game is nobody's on a page about anything else.
    """
    if token_requirement(connection, route) == "unused":
        return
    ctx, params, cookies = connection.app.state.ctx, connection.path_params, connection.cookies
    secrets = f"{cookies.get(SESSION, '')}.{cookies.get(SEAT, '')}".split(".")
    held = [secret for secret in secrets if secret][: browser_passes.MOST_HELD]
    passes = await sign_in.find_valid_sessions(ctx, held)
    subject = params.get("tournament") or params.get("game") or params.get("dispute")
    to_play = "game" in params or connection.scope["path_template"].startswith(_MY_TABLE)
    chosen = await browser_passes.choose_pass(ctx, passes, subject, to_play=to_play)
    holder = chosen if subject and chosen else browser_passes.main_pass(passes)
    connection.scope["user"] = chosen and chosen.caller
    connection.scope["auth"] = (holder, passes)


async def check_membership(connection: Connection, route: BaseRouteHandler) -> None:
    """On a closed site, refuse a browser that holds no member's sign-in or card."""
    if is_members_only(connection, route) and all(each.guest for each in connection.auth[1]):
        raise Unauthenticated("members_only", "This site is for the club's members.")
