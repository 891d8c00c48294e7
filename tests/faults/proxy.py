"""A proxy for PostgreSQL that can lose the reply to a commit, after the commit has happened."""

import asyncio
from contextlib import suppress

SOCKET = ".s.PGSQL.5432"


class Trap:
    """Springs once for each of its `aims`, on the next commit of an event of such a type."""

    def __init__(self):
        self.aims, self.hits = set(), 0

    def springs_on(self, arguments):
        hit = {aim for aim in self.aims if aim in arguments}
        self.aims -= hit
        self.hits += bool(hit)
        return bool(hit)


class Conversation:
    """Follows one connection, to know when the server has committed an INSERT INTO events.

    That is when it next says that it is idle, whether or not there was a COMMIT to be seen.
    """

    def __init__(self):
        # A client's first message has no type. With one lent to it, it reads like the rest.
        self._asked, self._answered = bytearray(b"?"), bytearray()
        self._inserts = set()
        self._arguments = b""

    def client_says(self, data):
        for kind, body in _messages(self._asked, data):
            if kind == "P":
                name, statement, _ = body.split(b"\0", 2)
                self._inserts.discard(name)
                if b"INSERT INTO events" in statement:
                    self._inserts.add(name)
            elif kind == "B" and body.split(b"\0", 2)[1] in self._inserts:
                self._arguments += body

    def server_says(self, data):
        """The arguments of the inserts that this reports as committed, if it does."""
        committed = b""
        for kind, body in _messages(self._answered, data):
            if kind == "E" or (kind, body) == ("C", b"ROLLBACK\0"):
                self._arguments = b""
            elif (kind, body) == ("Z", b"I"):
                committed, self._arguments = committed + self._arguments, b""
        return committed


def _messages(buffer, data):
    buffer += data
    while len(buffer) >= 5 and len(buffer) >= (end := 1 + int.from_bytes(buffer[1:5])):
        yield chr(buffer[0]), bytes(buffer[5:end])
        del buffer[:end]


async def listen(folder, target, trap, audible=None):
    """From the socket in one folder to the socket in another, while the event `audible` is set."""

    async def hold():
        if audible:
            await audible.wait()

    async def pump(reader, writer, passes):
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                await hold()
                if not passes(data) or writer.is_closing():
                    break
                writer.write(data)
        await hold()
        writer.close()

    async def join(client, to_client):
        conversation = Conversation()

        def ask(data):
            conversation.client_says(data)
            return True

        def answer(data):
            committed = conversation.server_says(data)
            return not (committed and trap.springs_on(committed))

        await hold()
        with suppress(OSError):
            server, to_server = await asyncio.open_unix_connection(target / SOCKET)
            await asyncio.gather(pump(client, to_server, ask), pump(server, to_client, answer))
        to_client.close()

    folder.mkdir(mode=0o700, exist_ok=True)
    return await asyncio.start_unix_server(join, folder / SOCKET)
