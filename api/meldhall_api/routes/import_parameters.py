"""The query parameters that say how to read a spreadsheet. Every import takes them."""

from typing import Annotated, Any

from litestar.di import NamedDependency, Provide
from litestar.params import QueryParameter

from meldhall_service.spreadsheets.choices import Choices
from meldhall_service.spreadsheets.rows import MOST_BYTES, MOST_ROWS

SheetChoices = NamedDependency[Choices]

_Many = list[str] | None


async def _read_choices(
    sheet: Annotated[str | None, QueryParameter(description="The sheet to read, by name.")] = None,
    header: Annotated[
        int | None, QueryParameter(ge=0, le=MOST_ROWS, description="The row of headings; 0: none.")
    ] = None,
    column: Annotated[
        _Many, QueryParameter(description="COLUMN=ROLE. A column goes by its heading or letter.")
    ] = None,
    only: Annotated[
        _Many, QueryParameter(description="COLUMN=VALUE. Only rows that have this are read.")
    ] = None,
    skip: Annotated[
        _Many, QueryParameter(description="Rows to leave out: 5,8-10, or COLUMN=VALUE.")
    ] = None,
    keep: Annotated[
        _Many, QueryParameter(description="Rows to read that would be left out, or asked about.")
    ] = None,
    same: Annotated[
        _Many, QueryParameter(description="NAME=PLAYER. A name in the file means this player.")
    ] = None,
    new: Annotated[
        _Many, QueryParameter(description="A doubtful name that is a new player. * is all of them.")
    ] = None,
    forget: Annotated[
        bool, QueryParameter(description="Drops your earlier choices for these headings.")
    ] = False,
) -> Choices:
    return Choices(
        sheet=sheet,
        header=header,
        column=tuple(column or ()),
        only=tuple(only or ()),
        skip=tuple(skip or ()),
        keep=tuple(keep or ()),
        same=tuple(same or ()),
        new=tuple(new or ()),
        forget=forget,
    )


# The options of a route whose body is a spreadsheet.
IMPORT: dict[str, Any] = {
    "takes": "application/octet-stream",
    "request_max_body_size": MOST_BYTES,
    "costly": True,
    "lists": ("column", "only", "skip", "keep", "same", "new"),
    "dependencies": {"choices": Provide(_read_choices)},
}
