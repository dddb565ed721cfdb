"""Fields that read numbers as people type them, and the way a refusal reaches its field."""

import re
import secrets
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from wtforms import DateField, Field, FieldList, Form, FormField, HiddenField, SelectChoice
from wtforms.validators import InputRequired
from wtforms.widgets import TextInput

from scorekeeper.club.records.rule_sets import rule_choices
from scorekeeper.club.records.seasons import open_seasons
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.tally import whole_number

_NUMBER = re.compile(r"-?(\d{1,3}(,\d{3}){1,3}|\d{1,12})", re.ASCII)
RULES_REQUIRED = InputRequired("Choose the rules that you play by.")


def read_typed_numbers(text: str) -> list[int]:
    """ "1,250" is one number and "400 + 285" two. A blank is none, and so is a plus sign yet to be followed."""
    plain = re.sub("[−–—]", "-", unicodedata.normalize("NFKC", text[:400]))
    parts = [part.strip() for part in plain.split("+") if part.strip()]
    if len(text) > 400 or not all(map(_NUMBER.fullmatch, parts)):
        raise Refused(f"{quoted(text.strip())} is not a whole number. Use the digits 0 to 9.")
    return [int(part.replace(",", "")) for part in parts]


class NumberField(Field):
    """A whole number, or None if blank. It shows again exactly as it was typed."""

    widget = TextInput()
    data: Any

    def __init__(self, *args: Any, most: int | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._most = most

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = None
        if valuelist and (numbers := read_typed_numbers(valuelist[0])):
            self.data = whole_number(sum(numbers), self._most) if self._most else self.combine(numbers)

    def combine(self, numbers: list[int]) -> Any:
        return sum(numbers)

    @property
    def text(self) -> str:
        return self.raw_data[0] if self.raw_data else "" if self.data is None else str(self.data)

    def _value(self) -> str:
        return self.text


class PilesField(NumberField):
    """One number, or a list of the several piles that were typed with plus signs between."""

    def combine(self, numbers: list[int]) -> Any:
        return numbers if len(numbers) > 1 else numbers[0]


class DayField(DateField):
    """An old browser shows a plain box, so the refusal says how to write a date."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        try:
            super().process_formdata([value.strip() for value in valuelist])
        except ValueError:
            raise ValueError("That is not a date. Write it like 2026-01-13.") from None


def once_id() -> str:
    return secrets.token_hex(10)


class OnceField(HiddenField):
    """A random id made with the form, by which the same form sent twice is known."""

    def process(self, *args: Any, **kwargs: Any) -> None:
        super().process(*args, **kwargs)
        if not re.fullmatch(r"[\w-]{8,64}", self.data or "", re.ASCII):
            self.data = once_id()


def options(labels: Mapping[Any, str]) -> list[SelectChoice]:
    """The choices of a list or of radio buttons, from their labels by value."""
    return [SelectChoice(value, label) for value, label in labels.items()]


def rule_options() -> list[SelectChoice]:
    return options({key: rules.name for key, rules in rule_choices().items()})


def season_options() -> list[SelectChoice]:
    return options(open_seasons())


def ask_unless_chosen(field: Any) -> bool:
    """Head a list with "Choose…" if what it holds is not one of its choices, and say whether that was so."""
    if unchosen := field.data not in (choice.value for choice in field.choices):
        field.choices = [SelectChoice("", "Choose…"), *field.choices]
    return unchosen


def fields_in(holder: Any) -> Iterator[Field]:
    """A form's or a field's own fields at every depth, in order, each before those that it holds."""
    if isinstance(holder, Field):
        yield holder
    if isinstance(holder, Form | FormField | FieldList):
        for field in holder:
            yield from fields_in(field)


def is_typed(field: Field) -> bool:
    """A plus sign that is yet to be followed is nothing."""
    return bool(field.raw_data and field.raw_data[0].strip().strip(" +"))


def mark(field: Field, message: str) -> None:
    field.errors = [*field.errors, message]


@contextmanager
def refusals_on(place: Form | Field) -> Iterator[None]:
    """A refusal ends the block, and is marked on the field. In a form, that is the one that it names, if any."""
    try:
        yield
    except Refused as refusal:
        if isinstance(place, Field):
            mark(place, refusal.message)
        elif (name := str(refusal.path[0]) if refusal.path else "") in place:
            mark(place[name], refusal.message)
        else:
            place.form_errors.append(refusal.message)
