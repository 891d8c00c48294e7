"""Paging through a list: the window that is asked for, and the page that is returned."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

Item = TypeVar("Item")
Row = TypeVar("Row")


class Page(Struct, Generic[Item]):
    """Send `next` back as `after` for the page that follows."""

    items: list[Item]
    next: str | None


class Window(NamedTuple):
    """The page that is wanted. A cursor is a number whose meaning belongs to each list."""

    after: int | None
    limit: int

    @property
    def offset(self) -> int:
        return self.after or 0

    @property
    def below(self) -> int:
        """The bound for a list that runs from the newest row back."""
        return 2**63 - 1 if self.after is None else self.after

    def of(self, everything: Sequence[Item]) -> Page[Item]:
        end = self.offset + self.limit
        return Page(
            list(everything[self.offset : end]), str(end) if end < len(everything) else None
        )

    def of_rows(
        self, rows: Sequence[Row], cursor: Callable[[Row], int], item: Callable[[Row], Item]
    ) -> Page[Item]:
        """A page from a query that asked for one row more than `limit`."""
        shown = rows[: self.limit]
        following = str(cursor(shown[-1])) if len(rows) > self.limit else None
        return Page([item(row) for row in shown], following)


EVERYTHING = Window(None, 2**31)
