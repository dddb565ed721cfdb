"""Moving a game to another date or season."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice

from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.move_game import move_game
from scorekeeper.club.season.seasons import all_seasons
from scorekeeper.game.refusal import Refused
from scorekeeper.web.forms.fields import show_refusal
from scorekeeper.web.forms.season import MoveForm

blueprint = Blueprint("move_game", __name__)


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
    return render_template("pages/move_game.html", form=form, game=game), 422 if form.errors else 200
