"""A hosted club: SCOREKEEPER_URL is the address at which its proxy is reached."""

import os
from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, request

from scorekeeper.club.records.clock import note_time_zone
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.web.access import may

_BEGINS_PLAY = ("meetings.begin", "new_game.new_game")


def public_origin() -> str | None:
    """Such as `https://scores.example.org`, or None on a laptop."""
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
    if (
        public_origin()
        and (zone := request.cookies.get("time-zone"))
        and request.endpoint != "static"
        and may("meetings.begin")
    ):
        note_time_zone(zone, replace=request.method == "POST" and request.endpoint in _BEGINS_PLAY)
