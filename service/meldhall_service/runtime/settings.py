"""What a host chooses when starting the server."""

import ipaddress
import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from meldhall_engine.refusals import Malformed


class Settings(Struct, frozen=True, kw_only=True):
    # Anybody may get a token, and there is a ladder for their bots.
    open_signup: bool = False
    # Only those who are signed in see anything.
    members_only: bool = False
    # What links and QR codes begin with, where the server cannot work that out.
    public_url: str | None = None
    # It listens on every address, so phones on the same network can reach it.
    on_network: bool = False
    # Carries wake-ups and rate limits between workers. One worker needs none.
    redis_url: str | None = None
    # Requests a second for each token. An address with no token gets a tenth as many.
    rate_limit: int = 5000
    metrics_token: str | None = None
    # Addresses and networks, separated by commas, whose X-Forwarded-For is believed.
    trusted_proxies: str = "127.0.0.1"
    json_log: bool = False
    # Where the server runs its own database. None if it was given one.
    data_folder: str | None = None


DEFAULTS = Settings()


def from_environment(environment: Mapping[str, str], **chosen: Any) -> Settings:
    """Read the MELDHALL_ settings. `chosen` are those with flags, which have been read already."""

    def read(name: str) -> str | None:
        return environment.get(f"MELDHALL_{name}", "").strip() or None

    log, rate_limit = read("LOG") or "text", read("RATE_LIMIT") or str(DEFAULTS.rate_limit)
    proxies = read("TRUSTED_PROXIES") or DEFAULTS.trusted_proxies
    if chosen.get("members_only") and chosen.get("open_signup"):
        raise Malformed("bad_setting", "With --open-signup, --members-only would keep nobody out.")
    if log not in ("text", "json"):
        raise Malformed("bad_setting", "MELDHALL_LOG is `text` or `json`.")
    if not re.fullmatch("[1-9][0-9]{0,8}", rate_limit):
        raise Malformed("bad_setting", "MELDHALL_RATE_LIMIT is a number of requests a second.")
    if not re.match("(rediss?|unix)://", read("REDIS_URL") or "redis://"):
        raise Malformed("bad_setting", "MELDHALL_REDIS_URL begins with redis:// or rediss://.")
    try:
        for proxy in proxies.split(",") if proxies != "*" else ():
            ipaddress.ip_network(proxy.strip())
    except ValueError as error:
        raise Malformed("bad_setting", f"MELDHALL_TRUSTED_PROXIES: {error}.") from None
    return Settings(
        redis_url=read("REDIS_URL"),
        rate_limit=int(rate_limit),
        metrics_token=read("METRICS_TOKEN"),
        trusted_proxies=proxies,
        json_log=log == "json",
        **chosen,
    )
