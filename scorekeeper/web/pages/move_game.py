"""Moving a game to another date or season."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import SelectChoice, SelectField
from wtforms.validators import Optional

from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.moving import move_game
from scorekeeper.club.season.seasons import all_seasons
from scorekeeper.game.refusal import Refused
from scorekeeper.web.forms.fields import DayField, show_refusal

blueprint = Blueprint("move_game", __name__)


class MoveForm(FlaskForm):  # type: ignore[misc]
    date = DayField("Date", [Optional()])
    season = SelectField("Season", validate_choice=False)


@blueprint.route("/games/<game_id>/move", methods=["GET", "POST"])
def move(game_id: str) -> ResponseReturnValue:
    game = get_game(game_id)
    form = MoveForm(date=game.date, season=game.season_id)
    form.season.choices = [
        SelectChoice(season.id, season.name) for season in all_seasons() if not season.closed
    ]
    if form.validate_on_submit():
        try:
            move_game(game_id, form.season.data or "", form.date.data)
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            flash("The game's date and season are saved.")
            return redirect(url_for("games.scoreboard", game_id=game_id), 303)
    return render_template("pages/game/move.html", form=form, game=game), 422 if form.errors else 200
