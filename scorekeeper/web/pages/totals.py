"""Correcting an old game of which only the result is known."""

from flask import Blueprint, abort, flash, render_template
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import FieldList, StringField
from wtforms.validators import InputRequired

from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import correct_totals
from scorekeeper.game import limits
from scorekeeper.game.refusal import Refused
from scorekeeper.web.forms.fields import NumberField, show_refusal
from scorekeeper.web.replies import to_scoreboard

blueprint = Blueprint("totals", __name__)


class _TotalsForm(FlaskForm):  # type: ignore[misc]
    totals = FieldList(
        NumberField(validators=[InputRequired("Enter this side's total.")]), max_entries=limits.SIDES
    )
    by = StringField("Who is correcting it?")
    why = StringField("Why?")


@blueprint.route("/games/<game_id>/totals", methods=["GET", "POST"])
def correct(game_id: str) -> ResponseReturnValue:
    game = get_game(game_id)
    if game.record.totals is None:
        abort(404)
    form = _TotalsForm(totals=game.record.totals)
    if form.validate_on_submit():
        try:
            correct_totals(game_id, form.totals.data, by=form.by.data or "", why=form.why.data or "")
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            flash("The totals are corrected.")
            return to_scoreboard(game_id)
    return render_template("pages/game/totals.html", game=game, form=form), 422 if form.errors else 200
