"""Adding players, and one player's details."""

from flask_wtf import FlaskForm
from wtforms import BooleanField, RadioField, StringField, TextAreaField
from wtforms.validators import Optional

from scorekeeper.game.name_list import InHalves, NameList, read_name_list
from scorekeeper.game.refusal import within
from scorekeeper.web.forms.fields import NumberField, options


class NewPlayersForm(FlaskForm):  # type: ignore[misc]
    names = TextAreaField("Type a name, or paste a whole list")
    halves = RadioField("How should each line be read?", [Optional()], choices=[], validate_choice=False)
    guests = BooleanField("They are guests, who play without being ranked")

    def read(self) -> NameList | None:
        """None while it is not known whether a line is one person or two. `halves` then has its choices."""
        text = self.names.data or ""
        with within("", "names"):
            try:
                return read_name_list(text)
            except InHalves as doubt:
                one, other = doubt.halves
            readings = {
                "two": f"Two people: {one} and {other}",
                "surname_first": f"One person: {other} {one}",
                "surname_last": f"One person: {one} {other}",
            }
            self.halves.choices = options(readings)
            answered = self.halves.data in readings
            return read_name_list(text, self.halves.data) if answered else None


class PlayerForm(FlaskForm):  # type: ignore[misc]
    name = StringField("Name")
    active = BooleanField("Still comes, and is offered for new games")
    guest = BooleanField("A guest, who plays without being ranked")
    stays_at_table = NumberField(
        "Always sits at table number",
        description="For someone who can't move easily. Otherwise leave it blank.",
    )
