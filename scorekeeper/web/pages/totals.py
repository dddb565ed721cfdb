"""Correcting an old game of which only the result is known."""

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import FieldList, StringField
from wtforms.validators import InputRequired

from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import correct_totals
from scorekeeper.game import limits
from scorekeeper.game.refusal import Refused
from scorekeeper.game.total_questions import ask_about_game_totals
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
    questions: list[str | None] = []
    if form.validate_on_submit():
        totals, before = tuple(form.totals.data), game.record.totals
        if totals == before:
            flash("Those are the totals that it had, so nothing was changed.")
            return to_scoreboard(game_id)
        if request.form.get("anyway") != str(form.totals.data):
            asked = zip(ask_about_game_totals(game.record.rules, totals), totals, before, strict=False)
            questions = [question if total != old else None for question, total, old in asked]
        if not any(questions):
            try:
                correct_totals(game_id, totals, by=form.by.data or "", why=form.why.data or "")
            except Refused as refusal:
                show_refusal(form, refusal)
            else:
                flash("The totals are corrected.")
                return to_scoreboard(game_id)
    page = render_template("pages/game/totals.html", game=game, form=form, questions=questions)
    return page, 422 if form.errors else 200
