"""The OpenAPI document, from the routes' signatures, docstrings and options.

Schemas come from msgspec, since Litestar's drop `additionalProperties`, item constraints and
discriminators. A route's options are `token`, `keyed` (it takes an `Idempotency-Key`), `problems`
(statuses beyond those that follow from the rest), and `takes` and `replies` (media types other
than JSON).
"""

import inspect
from collections.abc import Iterator
from http import HTTPStatus
from importlib.metadata import version
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

import msgspec
from litestar import Litestar, Response
from litestar.handlers import HTTPRouteHandler
from litestar.params import ParameterKwarg
from litestar.routes import HTTPRoute
from litestar.typing import FieldDefinition

from meldhall_api.web import problems
from meldhall_api.web.api_request import LONGEST_KEY
from meldhall_engine.game import Event

Json = dict[str, Any]

_KEY_HEADER = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Send the same key with a repeated request, and it is done only once.",
    "schema": {"type": "string", "maxLength": LONGEST_KEY},
}


class _SchemaRegistry:
    """Hands out empty schemas, and fills them all in at once so that they share components."""

    def __init__(self) -> None:
        self._wanted: list[tuple[Any, Json]] = []

    def of(self, annotation: Any) -> Json:
        self._wanted.append((annotation, {}))
        return self._wanted[-1][1]

    def components(self) -> Json:
        types = [annotation for annotation, _ in self._wanted]
        schemas, components = msgspec.json.schema_components(
            types, ref_template="#/components/schemas/{name}"
        )
        for (_, place), schema in zip(self._wanted, schemas, strict=True):
            place.update(schema)
        _drop_closed_items([components, *(place for _, place in self._wanted)])
        return components


def _drop_closed_items(schema: Any) -> None:
    """Remove each tuple's `items: false`.

    It says no more than `maxItems`, and stops client generators.
    """
    if isinstance(schema, dict):
        if schema.get("items") is False:
            del schema["items"]
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else ():
        _drop_closed_items(part)


def build_document(app: Litestar) -> Json:
    """Build the OpenAPI document of the application's routes."""
    schemas = _SchemaRegistry()
    paths: Json = {}
    for path, method, handler in operations(app):
        paths.setdefault(path, {})[method.lower()] = _describe_operation(handler, schemas)
    game_event = schemas.of(Event)
    components = schemas.components() | {"GameEvent": game_event}
    # The body is passed on as stored bytes, so its type says nothing.
    body = [{"$ref": "#/components/schemas/GameEvent"}, {"type": "null"}]
    components["LoggedEvent"]["properties"]["body"] = {"anyOf": body}
    document = {
        "openapi": "3.1.0",
        "info": {
            "title": "Meldhall",
            "version": version("meldhall"),
            "description": "Tournaments, ratings and renege audits for partnership pinochle.",
        },
        "paths": dict(sorted(paths.items())),
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "schemas": dict(sorted(components.items())),
        },
    }
    return msgspec.json.decode(msgspec.json.encode(document), type=Json)


def operations(app: Litestar) -> Iterator[tuple[str, str, HTTPRouteHandler]]:
    """Yield the path, method and handler of each route that is documented."""
    for route in app.routes:
        if isinstance(route, HTTPRoute):
            # Litestar keeps a path's handlers in a set, whose order differs from run to run.
            for handler in sorted(route.route_handlers, key=lambda each: min(each.http_methods)):
                if handler.resolve_include_in_schema():
                    yield route.path_format, next(iter(handler.http_methods)), handler


def _describe_operation(handler: HTTPRouteHandler, schemas: _SchemaRegistry) -> Json:
    summary, _, description = inspect.cleandoc(handler.fn.__doc__ or "").partition("\n\n")
    fields = dict(handler.parsed_fn_signature.parameters)
    for name, provider in handler.resolve_dependencies().items():
        # A dependency is no parameter itself, but its provider's are.
        fields.pop(name, None)
        fields |= provider.parsed_fn_signature.parameters
    parameters = [
        _describe_parameter(field, field.kwarg_definition, schemas)
        for field in fields.values()
        if isinstance(field.kwarg_definition, ParameterKwarg)
    ]
    token = handler.opt.get("token", "required")
    statuses = set(handler.opt.get("problems", ()))
    statuses |= {404 if each["in"] == "path" else 400 for each in parameters}
    operation: Json = {
        "operationId": handler.handler_name,
        "tags": [handler.fn.__module__.rpartition(".")[2]],
        "summary": summary,
        "description": description,
        "parameters": parameters,
    }
    if token != "unused":
        operation["security"] = [{"token": []}, *([{}] if token == "optional" else [])]
        statuses |= {401, 429, 503}
    if handler.opt.get("keyed"):
        parameters.append(_KEY_HEADER)
        statuses |= {400, 409}
    if "data" in fields or "takes" in handler.opt:
        schema = schemas.of(fields["data"].annotation if "data" in fields else str)
        content = {handler.opt.get("takes", "application/json"): {"schema": schema}}
        if "takes" in handler.opt:
            # Such a body is read as bytes whatever its type, and some generators send no other.
            content["application/octet-stream"] = {"schema": {"type": "string", "format": "binary"}}
        required = not ("data" in fields and fields["data"].has_default)
        operation["requestBody"] = {"required": required, "content": content}
        statuses |= {400, 413}
    operation["responses"] = _describe_responses(handler, statuses, schemas)
    return {key: value for key, value in operation.items() if value}


def _describe_parameter(
    field: FieldDefinition, kwarg: ParameterKwarg, schemas: _SchemaRegistry
) -> Json:
    # An absent parameter is None in Python, and has no spelling in a URL.
    kinds = [arg for arg in get_args(field.annotation) if arg is not NoneType]
    annotation = kinds[0] if field.is_optional else field.annotation
    limits = (
        msgspec.Meta(pattern=kwarg.pattern)
        if kwarg.pattern
        else msgspec.Meta(ge=kwarg.ge, le=kwarg.le)
    )
    parameter: Json = {
        "name": kwarg.name or field.name,
        "in": kwarg.param_type.value,
        "required": not field.has_default,
        "schema": schemas.of(Annotated[annotation, limits]),
    }
    if field.has_default and field.default is not None:
        parameter["schema"]["default"] = field.default
    return parameter | ({"description": kwarg.description} if kwarg.description else {})


def _describe_responses(
    handler: HTTPRouteHandler, statuses: set[int], schemas: _SchemaRegistry
) -> Json:
    reply = handler.parsed_fn_signature.return_type.annotation
    if get_origin(reply) is Response:
        (reply,) = get_args(reply)
    content = {kind: {"schema": {"type": "string"}} for kind in handler.opt.get("replies", ())}
    if reply not in (NoneType, None, str, bytes):
        content = {"application/json": {"schema": schemas.of(reply)}} | content
    problem = {problems.MEDIA_TYPE: {"schema": schemas.of(problems.Problem)}}
    bodies = {handler.status_code: content} | dict.fromkeys(sorted(statuses), problem)
    return {
        str(status): {"description": HTTPStatus(status).name.replace("_", " ").capitalize()}
        | ({"content": body} if body else {})
        for status, body in bodies.items()
    }
