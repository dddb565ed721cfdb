"""Letting a device in."""

import math
import threading
from time import monotonic

from cachetools import LRUCache, TTLCache
from flask import current_app, make_response, request, url_for

from scorekeeper.club.access import pairing
from scorekeeper.club.access.pairing import SCOREKEEPER_LINK_MINUTES, Role
from scorekeeper.game.words import counted
from scorekeeper.reports.printing import qr_code
from scorekeeper.web.access import keep_paired, visitor
from scorekeeper.web.addresses import reachable_origins
from scorekeeper.web.errors import problem_page
from scorekeeper.web.replies import Reply, redirect_to, render, to_scoreboard

_MOST_WRONG_LINKS = 20
_SECONDS = 5 * 60
_MOST_ADDRESSES = 10_000
_DEVICES = {
    "iPad": "An iPad",
    "iPhone": "An iPhone",
    "Android": "An Android device",
    "CrOS": "A Chromebook",
    "Windows": "A Windows computer",
    "Macintosh": "A Mac or iPad",
    "Linux": "A Linux computer",
}


class Attempts:
    """Limits how many wrong links one address may try. Each server process keeps its own count.

    The same wrong link counts once: a whole hall behind one address may scan last month's card.
    """

    def __init__(self) -> None:
        self._wrong: LRUCache[str, TTLCache[int, float]] = LRUCache(_MOST_ADDRESSES)
        self._lock = threading.Lock()

    def minutes_to_wait(self, address: str) -> int:
        with self._lock:
            wrong = self._wrong.get(address)
            ends = [end for link in list(wrong) if (end := wrong.get(link))] if wrong else []
        return max(1, math.ceil((min(ends) - monotonic()) / 60)) if len(ends) >= _MOST_WRONG_LINKS else 0

    def failed(self, address: str, token: str) -> None:
        with self._lock:
            none_yet: TTLCache[int, float] = TTLCache(_MOST_WRONG_LINKS, _SECONDS, lambda: monotonic())
            self._wrong.setdefault(address, none_yet).setdefault(hash(token), monotonic() + _SECONDS)


def pair(token: str = "") -> Reply:
    """What is typed is a short code, or the end of any link."""
    typed = "".join(filter(str.isalnum, request.args.get("code", ""))).lower()
    if not (token or typed):
        return redirect_to("home.home")
    return _let_in(token or typed, "home.home", typed=not token)


def pair_display(token: str) -> Reply:
    return _let_in(token, "meetings.display")


def _let_in(token: str, first_page: str, *, typed: bool = False) -> Reply:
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
    token = (typed and pairing.token_for(token)) or token
    grant = pairing.link_grants(token)
    game_id = grant[1] if grant else None
    onward = to_scoreboard(game_id) if game_id else redirect_to(first_page)
    # A link never takes away what a device has, so the scorekeeper can try a table's code safely.
    if keeper or (device and grant in ((device.role, device.game_id), (Role.VIEWER, None))):
        return onward
    name = next((name for word, name in _DEVICES.items() if word in request.user_agent.string), "A device")
    if grant and (device_token := pairing.pair_device(token, name, device.device_id if device else None)):
        keep_paired(device_token)
        return onward
    for count in counts:
        attempts.failed(count, token)
    if typed:
        message = f"Check it, and type it again. A code is good for {SCOREKEEPER_LINK_MINUTES} minutes."
        return problem_page("That code did not work", message, 403, ways_in=True)
    message = "It has run out or was switched off. A table's card works only until its meeting is closed."
    return problem_page("This link is no longer good", message, 403, ways_in=True)


def connect() -> Reply:
    path = url_for(".pair", token=(token := pairing.make_link()))
    links = [origin + path for origin in reachable_origins(unlikely=True)]
    codes = [(link, qr_code(link, "QR code that connects a tablet")) for link in links]
    return render(
        "devices/connect.html",
        first=codes.pop(0) if reachable_origins() else None,
        others=codes,
        digits=pairing.short_code(token),
        minutes=SCOREKEEPER_LINK_MINUTES,
    )
