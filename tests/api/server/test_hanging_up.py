import re
import socket

import httpx

from tests.support.servers import ADMIN_TOKEN, eventually


def test_a_caller_who_leaves_halfway_through_a_body_is_no_server_error(api, caplog):
    def answered():
        counts = r'_count\{method="POST",route="/v1/games",\S* (\S+)'
        return re.findall(counts, api.send("GET", "/metrics").text)

    head = f"POST /v1/games HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {ADMIN_TOKEN}\r\n"
    before = answered()
    with socket.create_connection(("127.0.0.1", httpx.URL(api.url).port)) as line:
        line.sendall(f"{head}Content-Length: 50\r\n\r\n{{".encode())
    eventually(lambda: answered() != before)
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []
