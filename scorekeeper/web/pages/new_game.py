"""Starting a game, and a rematch."""

import datetime

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.games import start_game, start_rematch
from scorekeeper.club.players import active_names
from scorekeeper.club.rule_sets import last_played, rule_choices
from scorekeeper.club.seasons import all_seasons, current_season
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rule_comparison import headline
from scorekeeper.web.forms.new_game import SHAPES, NewGameForm

blueprint = Blueprint("new_game", __name__)


@blueprint.route("/games/new", methods=["GET", "POST"])
def new_game() -> ResponseReturnValue:
    choices, season = rule_choices(), current_season()
    change = request.form.get("shape")
    if change:
        form = NewGameForm(formdata=None, data=NewGameForm().reshaped(change))
    elif request.method == "POST":
        form = NewGameForm()
    else:
        usual = request.args.get("rules") or season.rules_key or last_played(choices)
        form = NewGameForm(
            sides=[["", ""], ["", ""]], rules=usual, season=season.id, date=datetime.date.today()
        )
    form.rules.choices = [(key, rules.name) for key, rules in choices.items()]
    form.season.choices = [(season.id, season.name) for season in all_seasons() if not season.closed]

    if not change and form.validate_on_submit():
        try:
            game_id = start_game(
                form.names(),
                choices[form.rules.data],
                season_id=form.season.data,
                date=form.date.data,
                game_id=form.game_id.data,
            )
        except Refused as refusal:
            form.show(refusal)
        else:
            return redirect(url_for("games.scoreboard", game_id=game_id), 303)
    headlines = {key: headline(rules) for key, rules in choices.items()}
    page = render_template(
        "pages/new_game.html", form=form, names=active_names(), headlines=headlines, shapes=SHAPES
    )
    return page, 422 if request.method == "POST" and not change else 200


@blueprint.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    new_id = start_rematch(game_id, swap_partners="swap" in request.form)
    return redirect(url_for("games.scoreboard", game_id=new_id), 303)
