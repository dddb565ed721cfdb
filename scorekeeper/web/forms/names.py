"""Names typed at a table or for the roster, and the question "is this someone we have?" about them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from flask import flash, request
from flask_wtf import FlaskForm
from wtforms import BooleanField, FieldList, RadioField, StringField, TextAreaField
from wtforms.validators import Optional

from scorekeeper.club.people.players import Doubt, doubts_about_newcomers, doubts_about_seats
from scorekeeper.club.people.roster_changes import Added, add_players, with_newcomers
from scorekeeper.game import limits
from scorekeeper.game.names import InHalves, NameList, name_key, read_name_list, tidy_text
from scorekeeper.game.refusal import Refused, within
from scorekeeper.game.words import ended, listed
from scorekeeper.web.forms.fields import mark, options, refusals_on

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


def _name_questions(doubts: Iterable[Doubt], posted: Mapping[str, str]) -> list[NameQuestion]:
    questions = []
    for doubt in doubts:
        key = name_key(doubt.typed)
        initial = tidy_text(posted.get(f"initial-{key}", ""))
        answer = posted.get(f"same-{key}", _SOMEONE_NEW if initial else None)
        questions.append(NameQuestion(doubt, key, answer, initial))
    return questions


def _as_answered(names: Iterable[str], questions: Sequence[NameQuestion]) -> list[str]:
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
        return _name_questions(doubts_about_seats([name for side in self.names() for name in side]), posted)

    def seat(self, action: Callable[[list[list[str]]], T]) -> T | None:
        """Do something with the names as they were answered for. None if the form has to be shown again."""
        questions = self.questions(request.form)
        if not (self.validate_on_submit() and all(question.name for question in questions)):
            return None
        try:
            with with_newcomers(question.doubt.typed for question in questions if question.is_new):
                return action([_as_answered(side, questions) for side in self.names()])
        except Refused as refusal:
            self.refused_at = refusal.path
            match refusal.path:
                case (int(side), int(seat)):
                    mark(self._filled()[side][seat], refusal.message)
                case _:
                    self.form_errors.append(refusal.message)
            return None


class NewPlayersForm(FlaskForm):  # type: ignore[misc]
    names = TextAreaField("Type a name, or paste a whole list")
    halves = RadioField("How should each line be read?", [Optional()], choices=[], validate_choice=False)
    guests = BooleanField("They are guests, who play without being ranked")

    asked: Sequence[NameQuestion] = ()
    """What `add` has to know about the names."""

    def questions(self, pasted: NameList | None) -> list[NameQuestion]:
        return _name_questions(doubts_about_newcomers(pasted.names), request.form) if pasted else []

    def add(self) -> Added | None:
        """None, with the fault marked or the questions in `asked`, if the names can't be added yet."""
        with refusals_on(self):
            self.asked = questions = self.questions(pasted := self.read())
            if pasted and all(question.name for question in questions):
                if not pasted.names:
                    raise Refused("Type at least one name.", ("names",))
                added = add_players(_as_answered(pasted.names, questions), guests=self.guests.data)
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
            return read_name_list(text, self.halves.data) if self.halves.data in readings else None


def _tell_of_doubles(what: str, names: Sequence[str]) -> None:
    if names:
        flash(f"{what}: {ended(listed(names))} If two people share a name, add the other with an initial.")
