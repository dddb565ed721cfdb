"""Putting a game right: its players, its date or season, or its totals where only those are known."""

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import FieldList, SelectField, StringField
from wtforms.validators import InputRequired, Optional

from scorekeeper.club.people.players import names_to_seat
from scorekeeper.club.play.fixes import correct_players, last_move, move_game
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import correct_totals
from scorekeeper.club.records import changes
from scorekeeper.club.records.seasons import open_seasons
from scorekeeper.game import limits
from scorekeeper.game.names import against
from scorekeeper.game.refusal import Refused
from scorekeeper.game.total_questions import ask_about_game_totals
from scorekeeper.web.forms.fields import DayField, NumberField, options, show_refusal
from scorekeeper.web.forms.seats import SeatsForm
from scorekeeper.web.replies import to_scoreboard


def players(game_id: str) -> ResponseReturnValue:
    game = get_game(game_id)
    form, now = SeatsForm(sides=game.record.sides), against(game.record.sides)
    seen = request.form.get("seen", now)
    if (warnings := form.seat(request.form, lambda sides: correct_players(game_id, sides, seen))) is not None:
        flash("The players are saved.")
        for warning in warnings:
            flash(warning, "problem")
        return to_scoreboard(game_id)
    values = {"game": game, "form": form, "names": names_to_seat(), "questions": form.questions(request.form)}
    # Once a refusal has named the players as they are now, saving again goes over those.
    page = render_template(
        "pages/game/players.html", seen=now if form.refused_at == ("seen",) else seen, **values
    )
    return page, 422 if request.method == "POST" else 200


class _TotalsForm(FlaskForm):  # type: ignore[misc]
    totals = FieldList(
        NumberField(validators=[InputRequired("Enter this side's total.")]), max_entries=limits.SIDES
    )
    by = StringField("Who is correcting it?")
    why = StringField("Why?")


def totals(game_id: str) -> ResponseReturnValue:
    game = get_game(game_id)
    if game.record.totals is None:
        abort(404)
    form = _TotalsForm(totals=game.record.totals)
    questions: list[str | None] = []
    if form.validate_on_submit():
        typed, before = tuple(form.totals.data), game.record.totals
        if typed == before:
            flash("Those are the totals that it had, so nothing was changed.")
            return to_scoreboard(game_id)
        if request.form.get("anyway") != str(form.totals.data):
            asked = zip(ask_about_game_totals(game.record.rules, typed), typed, before, strict=False)
            questions = [question if total != old else None for question, total, old in asked]
        if not any(questions):
            try:
                correct_totals(game_id, typed, by=form.by.data or "", why=form.why.data or "")
            except Refused as refusal:
                show_refusal(form, refusal)
            else:
                flash("The totals are corrected.")
                return to_scoreboard(game_id)
    page = render_template("pages/game/totals.html", game=game, form=form, questions=questions)
    return page, 422 if form.errors else 200


class _MoveForm(FlaskForm):  # type: ignore[misc]
    date = DayField("Date", [Optional()])
    season = SelectField("Season", validate_choice=False)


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


def undo_move(game_id: str) -> ResponseReturnValue:
    changes.undo(request.form.get("change", ""))
    flash("The game is back where it was.")
    return to_scoreboard(game_id)
