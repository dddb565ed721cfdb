"""The form that hands in a backup or an export."""

from flask import Blueprint, request
from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired

from scorekeeper.club.backups.club_files import LARGEST_BACKUP
from scorekeeper.club.backups.listing import hand_in_copy
from scorekeeper.game.refusal import Refused
from scorekeeper.web.forms.fields import mark


class ClubFileForm(FlaskForm):  # type: ignore[misc]
    file = FileField("The file", [FileRequired("Choose the file first.")])

    def handed_in(self) -> str | None:
        """The name under which a sound file is now kept. Otherwise the field is marked."""
        if not self.validate_on_submit():
            return None
        content = self.file.data.read()
        try:
            return hand_in_copy(content)
        except Refused as refusal:
            mark(self.file, f"{refusal.message} Nothing was changed.")
            return None


def take_large_files(blueprint: Blueprint) -> None:
    """The limit has to be raised before the CSRF check, which reads the form."""

    @blueprint.url_value_preprocessor
    def _raise_limit(_endpoint: str | None, _values: object) -> None:
        request.max_content_length = LARGEST_BACKUP + 1024 * 1024
