"""The home page, and the page that leads to everything else."""

import datetime

from flask import Response, abort, current_app, flash, make_response, request, session

from scorekeeper.club.backups.automatic import back_up_if_possible
from scorekeeper.club.backups.copies import copy_reminder
from scorekeeper.club.meeting.meetings import open_meeting
from scorekeeper.club.meeting.next_step import NextStep, next_step, note_canceled
from scorekeeper.club.play.game_views import GameView, finished_games, unfinished_games
from scorekeeper.club.records import changes
from scorekeeper.club.records.clock import club_today
from scorekeeper.club.records.drafts import drafts_under
from scorekeeper.club.records.rule_sets import rule_choices, usual_rules
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.records.settings import club_settings, where_kept
from scorekeeper.game.words import ended
from scorekeeper.web.access import keep_paired, may, set_cookie, visitor
from scorekeeper.web.addresses import address_has_changed
from scorekeeper.web.replies import Reply, go_back, plain_text, redirect_to, render, to_scoreboard

_UNFINISHED_ON_A_PAGE = 40
_FINISHED_SHOWN = 3
_FAR_BACK = 10**9


def _lead(step: NextStep, in_play: list[GameView], *, begun: bool, results: bool) -> str:
    """What the page leads with between meetings. A game left from another day does not hold up a club."""
    if not may("new_game.new_game"):
        return "game" if in_play else "look"
    if in_play and (step.do == "play" or in_play[0].date == club_today()):
        return "game"
    if begun:
        return "type"
    return "wait" if step.do == "begin" and results and step.date not in (None, club_today()) else step.do


def _sheets_begun() -> str | None:
    # Imported late, since only a club that scores on paper needs them to start.
    from scorekeeper.club.meeting.paper import DRAFT
    from scorekeeper.web.forms.paper.sheets import games_begun

    return next((sheets for sheets, draft in drafts_under(DRAFT).items() if games_begun(draft.typed)), None)


def home() -> Reply:
    keep_paired()
    if (device := visitor()) and device.game_id:
        return to_scoreboard(device.game_id)
    session.pop("setting_up", None)
    skip = min(max(request.args.get("skip", 0, int), 0), _FAR_BACK)
    unfinished = unfinished_games(_UNFINISHED_ON_A_PAGE + 1, skip)
    if skip and not unfinished:
        return redirect_to(".home")
    settings, step, meeting = club_settings(), next_step(), open_meeting()
    finished, on_paper = finished_games(_FINISHED_SHOWN), step.do in ("print", "type")
    begun = _sheets_begun() if on_paper else None
    return render(
        "home.html",
        settings=settings,
        today=club_today(),
        step=step,
        lead="meeting" if meeting else _lead(step, unfinished, begun=bool(begun), results=bool(finished)),
        meeting=meeting,
        begun=begun,
        has_rules=on_paper and usual_rules(rule_choices(), current_season().rules_key),
        reminder=copy_reminder() if may("backups.second_folder") else None,
        moved=may("pairing.connect") and address_has_changed(),
        unfinished=unfinished[:_UNFINISHED_ON_A_PAGE],
        skip=skip,
        older=skip + _UNFINISHED_ON_A_PAGE if unfinished[_UNFINISHED_ON_A_PAGE:] else None,
        finished=finished,
    )


def canceled() -> Reply:
    note_canceled(request.form.get("date", type=datetime.date.fromisoformat) or abort(400))
    return redirect_to(".home")


def undo() -> Reply:
    """For any change that has no more to say than the log does."""
    flash(ended(changes.undo(request.form.get("change", ""))))
    return go_back(request.form.get("back_to"))


def revision() -> Reply:
    return plain_text(club_settings().revision)


def more() -> Reply:
    return render("more.html", place=where_kept())


def text_size() -> Reply:
    """A choice of this device's, kept in its own cookie."""
    set_cookie("text-size", "large" if request.form.get("size") == "large" else "usual")
    return go_back()


def stop() -> Response:
    """For someone who has no terminal. It asks first, since this is the one thing that the app can't undo."""
    # Whoever runs the server puts a function that stops it in the config. A hosted club has none.
    if not current_app.config.get("STOP"):
        abort(404)
    stopping = request.method == "POST"
    response = make_response(render("stop.html", stopped=stopping))
    if stopping:
        back_up_if_possible("play")
        response.call_on_close(current_app.config["STOP"])
    return response
