"""Answers that several pages give."""

import datetime
import re
from contextlib import suppress
from io import BytesIO
from typing import Any
from urllib.parse import urljoin, urlsplit

from flask import abort, current_app, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form

from scorekeeper.game.words import ended
from scorekeeper.reports.pdf import NoPdf
from scorekeeper.reports.printing import Printout
from scorekeeper.web.homes import current_home

Reply = ResponseReturnValue


def render(template: str, /, **values: object) -> str:
    return render_template(f"pages/{template}", **values)


def render_form(template: str, form: Form, **values: object) -> Reply:
    return render(template, form=form, **values), 422 if form.errors else 200


def redirect_to(endpoint: str, message: str = "", /, **values: Any) -> Reply:
    """That page shows the message."""
    if message:
        flash(message)
    return redirect(url_for(endpoint, **values), 303 if request.method == "POST" else 302)


def from_script() -> bool:
    """Whether one of the app's own modules sent this request, and will show the answer itself."""
    return request.headers.get("X-Requested-With") == "fetch"


def _previous_page(address: str | None = None) -> str:
    """The page of this app at that address, or that the request came from. Else the home page."""
    came_from = urlsplit(urljoin(request.url, address) if address else request.referrer or "")
    # After a reload, a tablet's page comes from the one that frames it, which is outside the app.
    within = re.escape(request.script_root) + r"/(?![/\\])"
    if came_from.netloc != request.host or not re.match(within, came_from.path):
        return url_for("home.home")
    return f"{came_from.path}?{came_from.query}".removesuffix("?")


def go_back(to: str | None = None) -> Reply:
    return redirect(_previous_page(to), 303)


def go_to(address: str) -> Reply:
    """A script is told where to go, since it would otherwise follow the redirect unseen."""
    return {"next": address} if from_script() else redirect(address, 303)


def to_scoreboard(game_id: str, message: str = "", **values: Any) -> Reply:
    return redirect_to("games.scoreboard", message, game_id=game_id, **values)


def to_room(meeting_id: str, done: str = "") -> Reply:
    return redirect_to("meetings.room", done and ended(done), meeting_id=meeting_id)


def date_in(text: str | None) -> datetime.date | None:
    """The date in an address, if it has one. One that can't be read is a page that doesn't exist."""
    try:
        return datetime.date.fromisoformat(text) if text else None
    except ValueError:
        abort(404)


def plain_text(text: str) -> Reply:
    return text, {"Content-Type": "text/plain"}


def download(content: bytes, name: str, mimetype: str, *, attachment: bool = True) -> Reply:
    """`name` may hold anything that a user typed."""
    safe_name = " ".join(re.sub(r"[^\w.,'&()-]", " ", name).split())
    return send_file(BytesIO(content), mimetype, as_attachment=attachment, download_name=safe_name)


def printed(printout: Printout) -> Reply:
    """A PDF, or the same sheets as a page that opens the print dialog.

    The page is for `?browser`, a computer without Pango, and a Home Screen app, which has no Back from a PDF.
    """
    wants_page = "browser" in request.args or request.cookies.get("web-app") == "yes"
    if current_home().makes_pdfs and not wants_page:
        with suppress(NoPdf):
            return download(printout.as_pdf(), f"{printout.title}.pdf", "application/pdf", attachment=False)
    return printout.as_page(f"{request.script_root}{current_app.static_url_path}", _previous_page())
