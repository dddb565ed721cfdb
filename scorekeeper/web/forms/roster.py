"""Adding players, and one player's details."""

from collections.abc import Sequence

from flask import flash, request
from flask_wtf import FlaskForm
from wtforms import BooleanField, RadioField, StringField, TextAreaField
from wtforms.validators import Optional

from scorekeeper.club.people.players import doubts_about_newcomers
from scorekeeper.club.people.roster_changes import Added, add_players
from scorekeeper.game.name_list import InHalves, NameList, read_name_list
from scorekeeper.game.refusal import Refused, within
from scorekeeper.game.words import ended, listed
from scorekeeper.web.forms.fields import NumberField, options, refusals_on
from scorekeeper.web.forms.same_person import NameQuestion, all_answered, as_answered, name_questions


class NewPlayersForm(FlaskForm):  # type: ignore[misc]
    names = TextAreaField("Type a name, or paste a whole list")
    halves = RadioField("How should each line be read?", [Optional()], choices=[], validate_choice=False)
    guests = BooleanField("They are guests, who play without being ranked")

    asked: Sequence[NameQuestion] = ()
    """What `add` has to know about the names."""

    def questions(self, pasted: NameList | None) -> list[NameQuestion]:
        return name_questions(doubts_about_newcomers(pasted.names), request.form) if pasted else []

    def add(self) -> Added | None:
        """None, with the fault marked or the questions in `asked`, if the names can't be added yet."""
        with refusals_on(self):
            self.asked = questions = self.questions(pasted := self.read())
            if pasted and all_answered(questions):
                if not pasted.names:
                    raise Refused("Type at least one name.", ("names",))
                added = add_players(as_answered(pasted.names, questions), guests=self.guests.data)
                _tell_of_doubles("Here already", added.already_here)
                _tell_of_doubles("Listed more than once", pasted.repeated)
                return added
        return None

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


def _tell_of_doubles(what: str, names: Sequence[str]) -> None:
    if names:
        flash(f"{what}: {ended(listed(names))} If two people share a name, add the other with an initial.")


class PlayerForm(FlaskForm):  # type: ignore[misc]
    name = StringField("Name")
    active = BooleanField("Still comes, and is offered for new games")
    guest = BooleanField("A guest, who plays without being ranked")
    stays_at_table = NumberField(
        "Always sits at table number",
        description="For someone who can't move easily. Otherwise leave it blank.",
    )
