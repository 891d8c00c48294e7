"""The API reference, from the OpenAPI document. It needs no script and nothing from elsewhere."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from litestar import Litestar, get
from markupsafe import Markup, escape

from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.openapi import Json, build_document
from meldhall_api.web.parameters import PathId
from meldhall_engine.refusals import NotFound


class Topic(NamedTuple):
    """One page of the reference.

    It has operations as (method, path, operation), and by name every schema that they lead to.
    """

    operations: list[tuple[str, str, Json]]
    schemas: Json


@get("/api")
async def reference_index(request: PageRequest) -> Html:
    return request.render("reference/index", topics=_topics_by_tag(request.app))


@get("/api/{name:str}")
async def reference_topic(request: PageRequest, name: PathId) -> Html:
    topics = _topics_by_tag(request.app)
    if name not in topics:
        raise NotFound("unknown_topic", "The reference has no such topic.")
    return request.render("reference/topic", topics=topics, name=name, prose=_code_spans_to_html)


@cache
def _topics_by_tag(app: Litestar) -> dict[str, Topic]:
    document = build_document(app)
    topics: dict[str, Topic] = {}
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            topic = topics.setdefault(operation["tags"][0], Topic([], {}))
            topic.operations.append((method.upper(), path, operation))
            wanted = list(_schema_references(operation))
            while wanted:
                if (name := wanted.pop()) not in topic.schemas:
                    topic.schemas[name] = document["components"]["schemas"][name]
                    wanted += _schema_references(topic.schemas[name])
    return dict(sorted(topics.items()))


def _schema_references(part: Any) -> Iterator[str]:
    if isinstance(part, dict):
        if "$ref" in part:
            yield part["$ref"].rpartition("/")[2]
        part = list(part.values())
    if isinstance(part, list):
        for each in part:
            yield from _schema_references(each)


def _code_spans_to_html(text: str) -> Markup:
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))
