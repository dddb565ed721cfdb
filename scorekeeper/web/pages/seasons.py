"""The list of seasons, and a season's settings."""

from dataclasses import asdict

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.seasons import all_seasons, current_season, get_season, save_season
from scorekeeper.game.refusal import Refused
from scorekeeper.web.access import Audience, open_to
from scorekeeper.web.forms.fields import show_refusal
from scorekeeper.web.forms.season import SeasonForm

blueprint = Blueprint("seasons", __name__, url_prefix="/seasons")


@blueprint.get("")
@open_to(Audience.VIEWERS)
def index() -> ResponseReturnValue:
    current_season()
    return render_template("pages/seasons.html", seasons=all_seasons())


@blueprint.route("/new", methods=["GET", "POST"])
@blueprint.route("/<season_id>/settings", methods=["GET", "POST"])
def settings(season_id: str | None = None) -> ResponseReturnValue:
    """A new season starts from the settings of the current one."""
    season = get_season(season_id) if season_id else current_season()
    measures = dict(zip(("first", "second", "third"), season.ranking.rank_by, strict=False))
    form = SeasonForm(
        data=asdict(season.ranking) | measures, name=season.name if season_id else "", current=season.current
    )
    if form.validate_on_submit():
        try:
            saved = save_season(
                season_id, form.name.data or "", form.ranking(season.ranking), current=form.current.data
            )
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            return redirect(url_for("standings.season", season_id=saved), 303)
    page = render_template("pages/season_settings.html", form=form, season=season if season_id else None)
    return page, 422 if form.errors else 200
