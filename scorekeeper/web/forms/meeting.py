"""The forms of a meeting: check-in, choosing someone who has just come, its date and its closing time."""

from flask_wtf import FlaskForm
from wtforms import BooleanField, HiddenField, IntegerField, RadioField, SelectField, StringField, TimeField
from wtforms.validators import InputRequired, Optional
from wtforms.widgets import HiddenInput

from scorekeeper.club.meeting.meetings import Arrival, MaybeKnown, arrival
from scorekeeper.game.refusal import Refused, within
from scorekeeper.web.forms.fields import DayField, options, rule_options


class MeetingDateForm(FlaskForm):  # type: ignore[misc]
    date = DayField("The right date", [InputRequired("Choose the date on which the meeting was held.")])


class ClosingTimeForm(FlaskForm):  # type: ignore[misc]
    time = TimeField("The meeting closes at", [Optional()], format=["%H:%M", "%I:%M %p"])


class NewcomerForm(FlaskForm):  # type: ignore[misc]
    name = StringField("Name")
    guest = BooleanField("A guest, who plays but is not ranked")
    asked_about = HiddenField()
    """The name that was queried last time. Sent again unchanged, it is someone new."""

    to_insist = "press the button again"

    @property
    def typed(self) -> str:
        return (self.name.data or "").strip()

    @property
    def queried(self) -> bool:
        return bool(self.typed) and self.asked_about.data == self.typed

    def newcomer(self, meeting_id: str) -> Arrival:
        with within("", "name"):
            try:
                return arrival(meeting_id, self.typed, guest=self.guest.data, sure=self.queried)
            except MaybeKnown as query:
                self.asked_about.data = self.typed
                raise Refused(f"{query.message} If {self.typed} is someone new, {self.to_insist}.") from None


class CheckInForm(NewcomerForm):
    sitting = IntegerField(widget=HiddenInput())
    rules = SelectField("Rules", choices=rule_options)

    to_insist = 'press "Add and check in"'


class NewTableForm(NewcomerForm):
    to_insist = 'press "Add to the table"'


class WhoForm(NewcomerForm):
    who = RadioField("Who has come?", validate_choice=False)

    def chosen(self, meeting_id: str) -> str:
        """The player's id. Picking a name answers a query about the typed one."""
        if self.who.data and (not self.typed or self.queried):
            return str(self.who.data)
        if self.who.data:
            self.who.data, self.asked_about.data = None, self.typed
            advice = "Choose from the list again, or go on with this one."
            raise Refused(f"One name was chosen and another typed. {advice}", ("name",))
        if not self.typed:
            raise Refused("Choose a name, or type a new one.", ("who",))
        return self.newcomer(meeting_id).player_id


class SubstituteForm(WhoForm):
    stamp = HiddenField()
    seat = RadioField("Who is leaving the game?", validate_choice=False)
    credit = RadioField(
        "The whole game counts for",
        choices=options({"seat": "The one who had the seat", "substitute": "The substitute"}),
        default="seat",
    )
