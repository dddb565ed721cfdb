"""The form that hands in a backup or an export."""

from flask import render_template
from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired

from scorekeeper.club.backups.restoring import hand_in_copy
from scorekeeper.game.refusal import Refused
from scorekeeper.web.forms.fields import mark
from scorekeeper.web.replies import Reply, redirect_to


class _ClubFileForm(FlaskForm):  # type: ignore[misc]
    file = FileField("The file", [FileRequired("Choose the file first.")])


def choose_a_file(template: str, **context: object) -> Reply:
    """The page with the form. A sound file is kept, and shown by the blueprint's `look`."""
    form = _ClubFileForm()
    if form.validate_on_submit():
        try:
            return redirect_to(".look", name=hand_in_copy(form.file.data.read()))
        except Refused as refusal:
            mark(form.file, f"{refusal.message} Nothing was changed.")
    return render_template(template, form=form, **context), 422 if form.errors else 200
