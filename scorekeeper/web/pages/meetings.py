"""The season's meetings, and the room: every table's round and score."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.backups.automatic import back_up_if_possible
from scorekeeper.club.meeting.meetings import (
    begin_meeting,
    close_meeting,
    last_redating,
    redate_meeting,
    season_meetings,
)
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.meeting.time_up import call_time, make_last, set_closing_time, take_back_time
from scorekeeper.club.play.games import stop_game_after
from scorekeeper.club.printing.meeting_sheets import meeting_sheets
from scorekeeper.club.printing.printouts import printout
from scorekeeper.club.records.clock import club_now, club_today
from scorekeeper.club.records.seasons import current_season, get_season
from scorekeeper.club.records.settings import club_settings
from scorekeeper.game.refusal import Refused
from scorekeeper.web.addresses import reachable_origins
from scorekeeper.web.forms.fields import show_refusal
from scorekeeper.web.forms.meeting import ClosingTimeForm, MeetingDateForm
from scorekeeper.web.replies import plain_text, printed, to_room


def index() -> ResponseReturnValue:
    season = get_season(request.args["season"]) if "season" in request.args else current_season()
    meetings = season_meetings(season.id)
    today = next((each for each in meetings if each.date == club_today()), None)
    return render_template("pages/meetings/index.html", season=season, meetings=meetings, today=today)


def begin() -> ResponseReturnValue:
    return redirect(url_for("check_in.who_came", meeting_id=begin_meeting()), 303)


def _revision() -> str:
    return f"{club_settings().revision}:{club_now():%H%M}"


def revision() -> ResponseReturnValue:
    """Differs each minute too, since a table can run out of time without a save."""
    return plain_text(_revision())


def room(meeting_id: str) -> ResponseReturnValue:
    revision, room = _revision(), get_room(meeting_id)
    return render_template(
        "pages/meetings/room.html",
        room=room,
        revision=revision,
        no_codes=not (room.begun or reachable_origins()),
        moved=last_redating(meeting_id) if "moved" in request.args else None,
    )


def redate(meeting_id: str) -> ResponseReturnValue:
    room = get_room(meeting_id)
    form = MeetingDateForm(date=room.meeting.date)
    if form.validate_on_submit() and form.date.data:
        try:
            redate_meeting(meeting_id, form.date.data)
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            moved = 1 if form.date.data != room.meeting.date else None
            return redirect(url_for(".room", meeting_id=meeting_id, moved=moved), 303)
    return render_template("pages/meetings/date.html", room=room, form=form), 422 if form.errors else 200


def sheets(meeting_id: str, kind: str) -> ResponseReturnValue:
    origin = next(iter(reachable_origins()), None) if kind == "cards" else None
    if not (wanted := meeting_sheets(meeting_id, origin)[kind]):
        raise Refused("Nobody is seated yet, so there is nothing to print. Check in who came first.")
    return printed(printout(*wanted, title="Score sheets" if kind == "score_sheets" else ""))


def time_is_up(meeting_id: str) -> ResponseReturnValue:
    if "undo" in request.form:
        take_back_time(meeting_id)
        return to_room(meeting_id, "The games go on to their usual end")
    call_time(meeting_id)
    return to_room(meeting_id)


def closing_time(meeting_id: str) -> ResponseReturnValue:
    room = get_room(meeting_id)
    form = ClosingTimeForm(time=room.meeting.closes_at)
    if "none" in request.form or form.validate_on_submit():
        return to_room(
            meeting_id, set_closing_time(meeting_id, None if "none" in request.form else form.time.data)
        )
    if form.time.errors:
        form.time.errors = ["That is not a time. Write it like 4:00 pm."]
    return render_template(
        "pages/meetings/closing_time.html", room=room, form=form
    ), 422 if form.errors else 200


def last_round(meeting_id: str) -> ResponseReturnValue:
    if number := request.form.get("round", 0, int):
        make_last(meeting_id, request.form.get("game", ""), number)
    else:
        stop_game_after(request.form.get("game", ""), None)
    return to_room(meeting_id)


def close(meeting_id: str) -> ResponseReturnValue:
    close_meeting(meeting_id)
    back_up_if_possible("meeting")
    return to_room(meeting_id)


def reopen(meeting_id: str) -> ResponseReturnValue:
    close_meeting(meeting_id, closed=False)
    return to_room(meeting_id, "The meeting is open again")
