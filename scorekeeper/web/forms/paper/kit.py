"""What can be chosen before the meeting kit is printed."""

from collections.abc import Mapping

from werkzeug.datastructures import MultiDict
from wtforms import Form, IntegerField, SelectField, SelectMultipleField
from wtforms.validators import DataRequired, InputRequired, NumberRange, Optional

from scorekeeper.game.rules import Rules
from scorekeeper.reports.paper_kit import FEWEST_PLAYERS, KIT_PARTS, MOST_PLAYERS
from scorekeeper.web.forms.fields import DayField, options


class KitForm(Form):
    rules = SelectField("Rules", [InputRequired("Choose the rules that you play by.")])
    parts = SelectMultipleField(
        "What to print", [DataRequired("Check at least one part.")], choices=options(KIT_PARTS)
    )
    date = DayField("Date of the meeting", [Optional()], description="Leave it blank to write it by hand.")
    most = IntegerField(
        "The most people who might come",
        [NumberRange(FEWEST_PLAYERS, MOST_PLAYERS, "Enter a number from %(min)s to %(max)s.")],
    )
    games = SelectField(
        "Games at each table", choices=options({1: "One", 2: "Two", 3: "Three"}), coerce=int, default=1
    )


def kit_form(
    asked: MultiDict[str, str], usual: Mapping[str, object], parts: list[str], choices: Mapping[str, Rules]
) -> KitForm:
    """Whatever was not asked for is as usual."""
    data = MultiDict({name: str(value or "") for name, value in usual.items()} | dict(asked.items()))
    # A browser sends nothing for unchecked boxes, so the form says that it had them.
    data.setlist("parts", asked.getlist("parts") if "checked" in asked else parts)
    form = KitForm(data)
    unchosen = {} if form.rules.data in choices else {"": "Choose…"}
    form.rules.choices = options(unchosen | {key: rules.name for key, rules in choices.items()})
    return form
