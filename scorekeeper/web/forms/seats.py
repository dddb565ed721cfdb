"""The names at a table, side by side. `pages/game/seats.html` draws them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from flask_wtf import FlaskForm
from wtforms import FieldList, StringField

from scorekeeper.club.people.roster_changes import with_newcomers
from scorekeeper.club.people.same_person import doubts_about_seats
from scorekeeper.game import limits
from scorekeeper.game.refusal import Refused
from scorekeeper.web.forms.fields import mark
from scorekeeper.web.forms.same_person import NameQuestion, all_answered, as_answered, name_questions

T = TypeVar("T")


def sides_field(fewest: int) -> "FieldList[Any]":
    seats = FieldList(StringField(), min_entries=1, max_entries=limits.PLAYERS_ON_A_SIDE)
    return FieldList(seats, min_entries=fewest, max_entries=limits.SIDES)


class SeatsForm(FlaskForm):  # type: ignore[misc]
    sides = sides_field(1)
    refused_at: tuple[str | int, ...] = ()

    def _filled(self) -> Sequence[Sequence[Any]]:
        sides = ([seat for seat in side if (seat.data or "").strip()] for side in self.sides)
        return [side for side in sides if side]

    def names(self) -> list[list[str]]:
        """Blank seats and sides are left out."""
        return [[seat.data for seat in side] for side in self._filled()]

    def questions(self, posted: Mapping[str, str]) -> list[NameQuestion]:
        return name_questions(doubts_about_seats([name for side in self.names() for name in side]), posted)

    def seat(self, posted: Mapping[str, str], action: Callable[[list[list[str]]], T]) -> T | None:
        """Do something with the names as they were answered for. None if the form has to be shown again."""
        questions = self.questions(posted)
        if not (self.validate_on_submit() and all_answered(questions)):
            return None
        try:
            with with_newcomers(question.doubt.typed for question in questions if question.is_new):
                return action([as_answered(side, questions) for side in self.names()])
        except Refused as refusal:
            self.refused_at = refusal.path
            match refusal.path:
                case (int(side), int(seat)):
                    mark(self._filled()[side][seat], refusal.message)
                case _:
                    self.form_errors.append(refusal.message)
            return None
