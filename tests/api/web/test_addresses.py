from types import SimpleNamespace

import ifaddr
import pytest
from litestar.datastructures import URL

from meldhall_api.web.addresses import network_address, public_url
from meldhall_service.runtime.settings import Settings

ON_NETWORK = Settings(on_network=True)
IPV6 = ("fd00::2", 0, 0)


@pytest.fixture
def adapters(monkeypatch):
    def plug_in(*addresses):
        found = [ifaddr.Adapter("a", "a", [ifaddr.IP(each, 24, "a")]) for each in addresses]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return plug_in


def seen_at(url):
    return SimpleNamespace(url=URL(f"{url}/some/page?a=1"))


@pytest.mark.parametrize(
    ("addresses", "chosen"),
    [
        (["127.0.0.1", "172.17.0.1", "10.8.0.2", IPV6, "192.168.1.20"], "192.168.1.20"),
        (["172.17.0.1", "10.0.0.7"], "10.0.0.7"),
        (["169.254.3.4", "172.20.10.2"], "172.20.10.2"),
        (["127.0.0.1", "169.254.3.4", IPV6], None),
        ([], None),
    ],
)
def test_the_halls_wifi_is_preferred_to_other_networks(adapters, addresses, chosen):
    adapters(*addresses)
    assert network_address() == chosen


@pytest.mark.parametrize(
    ("settings", "browsing", "given"),
    [
        (ON_NETWORK, "http://127.0.0.1:8000", "http://192.168.1.20:8000"),
        (ON_NETWORK, "http://[::1]:8000", "http://192.168.1.20:8000"),
        (ON_NETWORK, "http://localhost", "http://192.168.1.20"),
        (ON_NETWORK, "http://laptop.local:8000", "http://laptop.local:8000"),
        (Settings(), "http://127.0.0.1:8000", "http://127.0.0.1:8000"),
        (Settings(public_url="https://club.example"), "http://localhost", "https://club.example"),
    ],
)
def test_a_link_gets_an_address_that_a_phone_can_reach(adapters, settings, browsing, given):
    adapters("127.0.0.1", "192.168.1.20")
    assert public_url(settings, seen_at(browsing)) == given


def test_a_network_joined_after_the_start_is_noticed(adapters):
    adapters("127.0.0.1")
    assert public_url(ON_NETWORK, seen_at("http://localhost:8000")) == "http://localhost:8000"
    adapters("127.0.0.1", "10.0.0.7")
    assert public_url(ON_NETWORK, seen_at("http://localhost:8000")) == "http://10.0.0.7:8000"
