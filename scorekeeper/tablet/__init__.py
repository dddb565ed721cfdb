"""The app's home on a tablet alone, where it runs in the browser's own worker and is handed each request.

`static/tablet/python-worker.js` calls this, and writes the folder to the browser's storage before a reply is shown.
"""

import datetime
import importlib
import json
import pkgutil
import random
from http.cookies import SimpleCookie
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from urllib.parse import urlsplit

from flask import Flask, request
from jinja2 import MemcachedBytecodeCache
from werkzeug.test import EnvironBuilder, run_wsgi_app

from scorekeeper.club.access.pairing import make_link, pair_device, visitor_with
from scorekeeper.club.backups.automatic import keep_few_backups
from scorekeeper.club.opening import release_club
from scorekeeper.club.play.game_views import played_lately
from scorekeeper.game.refusal import StorageFault
from scorekeeper.web import pages
from scorekeeper.web.app import create_app
from scorekeeper.web.homes import Home

TABLET = Home(
    device="tablet",
    makes_pdfs=False,
    has_folders=False,
    in_a_frame=True,
    lacks=(
        "pairing.",
        "devices.",
        "meetings.display",
        "home.stop",
        "backups.second_folder",
        "backups.copy_now",
        "backups.forget_second_folder",
    ),
)

_BACKUPS_KEPT = 2
"""Every file is held in memory, and a copy on the same tablet guards only against a slip."""
_LONGEST_PAUSE_IN_A_GAME = datetime.timedelta(hours=12)

Headers = list[tuple[str, str]]


_CODE: dict[str, bytes] = {}
_TEMPLATES = MemcachedBytecodeCache(SimpleNamespace(get=_CODE.get, set=_CODE.__setitem__))
"""Lets templates that were compiled before the snapshot serve the app that is made after it."""


class Tablet:
    """`address` is where the site puts the app's pages, such as https://example.org/scores/app."""

    def __init__(self, folder: str, address: str) -> None:
        # A snapshot would give the same seating at every start.
        random.seed()
        self._address, self._cookie_file = address, Path(folder, "cookies.json")
        self.app: Flask = create_app(folder, TABLET)
        self.app.jinja_env.bytecode_cache = _TEMPLATES
        self.app.before_request(_refuse_if_not_stored)
        self._kept = self._cookie_file.read_text() if self._cookie_file.exists() else "[]"
        self._cookies = {(name, path): value for name, path, value in json.loads(self._kept)}
        device = self.app.config["DEVICE_COOKIE_NAME"], "/"
        with self.app.app_context():
            if not visitor_with(self._cookies.get(device, "")):
                self._cookies[device] = pair_device(make_link(), "This tablet") or ""
        self._keep_cookies()

    def answer(self, method: str, url: str, headers: Headers, body: bytes) -> tuple[int, Headers, bytes]:
        asked = urlsplit(url)
        cookies = (
            f"{name}={value}" for (name, path), value in self._cookies.items() if asked.path.startswith(path)
        )
        environ = EnvironBuilder(
            asked.path.removeprefix(urlsplit(self._address).path),
            self._address,
            asked.query,
            method,
            headers=[*((name, value) for name, value in headers), ("Cookie", "; ".join(cookies))],
            data=bytes(body) or None,
        ).get_environ()
        content, status, replied = run_wsgi_app(self.app, environ, buffered=True)
        # A service worker can't set cookies, so they are kept here.
        for line in replied.getlist("Set-Cookie"):
            for name, cookie in SimpleCookie(line).items():
                self._cookies[name, cookie["path"] or "/"] = cookie.coded_value
        self._keep_cookies()
        if method == "POST":
            with self.app.app_context():
                keep_few_backups(_BACKUPS_KEPT)
        return int(status[:3]), [pair for pair in replied if pair[0] != "Set-Cookie"], b"".join(content)

    def _keep_cookies(self) -> None:
        """Those of the whole app, but for the session's, which changes with every message."""
        session = self.app.config["SESSION_COOKIE_NAME"]
        lasting = [
            (name, path, value)
            for (name, path), value in self._cookies.items()
            if path == "/" and name != session
        ]
        if (text := json.dumps(lasting)) != self._kept:
            self._cookie_file.write_text(text)
            self._kept = text

    def is_in_play(self) -> bool:
        """An update waits while this holds."""
        with self.app.app_context():
            return played_lately(_LONGEST_PAUSE_IN_A_GAME)

    def close(self) -> None:
        release_club(self.app)


def _refuse_if_not_stored() -> None:
    """The worker sends a request again with this header if what it changed could not be written, and was dropped."""
    if cause := request.headers.get("X-Storage-Failed"):
        if cause == "QuotaExceededError":
            raise StorageFault("This tablet is full. Delete some videos or apps to make room.")
        raise StorageFault(
            "This tablet's storage did not answer. If this goes on, close the app and open it again."
        )


def warm_up() -> None:
    """Load and compile what play needs, on a throwaway club, before Python's memory is kept for later starts."""
    for module in pkgutil.iter_modules(pages.__path__, f"{pages.__name__}."):
        importlib.import_module(module.name)
    with TemporaryDirectory() as folder:
        tablet = Tablet(folder, "http://localhost/app")
        for path in ("/", "/games/new"):
            tablet.answer("GET", f"http://localhost/app{path}", [], b"")
        for name in tablet.app.jinja_env.list_templates():
            if name.startswith(("shared/", "pages/round/", "pages/game/", "pages/answers/")):
                tablet.app.jinja_env.get_template(name)
        tablet.close()
