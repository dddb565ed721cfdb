"""Joins a form to its draft. `shared/draft.html` draws its part of the page, and `drafts.js` sends the typing.

A form is posted with `seen`, the draft as its page showed it, and with any `edits` that had not been sent yet.
"""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, TypeVar

from flask import abort, get_template_attribute, request
from pydantic import Field as Limits
from pydantic import TypeAdapter, ValidationError
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field, FieldList, Form, FormField

from scorekeeper.club.records import drafts
from scorekeeper.club.records.drafts import MOST_BOXES, Edit, FormState, Typed, edits_between
from scorekeeper.web.forms.fields import fields_in

Posted = TypeVar("Posted")

_LONGEST_NAME = 200
_LONGEST_KEPT = 20_000
_ENTRY = "+"
"""Starts the name of a box that only says that a list has this entry, which may be blank."""

_Seen = Annotated[dict[str, Annotated[list[str], Limits(min_length=1)]], Limits(max_length=MOST_BOXES)]
_SEEN = TypeAdapter[dict[str, list[str]]](_Seen)
_EDITS = TypeAdapter(list[tuple[str, list[str], str, str, Annotated[int, Limits(ge=0, lt=2**53)]]])
_CHOICE = TypeAdapter(tuple[str, str])


BoxQuestion = tuple[str, list[tuple[str, str]]]
"""A box's label, and for each of its values what the button sends, and its words."""


@dataclass
class FormDraft:
    """One request's dealings with a form's draft."""

    key: str
    start: Typed
    names: str
    """A pattern for the names of the form's boxes."""
    url: str
    labeled: Callable[[Typed], Iterable[tuple[Field, str]]]
    """Gives the fields of the form so filled in, each with its name in words."""
    context: str = ""
    missed: dict[str, str] = field(default_factory=dict)
    """What the posted form showed, in the boxes that had been changed elsewhere."""

    @cached_property
    def state(self) -> FormState:
        return drafts.get_draft(self.key, self.start)

    def edit(self, edits: Iterable[Edit]) -> None:
        self.state = drafts.edit_draft(self.key, self.start, list(edits), self.context[:_LONGEST_KEPT])

    def change_to(self, typed: Typed) -> None:
        self.edit(edits_between(self.state.typed, typed))

    def is_changed(self, *names: str) -> bool:
        return any(self.state.typed.get(name) != self.start.get(name) for name in names)

    @cached_property
    def posted(self) -> dict[str, str]:
        """Ticks that share a name are one box, with a line for each."""
        form = {name: _kept("\n".join(texts)) for name, texts in request.form.lists()}
        return {name: text for name, text in form.items() if text and _is_box(name, self.names)}

    @cached_property
    def seen(self) -> dict[str, list[str]]:
        seen = _posted("seen", _SEEN, "{}")
        return {name: list(map(_kept, held)) for name, held in seen.items() if _is_box(name, self.names)}

    def take_edits(self) -> None:
        sent = _posted("edits", _EDITS, "[]")
        self.edit(
            Edit(name, list(map(_kept, was)), _kept(now), sender, at)
            for name, was, now, sender, at in sent
            if _is_box(name, self.names)
        )

    def take_post(self) -> bool:
        """Keep all that was posted. False if the person has to look at the form again before it is saved."""
        self.take_edits()
        shown = {name: held[-1] for name, held in self.seen.items() if not name.startswith(_ENTRY)}
        self.edit(edits_between(shown, self.posted))
        if "choose" in request.form:
            name, value = _posted("choose", _CHOICE, "")
            if _is_box(name, self.names):
                self.edit([Edit(name, [*self.seen.get(name, ()), self.posted.get(name, "")], _kept(value))])
            return False
        self.missed = {
            edit.box: self.posted.get(edit.box, "")
            for edit in edits_between(self.posted, self.state.typed)
            if not edit.box.startswith(_ENTRY) and edit.box not in self.state.conflicts
        }
        return not (self.missed or self.state.conflicts)

    def insist(self) -> None:
        """Keep the whole posted form over what was saved meanwhile, which the page is about to show beside it."""
        names = {**self.start, **self.state.boxes, **self.posted}
        self.edit(Edit(name, [self.start.get(name, "")], self.posted.get(name, "")) for name in names)

    @property
    def dealt_with(self) -> dict[str, list[str]]:
        """All that the person who posted the form had before them."""
        names = {**self.seen, **self.posted}
        return {name: [*self.seen.get(name, ()), self.posted.get(name, "")] for name in names}

    def clear(self) -> None:
        drafts.clear_draft(self.key, self.dealt_with)

    def reply(self, **more: Any) -> dict[str, Any]:
        """For the script, which sends its edits and shows what comes back."""
        self.take_edits()
        questions = get_template_attribute("shared/draft.html", "conflicts")(self)
        return dict(boxes=self.state.boxes, changed=bool(self.state.changed), questions=questions, **more)

    @property
    def as_seen(self) -> str:
        return json.dumps(self.state.boxes, separators=(",", ":"))

    @property
    def conflicts(self) -> list[BoxQuestion]:
        return self._questions(self.state.conflicts)

    @property
    def replaced(self) -> list[BoxQuestion]:
        """The boxes that had a value of the poster's own, which comes first, and now have another."""
        own = {name: had for name, had in self.missed.items() if had != self.start.get(name, "")}
        return self._questions({name: [had, self.state.typed.get(name, "")] for name, had in own.items()})

    def _questions(self, boxes: dict[str, list[str]]) -> list[BoxQuestion]:
        fields = {box.name: (box, label) for box, label in self.labeled(self.state.typed)} if boxes else {}
        questions = []
        for name, held in boxes.items():
            box, label = fields.get(name, (None, "Another box"))
            questions.append((label, [(json.dumps([name, text]), _in_words(box, text)) for text in held]))
        return questions


def _is_box(name: str, names: str) -> bool:
    return len(name) <= _LONGEST_NAME and bool(re.fullmatch(names, name.removeprefix(_ENTRY)))


def _posted(name: str, shape: TypeAdapter[Posted], absent: str) -> Posted:
    try:
        return shape.validate_json(request.form.get(name) or absent)
    except ValidationError:
        abort(400)


def _kept(text: str) -> str:
    return text.replace("\r\n", "\n")[:_LONGEST_KEPT]


def _in_words(box: Field | None, text: str) -> str:
    if isinstance(box, BooleanField):
        return "Yes" if text else "No"
    choices = box.iter_choices() if box is not None and hasattr(box, "iter_choices") else ()
    labels = {str(choice.value): choice.label for choice in choices}
    return ", ".join(labels.get(line, line) for line in text.split("\n")) or "Blank"


def boxes_of(form: Form, names: str) -> dict[str, str]:
    """What a form with lists in it would post, and which entries its lists have."""
    boxes: dict[str, str] = {}
    for box in fields_in(form):
        if isinstance(box, FieldList):
            boxes |= {_ENTRY + entry.name: "1" for entry in box}
        elif isinstance(box, BooleanField):
            boxes[box.name] = "y" if box.data else ""
        elif not isinstance(box, FormField):
            ticked = box.data if isinstance(box.data, list) else [box.data or ""]
            boxes[box.name] = "\n".join(map(str, ticked))
    return {name: text for name, text in boxes.items() if text and _is_box(name, names)}


def as_formdata(typed: Typed) -> "MultiDict[str, str]":
    """The other way: boxes as a form reads them."""
    entries = {name.removeprefix(_ENTRY): "" for name in typed if name.startswith(_ENTRY)}
    return MultiDict(entries | dict(typed))
