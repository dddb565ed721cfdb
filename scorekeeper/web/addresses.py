"""The addresses at which another device can reach this computer. Nothing is contacted to find them."""

import os
import re
from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, current_app, request

from scorekeeper.club.access.pairing import known_address, note_address
from scorekeeper.club.records.clock import note_time_zone
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.web.access import may, visitor
from scorekeeper.web.homes import current_home
from scorekeeper.web.replies import from_script

_BEGINS_PLAY = ("meetings.begin", "new_game.new_game")
EVERY_ADDRESS = "0.0.0.0"
_NOT_THE_ROOM = re.compile(
    "docker|podman|veth|br-|bridge|virbr|lx[cd]|virtual|vmware|vmnet|vnic|vbox|parallels|wsl|"
    "tun|tap|vpn|^wg|wireguard|tailscale|zerotier|^zt",
    re.IGNORECASE,
)


def public_origin() -> str | None:
    """Where a hosted club's proxy is reached, such as `https://scores.example.org`. None on a laptop."""
    if not (given := os.environ.get("SCOREKEEPER_URL", "").rstrip("/")):
        return None
    url = urlsplit(given)
    if url.scheme not in ("http", "https") or not url.netloc or given != f"{url.scheme}://{url.netloc}":
        raise Refused(f"SCOREKEEPER_URL must look like https://scores.example.org, not {quoted(given)}.")
    return given


def answer_as_public_origin(app: Flask) -> None:
    """Links and cookies then follow the setting, and no header that a visitor could have made up."""
    if (origin := public_origin()) is None:
        return
    url, answer = urlsplit(origin), app.wsgi_app

    def as_origin(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ.update({"wsgi.url_scheme": url.scheme, "HTTP_HOST": url.netloc})
        return answer(environ, start_response)

    app.wsgi_app = as_origin  # type: ignore[method-assign]
    app.config["SESSION_COOKIE_SECURE"] = url.scheme == "https"


def follow_time_zone() -> None:
    """The first that a scorekeeper's browser reports, and then that of wherever play is begun."""
    zone = request.cookies.get("time-zone")
    if public_origin() and zone and request.endpoint != "static" and may("meetings.begin"):
        note_time_zone(zone, replace=request.method == "POST" and request.endpoint in _BEGINS_PLAY)


def local_addresses(*, unlikely: bool = False) -> list[str]:
    """The one that tablets use, then a home or hall network's.

    Those of virtual machines, tunnels and unconnected adapters (169.254.*) come only with `unlikely`, and last.
    """
    import ifaddr

    known = known_address()
    found = []
    for adapter in ifaddr.get_adapters():
        for address in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str) and not _is_loopback(ip.ip)):
            elsewhere = bool(_NOT_THE_ROOM.search(adapter.nice_name)) or ip_address(address).is_link_local
            if unlikely or address == known or not elsewhere:
                found.append((address != known, elsewhere, not address.startswith("192.168."), address))
    return list(dict.fromkeys(address for *_, address in sorted(found)))


def from_another_device() -> bool:
    """Whether a paired device other than this laptop sent the request."""
    sender = request.remote_addr or "localhost"
    elsewhere = not _is_loopback(sender) and sender != urlsplit(request.host_url).hostname
    return elsewhere and request.endpoint != "static" and not public_origin() and visitor() is not None


def note_address_in_use() -> None:
    if not from_script() and from_another_device():
        host = urlsplit(request.host_url).hostname or ""
        if host != known_address() and host in local_addresses(unlikely=True):
            note_address(host)


def address_has_changed() -> bool:
    """True until a device has come in by the new one."""
    known = known_address()
    return bool(known) and not public_origin() and local_addresses()[:1] not in ([], [known])


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def reachable_origins(*, unlikely: bool = False) -> list[str]:
    """Where a QR code should lead, such as `http://192.168.1.20:8642`. Empty if no other device can get in."""
    if not current_home().offers("pairing.pair"):
        return []
    asked = urlsplit(request.host_url)
    if not _is_loopback(asked.hostname or ""):
        return [request.host_url.rstrip("/")]
    host = current_app.config.get("LISTENS_ON", EVERY_ADDRESS)
    addresses = [] if _is_loopback(host) else [host]
    if host == EVERY_ADDRESS:
        addresses = local_addresses(unlikely=unlikely)
        # Cards may be printed before any device has come.
        if addresses and not unlikely and not known_address():
            note_address(addresses[0])
    return [f"{asked.scheme}://{address}:{asked.port or 80}" for address in addresses]
