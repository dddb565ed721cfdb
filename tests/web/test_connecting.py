import datetime
from types import SimpleNamespace

import pytest
import segno

from scorekeeper.club.access import pairing
from scorekeeper.club.access.pairing import make_link
from scorekeeper.web import addresses
from tests.plain_browser import PlainBrowser
from tests.table import play, totals


@pytest.fixture(autouse=True)
def interfaces(monkeypatch):
    made_up = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "Ethernet": "169.254.1.1", "Wi-Fi": "192.168.1.20"}

    def adapters():
        return [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in made_up.items()]

    monkeypatch.setattr("ifaddr.get_adapters", adapters)
    return made_up


def test_the_room_s_network_comes_first_and_loopback_never(club):
    assert addresses.local_addresses() == ["192.168.1.20"]
    assert addresses.local_addresses(unlikely=True) == ["192.168.1.20", "169.254.1.1", "172.17.0.1"]


def test_a_dead_address_is_never_the_first_code(keeper, interfaces):
    del interfaces["Wi-Fi"]
    assert "No other device can reach this computer" in keeper.open("/connect").text
    assert len(keeper.html.select("details .qr")) == len(keeper.html.select(".qr")) == 2


def test_the_address_that_tablets_use_is_preferred_and_home_says_when_it_is_gone(app, keeper, interfaces):
    def tablet_comes_to(address):
        way = {"base_url": f"http://{address}", "environ_base": {"REMOTE_ADDR": "10.0.0.99"}}
        tablet = app.test_client()
        tablet.get(f"/pair/{make_link()}", **way)
        tablet.get("/", **way)

    interfaces["Hall"] = "10.0.0.5"
    tablet_comes_to("10.0.0.5")
    assert keeper.open("/connect").text_of("#link")[0].startswith("http://10.0.0.5:")
    assert "address has changed" not in keeper.open("/").text
    interfaces["Hall"] = "10.0.0.6"
    assert "address has changed" in keeper.open("/").text
    tablet_comes_to("10.0.0.6")
    assert "address has changed" not in keeper.open("/").text


def type_code(app, code, address="10.0.0.9"):
    tablet = app.test_client()
    return tablet.get(
        "/pair/", query_string={"code": code}, environ_base={"REMOTE_ADDR": address}
    ).status_code


def test_a_typed_code_pairs_a_tablet_for_as_long_as_its_link_would(app, keeper, monkeypatch):
    (digits,) = keeper.open("/connect").text_of("#digits")
    tablet = PlainBrowser(app).open("/")
    assert "Just a game" in tablet.open(f"{tablet.html.form['action']}?code={digits}").text
    assert type_code(app, pairing.short_code(make_link(pairing.Role.VIEWER))) == 403
    later = pairing.now() + datetime.timedelta(minutes=16)
    monkeypatch.setattr(pairing, "now", lambda: later)
    assert type_code(app, digits) == 403


def test_guessing_codes_from_many_addresses_is_stopped_but_scanning_is_not(app):
    token = make_link()
    assert {type_code(app, f"x{n}", f"10.0.1.{n}") for n in range(20)} == {403}
    assert type_code(app, pairing.short_code(token)) == 429
    assert app.test_client().get(f"/pair/{token}").status_code == 302


def test_a_home_screen_app_prints_through_a_page_with_a_way_back(keeper):
    play(*[totals(1, 2)] * 4)
    keeper.client.set_cookie("web-app", "yes")
    came_from = keeper.open("/leaderboard").url
    assert keeper.follow("Print the leaderboard").follow("Back").url == came_from


def test_the_code_holds_a_link_that_pairs_a_tablet(app, keeper):
    link = keeper.follow("Connect a tablet").html.select_one("#link").text
    assert link.startswith("http://192.168.1.20:80/pair/")
    assert keeper.html.select(".qr")[0].select("path")[-1]["d"] in segno.make(link, error="m").svg_inline()
    assert "Just a game" in PlainBrowser(app).open(link.removeprefix("http://192.168.1.20:80")).text
    assert all(advice in keeper.text for advice in ("Guest Wi-Fi", "firewall", "hotspot"))


def test_a_server_on_loopback_says_that_no_tablet_can_reach_it(app, keeper):
    app.config["LISTENS_ON"] = "127.0.0.1"
    assert "No other device can reach this computer" in keeper.open("/connect").text
    assert keeper.html.select(".qr") == []
