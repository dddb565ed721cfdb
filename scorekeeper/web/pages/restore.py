"""Restoring a backup, and the way back from a damaged database."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import HiddenField

from scorekeeper.club.backups.automatic import club_folder
from scorekeeper.club.backups.damage import awaits_restore, stop_awaiting_restore
from scorekeeper.club.backups.listing import (
    done_with_copy,
    kept_copy,
    latest_good_backup,
    listed_backups,
)
from scorekeeper.club.backups.restoring import preview_restore, restore_club
from scorekeeper.club.backups.salvage import salvage
from scorekeeper.web.errors import problem_page
from scorekeeper.web.forms.club_file import choose_a_file, take_large_files
from scorekeeper.web.forms.fields import OnceField
from scorekeeper.web.homes import current_home
from scorekeeper.web.replies import from_script

blueprint = Blueprint("restore", __name__, url_prefix="/backups/restore")
take_large_files(blueprint)

_OPEN_WHILE_DAMAGED = ("static", "pairing.pair", "home.text_size")


class _RestoreForm(FlaskForm):  # type: ignore[misc]
    once = OnceField()
    revision = HiddenField()


@blueprint.before_app_request
def _hold_everything_else() -> ResponseReturnValue | None:
    """A game begun in the empty database would be lost to the restore."""
    if request.blueprint == "restore" or request.endpoint in _OPEN_WHILE_DAMAGED or not awaits_restore():
        return None
    if from_script():
        return problem_page(
            "The scores are being restored", f"Please look at the {current_home().device}.", 503
        )
    return redirect(url_for("restore.damaged"), 303)


@blueprint.route("", methods=["GET", "POST"])
def choose() -> ResponseReturnValue:
    return choose_a_file("pages/backups/choose.html", listed_backups=listed_backups())


@blueprint.get("/file/<name>")
def look(name: str) -> ResponseReturnValue:
    restore = preview_restore(kept_copy(name))
    form = _RestoreForm(revision=restore.revision)
    return render_template("pages/backups/restore.html", form=form, restore=restore, name=name)


@blueprint.post("/file/<name>")
def restore(name: str) -> ResponseReturnValue:
    form = _RestoreForm()
    had_scores = bool(form.revision.data)
    restore_club(kept_copy(name), revision=form.revision.data or "", once=form.once.data)
    done_with_copy()
    flash("The scores are restored.")
    if had_scores and (before := listed_backups()):
        return redirect(url_for("backups.index", undo=before[0].name), 303)
    return redirect(url_for("home.home"), 303)


@blueprint.get("/damaged")
def damaged() -> ResponseReturnValue:
    if not awaits_restore():
        return redirect(url_for("home.home"))
    good = latest_good_backup()
    return render_template(
        "pages/backups/damaged.html",
        form=_RestoreForm(),
        good=good,
        saved=salvage(kept_copy(good[0].name).club if good else None),
        folder=club_folder() / "damaged",
    )


@blueprint.post("/damaged/start-empty")
def start_empty() -> ResponseReturnValue:
    stop_awaiting_restore()
    return redirect(url_for("home.home"), 303)
