"""A site that is closed to all but its members."""

import re

import pytest

from meldhall_engine.refusals import Malformed
from meldhall_service.runtime.settings import from_environment
from tests.api.permissions.test_who_may_do_what import HANDLERS, ROWS, call
from tests.api.permissions.world import World
from tests.support.pages.browsers import sign_in_link, visitor
from tests.support.servers import served

STAY_OPEN = {
    "GET /health",
    "GET /ready",
    "GET /static/{name}",
    "GET /sign-in",
    "POST /sign-in",
    "POST /sign-out",
    "GET /in/{secret}",
    "POST /in/{secret}",
    "GET /enter/{code}",
    "POST /enter/{code}",
    "POST /v1/entry-codes/{code}",
}


def test_a_closed_site_refuses_strangers_and_guests_on_every_route(database):
    with served(database, open_signup=True) as api:
        world = World(api)
        guest = world.browsers["guest"] = visitor(api)
        guest.post(f"/invitations/{world.lobby}/sit", data={"name": "Gus", "seat": "N"})
        assert "Gus" in guest.get("/account").text
        world.callers["guest"] = None
        ctx = api.service
        ctx.settings = from_environment({}, members_only=True)

        for role in ("stranger", "guest"):
            let_in = {r for r in HANDLERS.keys() - STAY_OPEN if call(world, role, r) != 401}
            assert not let_in
        assert api.http.options("/v1/players").status_code == 401

        public = [route for route, allowed in ROWS if "stranger" in allowed and "GET" in route]
        # The API takes only tokens, and `call` fetches this one route of it with a browser.
        public.remove("GET /openapi.json")
        assert api.get("/openapi.json", world.callers["player"])["paths"]
        assert not [route for route in public if call(world, "player", route) in (401, 403)]
        assert not [route for route in sorted(STAY_OPEN) if call(world, "stranger", route) == 401]


def test_a_closed_site_takes_no_sign_ups():
    with pytest.raises(Malformed, match="--members-only"):
        from_environment({}, members_only=True, open_signup=True)


def test_a_closed_site_offers_no_link_that_it_would_refuse(database):
    def links(reader, path):
        page = reader.get(path, headers={"Accept": "text/html"}).text
        return set(re.findall(r'<a [^>]*href="(/[^"]*)"', page))

    with served(database) as api:
        world, stranger, guest = World(api), visitor(api), visitor(api)
        guest.post(f"/invitations/{world.lobby}/sit", data={"name": "Gus", "seat": "N"})
        assert {"/", "/account", "/ratings", "/rules"} <= links(guest, "/sign-in")
        api.service.settings = from_environment({}, members_only=True)

        ann = api.player("Ann")
        for path in ("/sign-in", "/ratings", sign_in_link(api, ann)):
            assert links(stranger, path) == links(guest, path) == {"/sign-in"}
        assert links(stranger, "/no-such-page") == {"/sign-in"}
        member = visitor(api, ann)
        for path in ("/sign-in", "/no-such-page"):
            assert {"/", "/ratings", "/rules"} <= links(member, path)
