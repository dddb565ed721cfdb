"""Bringing in old scores: hand in a file, look over how it was read, store it, and undo it."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.backups.club_files import holds_whole_club
from scorekeeper.club.backups.restoring import hand_in_copy
from scorekeeper.club.people.players import active_names
from scorekeeper.club.records import changes
from scorekeeper.club.records.duplicates import Undecided
from scorekeeper.club.records.rule_sets import rule_choices
from scorekeeper.club.records.seasons import open_seasons
from scorekeeper.club.transfer.importing import drafts
from scorekeeper.club.transfer.importing.drafts import ImportDraft
from scorekeeper.club.transfer.importing.planning import plan_import
from scorekeeper.club.transfer.importing.storing import all_imports, redo_import
from scorekeeper.exchange.progress import watching
from scorekeeper.exchange.sheets.choices import Unclear
from scorekeeper.exchange.sheets.roles import role_options
from scorekeeper.game import limits
from scorekeeper.game.words import counted
from scorekeeper.web.forms.fields import refusals_on
from scorekeeper.web.forms.importing import FileForm, ReviewForm
from scorekeeper.web.replies import go_to

_GAMES_ON_A_PAGE = 20

# By draft. Another server process knows nothing of it, and its bar then shows only that work goes on.
_progress: dict[str, dict[str, object]] = {}


def start(draft_id: str | None = None) -> ResponseReturnValue:
    """With a draft, the file is a corrected one, and what was chosen stays."""
    draft = drafts.get_import_draft(draft_id) if draft_id else None
    pasted = drafts.content_of(draft) if draft and draft.title == drafts.PASTED else b""
    form = FileForm(draft_id=draft_id, pasted=pasted.decode(errors="replace"))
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
    return render_template(f"pages/imports/{page}.html", imports=all_imports(), unfinished=unfinished, **more)


def review(draft_id: str) -> ResponseReturnValue:
    draft = drafts.get_import_draft(draft_id)
    if draft.stored:
        return go_to(_done(draft))
    seasons = list(open_seasons().values())
    form = ReviewForm.of(draft, seasons)
    if form.validate_on_submit():
        with refusals_on(form):
            return go_to(_act(draft, form.applied_to(draft)))
        draft = drafts.get_import_draft(draft_id)
    return _review_page(draft, form, seasons), 422 if form.errors else 200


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


def _review_page(draft: ImportDraft, form: ReviewForm, seasons: list[str]) -> str:
    source, known = drafts.read_draft(draft), rule_choices()
    plan = plan_import([source], draft.season, draft.decisions)
    own = {} if source.reading else {"": "Those that the file names"}
    worksheets, columns = (source.reading.worksheets, source.reading.columns) if source.reading else ((), ())
    form.offer(seasons, own | {key: rules.name for key, rules in known.items()}, worksheets)
    # One side more than the sheet has, so that a column can be given to a side that was missed.
    sides = max((int(column.role.partition(":")[2] or 1) for column in columns), default=1) + 1
    steps = sorted(plan.steps, key=lambda step: step.game.record.date or datetime.date.max)
    pages = [steps[at : at + _GAMES_ON_A_PAGE] for at in range(0, len(steps), _GAMES_ON_A_PAGE)]
    return render_template(
        "pages/imports/review.html",
        form=form,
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


def progress(draft_id: str) -> ResponseReturnValue:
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


def discard(draft_id: str) -> ResponseReturnValue:
    drafts.discard_import_draft(draft_id)
    return redirect(url_for(".start"), 303)


def index() -> ResponseReturnValue:
    return _with_lists("index")


def undo(import_id: str) -> ResponseReturnValue:
    changes.undo(import_id)
    for did in (one.did for one in all_imports() if one.id == import_id):
        added = " The games that it added are in the bin." if did.added else ""
        corrected = " Its corrections are taken back, except in a game that has been changed again since."
        flash(f"The import is undone.{added}{corrected if did.corrected else ''}")
    return redirect(url_for(".index"), 303)


def redo(import_id: str) -> ResponseReturnValue:
    redo_import(import_id)
    flash("The import is back.")
    return redirect(url_for(".index"), 303)
