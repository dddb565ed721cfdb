"""The season's meetings, and the room with every table's round and score, on a tablet or a TV."""

import math
from collections.abc import Sequence
from time import time

from flask import request

from scorekeeper.club.backups.automatic import back_up_if_possible
from scorekeeper.club.meeting import meetings
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.meeting.time_up import call_time, make_last, set_closing_time, take_back_time
from scorekeeper.club.play.games import stop_game_after
from scorekeeper.club.printing.meeting_sheets import meeting_sheets
from scorekeeper.club.printing.printouts import printout
from scorekeeper.club.records.clock import club_now, club_today
from scorekeeper.club.records.seasons import current_season, get_season
from scorekeeper.club.records.settings import club_settings
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.game.refusal import Refused
from scorekeeper.league.ranking import MEASURES
from scorekeeper.web.access import keep_paired
from scorekeeper.web.addresses import reachable_origins
from scorekeeper.web.forms.fields import refusals_on
from scorekeeper.web.forms.meeting import ClosingTimeForm, MeetingDateForm
from scorekeeper.web.replies import Reply, plain_text, printed, redirect_to, render, render_form, to_room

SECONDS_A_TURN = 12
_TABLES_AT_ONCE = 6
_STANDINGS_AT_ONCE = 12


def index() -> Reply:
    season = get_season(request.args["season"]) if "season" in request.args else current_season()
    held = meetings.season_meetings(season.id)
    today = next((each for each in held if each.date == club_today()), None)
    return render("meetings/index.html", season=season, meetings=held, today=today)


def begin() -> Reply:
    return redirect_to("check_in.who_came", meeting_id=meetings.begin_meeting())


def _revision() -> str:
    return f"{club_settings().revision}:{club_now():%H%M}"


def revision() -> Reply:
    """Differs each minute too, since a table can run out of time without a save."""
    return plain_text(_revision())


def room(meeting_id: str) -> Reply:
    revision, room = _revision(), get_room(meeting_id)
    return render(
        "meetings/room.html",
        room=room,
        revision=revision,
        no_codes=not (room.begun or reachable_origins()),
        moved=meetings.last_redating(meeting_id) if "moved" in request.args else None,
    )


def redate(meeting_id: str) -> Reply:
    room = get_room(meeting_id)
    form = MeetingDateForm(date=room.meeting.date)
    if form.validate_on_submit() and form.date.data:
        with refusals_on(form):
            meetings.redate_meeting(meeting_id, form.date.data)
            moved = 1 if form.date.data != room.meeting.date else None
            return redirect_to(".room", meeting_id=meeting_id, moved=moved)
    return render_form("meetings/date.html", form, room=room)


def sheets(meeting_id: str, kind: str) -> Reply:
    origin = next(iter(reachable_origins()), None) if kind == "cards" else None
    if not (wanted := meeting_sheets(meeting_id, origin)[kind]):
        raise Refused("Nobody is seated yet, so there is nothing to print. Check in who came first.")
    return printed(printout(*wanted, title="Score sheets" if kind == "score_sheets" else ""))


def time_is_up(meeting_id: str) -> Reply:
    if "undo" in request.form:
        take_back_time(meeting_id)
        return to_room(meeting_id, "The games go on to their usual end")
    call_time(meeting_id)
    return to_room(meeting_id)


def closing_time(meeting_id: str) -> Reply:
    room = get_room(meeting_id)
    form = ClosingTimeForm(time=room.meeting.closes_at)
    if "none" in request.form or form.validate_on_submit():
        closes_at = None if "none" in request.form else form.time.data
        with refusals_on(form.time):
            return to_room(meeting_id, set_closing_time(meeting_id, closes_at))
    elif form.time.errors:
        form.time.errors = ["That is not a time. Write it like 4:00 pm."]
    return render_form("meetings/closing_time.html", form, room=room)


def last_round(meeting_id: str) -> Reply:
    if number := request.form.get("round", 0, int):
        make_last(meeting_id, request.form.get("game", ""), number)
    else:
        stop_game_after(request.form.get("game", ""), None)
    return to_room(meeting_id)


def close(meeting_id: str) -> Reply:
    meetings.close_meeting(meeting_id, closed="undo" not in request.form)
    if "undo" in request.form:
        return to_room(meeting_id, "The meeting is open again")
    back_up_if_possible("meeting")
    return to_room(meeting_id)


def _showing(items: Sequence[object], most: int, turn: int) -> dict[str, object]:
    """The pages are of even length, so that none holds one line alone."""
    pages = max(1, math.ceil(len(items) / most))
    size, page = math.ceil(len(items) / pages), turn % pages
    return {"shown": items[page * size : (page + 1) * size], "page": page + 1, "pages": pages}


def _turn() -> int:
    return int(time() // SECONDS_A_TURN)


def display() -> Reply:
    """For a TV: today's tables and the standings. What does not fit takes turns."""
    turn, settings, meeting = _turn(), club_settings(), meetings.open_meeting()
    room = get_room(meeting.id) if meeting else None
    season = room.season if room else current_season()
    board = leaderboard(season, teams=season.as_teams, quick=True)
    keep_paired()
    return render(
        "display.html",
        revision=f"{settings.revision}:{turn}",
        club_name=settings.club_name,
        seconds=SECONDS_A_TURN,
        room=room,
        board=board,
        ranked_by=board.words.say(MEASURES[board.ranking.rank_by[0]]),
        tables=_showing(room.tables if room else (), _TABLES_AT_ONCE, turn),
        standings=_showing(board.standings, _STANDINGS_AT_ONCE, turn),
    )


def display_revision() -> Reply:
    return plain_text(f"{club_settings().revision}:{_turn()}")
