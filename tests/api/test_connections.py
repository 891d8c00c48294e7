import socket
from contextlib import ExitStack

import httpx
import pytest

from tests.support.servers import eventually


def _connect(api):
    return socket.create_connection(("127.0.0.1", httpx.URL(api.url).port), timeout=30)


@pytest.mark.parametrize(("requests", "all_answered"), [(17, True), (18, False)])
def test_a_connection_may_queue_only_a_few_requests(api, requests, all_answered):
    health = b"GET /health HTTP/1.1\r\nHost: localhost\r\n"
    with _connect(api) as line:
        line.sendall((health + b"\r\n") * (requests - 1) + health + b"Connection: close\r\n\r\n")
        replies = b"".join(iter(lambda: line.recv(65536), b""))
    assert (replies.count(b"HTTP/1.1 200") == requests) == all_answered
    assert api.send("GET", "/health").is_success


def test_a_stream_ends_when_its_reader_hangs_up_with_more_requests_queued(api):
    def streams_open():
        metrics = api.send("GET", "/metrics").text
        return float(metrics.partition("\nmeldhall_open_requests ")[2].split()[0])

    head = "HTTP/1.1\r\nHost: localhost\r\nAccept: text/event-stream\r\n\r\n"
    request = f"GET {api.table().path}/events {head}".encode()
    with ExitStack() as stack:
        for _ in range(3):
            stack.enter_context(_connect(api)).sendall(request * 2)
        eventually(streams_open, lambda count: count >= 3)
    # Sooner than the first keep-alive, which would find the connection closed.
    eventually(streams_open, lambda count: count <= 1, seconds=10)
