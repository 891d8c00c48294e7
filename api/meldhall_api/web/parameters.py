"""The path and query parameters that routes and pages share."""

from typing import Annotated

from litestar.params import PathParameter, QueryParameter

from meldhall_engine.tournament.setup import MAX_FLIGHTS, MAX_STAGES
from meldhall_service.ratings.leaderboards import CURSOR
from meldhall_service.store.paging import Window

PAGE = 100

PathId = Annotated[str, PathParameter()]
After = Annotated[
    str | None, QueryParameter(pattern="^[0-9]{1,18}$", description="An earlier reply's `next`.")
]
AfterRating = Annotated[
    str | None, QueryParameter(pattern=CURSOR, description="An earlier reply's `next`.")
]
WhichStage = Annotated[
    int | None, QueryParameter(ge=1, le=MAX_STAGES, description="Counted from 1.")
]
WhichFlight = Annotated[
    int | None,
    QueryParameter(ge=1, le=MAX_FLIGHTS, description="1, the default, is the championship."),
]
WhichRound = Annotated[int | None, QueryParameter(name="round", ge=1, le=1000)]


def paging_window(after: str | None, limit: int) -> Window:
    """The part of a list that the parameters `after` and `limit` ask for."""
    return Window(None if after is None else int(after), limit)
