"""A proxy that can be cut, between a server and the Unix socket of its PostgreSQL or Redis."""

import asyncio
import tempfile
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import parse_qs, quote, urlsplit


class SocketProxy:
    """`state` is `open`; `shut`, as by a crash; or `stuck`, when nothing passes or is refused."""

    def __init__(self, target):
        self.target, self.state, self.url = target, "open", None

    async def join(self, reader, writer):
        with suppress(OSError):
            if self.state != "shut":
                far_reader, far_writer = await asyncio.open_unix_connection(self.target)
                await asyncio.gather(self._pump(reader, far_writer), self._pump(far_reader, writer))
        writer.close()

    async def _pump(self, reader, writer):
        with suppress(OSError):
            while self.state != "shut":
                with suppress(TimeoutError):
                    if not (data := await asyncio.wait_for(reader.read(1 << 16), 0.05)):
                        break
                    while self.state == "stuck":
                        await asyncio.sleep(0.02)
                    writer.write(data)
        writer.close()


@contextmanager
def proxy_to(url):
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        parts = urlsplit(url)
        if parts.scheme == "unix":
            proxy = SocketProxy(Path(parts.path))
        else:
            proxy = SocketProxy(Path(parse_qs(parts.query)["host"][0]) / ".s.PGSQL.5432")
        proxy.url = url.replace(quote(str(proxy.target.parent)), folder)
        listening, done = threading.Event(), threading.Event()

        async def serve():
            await asyncio.start_unix_server(proxy.join, Path(folder) / proxy.target.name)
            listening.set()
            await asyncio.to_thread(done.wait)

        thread = threading.Thread(target=asyncio.run, args=[serve()])
        thread.start()
        listening.wait()
        try:
            yield proxy
        finally:
            done.set()
            thread.join()
