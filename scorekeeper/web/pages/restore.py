"""Restoring a backup, and the way back from a damaged database."""

from flask import flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import HiddenField

from scorekeeper.club.backups.automatic import backup_folder
from scorekeeper.club.backups.damage import awaits_restore, stop_awaiting_restore
from scorekeeper.club.backups.restoring import (
    done_with_copy,
    kept_copy,
    latest_good_backup,
    listed_backups,
    preview_restore,
    restore_club,
)
from scorekeeper.club.backups.salvage import salvage
from scorekeeper.web.forms.club_file import choose_a_file
from scorekeeper.web.forms.fields import OnceField


class _RestoreForm(FlaskForm):  # type: ignore[misc]
    once = OnceField()
    revision = HiddenField()


def choose() -> ResponseReturnValue:
    return choose_a_file("pages/backups/choose.html", listed_backups=listed_backups())


def look(name: str) -> ResponseReturnValue:
    restore = preview_restore(kept_copy(name))
    form = _RestoreForm(revision=restore.revision)
    return render_template("pages/backups/restore.html", form=form, restore=restore, name=name)


def restore(name: str) -> ResponseReturnValue:
    form = _RestoreForm()
    had_scores = bool(form.revision.data)
    restore_club(kept_copy(name), revision=form.revision.data or "", once=form.once.data)
    done_with_copy()
    flash("The scores are restored.")
    if had_scores and (before := listed_backups()):
        return redirect(url_for("backups.index", undo=before[0].path.name), 303)
    return redirect(url_for("home.home"), 303)


def damaged() -> ResponseReturnValue:
    if not awaits_restore():
        return redirect(url_for("home.home"))
    good = latest_good_backup()
    return render_template(
        "pages/backups/damaged.html",
        form=_RestoreForm(),
        good=good,
        saved=salvage(good[2].club if good else None),
        folder=backup_folder().with_name("damaged"),
    )


def start_empty() -> ResponseReturnValue:
    stop_awaiting_restore()
    return redirect(url_for("home.home"), 303)
