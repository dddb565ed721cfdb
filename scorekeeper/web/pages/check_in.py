"""Ticking who came, and seating them, by the search or as they already sit."""

from collections.abc import Iterator
from typing import Any

from flask import flash, request, url_for
from wtforms import BooleanField, Field
from wtforms.form import BaseForm

from scorekeeper.club.meeting.by_hand import as_shown, choose_way, seat_as_touched, touch, touched_tables
from scorekeeper.club.meeting.meetings import tick
from scorekeeper.club.meeting.room import Room, checking_in, get_room
from scorekeeper.club.meeting.seating import seat_meeting
from scorekeeper.club.people.players import all_players
from scorekeeper.club.records.drafts import Typed, clear_draft
from scorekeeper.club.records.rule_sets import rule_choices, usual_rules
from scorekeeper.game.rules import Rules
from scorekeeper.league.seating.shapes import MOST_PLAYERS
from scorekeeper.web.access import device_id
from scorekeeper.web.drafts import FormDraft, as_formdata
from scorekeeper.web.forms.fields import refusals_on
from scorekeeper.web.forms.meeting import CheckInForm, NewTableForm
from scorekeeper.web.replies import Reply, redirect_to, render, render_form, to_room

_CAME = "came-"


def _usual_rules(room: Room) -> str | None:
    choices, in_use = rule_choices(), [table.game.rules.name for table in room.tables[:1]]
    keys = [key for key, rules in choices.items() if rules.name in in_use]
    return usual_rules(choices, *keys, room.season.rules_key)


def _labeled(typed: Typed) -> Iterator[tuple[Field, str]]:
    ticks: dict[str, Any] = {_CAME + one.id: BooleanField(f"{one.name} is here") for one in all_players()}
    return ((field, str(field.label.text)) for field in (*BaseForm(ticks), *CheckInForm(as_formdata(typed))))


def _draft(room: Room) -> FormDraft:
    """The ticks are the meeting's attendance, which all devices share. The rest is this device's own."""
    start = {_CAME + player_id: "y" for player_id in room.present}
    return FormDraft(
        f"check-in:{room.meeting.id}:{device_id()}",
        start | {"rules": _usual_rules(room) or next(iter(rule_choices()))},
        rf"{_CAME}\w+|name|guest|rules",
        url_for(".draft", meeting_id=room.meeting.id),
        _labeled,
    )


def _check_in(meeting_id: str, draft: FormDraft) -> None:
    ticked = (name for name in draft.state.changed if name.startswith(_CAME))
    if ticks := {name: draft.state.boxes.get(name, [""]) for name in ticked}:
        tick(meeting_id, {name.removeprefix(_CAME): bool(held[-1]) for name, held in ticks.items()})
        clear_draft(draft.key, ticks)


def _page(room: Room, draft: FormDraft, form: CheckInForm) -> str:
    return render(
        "meetings/check_in.html",
        room=room,
        draft=draft,
        form=form,
        number=form.sitting.data,
        players=all_players(),
        usual=rule_choices().get(_usual_rules(room) or ""),
        ticked={name.removeprefix(_CAME) for name in draft.state.typed},
    )


def _latest(draft: FormDraft, sitting: str) -> CheckInForm:
    return CheckInForm(as_formdata(draft.state.typed | {"sitting": sitting}))


def _game_number(room: Room) -> int:
    return room.sitting + 1 if request.args.get("game", 0, int) == room.sitting + 1 else max(room.sitting, 1)


def who_came(meeting_id: str) -> Reply:
    room = get_room(meeting_id)
    if room.locked:
        return to_room(meeting_id)
    draft = _draft(room)
    return _page(room, draft, _latest(draft, str(_game_number(room))))


def press(meeting_id: str) -> Reply:
    form = CheckInForm(as_formdata(request.form))
    with checking_in(meeting_id) as room:
        agreed = (draft := _draft(room)).take_post()
    if not agreed and ("seat" in request.form or "choose" in request.form):
        _check_in(meeting_id, draft)
        return _page(room, draft, _latest(draft, request.form.get("sitting", "1"))), 409
    draft.missed = {}
    if form.validate():
        with refusals_on(form):
            _check_in(meeting_id, draft)
            return _carry_out(meeting_id, draft, form)
    return _page(room, draft, form), 422


def _carry_out(meeting_id: str, draft: FormDraft, form: CheckInForm) -> Reply:
    """A name that was typed is added whichever button is pressed, unless it may be someone on the list."""
    if form.queried and {"seat", "keep", "by_hand"}.intersection(request.form):
        flash(f"{form.typed} was not added as someone new.")
    elif form.typed or "add" in request.form:
        came = form.newcomer(meeting_id)
        tick(meeting_id, {came.player_id: True})
        known = "was on the list, and is checked in. For someone else of that name, add an initial."
        flash(f"{came.name} {'is added and checked in.' if came.new else known}")
    clear_draft(draft.key, {name: held for name, held in draft.dealt_with.items() if name != "rules"})
    if "seat" in request.form:
        seat_meeting(meeting_id, form.sitting.data or 1, rule_choices()[form.rules.data])
        draft.clear()
        return to_room(meeting_id)
    endpoint = ".by_hand" if "by_hand" in request.form else ".who_came"
    return redirect_to(endpoint, meeting_id=meeting_id, game=form.sitting.data)


def draft(meeting_id: str) -> Reply:
    with checking_in(meeting_id) as room:
        reply = (draft := _draft(room)).reply()
        _check_in(meeting_id, draft)
    return reply


def by_hand(meeting_id: str) -> Reply:
    """Each touch is a post, so none can be lost. The rules are those chosen at check-in."""
    room, form = get_room(meeting_id), NewTableForm()
    number = _game_number(room)
    if room.locked or (room.begun and number == room.sitting):
        return to_room(meeting_id)
    choices = rule_choices()
    rules = choices.get(_draft(room).state.typed.get("rules", "")) or next(iter(choices.values()))
    tables = touched_tables(meeting_id, number, rules)
    at = max(1, min(request.args.get("table", tables[-1].number if tables else 1, int), MOST_PLAYERS))
    if form.validate_on_submit():
        with refusals_on(form):
            return _touch(meeting_id, form, number, at, rules)
    return render_form(
        "meetings/by_hand.html",
        form,
        room=room,
        number=number,
        at=at,
        rules=rules,
        tables=tables,
        shown=as_shown(tables),
        players={player.id: player for player in all_players()},
    )


def _touch(meeting_id: str, form: NewTableForm, number: int, at: int, rules: Rules) -> Reply:
    """A typed name is added whichever button is pressed, unless a touched name answers the query about it."""
    posted = request.form
    if "add" in posted or (form.typed and not form.queried):
        touch(meeting_id, number, form.newcomer(meeting_id).player_id, at)
    elif "seat" in posted:
        done = seat_as_touched(meeting_id, posted["stamp"], number, rules, posted["seat"])
        return to_room(meeting_id, done)
    if player_id := posted.get("sit") or posted.get("rise"):
        touch(meeting_id, number, player_id, at if "sit" in posted else None)
    if "way" in posted:
        choose_way(meeting_id, number, at, posted["way"])
    table = posted.get("table", at, int)
    return redirect_to(".by_hand", meeting_id=meeting_id, game=number, table=table, _anchor=posted.get("sit"))
