import pytest
from redis import Redis

from meldhall_service.local import redis_server
from meldhall_service.local.programs import find_or_fetch_redis


@pytest.mark.slow
def test_a_redis_that_is_slow_to_listen_answers_once_its_url_is_given(tmp_path, monkeypatch):
    # The fourth argument is the socket's path. The sleep is a busy machine's delay.
    slow = tmp_path / "slow-redis"
    slow.write_text(f'#!/bin/sh\ntouch "$4"\nsleep 1\nexec "{find_or_fetch_redis()}" "$@"\n')
    slow.chmod(0o755)
    monkeypatch.setattr(redis_server, "find_or_fetch_redis", lambda: slow)
    with redis_server.private_redis(tmp_path / "data") as url, Redis.from_url(url) as redis:
        assert redis.ping()
