"""The forms that hand in old scores, and that change how they are read."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Any

from flask import request
from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from wtforms import BooleanField, SelectField, StringField, TextAreaField

from scorekeeper.club.transfer.importing.drafts import PASTED, ImportDraft
from scorekeeper.exchange.sheets.choices import EVERY_WORKSHEET, LAYOUTS, Choices, read_choices
from scorekeeper.game.refusal import Refused
from scorekeeper.web.forms.fields import OnceField, options

_WORKED_OUT = {"": "Work it out"}
_FIND_THE_COLUMNS = ("worksheet", "header_row", "layout")


class FileForm(FlaskForm):  # type: ignore[misc]
    draft_id = OnceField()
    file = FileField("The spreadsheet")
    pasted = TextAreaField("The cells, with their headings")

    def handed_in(self) -> tuple[str, bytes]:
        """The file's name and content, or else what was pasted."""
        if self.file.data:
            return PureWindowsPath(self.file.data.filename).name, self.file.data.read()
        if (self.pasted.data or "").strip():
            return PASTED, (self.pasted.data or "").encode(errors="replace")
        raise Refused("Choose the file first, or paste its cells.", ("file",))


def _list(label: str, **labels: str) -> SelectField:
    """The choices of a list that has none here are offered later."""
    return SelectField(label, choices=options(labels and _WORKED_OUT | labels), validate_choice=False)


class ReviewForm(FlaskForm):  # type: ignore[misc]
    """Each column, name and changed score has a field too, whose name starts with its kind."""

    left_out: list[str]
    season = _list("Season")
    new_season = StringField("Or a new season, named")
    rules = _list("Played by these rules")
    worksheet = _list("Worksheet")
    layout = _list("Layout", **{str(key): words for key, words in LAYOUTS.items()})
    header_row = StringField("Row of headings", description="Leave it blank to work it out. 0 means none.")
    score = StringField("Columns that add up to the score", description="Such as C+D-E. Usually blank.")
    dates = _list("Dates", mdy="Month first", dmy="Day first")
    year = StringField("Year, where dates have none")
    running = _list("Scores", **{"False": "Each stands by itself", "True": "Running totals"})
    together = _list("Sides of one date", **{"True": "Played each other", "False": "Opponents unknown"})
    commas = _list('"Lee, Ann" is', partners="Two partners", surname="One player")
    zeros = _list("A game's score of 0", absent="Did not play", scores="Is a score")
    summaries = _list("Lines that may sum up others")
    rows_left_out = StringField(
        "Rows to leave out", description="Such as 7, 9-12. In a workbook, March: 7; April: 9"
    )
    ended_early = BooleanField("Games that stop short ended early, and count")

    @classmethod
    def of(cls, draft: ImportDraft, seasons: list[str]) -> "ReviewForm":
        chosen = {key: str(value) for key, value in draft.choices.items() if value not in (None, {})}
        where = {"season" if draft.season in seasons else "new_season": draft.season}
        early = draft.choices.get("ended_early")
        form = cls(data=chosen | where | {"rules": draft.rules, "ended_early": early})
        form.left_out = _left_out() if "layout" in request.form else draft.choices.get("leave_out", [])
        return form

    def offer(self, seasons: list[str], rules: dict[str, str], worksheets: tuple[str, ...]) -> None:
        new = {"": "A new season"} if self.new_season.data else {}
        self.season.choices = options(new | {name: name for name in seasons})
        self.rules.choices = options(rules)
        self.rows_left_out.data = "; ".join(item for item in self.left_out if item not in worksheets)
        self.summaries.choices = options({"": "Ask again", self.summaries.data or "": "As I answered"})
        every = _WORKED_OUT | {EVERY_WORKSHEET: "All of them"}
        self.worksheet.choices = options(every | {name: name for name in worksheets})

    def applied_to(self, draft: ImportDraft) -> ImportDraft:
        """The draft with all that was posted. A question's button has the last word."""
        changed, every = draft.changed | dict(_posted("changed:")), request.form.get("every_changed")
        names = draft.names | dict(_edited("name:"))
        return replace(
            draft,
            season=self._season(draft),
            rules=request.form.get("rules", draft.rules),
            choices=self._choices(read_choices(draft.choices)).chosen,
            names={key: name for key, name in names.items() if name.strip()},
            changed={} if every else changed,
            every_changed=every or draft.every_changed,
            rest_are_new=draft.rest_are_new or "rest_are_new" in request.form,
        )

    def _season(self, draft: ImportDraft) -> str:
        """A name that was just typed wins over the list, and the list over a name that was typed before."""
        typed, picked = (self.new_season.data or "").strip(), request.form.get("season", "")
        return (typed if typed != draft.season else "") or picked or draft.season

    def _choices(self, before: Choices) -> Choices:
        data: dict[str, Any] = before.model_dump()
        if "layout" in request.form:
            data |= {key: request.form[key].strip() or None for key in data if key in request.form}
            data |= {"ended_early": self.ended_early.data, "leave_out": _left_out()}
        data |= dict(_posted("answer:"))
        data["columns"] = before.columns | dict(_edited("column:"))
        after = read_choices(data)
        moved = any(getattr(before, key) != getattr(after, key) for key in _FIND_THE_COLUMNS)
        return after.with_answer("columns", dict(_edited("column:"))) if moved else after


def _left_out() -> list[str]:
    rows = map(str.strip, request.form.get("rows_left_out", "").split(";"))
    return [*request.form.getlist("worksheet_left_out"), *filter(None, rows)]


def _posted(kind: str) -> Iterator[tuple[str, str]]:
    return ((name.removeprefix(kind), value) for name, value in request.form.items() if name.startswith(kind))


def _edited(kind: str) -> Iterator[tuple[str, str]]:
    """Only what differs from what the page showed, so that the rest is still worked out."""
    return ((key, value) for key, value in _posted(kind) if value != request.form.get(f"was-{kind}{key}"))
