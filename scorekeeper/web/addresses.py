"""The addresses at which another device can reach this computer. Nothing is contacted to find them."""

from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from flask import current_app, request

EVERY_ADDRESS = "0.0.0.0"
_NOT_THE_ROOM = (
    "docker",
    "veth",
    "br-",
    "virbr",
    "virtual",
    "vmware",
    "vmnet",
    "vbox",
    "tun",
    "tap",
    "vpn",
    "wsl",
)


def local_addresses() -> list[str]:
    """The likeliest first: a home or hall network, before virtual machines and tunnels."""
    found = [
        (any(word in adapter.nice_name.lower() for word in _NOT_THE_ROOM), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda entry: (entry[0], entry[1].is_link_local, not str(entry[1]).startswith("192.168.")))
    return list(dict.fromkeys(str(address) for _, address in found if not address.is_loopback))


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def reachable_origins() -> list[str]:
    """Where a QR code should lead, such as `http://192.168.1.20:8642`. Empty if no other device can get in."""
    asked = urlsplit(request.host_url)
    if not _is_loopback(asked.hostname or ""):
        return [request.host_url.rstrip("/")]
    host = current_app.config.get("LISTENS_ON", EVERY_ADDRESS)
    addresses = local_addresses() if host == EVERY_ADDRESS else [] if _is_loopback(host) else [host]
    return [f"{asked.scheme}://{address}:{asked.port or 80}" for address in addresses]
