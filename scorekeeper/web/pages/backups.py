"""Copies of the scores: downloads, the second folder and a season as a spreadsheet."""

from typing import Literal

from flask import request
from flask_wtf import FlaskForm
from wtforms import StringField

from scorekeeper.club.backups import copies
from scorekeeper.club.backups.automatic import backup_folder, backup_suffix
from scorekeeper.club.backups.restoring import listed_backups
from scorekeeper.club.records.clock import club_today
from scorekeeper.club.records.seasons import all_seasons, get_season
from scorekeeper.club.records.settings import club_settings
from scorekeeper.club.transfer.season_export import export_season
from scorekeeper.web.forms.fields import refusals_on
from scorekeeper.web.replies import Reply, download, plain_text, redirect_to, render, render_form

_TYPES = {
    ".sqlite3": "application/vnd.sqlite3",
    ".json": "application/json",
    ".txt": "text/plain",
    ".csv": "text/csv",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class _FolderForm(FlaskForm):  # type: ignore[misc]
    folder = StringField(
        "The folder's whole path", description="Such as E:\\ or a folder that Dropbox or iCloud keeps."
    )


def _revision(last: copies.LastCopy | None, second: copies.SecondFolder | None) -> str:
    return f"{last and (last.at.timestamp(), last.up_to_date)}:{second and second.plugged_in}"


def index() -> Reply:
    last, second = copies.last_copy(), copies.second_folder_now()
    return render(
        "backups/index.html",
        revision=_revision(last, second),
        last=last,
        second=second,
        hosted=backup_suffix() != ".sqlite3",
        latest=next(iter(listed_backups()), None),
        folder=backup_folder(),
        undo=request.args.get("undo"),
    )


def revision() -> Reply:
    return plain_text(_revision(copies.last_copy(), copies.second_folder_now()))


def download_club() -> Reply:
    """A script says `later` whether the copy was sent. Text is the one kind of file that every share sheet takes."""
    kind = request.form.get("kind")
    make = copies.fresh_copy if "later" in request.form else copies.download_copy
    content, suffix = make(as_json=kind in ("json", "text"))
    suffix = ".txt" if kind == "text" else suffix
    name = f"{club_settings().club_name or 'Hand and Foot'} scores {club_today()}{suffix}"
    return download(content, name, _TYPES[suffix])


def sent() -> Reply:
    copies.note_copy_sent()
    return {"noted": True}


def export() -> Reply:
    return render("backups/export.html", seasons=all_seasons())


def download_season(season_id: str, kind: Literal["xlsx", "csv"]) -> Reply:
    name = get_season(season_id).name
    return download(export_season(name, kind), f"{name}.{kind}", _TYPES[f".{kind}"])


def second_folder() -> Reply:
    form = _FolderForm()
    if form.validate_on_submit():
        with refusals_on(form.folder):
            copies.choose_second_folder(form.folder.data or "")
            return redirect_to(".index", "Every backup now goes there too.")
    return render_form(
        "backups/second_folder.html", form, sticks=copies.sticks(), second=copies.second_folder_now()
    )


def copy_now() -> Reply:
    copies.copy_now()
    return redirect_to(".index", "The second folder is up to date.")


def forget_second_folder() -> Reply:
    copies.forget_second_folder()
    return redirect_to(".index", "Backups no longer go to a second folder. Those already there were left.")
