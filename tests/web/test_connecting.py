from types import SimpleNamespace

import pytest
import segno

from scorekeeper.web import addresses
from tests.plain_browser import PlainBrowser


@pytest.fixture(autouse=True)
def _made_up_interfaces(monkeypatch):
    made_up = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "Ethernet": "169.254.1.1", "Wi-Fi": "192.168.1.20"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in made_up.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)


def test_the_room_s_network_comes_first_and_loopback_never():
    assert addresses.local_addresses() == ["192.168.1.20", "169.254.1.1", "172.17.0.1"]


def test_the_code_holds_a_link_that_pairs_a_tablet(app, keeper):
    (link,) = keeper.follow("Connect a tablet").text_of("#link")
    assert link.startswith("http://192.168.1.20:80/pair/")
    assert keeper.html.select(".qr")[0].select("path")[-1]["d"] in segno.make(link, error="m").svg_inline()
    assert "Start a new game" in PlainBrowser(app).open(link.removeprefix("http://192.168.1.20:80")).text
    assert all(advice in keeper.text for advice in ("Guest Wi-Fi", "firewall", "hotspot"))


def test_a_server_on_loopback_says_that_no_tablet_can_reach_it(app, keeper):
    app.config["LISTENS_ON"] = "127.0.0.1"
    assert "No other device can reach this computer" in keeper.open("/connect").text
    assert keeper.html.select(".qr") == []
