"""Names typed at a table, and the question "is this someone we have?" that `shared/same_person.html` draws."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from flask_wtf import FlaskForm
from wtforms import FieldList, StringField

from scorekeeper.club.people.players import Doubt, doubts_about_seats
from scorekeeper.club.people.roster_changes import with_newcomers
from scorekeeper.game import limits
from scorekeeper.game.names import name_key, tidy_text
from scorekeeper.game.refusal import Refused
from scorekeeper.web.forms.fields import mark

_SOMEONE_NEW = " "
"""No name is blank, so this answer can't be taken for one."""
T = TypeVar("T")


@dataclass(frozen=True)
class NameQuestion:
    """Its fields are named after what was typed, so an answer never passes to another name."""

    doubt: Doubt
    key: str
    answer: str | None
    initial: str

    @property
    def is_new(self) -> bool:
        return self.answer == _SOMEONE_NEW

    @property
    def name(self) -> str | None:
        """Who is meant, or None while that is not known."""
        if not self.is_new:
            return self.answer if self.answer in self.doubt.players else None
        if self.doubt.kind != "taken":
            return self.doubt.typed
        return f"{self.doubt.typed} {self.initial}" if self.initial else None


def name_questions(doubts: Iterable[Doubt], posted: Mapping[str, str]) -> list[NameQuestion]:
    questions = []
    for doubt in doubts:
        key = name_key(doubt.typed)
        initial = tidy_text(posted.get(f"initial-{key}", ""))
        answer = posted.get(f"same-{key}", _SOMEONE_NEW if initial else None)
        questions.append(NameQuestion(doubt, key, answer, initial))
    return questions


def all_answered(questions: Iterable[NameQuestion]) -> bool:
    return all(question.name for question in questions)


def as_answered(names: Iterable[str], questions: Sequence[NameQuestion]) -> list[str]:
    """An answer may be a name higher up the list, which has had its own answer."""
    meant: dict[str, str] = {}
    for question in questions:
        name = question.name or question.doubt.typed
        meant[question.key] = meant.get(name_key(name), name)
    return [meant.get(name_key(name), name) for name in names]


def sides_field(fewest: int) -> "FieldList[Any]":
    seats = FieldList(
        StringField(filters=[lambda name: name or ""]), min_entries=1, max_entries=limits.PLAYERS_ON_A_SIDE
    )
    return FieldList(seats, min_entries=fewest, max_entries=limits.SIDES)


class SeatsForm(FlaskForm):  # type: ignore[misc]
    sides = sides_field(1)
    refused_at: tuple[str | int, ...] = ()

    def _filled(self) -> Sequence[Sequence[Any]]:
        sides = ([seat for seat in side if seat.data.strip()] for side in self.sides)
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
