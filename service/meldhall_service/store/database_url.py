"""Reading a database URL as libpq does. asyncpg would take much of one for server settings."""

from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from meldhall_engine.refusals import Malformed

_CONNECT_SECONDS = 5

# Meldhall watches its connections itself, and sizes its own pool.
_NOT_NEEDED = {
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("fallback_application_name", "load_balance_hosts", "sslcompression", "sslsni"),
    *("connection_limit", "pool_timeout", "pgbouncer", "supa"),
}
# Safeguards that the driver lacks, each with the values that do not insist on it.
_CANNOT_INSIST = {
    "gssencmode": ("disable", "prefer"),
    "sslcertmode": ("allow",),
    "require_auth": (),
    "requirepeer": (),
    "sslcrldir": (),
    "hostaddr": (),
}


class DatabaseUrl(NamedTuple):
    # A URL for each host, in the order given.
    hosts: list[str]
    connect_seconds: float
    # The server must show a certificate for its name, from an authority that this machine trusts.
    trusts_system: bool
    # As `target_session_attrs`.
    wanted: str


def parse(url: str) -> DatabaseUrl:
    """Split a URL by host. No refusal quotes it, since it may hold a password."""
    try:
        parts = urlsplit(url)
        query = dict(parse_qsl(parts.query, strict_parsing=True))
    except ValueError:
        raise malformed_url_error() from None
    if parts.scheme not in ("postgresql", "postgres"):
        raise malformed_url_error()
    query = {name: value for name, value in query.items() if name not in _NOT_NEEDED}
    for name, harmless in _CANNOT_INSIST.items():
        if name in query and query.pop(name) not in harmless:
            raise _bad_url(f"asks for `{name}`, which Meldhall's driver cannot honour")
    seconds = query.pop("connect_timeout", "0")
    if not seconds.isdecimal():
        raise _bad_url("needs a whole number of seconds for `connect_timeout`")
    wanted = "read-write" if query.pop("target_session_attrs", "") == "read-write" else "primary"
    trusts_system = _normalise_tls(query)

    login, at, listed = parts.netloc.rpartition("@")
    places = [(host, {}) for host in listed.split(",")] if listed else _hosts_in(query)
    hosts = [
        f"postgresql://{login}{at}{host}{parts.path}?{urlencode(query | more, quote_via=quote)}"
        for host, more in places
    ]
    return DatabaseUrl(hosts, int(seconds) or _CONNECT_SECONDS, trusts_system, wanted)


def malformed_url_error() -> Malformed:
    return _bad_url(
        "should look like postgresql://user:password@host:5432/name, with any @, /, ? or # in the"
        " password written as %40, %2F, %3F or %23"
    )


def _hosts_in(query: dict[str, str]) -> list[tuple[str, dict[str, str]]]:
    hosts, ports = query.get("host", "").split(","), query.get("port", "").split(",")
    if len(hosts) == 1:
        return [("", {})]
    if len(ports) == 1:
        return [("", {"host": host}) for host in hosts]
    if len(ports) != len(hosts):
        raise _bad_url("needs one port, or one for each host")
    return [("", {"host": host, "port": port}) for host, port in zip(hosts, ports, strict=True)]


def _normalise_tls(query: dict[str, str]) -> bool:
    """Leave only what asyncpg knows, and say whether the system's authorities are to be used."""
    binding = query.pop("channel_binding", "prefer")
    if binding not in ("disable", "prefer", "require"):
        raise _bad_url("needs `disable`, `prefer` or `require` for `channel_binding`")
    if {query.pop("ssl", None), query.pop("requiressl", None)} - {None, "false", "0"}:
        query.setdefault("sslmode", "require")
    system = query.get("sslrootcert") == "system"
    if system:
        del query["sslrootcert"]
    # The driver has no channel binding. Checking the certificate keeps out an impostor as well.
    if not (system or binding == "require"):
        return False
    query["sslmode"] = "verify-full"
    if "sslrootcert" in query:
        return False
    if query.keys() & {"sslcert", "sslcrl", "ssl_min_protocol_version"}:
        raise _bad_url("has TLS settings that need the authority's own file as `sslrootcert`")
    return True


def _bad_url(fault: str) -> Malformed:
    return Malformed("bad_setting", f"MELDHALL_DATABASE_URL {fault}.")
