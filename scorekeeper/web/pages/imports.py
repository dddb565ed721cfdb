"""Bringing in old scores: hand in a file, look over how it was read, store it, and undo it."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Any

from flask import flash, request, url_for
from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from wtforms import BooleanField, SelectField, StringField, TextAreaField

from scorekeeper.club.backups.club_files import holds_whole_club
from scorekeeper.club.backups.restoring import hand_in_copy
from scorekeeper.club.people.players import active_names
from scorekeeper.club.records import changes
from scorekeeper.club.records.duplicates import Undecided
from scorekeeper.club.records.rule_sets import rule_choices
from scorekeeper.club.records.seasons import open_seasons
from scorekeeper.club.transfer.importing import drafts
from scorekeeper.club.transfer.importing.drafts import PASTED, ImportDraft
from scorekeeper.club.transfer.importing.planning import plan_import
from scorekeeper.club.transfer.importing.storing import all_imports, redo_import
from scorekeeper.exchange.progress import watching
from scorekeeper.exchange.sheets.choices import EVERY_WORKSHEET, LAYOUTS, Choices, Unclear, read_choices
from scorekeeper.exchange.sheets.roles import role_options
from scorekeeper.game import limits
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import counted
from scorekeeper.web.forms.fields import OnceField, options, refusals_on
from scorekeeper.web.replies import Reply, go_to, redirect_to, render, render_form

_WORKED_OUT = {"": "Work it out"}
_FIND_THE_COLUMNS = ("worksheet", "header_row", "layout")
_GAMES_ON_A_PAGE = 20

# By draft. Another server process knows nothing of it, and its bar then shows only that work goes on.
_progress: dict[str, dict[str, object]] = {}


class _FileForm(FlaskForm):  # type: ignore[misc]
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


class _ReviewForm(FlaskForm):  # type: ignore[misc]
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
    def of(cls, draft: ImportDraft, seasons: list[str]) -> "_ReviewForm":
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


def start(draft_id: str | None = None) -> Reply:
    """With a draft, the file is a corrected one, and what was chosen stays."""
    draft = drafts.get_import_draft(draft_id) if draft_id else None
    pasted = drafts.content_of(draft) if draft and draft.title == drafts.PASTED else b""
    form = _FileForm(draft_id=draft_id, pasted=pasted.decode(errors="replace"))
    if form.validate_on_submit():
        with refusals_on(form):
            title, content = form.handed_in()
            if holds_whole_club(content):
                return go_to(url_for("merging.look", name=hand_in_copy(content)))
            begun = drafts.begin_import(draft_id or form.draft_id.data or "", title, content)
            return go_to(_read_ahead(begun))
    return _with_lists("start", form=form, draft=draft), 422 if form.errors else 200


def _with_lists(page: str, **more: object) -> str:
    unfinished = drafts.unfinished_imports()
    return render(f"imports/{page}.html", imports=all_imports(), unfinished=unfinished, **more)


def review(draft_id: str) -> Reply:
    draft = drafts.get_import_draft(draft_id)
    if draft.stored:
        return go_to(_done(draft))
    seasons = list(open_seasons().values())
    form = _ReviewForm.of(draft, seasons)
    if form.validate_on_submit():
        with refusals_on(form):
            return go_to(_act(draft, form.applied_to(draft)))
        draft = drafts.get_import_draft(draft_id)
    return _review_page(draft, form, seasons)


def _act(shown: ImportDraft, draft: ImportDraft) -> str:
    drafts.keep_import_draft(draft)
    if "store" not in request.form:
        return _read_ahead(draft, request.form.get("page", type=int))
    if (shown.choices, shown.rules) != (draft.choices, draft.rules):
        flash("Nothing is added yet. You changed how the sheet is read, so look over the games once more.")
        return _read_ahead(draft)
    with _reporting(draft):
        drafts.finish_import(draft)
    return _done(draft)


def _done(draft: ImportDraft) -> str:
    stored = draft.stored or {}
    added = f"Added {counted(stored['new'], 'game')} to {draft.season}."
    corrected = f"Corrected {counted(stored['correction'], 'game')}."
    flash(added if not stored["correction"] else f"{added} {corrected}" if stored["new"] else corrected)
    return url_for(".index")


def _read_ahead(draft: ImportDraft, page: int | None = None) -> str:
    """Reads the file while the progress bar is up, and gives the address of the page that shows it."""
    with _reporting(draft):
        drafts.read_draft(draft)
    return url_for(".review", draft_id=draft.id, page=page, _anchor="games" if page else None)


def _review_page(draft: ImportDraft, form: _ReviewForm, seasons: list[str]) -> Reply:
    source, known = drafts.read_draft(draft), rule_choices()
    plan = plan_import([source], draft.season, draft.decisions)
    own = {} if source.reading else {"": "Those that the file names"}
    worksheets, columns = (source.reading.worksheets, source.reading.columns) if source.reading else ((), ())
    form.offer(seasons, own | {key: rules.name for key, rules in known.items()}, worksheets)
    # One side more than the sheet has, so that a column can be given to a side that was missed.
    sides = max((int(column.role.partition(":")[2] or 1) for column in columns), default=1) + 1
    steps = sorted(plan.steps, key=lambda step: step.game.record.date or datetime.date.max)
    pages = [steps[at : at + _GAMES_ON_A_PAGE] for at in range(0, len(steps), _GAMES_ON_A_PAGE)]
    return render_form(
        "imports/review.html",
        form,
        draft=draft,
        reading=source.reading,
        plan=plan,
        question=source.refusal if isinstance(source.refusal, Unclear) else None,
        unreadable=source.refusal,
        problem=None if isinstance(plan.refusal, Undecided) else plan.refusal,
        roles=role_options(known.get(draft.rules) or next(iter(known.values())), min(sides, limits.SIDES)),
        club=active_names(),
        pages=pages,
        page=max(1, min(request.args.get("page", 1, type=int), len(pages))),
    )


def progress(draft_id: str) -> Reply:
    return _progress.get(draft_id, {})


@contextmanager
def _reporting(draft: ImportDraft) -> Iterator[None]:
    def note(step: str, done: int, total: int) -> None:
        _progress[draft.id] = {"words": f"{step}: {done:,} of {total:,}", "done": done, "total": total}

    try:
        with watching(note):
            yield
    finally:
        _progress.pop(draft.id, None)


def discard(draft_id: str) -> Reply:
    drafts.discard_import_draft(draft_id)
    return redirect_to(".start")


def index() -> Reply:
    return _with_lists("index")


def undo(import_id: str) -> Reply:
    changes.undo(import_id)
    for did in (one.did for one in all_imports() if one.id == import_id):
        added = " The games that it added are in the bin." if did.added else ""
        corrected = " Its corrections are taken back, except in a game that has been changed again since."
        flash(f"The import is undone.{added}{corrected if did.corrected else ''}")
    return redirect_to(".index")


def redo(import_id: str) -> Reply:
    redo_import(import_id)
    return redirect_to(".index", "The import is back.")
