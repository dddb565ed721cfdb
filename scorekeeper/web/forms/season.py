"""A season's settings, and closing it."""

import datetime
from dataclasses import asdict
from typing import Any

from flask_wtf import FlaskForm
from wtforms import BooleanField, RadioField, SelectField, SelectMultipleField, StringField
from wtforms.validators import Optional
from wtforms.widgets import CheckboxInput

from scorekeeper.club.records.seasons import SeasonPlan, SeasonView
from scorekeeper.game.refusal import Refused
from scorekeeper.league.meeting_pattern import WEEKDAYS, WEEKS, MeetingPattern
from scorekeeper.league.ranking import CHOICES, Ranking
from scorekeeper.web.forms.fields import DayField, NumberField, options

_MOST_PLACES = 50
_MEASURES = options({measure: words.capitalize() for measure, words in CHOICES.items()})
_TIE_BREAKS = options({"": "Nothing more"}) + _MEASURES
_DAYS = options({"": "No fixed day"} | {str(number): day for number, day in enumerate(WEEKDAYS)})
_ORDER = ("first", "second", "third", "fourth")


class _PatternForm(FlaskForm):  # type: ignore[misc]
    weekday = SelectField("We meet on", choices=_DAYS, default="")
    weeks = SelectMultipleField(
        "Which ones in the month?",
        choices=options({str(week): words.capitalize() for week, words in WEEKS.items()}),
        coerce=int,
        option_widget=CheckboxInput(),
        description="Choose none if you meet every week.",
    )
    fortnightly_from = DayField("Or every other week, counting from a meeting on", [Optional()])

    def pattern(self) -> MeetingPattern | None:
        weeks, start = tuple(self.weeks.data or ()), self.fortnightly_from.data
        if not (self.weekday.data or start):
            if weeks:
                raise Refused("Choose the day of the week that you meet on.", ("weekday",))
            return None
        weekday = int(self.weekday.data) if self.weekday.data or not start else start.weekday()
        return MeetingPattern(weekday, weeks, start.isoformat() if start else None)


class MeetingDaysForm(_PatternForm):
    weekday = RadioField("We meet on", choices=_DAYS[1:] + _DAYS[:1], default="")


class SeasonForm(_PatternForm):
    name = StringField("The season's name")
    current = BooleanField("New games go to this season")

    starts_on = DayField("First day", [Optional()])
    ends_on = DayField("Last day", [Optional()])
    rules_key = SelectField("The usual rules", default="")

    first = SelectField("Rank by", choices=_MEASURES)
    second = SelectField("If that is equal, by", choices=_TIE_BREAKS, default="")
    third = SelectField("Then by", choices=_TIE_BREAKS, default="")
    fourth = SelectField("And last by", choices=_TIE_BREAKS, default="")
    min_games = NumberField(
        "Games that it takes to be ranked",
        description="Leave blank for half the meetings so far, or fewer if that would rank under half the players.",
    )
    best = NumberField(
        "Count only each player's best games: how many?", description="Leave blank to count all."
    )
    place_points = StringField(
        "Points for first, second, third place at a meeting",
        description="As many places as you like: 3, 2, 1.",
    )
    count_ended_early = BooleanField("A game that ended early counts")
    as_teams = BooleanField("Partners stay together, and are ranked as teams")

    def plan(self) -> SeasonPlan:
        return SeasonPlan(self.starts_on.data, self.ends_on.data, self.pattern(), self.rules_key.data or None)

    def ranking(self) -> Ranking:
        return Ranking(
            rank_by=tuple(filter(None, (self[place].data for place in _ORDER))),
            min_games=self.min_games.data,
            best=self.best.data,
            count_ended_early=self.count_ended_early.data,
            place_points=self._place_points(),
            as_teams=self.as_teams.data,
        )

    def _place_points(self) -> tuple[int, ...]:
        typed = (self.place_points.data or "").translate(str.maketrans(",/;", "   ")).split()
        if len(typed) > _MOST_PLACES or not all(part.isdecimal() and len(part) <= 4 for part in typed):
            message = f"Give whole points under 10,000 for up to {_MOST_PLACES} places, such as 3, 2, 1."
            raise Refused(message, ("place_points",))
        return tuple(map(int, typed)) or Ranking().place_points


def settings_of(season: SeasonView) -> dict[str, Any]:
    """The data for a `SeasonForm`."""
    ranking, pattern = season.ranking, season.pattern
    data = asdict(ranking) | dict(zip(_ORDER, ranking.rank_by, strict=False))
    data |= {name: getattr(season, name) for name in ("name", "current", "starts_on", "ends_on")}
    data |= {"rules_key": season.rules_key or "", "place_points": ", ".join(map(str, ranking.place_points))}
    if pattern:
        start = datetime.date.fromisoformat(pattern.fortnightly_from) if pattern.fortnightly_from else None
        data |= {"weekday": str(pattern.weekday), "weeks": pattern.weeks, "fortnightly_from": start}
    return data


class CloseForm(FlaskForm):  # type: ignore[misc]
    name = StringField("The next season's name", description="It starts from this season's settings.")
