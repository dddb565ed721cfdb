"""Putting right who played in a game."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.club.people.players import names_to_seat
from scorekeeper.club.people.roster_changes import with_newcomers
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.wrong_players import correct_players
from scorekeeper.game.names import against
from scorekeeper.game.refusal import Refused
from scorekeeper.web.forms.same_person import all_answered, as_answered
from scorekeeper.web.forms.seats import SeatsForm
from scorekeeper.web.replies import to_scoreboard

blueprint = Blueprint("wrong_players", __name__)


@blueprint.route("/games/<game_id>/players", methods=["GET", "POST"])
def correct(game_id: str) -> ResponseReturnValue:
    game = get_game(game_id)
    form = SeatsForm(sides=game.record.sides)
    questions = form.questions(request.form)
    now = against(game.record.sides)
    seen = request.form.get("seen", now)
    if form.validate_on_submit() and all_answered(questions):
        try:
            with with_newcomers(question.doubt.typed for question in questions if question.is_new):
                sides = [as_answered(side, questions) for side in form.names()]
                warnings = correct_players(game_id, sides, seen)
        except Refused as refusal:
            form.show(refusal)
            if refusal.path == ("seen",):
                seen = now
        else:
            flash("The players are saved.")
            for warning in warnings:
                flash(warning, "problem")
            return to_scoreboard(game_id)
    page = render_template(
        "pages/game/players.html", game=game, form=form, names=names_to_seat(), questions=questions, seen=seen
    )
    return page, 422 if request.method == "POST" else 200
