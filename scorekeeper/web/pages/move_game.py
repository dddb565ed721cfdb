"""Moving a game to another date or season."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import SelectField
from wtforms.validators import Optional

from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.moving import last_move, move_game
from scorekeeper.club.records import changes
from scorekeeper.club.records.seasons import open_seasons
from scorekeeper.game.refusal import Refused
from scorekeeper.web.forms.fields import DayField, options, show_refusal
from scorekeeper.web.replies import to_scoreboard

blueprint = Blueprint("move_game", __name__)


class _MoveForm(FlaskForm):  # type: ignore[misc]
    date = DayField("Date", [Optional()])
    season = SelectField("Season", validate_choice=False)


@blueprint.route("/games/<game_id>/move", methods=["GET", "POST"])
def move(game_id: str) -> ResponseReturnValue:
    game = get_game(game_id)
    form = _MoveForm(date=game.date, season=game.season_id)
    form.season.choices = options(open_seasons())
    if form.validate_on_submit():
        try:
            move_game(game_id, form.season.data or "", form.date.data)
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            return redirect(url_for("games.scoreboard", game_id=game_id, moved=1), 303)
    page = render_template("pages/game/move.html", form=form, game=game, move=last_move(game_id))
    return page, 422 if form.errors else 200


@blueprint.post("/games/<game_id>/move/undo")
def undo(game_id: str) -> ResponseReturnValue:
    changes.undo(request.form.get("change", ""))
    flash("The game is back where it was.")
    return to_scoreboard(game_id)
