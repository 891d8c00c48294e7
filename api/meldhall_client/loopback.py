"""Telling this machine's own addresses from others."""

import ipaddress


def is_loopback(host: str) -> bool:
    """Whether `host` is this machine, by its spelling alone: what a name resolves to can change."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
