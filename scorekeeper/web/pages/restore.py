"""Restoring a backup, and the way back from a damaged database."""

from flask import flash
from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired
from wtforms import HiddenField

from scorekeeper.club.backups.automatic import backup_folder
from scorekeeper.club.backups.damage import awaits_restore, stop_awaiting_restore
from scorekeeper.club.backups.restoring import (
    done_with_copy,
    hand_in_copy,
    kept_copy,
    latest_good_backup,
    listed_backups,
    preview_restore,
    restore_club,
)
from scorekeeper.club.backups.salvage import salvage
from scorekeeper.game.refusal import Refused
from scorekeeper.web.forms.fields import OnceField, mark
from scorekeeper.web.replies import Reply, redirect_to, render, render_form


class _RestoreForm(FlaskForm):  # type: ignore[misc]
    once = OnceField()
    revision = HiddenField()


def choose() -> Reply:
    return choose_a_file("backups/choose.html", listed_backups=listed_backups())


def look(name: str) -> Reply:
    restore = preview_restore(kept_copy(name))
    form = _RestoreForm(revision=restore.revision)
    return render("backups/restore.html", form=form, restore=restore, name=name)


def restore(name: str) -> Reply:
    form = _RestoreForm()
    had_scores = bool(form.revision.data)
    restore_club(kept_copy(name), revision=form.revision.data or "", once=form.once.data)
    done_with_copy()
    flash("The scores are restored.")
    if had_scores and (before := listed_backups()):
        return redirect_to("backups.index", undo=before[0].path.name)
    return redirect_to("home.home")


def damaged() -> Reply:
    if not awaits_restore():
        return redirect_to("home.home")
    good = latest_good_backup()
    return render(
        "backups/damaged.html",
        form=_RestoreForm(),
        good=good,
        saved=salvage(good[2].club if good else None),
        folder=backup_folder().with_name("damaged"),
    )


def start_empty() -> Reply:
    stop_awaiting_restore()
    return redirect_to("home.home")


class _ClubFileForm(FlaskForm):  # type: ignore[misc]
    file = FileField("The file", [FileRequired("Choose the file first.")])


def choose_a_file(template: str, **context: object) -> Reply:
    """For restoring and for merging. A sound file is kept, and shown by the asking page's `look`."""
    form = _ClubFileForm()
    if form.validate_on_submit():
        try:
            return redirect_to(".look", name=hand_in_copy(form.file.data.read()))
        except Refused as refusal:
            mark(form.file, f"{refusal.message} Nothing was changed.")
    return render_form(template, form, **context)
