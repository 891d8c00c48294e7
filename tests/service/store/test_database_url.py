from urllib.parse import parse_qsl, urlsplit

import pytest

from meldhall_engine.refusals import Malformed
from meldhall_service.store.database_url import parse


def settings_in(query):
    (host,) = parse(f"postgres://ann:secret@db.example/club?{query}").hosts
    return dict(parse_qsl(urlsplit(host).query))


def test_each_host_gets_a_url_of_its_own():
    assert parse("postgres://ann:p%40ss@one:1,[::1]:2/club?sslmode=require").hosts == [
        "postgresql://ann:p%40ss@one:1/club?sslmode=require",
        "postgresql://ann:p%40ss@[::1]:2/club?sslmode=require",
    ]
    assert parse("postgres:///club?host=one,two&port=1,2").hosts == [
        "postgresql:///club?host=one&port=1",
        "postgresql:///club?host=two&port=2",
    ]


@pytest.mark.parametrize(
    ("query", "kept"),
    [
        ("sslmode=verify-ca&channel_binding=prefer&gssencmode=disable", {"sslmode": "verify-ca"}),
        ("sslmode=require&channel_binding=require", {"sslmode": "verify-full"}),
        ("sslrootcert=system", {"sslmode": "verify-full"}),
        ("ssl=true&keepalives=1&connect_timeout=9", {"sslmode": "require"}),
        ("options=-c%20search_path%3Dclub", {"options": "-c search_path=club"}),
    ],
)
def test_nothing_that_a_url_asks_for_is_weakened(query, kept):
    assert settings_in(query) == kept


@pytest.mark.parametrize(
    "asked",
    [
        "gssencmode=require",
        "require_auth=scram-sha-256",
        "channel_binding=required",
        "connect_timeout=soon",
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(asked):
    with pytest.raises(Malformed, match=asked.partition("=")[0]) as refused:
        settings_in(asked)
    assert "secret" not in refused.value.detail
