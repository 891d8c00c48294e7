"""How a feature declares its streams, jobs, background tasks and tables.

Each one has a `feature.py` with a `FEATURE`, and is listed once, in `meldhall_service.features`.
"""

from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, Self

from meldhall_engine.chain import Record
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.database import Connection
from meldhall_service.store.outbox import Job
from meldhall_service.store.read_models import ReadModel, replay_stream
from meldhall_service.store.streams import Decider

Task = Callable[[AppContext], Coroutine[Any, Any, None]]
OnDue = Callable[[AppContext, str], Awaitable[tuple[int, int | None]]]


class StreamKind(NamedTuple):
    """The streams whose ids begin with `id_prefix`, for the sweeper and for a rebuild."""

    id_prefix: str
    # Does what has fallen due. It returns the stream's version, and when it is next due.
    on_due: OnDue
    # Writes a whole stream's rows into empty read models.
    replay: Callable[[Connection, str, list[Record]], Awaitable[object]]

    @classmethod
    def of(cls, decider: Decider[Any, Any, Any], on_due: OnDue) -> Self:
        """Describe streams whose rows all come from their decider's effects."""
        return cls(decider.id_prefix, on_due, partial(replay_stream, decider))


@dataclass(frozen=True, kw_only=True)
class Feature:
    """All that the server and its upkeep need to know of one feature."""

    streams: Sequence[StreamKind] = ()
    # The handler of each outbox job.
    jobs: Mapping[type[Job], Callable[[AppContext, Any], Awaitable[None]]] = field(
        default_factory=dict
    )
    # Runs before the first request.
    on_start: Task | None = None
    # Each runs in the background, and returns once `ctx.wakeups` has closed.
    loops: Sequence[Task] = ()
    # Runs at shutdown, after the loops have returned and while the database is still open.
    on_stop: Task | None = None
    # Drops whatever it has cached, when the database turns out to have lost commits.
    on_lost_commits: Callable[[AppContext], None] | None = None
    # The tables that a rebuild remakes from the log.
    read_models: Sequence[ReadModel] = ()
    # Its other tables, each with the reason why the log cannot remake it.
    other_tables: Mapping[str, str] = field(default_factory=dict)
