"""The home page, and the page that leads to everything else."""

from flask import Blueprint, flash, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import RadioField, StringField

from scorekeeper.club.backups.copies import copy_reminder
from scorekeeper.club.meeting.meetings import meeting_may_begin, open_meeting
from scorekeeper.club.play.game_views import finished_games, unfinished_games
from scorekeeper.club.records.preferences import set_preferences
from scorekeeper.club.records.settings import club_settings, where_kept
from scorekeeper.game.refusal import Refused
from scorekeeper.reports.printing import PAPERS
from scorekeeper.web.access import STAYS_PAIRED, Audience, device_token, keep_paired, may, open_to, visitor
from scorekeeper.web.addresses import address_has_changed
from scorekeeper.web.forms.fields import mark, options
from scorekeeper.web.replies import go_back, plain_text

blueprint = Blueprint("home", __name__)

_UNFINISHED_ON_A_PAGE = 40
_FINISHED_SHOWN = 3
_FAR_BACK = 10**9


class _PreferencesForm(FlaskForm):  # type: ignore[misc]
    club_name = StringField("Your group's name", description="It heads every printed sheet.")
    paper = RadioField("Paper size", choices=options(PAPERS))


@blueprint.get("/")
@open_to(Audience.VIEWERS)
def home() -> ResponseReturnValue:
    if (device := visitor()) and device.game_id:
        page = redirect(url_for("games.scoreboard", game_id=device.game_id))
        return keep_paired(make_response(page), device_token())
    skip = min(max(request.args.get("skip", 0, int), 0), _FAR_BACK)
    unfinished = unfinished_games(_UNFINISHED_ON_A_PAGE + 1, skip)
    if skip and not unfinished:
        return redirect(url_for(".home"))
    html = render_template(
        "pages/home.html",
        revision=club_settings().revision,
        meeting=open_meeting(),
        may_begin=may("meetings.begin") and meeting_may_begin(),
        reminder=copy_reminder() if may("backups.second_folder") else None,
        moved=may("pairing.connect") and address_has_changed(),
        unfinished=unfinished[:_UNFINISHED_ON_A_PAGE],
        skip=skip,
        older=skip + _UNFINISHED_ON_A_PAGE if unfinished[_UNFINISHED_ON_A_PAGE:] else None,
        finished=finished_games(_FINISHED_SHOWN),
    )
    return keep_paired(make_response(html), device_token())


@blueprint.get("/revision")
@open_to(Audience.VIEWERS)
def revision() -> ResponseReturnValue:
    return plain_text(club_settings().revision)


@blueprint.get("/more")
@open_to(Audience.VIEWERS)
def more() -> ResponseReturnValue:
    return render_template("pages/more.html", place=where_kept())


@blueprint.route("/settings", methods=["GET", "POST"])
def settings() -> ResponseReturnValue:
    form = _PreferencesForm(obj=club_settings())
    if form.validate_on_submit():
        try:
            set_preferences(form.club_name.data or "", form.paper.data)
        except Refused as refusal:
            mark(form.club_name, refusal.message)
        else:
            flash("Saved.")
            return redirect(url_for(".more"), 303)
    return render_template("pages/settings.html", form=form), 422 if form.errors else 200


@blueprint.post("/text-size")
@open_to(Audience.VIEWERS)
def text_size() -> ResponseReturnValue:
    """A choice of this device's, kept in its own cookie."""
    response = make_response(go_back())
    size = "large" if request.form.get("size") == "large" else "usual"
    response.set_cookie(
        "text-size", size, max_age=STAYS_PAIRED, httponly=True, samesite="Lax", secure=request.is_secure
    )
    return response
