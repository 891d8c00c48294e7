"""What the clients sent and were told, and the client that writes it down."""

import asyncio
import itertools
import secrets
import time
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import httpx

from meldhall_engine.signing import PublicKey
from tests.faults.programs import PATIENCE_SECONDS, Stuck, until
from tests.support.pages.desk import said

ACKNOWLEDGED, REFUSED, UNANSWERED = "acknowledged", "refused", "unanswered"


class Command(NamedTuple):
    """`mark` is what it would leave in the log. Its `fate` is that of the last of its `tries`."""

    mark: tuple
    fate: str
    tries: int


@dataclass
class Reading:
    """The version and hash of each event from a stream, over however many connections."""

    game: str
    ladder: str | None = None
    events: list = field(default_factory=list)
    connections: int = 0
    told_of_end: bool = False


@dataclass
class History:
    commands: list = field(default_factory=list)
    readings: list = field(default_factory=list)
    receipts: list = field(default_factory=list)
    faults: Counter = field(default_factory=Counter)
    server_errors: list = field(default_factory=list)
    stuck: list = field(default_factory=list)
    # The host's signing key, as it was before any fault.
    key: PublicKey | None = None
    acknowledged: int = 0
    sent: Counter = field(default_factory=Counter)
    # The scores that each disputed game or match must end with, by its path.
    ruled: dict = field(default_factory=dict)
    # When nothing could have been served, in milliseconds by the run's own watch.
    downtimes: list = field(default_factory=list)

    @property
    def resent(self):
        return sum(command.tries > 1 for command in self.commands)

    @contextmanager
    def downtime(self):
        began = time.time() * 1000
        yield
        self.downtimes.append((began, time.time() * 1000))


class Client:
    """Each try goes to either worker, as through a load balancer. A browser has no token."""

    def __init__(self, workers, history, rng, token):
        self._workers, self._history, self._rng = workers, history, rng
        self.http = httpx.AsyncClient(
            headers={"Authorization": f"Bearer {token}"} if token else {},
            timeout=PATIENCE_SECONDS,
            trust_env=False,
            # There is no TLS here, and loading the certificates is slow.
            verify=False,
        )

    async def address(self, path):
        await until("a worker", lambda: any(worker.url for worker in self._workers))
        return self._rng.choice([worker.url for worker in self._workers if worker.url]) + path

    def answers(self, reply):
        if reply.status_code >= 500 and reply.status_code != 503:
            self._history.server_errors.append(f"{reply.status_code} from {reply.url.path}")
        return reply.status_code < 500

    async def _send(self, method, path, gives_up, **options):
        """The reply, or None; and how many tries it took. Every try has the same key."""
        key, wait = secrets.token_hex(), options.get("params", {}).get("wait", 0)
        for tries in itertools.count(1):
            url = await self.address(path)
            headers = {"Idempotency-Key": key, "Origin": url.removesuffix(path)}
            # A frozen worker may act on the first try long after the second has been answered.
            patience = wait + min(2 * tries, 30)
            with suppress(httpx.TransportError):
                sending = self.http.request(
                    method, url, headers=headers, timeout=patience, **options
                )
                if self.answers(reply := await sending):
                    return reply, tries
            if gives_up:
                break
            await asyncio.sleep(min(0.1 * tries, 0.5))
        return None, tries

    async def call(self, method, path, body=None, **params):
        """For what leaves no mark, and must succeed."""
        reply, _ = await self._send(method, path, False, json=body, params=params)
        return _succeeded(reply)

    async def get(self, path, **params):
        return (await self.call("GET", path, **params)).json()

    async def export(self, game):
        reply = await self.http.get(await self.address(f"/v1/games/{game}/export"))
        return reply.text if self.answers(reply) and reply.is_success else None

    async def command(self, marks, method, path, body=None, *, may_give_up=False, **form_or_sheet):
        """Sent until it is answered. If it `may_give_up`, one in three is sent only once."""
        gives_up = may_give_up and self._rng.random() < 1 / 3
        reply, tries = None, 1
        self._history.sent.update(form_or_sheet.keys())
        try:
            reply, tries = await self._send(method, path, gives_up, json=body, **form_or_sheet)
            return reply
        finally:
            fate = UNANSWERED if reply is None else REFUSED if reply.is_error else ACKNOWLEDGED
            self._history.acknowledged += fate == ACKNOWLEDGED
            self._history.commands += [Command(mark, fate, tries) for mark in marks]

    async def insist(self, marks, method, path, body=None, **form_or_sheet):
        return _succeeded(await self.command(marks, method, path, body, **form_or_sheet))


def _succeeded(reply):
    if reply.is_error:
        why = said(reply) or reply.text[:500]
        raise Stuck(f"{reply.request.method} {reply.url.path} was refused: {why}")
    return reply
