"""Letting a device in."""

from flask import current_app, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.access.pairing import (
    SCOREKEEPER_LINK_MINUTES,
    Role,
    link_grants,
    make_link,
    pair_device,
    short_code,
    token_for,
)
from scorekeeper.game.words import counted
from scorekeeper.reports.printing import qr_code
from scorekeeper.web.access import keep_paired, visitor
from scorekeeper.web.addresses import reachable_origins
from scorekeeper.web.attempts import Attempts
from scorekeeper.web.errors import problem_page

_DEVICES = {
    "iPad": "An iPad",
    "iPhone": "An iPhone",
    "Android": "An Android device",
    "CrOS": "A Chromebook",
    "Windows": "A Windows computer",
    "Macintosh": "A Mac or iPad",
    "Linux": "A Linux computer",
}


def pair(token: str = "") -> ResponseReturnValue:
    """What is typed is a short code, or the end of any link."""
    typed = "".join(filter(str.isalnum, request.args.get("code", ""))).lower()
    if not (token or typed):
        return redirect(url_for("home.home"))
    return _let_in(token or typed, "home.home", typed=not token)


def pair_display(token: str) -> ResponseReturnValue:
    return _let_in(token, "display.show")


def _let_in(token: str, first_page: str, *, typed: bool = False) -> ResponseReturnValue:
    attempts: Attempts = current_app.extensions.setdefault("attempts", Attempts())
    device = visitor()
    # Typed codes also share one count, so that a guesser gains nothing by having many addresses.
    counts = [request.remote_addr or "", *(["typed"] if typed else [])]
    keeper = device is not None and device.role is Role.SCOREKEEPER
    if not keeper and (minutes := max(map(attempts.minutes_to_wait, counts))):
        message = f"Wait {counted(minutes, 'minute')}, then try again. Connected devices still work."
        response = make_response(problem_page("Too many wrong links were tried", message, 429))
        response.headers["Retry-After"] = str(minutes * 60)
        return response
    token = (typed and token_for(token)) or token
    grant = link_grants(token)
    game_id = grant[1] if grant else None
    onward = redirect(url_for("games.scoreboard", game_id=game_id) if game_id else url_for(first_page))
    # A link never takes away what a device has, so the scorekeeper can try a table's code safely.
    if keeper or (device and grant in ((device.role, device.game_id), (Role.VIEWER, None))):
        return onward
    name = next((name for word, name in _DEVICES.items() if word in request.user_agent.string), "A device")
    if grant and (device_token := pair_device(token, name, device.device_id if device else None)):
        return keep_paired(make_response(onward), device_token)
    for count in counts:
        attempts.failed(count, token)
    if typed:
        message = f"Check it, and type it again. A code is good for {SCOREKEEPER_LINK_MINUTES} minutes."
        return problem_page("That code did not work", message, 403, ways_in=True)
    message = "It has run out or was switched off. A table's card works only until its meeting is closed."
    return problem_page("This link is no longer good", message, 403, ways_in=True)


def connect() -> ResponseReturnValue:
    path = url_for(".pair", token=(token := make_link()))
    links = [origin + path for origin in reachable_origins(unlikely=True)]
    codes = [(link, qr_code(link, "QR code that connects a tablet")) for link in links]
    return render_template(
        "pages/devices/connect.html",
        first=codes.pop(0) if reachable_origins() else None,
        others=codes,
        digits=short_code(token),
        minutes=SCOREKEEPER_LINK_MINUTES,
    )
