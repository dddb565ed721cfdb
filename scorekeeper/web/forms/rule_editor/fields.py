"""The rules editor's kinds of field.

Each holds just what was typed, so a half-finished form can be kept and rearranged. `read` turns that into a
rule file's value: None says that the file leaves the key out.
"""

from collections.abc import Mapping
from typing import Any

import wtforms
from wtforms import Field, FormField
from wtforms.widgets import CheckboxInput, HiddenInput

from scorekeeper.game import limits
from scorekeeper.web.forms.fields import mark, options, read_typed_numbers, refusals_on

UNSAID = "Don’t say"


def _as_text(value: Any) -> str:
    return "" if value is None else str(value)


class Text(wtforms.StringField):
    """`needed` is what to say if it is left blank."""

    data: str

    def __init__(self, label: str = "", *, needed: str = "", **more: Any) -> None:
        super().__init__(label, **more)
        self.needed = needed

    def process_data(self, value: Any) -> None:
        self.data = "\n".join(value) if isinstance(value, list) else _as_text(value)

    def read(self) -> Any:
        value = None
        with refusals_on(self):
            if (value := self.value()) is None and self.needed:
                mark(self, self.needed)
        return value

    def value(self) -> Any:
        return self.data.strip() or None


class Hidden(Text):
    widget = HiddenInput()

    def value(self) -> Any:
        return None


class Number(Text):
    def __call__(self, **attributes: Any) -> Any:
        return super().__call__(inputmode="numeric", class_="number", **attributes)

    def value(self) -> Any:
        return sum(numbers) if (numbers := read_typed_numbers(self.data)) else None


class Lines(Text, wtforms.TextAreaField):
    def value(self) -> Any:
        return [line for line in self.data.splitlines() if line.strip()]


class Tick(wtforms.BooleanField):
    def read(self) -> Any:
        return self.data


class Pick(wtforms.SelectField):
    """A list of a rule file's values. A number that only a file could have given joins the list."""

    def __init__(self, label: str = "", labels: Mapping[Any, str] | None = None, **more: Any) -> None:
        self.labels = dict(labels or {})
        super().__init__(label, choices=lambda *_: options(self.offered()), **more)

    def offered(self) -> dict[str, str]:
        offered = {_as_text(value): label for value, label in self.labels.items()}
        held = self.data if isinstance(self.data, list) else [self.data]
        return offered | {text: text for text in held if text and text not in offered}

    def process_data(self, value: Any) -> None:
        self.data = _as_text(value)

    def value_of(self, text: str) -> Any:
        values = {_as_text(value): value for value in self.labels}
        return values.get(text, int(text) if text.isdecimal() and len(text) < 9 else text or None)

    def read(self) -> Any:
        return self.value_of(self.data or "")


class Buttons(Pick, wtforms.RadioField):
    """The same, with every choice in sight."""


class Ticks(Pick, wtforms.SelectMultipleField):
    option_widget = CheckboxInput()

    def process_formdata(self, valuelist: list[Any]) -> None:
        """A draft keeps the ticks as one box, with a line for each."""
        super().process_formdata([line for text in valuelist for line in text.splitlines()])

    def offered(self) -> dict[str, str]:
        """A browser sends ticks in the order shown, so a file's own order is shown if it has one."""
        offered, held = super().offered(), self.data or []
        if held == [text for text in offered if text in held]:
            return offered
        return {text: offered[text] for text in held if text} | offered

    def process_data(self, value: Any) -> None:
        self.data = list(map(str, value or ()))

    def read(self) -> Any:
        return [self.value_of(text) for text in self.data or ()]


def yes_or_no(label: str) -> Buttons:
    return Buttons(label, {True: "Yes", False: "No", None: UNSAID})


class Section(wtforms.Form):
    """A section of a rule file, with a field named for each key."""

    def read(self) -> Any:
        return self.read_without()

    def read_without(self, *unused: str) -> dict[str, Any]:
        fields: Any = {name: field for name, field in self._fields.items() if name not in unused}
        return {name: value for name, field in fields.items() if (value := field.read()) is not None}

    def field_at(self, key: Any) -> Field | None:
        return self._fields.get(key)


class Part(FormField):  # type: ignore[type-arg]
    """Like any `FormField`, it passes what is asked of it on to its section."""

    form: Any
    read: Any
    field_at: Any


class Several(wtforms.FieldList):  # type: ignore[type-arg]
    """A list, without its blank entries."""

    def __init__(
        self, entry: Any, label: str = "", *, least: int = 0, most: int = limits.ROUNDS, **more: Any
    ) -> None:
        super().__init__(entry, label, min_entries=least, max_entries=most, **more)

    def read(self) -> Any:
        return [value for entry in self.entries if (value := entry.read()) is not None] or None

    def field_at(self, key: Any) -> Any:
        return self[key] if key in range(len(self)) else None


class ByRound(Several):
    """A box for each round. A blank one is like the round before."""

    def read(self) -> Any:
        values = [entry.read() for entry in self.entries]
        while values and values[-1] is None:
            values.pop()
        if values and values[0] is None and not self.entries[0].errors:
            mark(self.entries[0], "Fill in the first one too.")
        for number in range(1, len(values)):
            values[number] = values[number - 1] if values[number] is None else values[number]
        return values or None


def faults_of(field: Field) -> list[str]:
    """What is marked on this very field, and not on those that it holds."""
    return list(field.form.form_errors if isinstance(field, FormField) else field.errors)
