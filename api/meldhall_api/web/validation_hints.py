"""Add to msgspec's validation error the words that would have been accepted.

This is the only code that reads a library's English: msgspec gives the bad word and its path in
the message, and nowhere else. A message that is not recognised is passed on without a hint.
"""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from msgspec import inspect as types

_COMPLAINT = re.compile(
    r"(unknown field|Invalid (?:enum )?value) [`'](.*?)[`'](?: - at `\$(.*)`)?$"
)


def with_hint(complaint: str, body: Any) -> str:
    """Add to msgspec's complaint the fields or values that the type `body` accepts there."""
    match = _COMPLAINT.search(complaint)
    if match is None:
        return f"{complaint}."
    here = list(_leaf_types([types.type_info(body)]))
    for name in re.findall(r"\.(\w+)", match[3] or ""):
        here = list(_leaf_types(_field_types(here, name)))
    if match[1] == "unknown field":
        choices = [f.encode_name for t in here if isinstance(t, types.StructType) for f in t.fields]
    else:
        choices = [
            str(value) for t in here if isinstance(t, types.LiteralType) for value in t.values
        ]
    choices = list(dict.fromkeys(choices))
    if len(choices) > 24 and (close := get_close_matches(match[2], choices, 1)):
        return f"{complaint}. Did you mean {close[0]}?"
    return f"{complaint}. Choose from {', '.join(choices)}." if choices else f"{complaint}."


def _field_types(parents: list[types.Type], name: str) -> Iterator[types.Type]:
    for parent in parents:
        if isinstance(parent, types.StructType):
            yield from (field.type for field in parent.fields if field.encode_name == name)
            if parent.tag_field == name:
                yield types.LiteralType((str(parent.tag),))


def _leaf_types(kinds: Iterable[types.Type]) -> Iterator[types.Type]:
    for kind in kinds:
        if isinstance(kind, types.UnionType):
            yield from _leaf_types(kind.types)
        elif isinstance(kind, types.Metadata):
            yield from _leaf_types([kind.type])
        elif isinstance(kind, types.CollectionType):
            yield from _leaf_types([kind.item_type])
        else:
            yield kind
