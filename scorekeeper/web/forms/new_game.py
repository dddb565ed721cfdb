"""The new-game form: names, and which rules."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from wtforms import BooleanField, Field, RadioField, SelectField
from wtforms.validators import InputRequired, Optional

from scorekeeper.game import limits
from scorekeeper.game.names import name_key
from scorekeeper.web.forms.fields import DayField, OnceField, mark
from scorekeeper.web.forms.seats import SeatsForm, sides_field

SHAPES = {
    "2x2": "Two pairs",
    "3x1": "Three alone",
    "4x1": "Four alone",
    "3x2": "Three pairs",
    "2x3": "Two threes",
    "4x1-changing": "Four, changing partners",
    "5x1-changing": "Five, changing partners",
}
"""The usual tables, as sides by seats. Any other is reached by adding sides and seats, or leaving some blank."""
BOXES = r"sides-\d(-\d\d?)?|changing|rules|season|date|(same|initial)-.+"


class NewGameForm(SeatsForm):
    game_id = OnceField()
    sides = sides_field(2)
    changing = BooleanField("Partners change each round")
    rules = RadioField("Which rules?", [InputRequired("Choose the rules that you play by.")])
    season = SelectField("Season", [Optional()])
    date = DayField("Date", [Optional()])

    @property
    def shape(self) -> str:
        return f"{len(self.sides)}x{max(len(side) for side in self.sides)}{'-changing' if self.changing.data else ''}"

    def labeled(self) -> Iterator[tuple[Field, str]]:
        """Each box, with words that tell it from all the others."""
        yield from (
            (self.changing, "Partners change"),
            (self.rules, "Rules"),
            (self.season, "Season"),
            (self.date, "Date"),
        )
        for number, side in enumerate(self.sides, 1):
            yield from ((seat, f"Side {number}, seat {place}") for place, seat in enumerate(side, 1))

    def reshaped(self, change: str) -> Mapping[str, Any]:
        """This form's data at another table. No name is dropped: there is always a seat for each."""
        sides = [[name or "" for name in side] for side in self.sides.data]
        if change == "side" and len(sides) < limits.SIDES:
            sides.append([""] * len(sides[-1]))
        elif change == "seat":
            sides = [[*side, ""][: limits.PLAYERS_ON_A_SIDE] for side in sides]
        elif change in SHAPES:
            count, seats = map(int, change.removesuffix("-changing").split("x"))
            names = [name for side in sides for name in side if name.strip()]
            seats = max(seats, -(-len(names) // limits.SIDES))
            count = max(count, -(-len(names) // seats))
            names += [""] * (count * seats - len(names))
            sides = [names[side * seats : (side + 1) * seats] for side in range(count)]
        return {**self.data, "sides": sides, "changing": change.endswith("-changing")}

    def with_team(self, players: Sequence[str]) -> Mapping[str, Any]:
        """This form's data with these players as one side, the first that is empty once they leave their seats."""
        theirs = set(map(name_key, players))
        sides = [
            ["" if name_key(name or "") in theirs else name or "" for name in side]
            for side in self.sides.data
        ]
        empty = next((at for at, side in enumerate(sides) if not "".join(side).strip()), len(sides))
        if players and empty < limits.SIDES:
            sides[empty : empty + 1] = [list(players)]
            return {**self.data, "sides": sides, "changing": False}
        return dict(self.data)

    def validate(self, extra_validators: Any = None) -> bool:
        valid: bool = super().validate(extra_validators)
        if len(self._filled()) >= 2:
            return valid
        empty = next(side for side in self.sides if not any((seat.data or "").strip() for seat in side))
        mark(empty[0], "A game needs a name on at least two sides.")
        return False
