"""The request that a route is given, and the checks that come before every route."""

import asyncio
from codecs import BOM_UTF8
from collections.abc import AsyncGenerator, Awaitable
from functools import partial
from hashlib import sha256
from typing import Any, TypeVar

import msgspec
from litestar import Request
from litestar.connection import ASGIConnection
from litestar.exceptions import InternalServerException
from litestar.handlers import BaseRouteHandler

from meldhall_api.web import admission
from meldhall_api.web.validation_hints import with_hint
from meldhall_engine.chain import join_with_lengths
from meldhall_engine.refusals import Malformed
from meldhall_service.accounts import tokens
from meldhall_service.runtime.callers import Caller, Unauthenticated
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.request_keys import RequestKey
from meldhall_service.store.token_checks import DeferredTokenCheck

LONGEST_KEY = 255

Reply = TypeVar("Reply")


def _read_json_float(text: str) -> int | float:
    """Read 260.0 as 260.

    JSON Schema counts it as an integer, and some languages cannot write it otherwise.
    """
    value = float(text)
    return int(value) if value.is_integer() else value


_decode = msgspec.json.Decoder(float_hook=_read_json_float).decode


def _disconnect_error() -> Malformed:
    return Malformed("hung_up", "The connection was closed before the reply.")


class ApiRequest(Request[Any, Any, Any]):
    """A request to a JSON route, with who made it and the context that serves it."""

    # The check of the caller's token, if it has been left to the route's commit.
    deferred_check: DeferredTokenCheck | None = None

    @property
    def ctx(self) -> AppContext:
        return admission.context_of(self)

    @property
    def caller(self) -> Caller:
        """Who made the request, on a route that requires a token."""
        assert self.viewer is not None
        return self.viewer

    @property
    def viewer(self) -> Caller | None:
        """Who made the request, or None for a stranger."""
        viewer: Caller | None = self.scope.get("user")
        return viewer

    def presume_caller(self) -> None:
        """Take the caller to be whoever held their token a moment ago, and defer the check."""
        scheme, _, token = (raw_header(self.scope, b"authorization") or "").partition(" ")
        if scheme == "Bearer" and (caller := tokens.cached_holder(self.ctx, token)):
            self.scope["user"] = caller
            # Not this request's own method, which would leave a cycle for the garbage collector.
            look_up = partial(_check_token_of, self.scope)
            self.deferred_check = DeferredTokenCheck(caller.device, look_up)

    async def stream(self) -> AsyncGenerator[bytes, None]:
        """Yield the body.

        A caller who leaves midway is refused, where Litestar would report a fault of the server.
        """
        try:
            async for chunk in super().stream():
                yield chunk
        except InternalServerException:
            raise _disconnect_error() from None

    async def check_token_again(self) -> None:
        """Refuse a token that was revoked during a wait or a stream."""
        await identify_caller(self, self.route_handler)

    async def while_connected(self, waiting: Awaitable[Reply]) -> Reply:
        """Give up a wait once the caller has hung up, which Litestar would not notice."""

        async def end_on_hanging_up() -> None:
            while (await self.receive())["type"] != "http.disconnect":
                pass
            limit.reschedule(0)

        try:
            async with asyncio.timeout(None) as limit:
                watcher = asyncio.create_task(end_on_hanging_up())
                try:
                    return await waiting
                finally:
                    watcher.cancel()
        except TimeoutError:
            if limit.expired():
                raise _disconnect_error() from None
            raise

    async def idempotency_key(self) -> RequestKey | None:
        """The `Idempotency-Key` with a fingerprint of the request, if one was sent."""
        key = self.headers.get("idempotency-key")
        if not key:
            return None
        if len(key) > LONGEST_KEY:
            raise Malformed("long_key", f"An Idempotency-Key has at most {LONGEST_KEY} characters.")
        request = join_with_lengths(self.method.encode(), self.url.path.encode(), await self.body())
        query = join_with_lengths(msgspec.json.encode(sorted(self.query_params.multi_items())))
        whole, without_query = sha256(request + query).digest(), sha256(request).digest()
        return RequestKey(self.caller.id, key, whole, self.ctx.now(), without_query)

    async def json(self) -> Any:
        return self.parse(await self.body())

    def parse(self, body: bytes) -> Any:
        """The body as the route's own type. Litestar's reading would take "5" for 5."""
        wanted = self.route_handler.parsed_fn_signature.parameters["data"].annotation
        try:
            return msgspec.convert(_decode(body.removeprefix(BOM_UTF8).decode()), wanted)
        except msgspec.ValidationError as error:
            raise Malformed("invalid_body", with_hint(str(error)[:300], wanted)) from None
        except msgspec.DecodeError as error:
            raise Malformed("invalid_json", f"{error}.") from None
        except (UnicodeDecodeError, RecursionError):
            raise Malformed("invalid_json", "The body is not UTF-8, or nests too deep.") from None


def raw_header(scope: Any, wanted: bytes) -> str | None:
    """Find one header by its lower-case name.

    Litestar's `headers` is slower, since it decodes them all.
    """
    for name, value in scope["headers"]:
        if name == wanted:
            return str(value, "latin-1")
    return None


async def admit_request(request: Request[Any, Any, Any]) -> None:
    """Check the database, the token, the rate limits and the query, before every route.

    As Litestar's `guards`, each check would cost a copy of the route.
    """
    route = request.route_handler
    await admission.check_database(request, route)
    await identify_caller(request, route)
    await admission.check_rate_and_wait_turn(request, route)
    if request.scope["query_string"]:
        await check_query(request, route)


async def identify_caller(
    connection: ASGIConnection[Any, Any, Any, Any], route: BaseRouteHandler
) -> None:
    """Find out who is calling. A bad token is refused even where none is needed."""
    use = admission.token_requirement(connection, route)
    header = raw_header(connection.scope, b"authorization")
    if use == "unused" or (header is None and use == "optional"):
        return
    scheme, _, token = (header or "").partition(" ")
    if scheme.lower() != "bearer":
        raise Unauthenticated("no_token", "Send a token, as `Authorization: Bearer <token>`.")
    connection.scope["user"] = await admission.authenticate(connection, token.strip())


async def _check_token_of(scope: Any) -> None:
    await identify_caller(ASGIConnection(scope), scope["route_handler"])


async def check_query(
    connection: ASGIConnection[Any, Any, Any, Any], route: BaseRouteHandler
) -> None:
    """Refuse a parameter that is repeated or `null`.

    Litestar would silently read one of two values, and `null` as no value.
    """
    for name, values in connection.query_params.dict().items():
        is_list = name in route.opt.get("lists", ())
        if not is_list and (len(values) > 1 or values[0].lower() == "null"):
            raise Malformed("invalid_parameter", f"{name[:50]}: give one value, or leave it out.")
