"""Ticking who came, and seating them."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.meeting.check_in import tick, tick_only
from scorekeeper.club.meeting.room import Room, get_room
from scorekeeper.club.meeting.seating import seat_meeting
from scorekeeper.club.people.players import all_players
from scorekeeper.club.rules.rule_sets import rule_choices, usual_rules
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import Rules
from scorekeeper.web.forms.fields import options, show_refusal
from scorekeeper.web.forms.meeting import CheckInForm
from scorekeeper.web.replies import to_room

blueprint = Blueprint("check_in", __name__, url_prefix="/meetings/<meeting_id>")


def _usual_rules(room: Room, choices: dict[str, Rules]) -> str | None:
    in_use = [
        key for table in room.tables[:1] for key in choices if choices[key].name == table.game.rules.name
    ]
    return usual_rules(choices, request.args.get("rules"), *in_use, room.season.rules_key)


@blueprint.route("/check-in", methods=["GET", "POST"])
def who_came(meeting_id: str) -> ResponseReturnValue:
    room, choices = get_room(meeting_id), rule_choices()
    if room.locked and request.method == "GET":
        return to_room(meeting_id)
    number = request.args.get("game", 0, int)
    number = number if number == room.sitting + 1 else max(room.sitting, 1)
    form = CheckInForm(sitting=number, rules=_usual_rules(room, choices))
    form.rules.choices = options({key: rules.name for key, rules in choices.items()})
    ticked = set(request.form.getlist("came")) if request.method == "POST" else set(room.present)
    if form.validate_on_submit():
        try:
            return _carry_out(meeting_id, form, ticked, choices[form.rules.data])
        except Refused as refusal:
            show_refusal(form, refusal)
    page = render_template(
        "pages/meetings/check_in.html",
        room=room,
        form=form,
        number=form.sitting.data or number,
        players=all_players(),
        ticked=ticked,
    )
    return page, 422 if form.errors else 200


def _carry_out(meeting_id: str, form: CheckInForm, ticked: set[str], rules: Rules) -> ResponseReturnValue:
    """A name that was typed is added whichever button is pressed, unless it may be someone on the list."""
    tick_only(meeting_id, ticked)
    if form.queried and ("seat" in request.form or "keep" in request.form):
        flash(f"{form.typed} was not added as someone new.")
    elif form.typed or "add" in request.form:
        came = form.newcomer(meeting_id)
        tick(meeting_id, {came.player_id: True})
        flash(
            f"{came.name} is added and checked in."
            if came.new
            else f"{came.name} was on the list, and is checked in. For someone else of that name, add an initial."
        )
    if "seat" in request.form:
        seat_meeting(meeting_id, form.sitting.data or 1, rules)
        return to_room(meeting_id)
    again = url_for(".who_came", meeting_id=meeting_id, game=form.sitting.data, rules=form.rules.data)
    return redirect(again, 303)


@blueprint.post("/ticks")
def ticks(meeting_id: str) -> ResponseReturnValue:
    """Each field is a player's id, with "1" for here."""
    tick(meeting_id, {player_id: here == "1" for player_id, here in request.form.items()})
    return {"kept": True}
