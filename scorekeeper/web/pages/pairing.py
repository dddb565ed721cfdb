"""Letting a device in."""

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.access import SCOREKEEPER_LINK_MINUTES, Role, link_grants, make_link, pair_device
from scorekeeper.reports.qr_code import qr_code
from scorekeeper.web.access import Audience, keep_paired, open_to, visitor
from scorekeeper.web.addresses import public_origins
from scorekeeper.web.errors import problem_page

blueprint = Blueprint("pairing", __name__)

_DEVICES = {
    "iPad": "An iPad",
    "iPhone": "An iPhone",
    "Android": "An Android device",
    "CrOS": "A Chromebook",
    "Windows": "A Windows computer",
    "Macintosh": "A Mac or iPad",
    "Linux": "A Linux computer",
}


@blueprint.get("/pair/<token>")
@open_to(Audience.ANYONE)
def pair(token: str) -> ResponseReturnValue:
    grant, device = link_grants(token), visitor()
    game_id = grant[1] if grant else None
    onward = redirect(url_for("games.scoreboard", game_id=game_id) if game_id else url_for("home.home"))
    # A link never takes away what a device has, so the scorekeeper can try a table's code safely.
    if device and (
        device.role is Role.SCOREKEEPER or grant in ((device.role, device.game_id), (Role.VIEWER, None))
    ):
        return onward
    name = next((name for word, name in _DEVICES.items() if word in request.user_agent.string), "A device")
    if grant and (device_token := pair_device(token, name)):
        return keep_paired(make_response(onward), device_token)
    message = 'Ask for a new one. On the scorekeeper\'s laptop it is under "More", then "Connect a tablet".'
    return problem_page("This link is no longer good", message, 403)


@blueprint.get("/connect")
def connect() -> ResponseReturnValue:
    path = url_for(".pair", token=make_link())
    links = [origin + path for origin in public_origins()]
    codes = [(link, qr_code(link, "QR code that connects a tablet")) for link in links]
    return render_template("pages/connect.html", codes=codes, minutes=SCOREKEEPER_LINK_MINUTES)
