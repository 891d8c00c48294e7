"""The paths, parameters and body fields that several routes share."""

from typing import Annotated

from litestar.params import QueryParameter
from msgspec import Meta, Struct

JSON_LINES = "application/x-ndjson"
TOURNAMENT = "/v1/tournaments/{tournament:str}"
MATCH = f"{TOURNAMENT}/matches/{{match:str}}"

Limit = Annotated[int, QueryParameter(ge=1, le=1000, description="The most items to give.")]
Preview = Annotated[bool, QueryParameter(description="Say what would be done, and do nothing.")]
Written = Annotated[
    bool, QueryParameter(description="Points as the table writes them: 91 for 910, in tens.")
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
