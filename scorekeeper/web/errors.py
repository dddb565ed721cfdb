"""Plain pages for what goes wrong. None of them loses what was typed."""

from urllib.parse import urlsplit

from flask import Flask, flash, g, redirect, request, url_for
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from scorekeeper.club.access.pairing import why_not_its_game
from scorekeeper.club.backups.damage import awaits_restore
from scorekeeper.club.records.lookup import Missing
from scorekeeper.game.refusal import Refused, StorageFault
from scorekeeper.web.access import Audience, audience_of, device_token, visitor
from scorekeeper.web.homes import current_home
from scorekeeper.web.replies import Reply, from_script, go_back, render

_OPEN_WHILE_DAMAGED = ("static", "pairing.pair", "home.text_size")
_PLAIN = {
    404: ("There is no such page", "The address may have been mistyped."),
    405: ("That can't be opened by itself", "Go to the home page and start from there."),
    413: ("That is too large", "Nothing was changed. Choose a smaller file, or send less at a time."),
    500: ("Something went wrong", "The scores that were saved before are safe. Please try again."),
}


def explain(app: Flask) -> None:
    app.register_error_handler(Refused, _refused)
    app.register_error_handler(StorageFault, _storage_fault)
    app.register_error_handler(403, _not_allowed)
    app.register_error_handler(HTTPException, _http_error)


def problem_page(
    title: str, message: str, status: int, *, resend: bool = False, ways_in: bool = False
) -> Reply:
    """With `resend`, the page holds the form that was posted, and a button that sends it again.

    With `ways_in`, it says which link is for whom.
    """
    if from_script():
        return {"message": f"{title}. {message}"}, status
    ours = urlsplit(request.origin or request.host_url).netloc == request.host
    posted = request.form.items(multi=True) if resend and ours else ()
    fields = [(name, value) for name, value in posted if name != "csrf_token"]
    return render("problem.html", title=title, message=message, fields=fields, ways_in=ways_in), status


def hold_while_damaged() -> Reply | None:
    """A game begun in the empty database would be lost to the restore."""
    if request.blueprint == "restore" or request.endpoint in _OPEN_WHILE_DAMAGED or not awaits_restore():
        return None
    if from_script():
        device = current_home().device
        return problem_page("The scores are being restored", f"Please look at the {device}.", 503)
    return redirect(url_for("restore.damaged"), 303)


def _refused(refusal: Refused) -> Reply:
    if isinstance(refusal, Missing):
        return problem_page("Not found", refusal.message, 404)
    if request.method == "POST" and not from_script():
        # Forms with typing in them catch their own refusals. This is for a lone button.
        flash(refusal.message, "problem")
        return go_back()
    return problem_page("That can't be done", refusal.message, 422)


def _storage_fault(fault: StorageFault) -> Reply:
    # Looking the device up may be just what failed.
    g.setdefault("visitor", None)
    if request.method == "POST":
        return problem_page("Not saved yet", f"{fault.message} What you typed is kept.", 503, resend=True)
    return problem_page("The scores can't be opened just now", fault.message, 503)


def _not_allowed(_error: HTTPException) -> Reply:
    if (device := visitor()) is None:
        title = "This device is not connected " + ("any more" if device_token() else "yet")
        return problem_page(title, "The scorekeeper can let it in.", 403, ways_in=True)
    if audience_of(request.endpoint or "") is Audience.ITS_TABLE:
        try:
            message = why_not_its_game(device, (request.view_args or {})["game_id"])
        except Missing as missing:
            message = missing.message
        return problem_page("This device can't score that game", message, 403)
    return problem_page("That is for the scorekeeper", "This device can't open or change it.", 403)


def _http_error(error: HTTPException) -> Reply:
    if isinstance(error, CSRFError):
        message = "Nothing has been saved yet, and what you typed is kept."
        return problem_page("This page had gone out of date", message, 400, resend=True)
    status = error.code or 500
    title, message = _PLAIN.get(status, ("That did not work", "Go back and try again."))
    return problem_page(title, message, status, resend=status == 500)
