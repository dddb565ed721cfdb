"""The new-game form: names, and which rules."""

from collections.abc import Mapping, Sequence
from typing import Any

from flask_wtf import FlaskForm
from wtforms import FieldList, RadioField, SelectField, StringField
from wtforms.validators import InputRequired, Optional

from scorekeeper.game import limits
from scorekeeper.game.refusal import Refused
from scorekeeper.web.forms.fields import DayField, OnceField, mark

SHAPES = {
    "2x2": "Two pairs",
    "3x1": "Three alone",
    "4x1": "Four alone",
    "3x2": "Three pairs",
    "2x3": "Two threes",
}
"""The usual tables, as sides by seats. Any other is reached by adding sides and seats, or leaving some blank."""


class NewGameForm(FlaskForm):  # type: ignore[misc]
    game_id = OnceField()
    sides = FieldList(
        FieldList(StringField(), min_entries=1, max_entries=limits.PLAYERS_ON_A_SIDE),
        min_entries=2,
        max_entries=limits.SIDES,
    )
    rules = RadioField("Which rules?", [InputRequired("Choose the rules that you play by.")])
    season = SelectField("Season", [Optional()])
    date = DayField("Date", [Optional()])

    @property
    def shape(self) -> str:
        return f"{len(self.sides)}x{max(len(side) for side in self.sides)}"

    def reshaped(self, change: str) -> Mapping[str, Any]:
        """This form's data at another table. No name is dropped: there is always a seat for each."""
        sides = [[name or "" for name in side] for side in self.sides.data]
        if change == "side" and len(sides) < limits.SIDES:
            sides.append([""] * len(sides[-1]))
        elif change == "seat":
            sides = [[*side, ""][: limits.PLAYERS_ON_A_SIDE] for side in sides]
        elif change in SHAPES:
            count, seats = map(int, change.split("x"))
            names = [name for side in sides for name in side if name.strip()]
            seats = max(seats, -(-len(names) // limits.SIDES))
            count = max(count, -(-len(names) // seats))
            names += [""] * (count * seats - len(names))
            sides = [names[side * seats : (side + 1) * seats] for side in range(count)]
        return {**self.data, "sides": sides}

    def _filled(self) -> Sequence[Sequence[Any]]:
        sides = ([seat for seat in side if (seat.data or "").strip()] for side in self.sides)
        return [side for side in sides if side]

    def names(self) -> list[list[str]]:
        """Blank seats and sides are left out."""
        return [[seat.data for seat in side] for side in self._filled()]

    def validate(self, extra_validators: Any = None) -> bool:
        valid: bool = super().validate(extra_validators)
        if len(self._filled()) >= 2:
            return valid
        empty = next(side for side in self.sides if not any((seat.data or "").strip() for seat in side))
        mark(empty[0], "A game needs a name on at least two sides.")
        return False

    def show(self, refusal: Refused) -> None:
        match refusal.path:
            case (int(side), int(seat)):
                mark(self._filled()[side][seat], refusal.message)
            case _:
                self.form_errors.append(refusal.message)
