"""Parameters and bodies that several routes share."""

from typing import Annotated

from litestar.params import PathParameter, QueryParameter
from msgspec import Meta, Struct

from meldhall_service.paging import Window

PAGE = 100

PathId = Annotated[str, PathParameter()]
Limit = Annotated[int, QueryParameter(ge=1, le=1000, description="The most items to give.")]
After = Annotated[
    str | None, QueryParameter(pattern="^[0-9]{1,18}$", description="An earlier reply's `next`.")
]

PlayerId = Annotated[str, Meta(min_length=1, max_length=64, examples=["house:steady"])]
# The service checks the pattern, where it can say what is wrong in words.
Name = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=200,
        extra_json_schema={"pattern": r"^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$"},
    ),
]
Text = Annotated[str, Meta(min_length=1, max_length=2000)]


class Body(Struct, kw_only=True, forbid_unknown_fields=True):
    pass


class Created(Struct):
    id: str


def window(after: str | None, limit: int) -> Window:
    return Window(None if after is None else int(after), limit)
