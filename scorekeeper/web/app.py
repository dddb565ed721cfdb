"""The app factory."""

import mimetypes
import re
from pathlib import Path

from flask import Flask, Response, request
from flask_wtf import CSRFProtect
from jinja2.ext import Extension

from scorekeeper.club.backups.club_files import LARGEST_BACKUP
from scorekeeper.club.opening import attach_club
from scorekeeper.folders import STATIC, TEMPLATES, data_folder
from scorekeeper.reports.figures import FILTERS
from scorekeeper.web import access, errors
from scorekeeper.web.addresses import answer_as_public_origin, follow_time_zone, note_address_in_use
from scorekeeper.web.homes import LAPTOP, Home, copy_to_send, current_home
from scorekeeper.web.routes import add_routes

_LARGEST_REQUEST = 25 * 1024 * 1024
_LARGEST_FORM = 1024 * 1024
_INDENT_OR_COMMENT = re.compile(rb"^ *(//[^\n]*\n|/\*(?:(?!\*/).)*\*/\r?\n)?", re.MULTILINE | re.DOTALL)
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors "
)


class _Unindent(Extension):
    """A template's indentation would be a seventh of its page. What is put into it keeps its own spaces."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        # Jinja drops the line break after a tag, so there one space must stay between the words.
        return re.sub(r"(?<![%#]\})\n ", "\n", re.sub(r"\n +", "\n ", source))


def create_app(data: str | Path | None = None, home: Home = LAPTOP) -> Flask:
    """The web app for the club kept in the folder `data`."""
    # Windows takes these from its registry, where a wrong one would stop the browser from running the modules.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")

    app = Flask(
        __name__, template_folder=TEMPLATES, static_folder=STATIC, instance_path=str(data_folder(data))
    )
    app.config["MAX_CONTENT_LENGTH"] = _LARGEST_REQUEST
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "extensions": [_Unindent]}
    app.jinja_env.filters.update(FILTERS)
    app.config["HOME"] = app.jinja_env.globals["home"] = home
    app.add_template_global(copy_to_send)
    attach_club(app, recover=True)
    answer_as_public_origin(app)
    app.before_request(_limit_forms)
    access.guard(app)
    app.before_request(follow_time_zone)
    app.before_request(note_address_in_use)
    CSRFProtect(app)
    if not home.in_a_frame:
        _compress(app)
    errors.explain(app)
    app.after_request(_add_headers)
    app.before_request(errors.hold_while_damaged)
    add_routes(app)
    return app


def _compress(app: Flask) -> None:
    # Imported late: it is of use only across a network, and Pyodide can't load it.
    from flask_compress import Compress

    app.config.update(COMPRESS_ALGORITHM="gzip", COMPRESS_ALGORITHM_STREAMING="deflate")
    Compress(app)
    app.after_request(_without_comments)


def _without_comments(response: Response) -> Response:
    """They are a quarter of what the round page loads. Only whole lines go, so no code needs parsing."""
    if response.status_code == 200 and response.mimetype in ("text/css", "text/javascript"):
        response.direct_passthrough = False
        response.set_data(_INDENT_OR_COMMENT.sub(b"", response.get_data()))
    return response


def _limit_forms() -> None:
    """Werkzeug bounds the fields only of an upload. Any other form takes sixty times its size to parse."""
    if request.blueprint in ("restore", "merging"):
        request.max_content_length = LARGEST_BACKUP + _LARGEST_FORM
    elif request.blueprint == "imports":
        request.max_form_memory_size = request.max_content_length
    if request.mimetype != "multipart/form-data":
        request.max_content_length = _LARGEST_FORM


def _add_headers(response: Response) -> Response:
    # The policy would switch off a browser's own PDF viewer.
    if response.mimetype != "application/pdf":
        framed_by = "'self'" if current_home().in_a_frame else "'none'"
        response.headers["Content-Security-Policy"] = _CONTENT_SECURITY_POLICY + framed_by
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    if request.endpoint != "static":
        # Back must never show an old score, or a form that has since been saved.
        response.headers["Cache-Control"] = "no-store"
    elif request.path.endswith(".woff2"):
        response.headers["Cache-Control"] = "max-age=604800"
    return response
