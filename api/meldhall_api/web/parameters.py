"""Parameters and bodies that several routes share."""

from typing import Annotated

from litestar import Response
from litestar.params import PathParameter, QueryParameter
from msgspec import Meta, Struct

from meldhall_engine.tournament.setup import MAX_STAGES
from meldhall_service.paging import Window

PAGE = 100
CSV = "text/csv"
TOURNAMENT = "/v1/tournaments/{tournament:str}"
MATCH = f"{TOURNAMENT}/matches/{{match:str}}"

PathId = Annotated[str, PathParameter()]
Limit = Annotated[int, QueryParameter(ge=1, le=1000, description="The most items to give.")]
After = Annotated[
    str | None, QueryParameter(pattern="^[0-9]{1,18}$", description="An earlier reply's `next`.")
]
Preview = Annotated[bool, QueryParameter(description="Say what would be done, and do nothing.")]
Written = Annotated[
    bool, QueryParameter(description="Points as the table writes them: 91 for 910, in tens.")
]
WhichStage = Annotated[
    int | None, QueryParameter(ge=1, le=MAX_STAGES, description="Counted from 1.")
]

Id = Annotated[str, Meta(min_length=1, max_length=64)]
GameNumber = Annotated[int, Meta(ge=1, le=9)]
Confirm = Annotated[bool, Meta(description="Lets this void results that have been played.")]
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
PoolChoice = Annotated[
    str, Meta(min_length=1, max_length=40, description="A rating pool that a host has added.")
]
Text = Annotated[str, Meta(min_length=1, max_length=2000)]


class Body(Struct, kw_only=True, forbid_unknown_fields=True):
    pass


class Created(Struct):
    id: str


def window(after: str | None, limit: int) -> Window:
    return Window(None if after is None else int(after), limit)


def csv_file(name: str, content: bytes) -> Response[bytes]:
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(content, media_type=CSV, headers=headers)
