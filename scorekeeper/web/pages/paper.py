"""A club on paper: print the kit before a meeting, and type in the sheets after it."""

import datetime
import textwrap
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from flask import flash, request, url_for
from werkzeug.datastructures import MultiDict
from wtforms import Form, IntegerField, SelectField, SelectMultipleField
from wtforms.validators import DataRequired, NumberRange, Optional

from scorekeeper.club.meeting.next_step import last_meeting, next_meeting, next_step, note_kit_printed
from scorekeeper.club.meeting.paper import DRAFT, THROWN_AWAY, lately_saved, save_sheets, saved_sheets
from scorekeeper.club.people.players import all_players
from scorekeeper.club.play.game_views import GameView
from scorekeeper.club.printing.meeting_sheets import kit_parts, kit_printout, set_kit_parts, usual_head_count
from scorekeeper.club.records import changes
from scorekeeper.club.records.clock import club_today
from scorekeeper.club.records.drafts import drafts_under, get_draft, move_draft, put_draft
from scorekeeper.club.records.lookup import fingerprint
from scorekeeper.club.records.rule_sets import rule_choices, usual_rules
from scorekeeper.club.records.seasons import current_season
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import listed
from scorekeeper.reports.figures import day, points
from scorekeeper.reports.paper_kit import FEWEST_PLAYERS, KIT_PARTS, MOST_PLAYERS
from scorekeeper.web.drafts import FormDraft
from scorekeeper.web.forms.fields import (
    RULES_REQUIRED,
    DayField,
    ask_unless_chosen,
    once_id,
    options,
    rule_options,
)
from scorekeeper.web.forms.paper.sheets import BOXES, SheetsForm, games_begun, same_sheets
from scorekeeper.web.replies import Reply, from_script, printed, redirect_to, render

_BATCHES_LISTED = 3
_MORE_GAMES = 4
_SAVED_BEFORE = "These sheets were saved before, with something different. What is below is not saved."
_LONGEST_TOLD = 800
"""A message travels in a cookie, which holds 4 KB."""


class KitForm(Form):
    rules = SelectField("Rules", [RULES_REQUIRED], choices=rule_options)
    parts = SelectMultipleField(
        "What to print", [DataRequired("Check at least one part.")], choices=options(KIT_PARTS)
    )
    date = DayField("Date of the meeting", [Optional()], description="Leave it blank to write it by hand.")
    most = IntegerField(
        "The most people who might come",
        [NumberRange(FEWEST_PLAYERS, MOST_PLAYERS, "Enter a number from %(min)s to %(max)s.")],
    )
    games = SelectField(
        "Games at each table", choices=options({1: "One", 2: "Two", 3: "Three"}), coerce=int, default=1
    )


def _index(form: KitForm) -> str:
    return render(
        "paper/index.html",
        form=form,
        due=next_step().do == "type",
        drafts=_in_brief(DRAFT),
        thrown_away=_in_brief(THROWN_AWAY),
        saved=lately_saved(_BATCHES_LISTED),
    )


def _in_brief(prefix: str) -> dict[str, tuple[datetime.date | None, int]]:
    """The date and the number of games of each draft that has a game in it."""
    brief = {}
    for sheets_id, draft in drafts_under(prefix).items():
        if games := games_begun(dict.fromkeys(draft.conflicts, "?") | draft.typed):
            typed = MultiDict(dict(parse_qsl("".join(draft.contexts[:1]))) | draft.typed)
            brief[sheets_id] = typed.get("date", type=datetime.date.fromisoformat), len(games)
    return brief


def _kit_form() -> KitForm:
    """Whatever was not asked for is as usual."""
    season, step, asked = current_season(), next_step(), request.args
    date = step.date if step.do in ("print", "wait") else next_meeting(season)
    usual = {"date": date, "rules": usual_rules(rule_choices(), season.rules_key), "most": usual_head_count()}
    data = MultiDict({name: str(value or "") for name, value in usual.items()} | dict(asked.items()))
    # A browser sends nothing for unchecked boxes, so the form says that it had them.
    data.setlist("parts", asked.getlist("parts") if "checked" in asked else kit_parts())
    form = KitForm(data)
    ask_unless_chosen(form.rules)
    return form


def index() -> Reply:
    return _index(_kit_form())


def kit() -> Reply:
    form = _kit_form()
    if not form.validate() or form.most.data is None:
        return _index(form), 422
    rules = rule_choices()[form.rules.data]
    set_kit_parts(form.parts.data or [])
    if form.date.data:
        note_kit_printed(form.date.data)
    return printed(kit_printout(rules, form.date.data, form.most.data, form.games.data))


def begin() -> Reply:
    return redirect_to(".sheets", sheets_id=once_id())


def _form(typed: Mapping[str, str]) -> SheetsForm:
    return SheetsForm(typed, request.form.get("games", 0, int) + _MORE_GAMES * ("more" in request.form))


def _draft(sheets_id: str) -> FormDraft:
    """Its context is what the grid proposed when the typing began, so that the date does not move overnight."""
    key, saved = DRAFT + sheets_id, saved_sheets(sheets_id)
    proposed = next(iter(get_draft(key).contexts), None) or request.values.get("proposed") or _proposed()
    start = saved.typed if saved else dict(parse_qsl(proposed))
    url = url_for(".draft", sheets_id=sheets_id, proposed=proposed)
    return FormDraft(key, start, BOXES, url, lambda typed: _form(typed).labeled(), proposed)


def _proposed() -> str:
    season = current_season()
    rules = usual_rules(rule_choices(), season.rules_key) or ""
    step = next_step()
    date = step.date if step.do == "type" else last_meeting(season) or club_today()
    return urlencode({"date": date, "season": season.id, "rules": rules, "detail": "totals"})


def _page(draft: FormDraft, form: SheetsForm | None = None, **notices: object) -> str:
    """`notices` are a `problem`, or that it is `asking` its questions."""
    sheets_id, form = draft.key.removeprefix(DRAFT), form or _form(draft.state.typed)
    values = {"sheets_id": sheets_id, "draft": draft, "form": form, "players": all_players()}
    return render("paper/sheets.html", **values, **notices)


def sheets(sheets_id: str) -> Reply:
    """The grid until it is saved, and from then on what was saved, unless more has been typed."""
    draft, saved = _draft(sheets_id), saved_sheets(sheets_id)
    if saved is None:
        return _page(draft)
    if draft.state.conflicts or not same_sheets(saved.typed, draft.state.typed):
        return _page(draft, problem=_SAVED_BEFORE)
    if saved.undone:
        return redirect_to(".sheets", sheets_id=fingerprint(sheets_id))
    return render("paper/saved.html", sheets_id=sheets_id, saved=saved)


def draft(sheets_id: str) -> Reply:
    """Keep what is typed. Without scripts, draw it again with all that can be said about it."""
    draft = _draft(sheets_id)
    if from_script():
        return draft.reply(saved=saved_sheets(sheets_id) is not None)
    draft.take_post()
    return _page(draft)


def save(sheets_id: str) -> Reply:
    draft = _draft(sheets_id)
    chooses = "choose" in request.form
    if saved_sheets(sheets_id) and not chooses:
        draft.take_edits()
        return _after_saving(sheets_id, draft)
    if not draft.take_post():
        # The first of two quick presses may have just emptied the draft.
        return save(sheets_id) if saved_sheets(sheets_id) and not chooses else (_page(draft), 409)
    form = _form(draft.posted)
    if not form.is_complete() or (date := form.meeting.date.data) is None:
        return _page(draft, form, problem="Not saved yet. Please fix what is marked below."), 422
    # The first of two quick presses may have been saved meanwhile, and is no repeat of itself.
    if not form.is_answered(request.form.get("anyway", "")) and not saved_sheets(sheets_id):
        return _page(draft, form, asking=True)
    records, answers = list(form.records.values()), [game.answer.data for game in form.records]
    try:
        save_sheets(sheets_id, form.meeting.season.data, date, records, draft.posted, form.guests, answers)
    except Refused as refusal:
        return _page(draft, form, problem=f"Not saved yet. {refusal.message}"), 422
    return _after_saving(sheets_id, draft)


def _after_saving(sheets_id: str, draft: FormDraft) -> Reply:
    """Typing that differs from what was saved, as from a second window, becomes a draft of its own."""
    saved, shown = saved_sheets(sheets_id), sheets_id
    if saved is None or not same_sheets(saved.typed, draft.posted):
        put_draft(DRAFT + (shown := once_id()), draft.posted)
        flash(_SAVED_BEFORE, "problem")
    draft.clear()
    return redirect_to(".sheets", sheets_id=shown)


def discard(sheets_id: str) -> Reply:
    _draft(sheets_id).take_post()
    # Under an id of its own, more typing under this one can't replace it.
    move_draft(DRAFT + sheets_id, THROWN_AWAY + once_id())
    return redirect_to(".index", "The unsaved sheets are thrown away.", discarded=sheets_id)


def bring_back(sheets_id: str) -> Reply:
    move_draft(THROWN_AWAY + sheets_id, DRAFT + sheets_id)
    return redirect_to(".sheets", sheets_id=sheets_id)


def _as_it_stood(game: GameView) -> str:
    totals = zip(game.side_names, game.score.totals, strict=True)
    sides = (f"{name} {points(total)}" for name, total in totals)
    return f"{'In the bin' if game.binned else day(game.date)}: {listed(sides)}."


def undo(sheets_id: str) -> Reply:
    saved = saved_sheets(sheets_id)
    changes.undo(sheets_id)
    flash("Those games no longer count. Here is what you typed, to fix and save again.")
    if saved and saved.changed and not saved.undone:
        told = " ".join(map(_as_it_stood, saved.changed))
        games = textwrap.shorten(told, _LONGEST_TOLD, placeholder="… The rest are in the bin.")
        flash(f"What you changed after saving is not below, so type it again. {games}", "problem")
    return redirect_to(".sheets", sheets_id=fingerprint(sheets_id))
