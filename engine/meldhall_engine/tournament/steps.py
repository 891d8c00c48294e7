"""A table from an event's type to the function that applies it."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args, get_type_hints

_Function = TypeVar("_Function", bound=Callable[..., Any])
_State = TypeVar("_State")


class Steps(dict[type, Callable[..., _State]]):
    def add(self, function: _Function) -> _Function:
        """Register a function for the type, or types, of its `event` parameter."""
        hint = get_type_hints(function)["event"]
        self.update(dict.fromkeys(get_args(hint) or (hint,), function))
        return function
