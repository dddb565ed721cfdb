"""A season's name, and how it is ranked."""

from dataclasses import replace

from flask_wtf import FlaskForm
from wtforms import BooleanField, SelectField, StringField

from scorekeeper.league.standings import MEASURES, Ranking
from scorekeeper.web.forms.fields import NumberField

_MEASURES = [(measure, words.capitalize()) for measure, words in MEASURES.items()]


class SeasonForm(FlaskForm):  # type: ignore[misc]
    name = StringField("The season's name")
    first = SelectField("Rank by", choices=_MEASURES)
    second = SelectField("If that is equal, by", choices=[("", "Nothing more"), *_MEASURES])
    third = SelectField("And then by", choices=[("", "Nothing more"), *_MEASURES])
    min_games = NumberField("Games that it takes to be ranked")
    best = NumberField(
        "Count only each player's best games: how many?", description="Leave blank to count all."
    )
    count_ended_early = BooleanField("A game that ended early counts")
    current = BooleanField("New games go to this season")

    def ranking(self, before: Ranking) -> Ranking:
        return replace(
            before,
            rank_by=tuple(dict.fromkeys(filter(None, (self.first.data, self.second.data, self.third.data)))),
            min_games=self.min_games.data or 1,
            best=self.best.data,
            count_ended_early=self.count_ended_early.data,
        )
