import socket
from contextlib import ExitStack

import httpx
import pytest

from meldhall_service.games import feed
from tests.support.servers import PATIENCE_SECONDS, eventually, problem


def _connect(api):
    return socket.create_connection(
        ("127.0.0.1", httpx.URL(api.url).port), timeout=PATIENCE_SECONDS
    )


@pytest.mark.parametrize(("requests", "all_answered"), [(17, True), (18, False)])
def test_a_connection_may_queue_only_a_few_requests(api, requests, all_answered):
    health = b"GET /health HTTP/1.1\r\nHost: localhost\r\n"
    with _connect(api) as line:
        line.sendall((health + b"\r\n") * (requests - 1) + health + b"Connection: close\r\n\r\n")
        replies = b"".join(iter(lambda: line.recv(65536), b""))
    assert (replies.count(b"HTTP/1.1 200") == requests) == all_answered
    assert api.send("GET", "/health").is_success


def test_a_stream_ends_when_its_reader_hangs_up_with_more_requests_queued(api, monkeypatch):
    # A keep-alive would find the connection closed, and so end the stream in any case.
    monkeypatch.setattr(feed, "_KEEP_ALIVE_SECONDS", 3600)

    def streams_open():
        metrics = api.send("GET", "/metrics").text
        return float(metrics.partition("\nmeldhall_open_requests ")[2].split()[0])

    head = "HTTP/1.1\r\nHost: localhost\r\nAccept: text/event-stream\r\n\r\n"
    request = f"GET {api.table().path}/events {head}".encode()
    with ExitStack() as stack:
        for _ in range(3):
            stack.enter_context(_connect(api)).sendall(request * 2)
        eventually(streams_open, lambda count: count >= 3)
    eventually(streams_open, lambda count: count <= 1)


def test_a_head_may_be_64_kilobytes(api):
    assert api.send("GET", "/health", headers={"X-Padding": "x" * 60_000}).is_success
    problem(api.send("GET", "/health", headers={"X-Padding": "x" * 66_000}), 431, "head_too_large")


@pytest.mark.parametrize(
    "start",
    [
        b"GET /",
        b"GET /health HTTP/1.1\r\nX-Padding: ",
        b"POST /v1/audits HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\nX-Trailer: ",
    ],
    ids=["address", "header", "trailer"],
)
def test_a_head_that_never_ends_is_cut_off(api, start):
    with _connect(api) as line, pytest.raises(ConnectionError):
        line.sendall(start + b"x" * 40_000_000)
