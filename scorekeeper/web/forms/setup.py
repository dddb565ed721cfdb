"""What heads a club's printed sheets, and their size."""

from flask_wtf import FlaskForm
from wtforms import RadioField, StringField

from scorekeeper.reports.printing import PAPERS
from scorekeeper.web.forms.fields import options


class NameForm(FlaskForm):  # type: ignore[misc]
    club_name = StringField("The club's name", description="It heads every printed sheet.")
    paper = RadioField("Paper size", choices=options(PAPERS))
