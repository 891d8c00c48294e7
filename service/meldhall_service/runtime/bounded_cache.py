"""A cache of facts that do not change, which forgets the oldest."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")

_MOST = 50_000


class BoundedCache(Generic[Value]):
    def __init__(self) -> None:
        self._known: OrderedDict[Hashable, Value] = OrderedDict()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._known

    async def get(self, key: Hashable, find: Callable[[], Awaitable[Value]]) -> Value:
        """Return the cached value, or await `find` and cache what it returns."""
        if (value := self._known.get(key)) is None:
            value = self._known[key] = await find()
            if len(self._known) > _MOST:
                self._known.popitem(last=False)
        return value
