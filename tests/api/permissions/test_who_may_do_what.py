import re

import msgspec

from meldhall_api.server.app import create_app
from tests.api.permissions.table import TABLE
from tests.api.permissions.world import RECORD, World
from tests.support.servers import served

ROWS = [
    (route.strip().replace("~", "/tournaments/{tournament}"), allowed)
    for allowed, routes in TABLE
    for route in re.split(r"[,\n]", routes)
    if route.strip()
]
HANDLERS = {
    f"{method} {route.path_format}": handler
    for route in create_app(None).routes
    for handler in route.route_handlers
    for method in handler.http_methods - {"OPTIONS"}
}
FORM = {"move": "pass", "seat": "E", "score0": 900, "score1": 500, "record": RECORD}


def call(world, role, route):
    method, pattern = route.split()
    path, handler = world.path_to(pattern), HANDLERS[route]
    if not pattern.startswith(("/v1", "/metrics")):
        form = (
            world.fields | FORM | {"referee": world.names["outsider"]} if method == "POST" else None
        )
        with world.browsers[role].stream(method, path, data=form, follow_redirects=False) as reply:
            return reply.status_code
    if data := handler.parsed_fn_signature.parameters.get("data"):
        fields = () if data.is_optional else msgspec.structs.fields(data.annotation)
        body = {"json": {f.name: world.fields[f.name] for f in fields if f.required}}
    else:
        body = {"content": RECORD} if "takes" in handler.opt else {}
    return world.api.send(method, path, world.callers[role], **body).status_code


def test_the_table_has_every_route_once():
    assert sorted(route for route, _ in ROWS) == sorted(HANDLERS)


def test_every_route_lets_in_just_those_whom_the_table_names(database):
    """One who is let in may still be told that it is the wrong moment."""
    wrong = []
    with served(database, open_signup=True) as api:
        world = World(api)
        for route, allowed in ROWS:
            # Those who may not go first, while there is still something for them to do.
            for role in sorted(world.callers, key=allowed.__contains__):
                status = call(world, role, route)
                if (status in (401, 403)) == (role in allowed) or status >= 500:
                    wrong.append(f"{route} as {role}: {status}")
            if route == "POST /account/revoke-tokens":
                world.renew_tokens()
    assert not wrong, "\n".join(wrong)
