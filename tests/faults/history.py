"""What the clients sent and were told, and the client that writes it down."""

import asyncio
import secrets
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import httpx

from meldhall_engine.signing import PublicKey
from tests.faults.programs import PATIENCE_SECONDS, Stuck, until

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


class Client:
    """Each try goes to either worker, as through a load balancer."""

    def __init__(self, workers, history, rng, token):
        self._workers, self._history, self._rng = workers, history, rng
        self.http = httpx.AsyncClient(
            headers={"Authorization": f"Bearer {token}"},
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
        """The reply, or None; and how many tries it took."""
        tries = 0
        while True:
            tries += 1
            try:
                reply = await self.http.request(method, await self.address(path), **options)
                if self.answers(reply):
                    return reply, tries
            except httpx.TransportError:
                pass
            if gives_up:
                return None, tries
            await asyncio.sleep(min(0.1 * tries, 0.5))

    async def call(self, method, path, body=None, **params):
        """For what leaves no mark, and must succeed."""
        reply, _ = await self._send(method, path, False, json=body, params=params)
        return _succeeded(reply)

    async def get(self, path, **params):
        return (await self.call("GET", path, **params)).json()

    async def export(self, game):
        reply, _ = await self._send("GET", f"/v1/games/{game}/export", True)
        return reply.text if reply and reply.is_success else None

    async def command(self, mark, method, path, body=None, *, may_give_up=False):
        """Sent until it is answered. If it `may_give_up`, one in three is sent only once."""
        gives_up = may_give_up and self._rng.random() < 1 / 3
        key, reply, tries = {"Idempotency-Key": secrets.token_hex()}, None, 1
        try:
            reply, tries = await self._send(method, path, gives_up, json=body, headers=key)
            return reply
        finally:
            fate = UNANSWERED if reply is None else ACKNOWLEDGED if reply.is_success else REFUSED
            self._history.commands.append(Command(mark, fate, tries))

    async def insist(self, mark, method, path, body=None):
        return _succeeded(await self.command(mark, method, path, body)).json()


def _succeeded(reply):
    if not reply.is_success:
        raise Stuck(f"{reply.request.method} {reply.url.path} was refused: {reply.text}")
    return reply
