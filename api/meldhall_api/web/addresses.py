"""The address to put in a link or a QR code, which another device has to be able to reach."""

import ipaddress
from typing import Any

import ifaddr
from litestar import Request

from meldhall_client.loopback import is_loopback
from meldhall_service.runtime.settings import Settings

# A hall's Wi-Fi is nearly always the first. The others are often a VPN's or a container's.
_LIKELIEST_FIRST = [ipaddress.ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8")]


def public_url(settings: Settings, request: Request[Any, Any, Any]) -> str:
    """The base URL for links and QR codes, with no trailing slash."""
    if settings.public_url:
        return settings.public_url
    url = request.url
    if settings.on_network and is_loopback(url.hostname or "") and (address := network_address()):
        return f"http://{address}:{url.port}" if url.port else f"http://{address}"
    return f"{url.scheme}://{url.netloc}"


def network_address() -> str | None:
    """This machine's likeliest address on a local network, if it has one.

    Looked up each time, since a laptop may join the hall's network after it starts serving.
    """
    addresses = [
        ipaddress.IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    usable = [each for each in addresses if not (each.is_loopback or each.is_link_local)]
    usable.sort(key=lambda each: [each not in network for network in _LIKELIEST_FIRST])
    return str(usable[0]) if usable else None


def is_from_this_machine(request: Request[Any, Any, Any]) -> bool:
    """Whether a request was made on the server's own machine, and not passed on by a proxy."""
    if request.client is None or {"forwarded", "x-forwarded-for"} & request.headers.keys():
        return False
    return is_loopback(request.client.host) and is_loopback(request.url.hostname or "")
