"""The home page, and the page that leads to everything else."""

import datetime

from flask import abort, make_response, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.backups.copies import copy_reminder
from scorekeeper.club.meeting.meetings import open_meeting
from scorekeeper.club.meeting.next_step import NextStep, next_step, note_canceled
from scorekeeper.club.play.game_views import GameView, finished_games, unfinished_games
from scorekeeper.club.records.clock import club_today
from scorekeeper.club.records.drafts import drafts_under
from scorekeeper.club.records.rule_sets import rule_choices, usual_rules
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.records.settings import club_settings, where_kept
from scorekeeper.web.access import STAYS_PAIRED, device_token, keep_paired, may, visitor
from scorekeeper.web.addresses import address_has_changed
from scorekeeper.web.replies import go_back, plain_text

_UNFINISHED_ON_A_PAGE = 40
_FINISHED_SHOWN = 3
_FAR_BACK = 10**9


def _lead(step: NextStep, *, in_play: list[GameView], meeting: bool, begun: bool, results: bool) -> str:
    """The one thing that the page leads with. A game left over from another day does not hold up a club."""
    if meeting:
        return "meeting"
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


def home() -> ResponseReturnValue:
    if (device := visitor()) and device.game_id:
        page = redirect(url_for("games.scoreboard", game_id=device.game_id))
        return keep_paired(make_response(page), device_token())
    session.pop("setting_up", None)
    skip = min(max(request.args.get("skip", 0, int), 0), _FAR_BACK)
    unfinished = unfinished_games(_UNFINISHED_ON_A_PAGE + 1, skip)
    if skip and not unfinished:
        return redirect(url_for(".home"))
    settings, step, meeting = club_settings(), next_step(), open_meeting()
    finished, on_paper = finished_games(_FINISHED_SHOWN), step.do in ("print", "type")
    begun = _sheets_begun() if on_paper else None
    html = render_template(
        "pages/home.html",
        revision=settings.revision,
        club_name=settings.club_name,
        today=club_today(),
        step=step,
        lead=_lead(
            step, in_play=unfinished, meeting=bool(meeting), begun=bool(begun), results=bool(finished)
        ),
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
    return keep_paired(make_response(html), device_token())


def canceled() -> ResponseReturnValue:
    note_canceled(request.form.get("date", type=datetime.date.fromisoformat) or abort(400))
    return redirect(url_for(".home"), 303)


def revision() -> ResponseReturnValue:
    return plain_text(club_settings().revision)


def more() -> ResponseReturnValue:
    return render_template("pages/more.html", place=where_kept())


def text_size() -> ResponseReturnValue:
    """A choice of this device's, kept in its own cookie."""
    response = make_response(go_back())
    size = "large" if request.form.get("size") == "large" else "usual"
    response.set_cookie(
        "text-size", size, max_age=STAYS_PAIRED, httponly=True, samesite="Lax", secure=request.is_secure
    )
    return response
