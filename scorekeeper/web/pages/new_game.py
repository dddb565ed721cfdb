"""Starting a game, and a rematch."""

import datetime

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.club.people.players import names_to_seat
from scorekeeper.club.people.roster_changes import with_newcomers
from scorekeeper.club.play.games import start_game, start_rematch
from scorekeeper.club.rules.rule_sets import rule_choices, usual_rules
from scorekeeper.club.season.seasons import current_season, get_season, open_seasons
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules.comparison import headline
from scorekeeper.web.forms.fields import options
from scorekeeper.web.forms.new_game import SHAPES, NewGameForm
from scorekeeper.web.forms.same_person import all_answered, as_answered
from scorekeeper.web.forms.seats import SeatsForm
from scorekeeper.web.replies import to_scoreboard

blueprint = Blueprint("new_game", __name__)


@blueprint.route("/games/new", methods=["GET", "POST"])
def new_game() -> ResponseReturnValue:
    choices, asked = rule_choices(), request.args.get("season")
    season = get_season(asked) if asked else current_season()
    change = request.form.get("shape")
    if change:
        form = NewGameForm(formdata=None, data=NewGameForm().reshaped(change))
    elif request.method == "POST":
        form = NewGameForm()
    else:
        usual = usual_rules(choices, request.args.get("rules"), season.rules_key)
        date = request.args.get("date", datetime.date.today(), datetime.date.fromisoformat)
        form = NewGameForm(sides=[["", ""], ["", ""]], rules=usual, season=season.id, date=date)
    form.rules.choices = options({key: rules.name for key, rules in choices.items()})
    form.season.choices = options(open_seasons())

    questions = form.questions(request.form)
    if not change and form.validate_on_submit() and all_answered(questions):
        try:
            with with_newcomers(question.doubt.typed for question in questions if question.is_new):
                game_id = start_game(
                    [as_answered(side, questions) for side in form.names()],
                    choices[form.rules.data],
                    season_id=form.season.data,
                    date=form.date.data,
                    game_id=form.game_id.data,
                )
        except Refused as refusal:
            form.show(refusal)
        else:
            return to_scoreboard(game_id)
    headlines = {key: headline(rules) for key, rules in choices.items()}
    page = render_template(
        "pages/game/new.html",
        form=form,
        names=names_to_seat(),
        questions=questions,
        headlines=headlines,
        shapes=SHAPES,
    )
    return page, 422 if request.method == "POST" and not change else 200


@blueprint.post("/games/new/questions")
def questions() -> ResponseReturnValue:
    """What saving these seats would ask about their names, for showing as they are typed."""
    return render_template("shared/same_person.html", questions=SeatsForm().questions(request.form))


@blueprint.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    new_id = start_rematch(game_id, swap_partners="swap" in request.form)
    return to_scoreboard(new_id)
