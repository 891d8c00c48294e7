"""The one handler for every decider: load, decide, append."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, Protocol, TypeVar
from weakref import WeakValueDictionary

import msgspec

from meldhall_engine.chain import Record
from meldhall_engine.refusals import Conflict, NotFound, Refusal
from meldhall_service.store import log, outbox, sweeper
from meldhall_service.store.appender import Appender
from meldhall_service.store.database import DbPool, Write
from meldhall_service.store.ids import could_be_id
from meldhall_service.store.token_checks import DeferredTokenCheck


class _Stamped(Protocol):
    @property
    def actor(self) -> str: ...
    @property
    def at(self) -> int: ...


State = TypeVar("State")
Command = TypeVar("Command", bound=_Stamped)
Event = TypeVar("Event", bound=msgspec.Struct)

_CACHED_STREAMS = 4096
# A longer read has a query to itself, so that it holds up nobody else's.
_MOST_IN_A_SHARED_READ = 64


class Effects(msgspec.Struct):
    """What else some events bring about: rows in the same commit, jobs, and waiters to wake."""

    writes: list[Write] = msgspec.field(default_factory=list)
    jobs: list[outbox.Job] = msgspec.field(default_factory=list)
    wakes: list[str] = msgspec.field(default_factory=list)


class Head(msgspec.Struct, Generic[State], frozen=True):
    """A stream's state, with the place in its log that the state has reached."""

    state: State
    tip: log.Tip


@dataclass(frozen=True)
class Decider(Generic[State, Command, Event]):
    """One kind of stream: how it decides and evolves, and what its events write elsewhere."""

    noun: str
    id_prefix: str
    decide: Callable[[State | None, Command], list[Event]]
    evolve: Callable[[State | None, Event, int], State]
    decode: Callable[[bytes], Event]
    effects: Callable[[State | None, list[Event], State], Effects]
    due: Callable[[State], int | None] = lambda state: None
    # A decision on such a state is made in a thread, so that it holds up no other stream.
    may_take_long: Callable[[State], bool] = lambda state: False

    def fold(self, start: State | None, events: Iterable[tuple[Event, int]]) -> State:
        """Return the state after these events, each given with its time."""
        state: Any = start
        for event, at in events:
            state = self.evolve(state, event, at)
        return state  # type: ignore[no-any-return]

    def advance(self, head: Head[State] | None, records: Sequence[Record]) -> Head[State]:
        """Return the head after one or more stored records."""
        events = ((self.decode(record.body), record.at) for record in records)
        return Head(self.fold(head.state if head else None, events), log.Tip.of(records[-1]))

    def append_for(self, stream: str, head: Head[State] | None, command: Command) -> log.Append:
        """Decide a command, for a caller who writes the append in a transaction of its own."""
        events = self.decide(head.state if head else None, command)
        return Draft(self, stream, head, command, events).finish()[0]


class Commit(msgspec.Struct, Generic[State], frozen=True):
    """The news that a stream's waiters are handed: its new records, and the head after them."""

    head: Head[State]
    records: Sequence[Record] = ()
    # Tokens that were found unrevoked after this head was decided, by their ids.
    good_tokens: Collection[str] = ()


class Draft(Generic[State, Command, Event]):
    """The events of one command, or of several in a row, which will commit together."""

    state: State

    def __init__(
        self,
        decider: Decider[State, Command, Event],
        stream: str,
        head: Head[State] | None,
        command: Command,
        events: list[Event],
    ) -> None:
        self._decider, self._stream = decider, stream
        self._before = head.state if head else None
        self._start = self._tip = head.tip if head else log.Tip()
        self._events: list[Event] = []
        self._records: list[Record] = []
        self._add(self._before, command, events)

    def follow_with(self, command: Command) -> None:
        """Decide a further command on the state so far. A refusal leaves the draft as it was."""
        if events := self._decider.decide(self.state, command):
            self._add(self.state, command, events)

    def finish(
        self, writes: Sequence[Write] = (), token: str | None = None
    ) -> tuple[log.Append, Head[State]]:
        """Return the append that stores the events with their effects, and the head after it."""
        effects = self._decider.effects(self._before, self._events, self.state)
        due = self._decider.due(self.state)
        if due is not None and due <= self._tip.at:
            due = self._tip.at
            effects.wakes.append(sweeper.TOPIC)
        if effects.jobs:
            effects.wakes.append(outbox.TOPIC)
        rows = [*writes, *effects.writes, *map(outbox.enqueue, effects.jobs)]
        head, records, follows = Head(self.state, self._tip), self._records, self._start.hash
        news = partial(Commit, head, records)
        append = log.Append(self._stream, records, due, rows, effects.wakes, follows, news, token)
        return append, head

    def _add(self, before: State | None, command: Command, events: list[Event]) -> None:
        state = self._decider.fold(before, [(event, command.at) for event in events])
        records = log.chain(self._stream, self._tip, events, command.at, command.actor)
        self.state, self._tip = state, log.Tip.of(records[-1])
        self._events += events
        self._records += records


class Streams(Generic[State, Command, Event]):
    """All the streams of one decider.

    The cache holds only what is committed. A command decided on a stale state loses the append, and
    is decided again. Reads and appends also check the cached hash, in case commits have been lost.
    """

    def __init__(
        self, decider: Decider[State, Command, Event], db: DbPool, appender: Appender
    ) -> None:
        self.decider = decider
        self._db = db
        self._appender = appender
        self._reads = log.SharedReads(db)
        self._cache: OrderedDict[str, Head[State]] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # Where streams had got to before the database lost their last events.
        self.lost: dict[str, log.Tip] = {}

    async def load(self, stream: str) -> Head[State]:
        """The stream as it is now in the database."""
        known = stream.startswith(self.decider.id_prefix) and could_be_id(stream)
        head = await self._catch_up(stream) if known else None
        if head is None:
            noun = self.decider.noun
            raise NotFound(f"unknown_{noun}", f"There is no {noun} {stream[:64]!r}.")
        return head

    async def load_cached(self, stream: str) -> Head[State]:
        """The stream as last seen, perhaps stale: enough for what never changes, or a first try."""
        return self._cache.get(stream) or await self.load(stream)

    def cached_at(self, stream: str, tip_hash: bytes) -> Head[State] | None:
        """The cached head, if it is at this hash, which the caller has just read from the log."""
        head = self._cache.get(stream)
        return head if head and head.tip.hash == tip_hash else None

    async def read(self, stream: str, after: int, through: int) -> list[Record]:
        """A stream's records after one version and up to another."""
        if through - after > _MOST_IN_A_SHARED_READ:
            return await log.read(self._db, stream, after, through)
        return await self._reads.read(stream, after, through)

    async def check_cache(self) -> None:
        """Drop each cached stream whose last events the database no longer has."""
        heads = dict(self._cache)
        for stream in await log.streams_with_lost_commits(
            self._db, {id_: h.tip for id_, h in heads.items()}
        ):
            self._forget(stream, heads[stream])

    async def execute(
        self,
        stream: str,
        command: Command,
        *writes: Write,
        only_at: log.Tip | None = None,
        then: Callable[[Draft[State, Command, Event]], None] | None = None,
        deferred: DeferredTokenCheck | None = None,
    ) -> Head[State]:
        """Commit a command's events, together with `writes` if there are any events.

        `only_at` is for a command that was worked out from the stream as it stood then.
        `then` may add further commands to the same commit. It is called again on each try.
        A `deferred` check of a token is made by the commit, or else before any other outcome.
        """
        async with self._locks.setdefault(stream, asyncio.Lock()):
            head, fresh = self._cache.get(stream), False
            while True:
                if only_at and head and head.tip.version > only_at.version:
                    noun = self.decider.noun
                    raise Conflict("changed", f"The {noun} changed meanwhile. Send this again.")
                try:
                    events = await self._decide(head.state if head else None, command)
                except Refusal:
                    if fresh:
                        raise
                    events = []
                if events:
                    draft = Draft(self.decider, stream, head, command, events)
                    if then:
                        then(draft)
                    append, new = draft.finish(writes, deferred.token_id if deferred else None)
                    if await self._appender.append(append):
                        if deferred:
                            deferred.passed()
                        return self._remember(stream, new)
                elif fresh and head:
                    return head
                if deferred:
                    await deferred.make()
                head, fresh = await self._catch_up(stream), True

    async def _decide(self, state: State | None, command: Command) -> list[Event]:
        if state is not None and self.decider.may_take_long(state):
            return await asyncio.to_thread(self.decider.decide, state, command)
        return self.decider.decide(state, command)

    async def _catch_up(self, stream: str) -> Head[State] | None:
        head = self._cache.get(stream)
        if head is None:
            records = await log.read(self._db, stream)
        else:
            records = await self._reads.read(stream, after=head.tip.version - 1)
        # Of many who were woken together, only the first need apply the new events.
        if records and (known := self.cached_at(stream, records[-1].hash)):
            return known
        if head and not (records and records.pop(0).hash == head.tip.hash):
            self._forget(stream, head)
            return await self._catch_up(stream)
        if not records:
            return head
        return self._remember(stream, self.decider.advance(head, records))

    def _forget(self, stream: str, head: Head[State]) -> None:
        self.lost[stream] = head.tip
        self._cache.pop(stream, None)

    def _remember(self, stream: str, head: Head[State]) -> Head[State]:
        cached = self._cache.get(stream)
        if cached is None or cached.tip.version < head.tip.version:
            self._cache[stream] = head
            self._cache.move_to_end(stream)
            if len(self._cache) > _CACHED_STREAMS:
                self._cache.popitem(last=False)
        return head
