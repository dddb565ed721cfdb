"""Holds each device to the routes that are open to it."""

import datetime
import hashlib
from enum import Enum, auto

from flask import Flask, Response, abort, after_this_request, current_app, g, request, session

from scorekeeper.club.access.pairing import Role, Visitor, secret_key, visitor_with
from scorekeeper.club.records.changes import act_from
from scorekeeper.web.homes import current_home

_STAYS_PAIRED = datetime.timedelta(days=400)
"""The longest that browsers keep a cookie. Each visit to the home page starts it again."""


class Audience(Enum):
    ANYONE = auto()
    VIEWERS = auto()
    """Every paired device. Nothing that changes the club is marked so."""
    ITS_TABLE = auto()
    """The scorekeeper, and the device paired to the route's `game_id`."""
    SCOREKEEPER = auto()


def audience_of(endpoint: str) -> Audience:
    usual = Audience.ANYONE if endpoint == "static" else Audience.SCOREKEEPER
    return getattr(current_app.view_functions[endpoint], "audience", usual)


def visitor() -> Visitor | None:
    """The paired device behind this request."""
    if "visitor" not in g:
        g.visitor = visitor_with(token) if (token := device_token()) else None
    found: Visitor | None = g.visitor
    return found


def may(endpoint: str, game_id: str | None = None) -> bool:
    """Whether this device may use a route. Templates ask it too, to offer only what will work."""
    if not current_home().offers(endpoint):
        return False
    audience = audience_of(endpoint)
    if audience is Audience.ANYONE:
        return True
    if (device := visitor()) is None:
        return False
    if audience is Audience.VIEWERS or device.role is Role.SCOREKEEPER:
        return True
    return audience is Audience.ITS_TABLE and game_id is not None and device.game_id == game_id


def device_id() -> str:
    return device.device_id if (device := visitor()) else ""


def device_token() -> str:
    return request.cookies.get(current_app.config["DEVICE_COOKIE_NAME"], "")


def set_cookie(name: str, value: str, max_age: datetime.timedelta = _STAYS_PAIRED, path: str = "/") -> None:
    """It goes with this request's reply."""

    @after_this_request
    def add_to(response: Response) -> Response:
        secure = request.is_secure
        response.set_cookie(name, value, max_age, path=path, secure=secure, httponly=True, samesite="Lax")
        return response


def keep_paired(token: str = "") -> None:
    set_cookie(current_app.config["DEVICE_COOKIE_NAME"], token or device_token())


def guard(app: Flask) -> None:
    """Call this before adding CSRF protection, whose check has to come second."""
    with app.app_context():
        key = secret_key()
    # Cookies ignore the port, so two clubs on one laptop would otherwise unpair each other.
    club = hashlib.sha256(key.encode()).hexdigest()[:8]
    app.config.update(
        SECRET_KEY=key,
        DEVICE_COOKIE_NAME=f"device-{club}",
        SESSION_COOKIE_NAME=f"session-{club}",
        SESSION_COOKIE_SAMESITE="Lax",
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.add_template_global(may)
    app.add_template_global(visitor)
    app.before_request(_admit)


def _admit() -> None:
    if not current_home().offers(request.endpoint or ""):
        abort(404)
    if request.endpoint is None or audience_of(request.endpoint) is Audience.ANYONE:
        return
    if (device := visitor()) is None or not may(request.endpoint, (request.view_args or {}).get("game_id")):
        abort(403)
    act_from(device.name)
    # Tied to the device, a form's token outlives the browser's session cookie.
    seed = hashlib.sha256(f"csrf:{device_token()}".encode()).hexdigest()
    if session.get("csrf_token") != seed:
        session["csrf_token"] = seed
