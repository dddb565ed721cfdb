"""Answers that several pages give."""

import re
from io import BytesIO
from urllib.parse import urlsplit

from flask import current_app, flash, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.reports.pdf import NoPdf
from scorekeeper.reports.printing import Printout
from scorekeeper.web.homes import current_home


def from_script() -> bool:
    """Whether one of the app's own modules sent this request, and will show the answer itself."""
    return request.headers.get("X-Requested-With") == "fetch"


def _previous_page() -> str:
    """The page of this app that the request came from, else the home page."""
    came_from = urlsplit(request.referrer or "")
    # After a reload, a tablet's page comes from the one that frames it, which is outside the app.
    within = re.escape(request.script_root) + r"/(?![/\\])"
    if came_from.netloc != request.host or not re.match(within, came_from.path):
        return url_for("home.home")
    return f"{came_from.path}?{came_from.query}".removesuffix("?")


def go_back() -> ResponseReturnValue:
    return redirect(_previous_page(), 303)


def go_to(address: str) -> ResponseReturnValue:
    """A script is told where to go, since it would otherwise follow the redirect unseen."""
    return {"next": address} if from_script() else redirect(address, 303)


def to_scoreboard(game_id: str) -> ResponseReturnValue:
    return redirect(url_for("games.scoreboard", game_id=game_id), 303)


def to_room(meeting_id: str, done: str = "") -> ResponseReturnValue:
    if done:
        flash(done if done.endswith(".") else f"{done}.")
    return redirect(url_for("meetings.room", meeting_id=meeting_id), 303)


def plain_text(text: str) -> ResponseReturnValue:
    return text, {"Content-Type": "text/plain"}


def download(content: bytes, name: str, mimetype: str, *, attachment: bool = True) -> ResponseReturnValue:
    """`name` may hold anything that a user typed."""
    safe_name = " ".join(re.sub(r"[^\w.,'&()-]", " ", name).split())
    return send_file(BytesIO(content), mimetype, as_attachment=attachment, download_name=safe_name)


def printed(printout: Printout) -> ResponseReturnValue:
    """A PDF, or the same sheets as a page that opens the print dialog.

    The page is for `?browser`, a computer without Pango, and a Home Screen app, which has no Back from a PDF.
    """
    if (
        current_home().makes_pdfs
        and "browser" not in request.args
        and request.cookies.get("web-app") != "yes"
    ):
        try:
            return download(printout.as_pdf(), f"{printout.title}.pdf", "application/pdf", attachment=False)
        except NoPdf:
            pass
    return printout.as_page(f"{request.script_root}{current_app.static_url_path}", _previous_page())
