"""One paper sheet's boxes. Which there are depends on what is typed: a box with typing in it is never dropped."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field, SelectField, StringField
from wtforms.meta import DefaultMeta

from scorekeeper.game import limits
from scorekeeper.game.partners import ROTATIONS, lettered
from scorekeeper.game.rules import Rules
from scorekeeper.league.seating.shapes import usual_shape
from scorekeeper.reports.score_sheets import ROUNDS_OF_A_RACE
from scorekeeper.web.forms.fields import NumberField, is_typed, options
from scorekeeper.web.forms.tally import TallyForm, tally_form

DETAILS = {"totals": "Game totals", "rounds": "Round totals", "tallies": "Full tallies"}
_ANSWERS = {
    "": "Choose…",
    "y": "The same game: leave this sheet out",
    "correction": "A correction: this sheet takes its place",
    "another": "Another game: count both",
}
_SPARE_ROUNDS = 2

BOX = re.compile(
    r"g(?P<game>\d\d?)-s(?P<side>[0-7])-"
    r"(?:p(?P<seat>1?\d)|total|r(?P<round>[1-9]\d?|100)-(?P<row>total|out|melded|left|add|count_.{1,40}))",
    re.ASCII,
)
"""The name of a box that holds something from a sheet, such as g0-s1-p0 or g0-s1-r3-melded."""


def details_under(rules: Rules) -> dict[str, str]:
    return {key: rules.words.say(words) for key, words in DETAILS.items()}


@dataclass(frozen=True)
class RoundBoxes:
    """One side's round. `rows` is in the order of the blank sheet; `strays` are counts that the rules lack."""

    number: int
    title: str
    total: Field
    tally: TallyForm | None = None
    out: Field | None = None
    rows: tuple[Field, ...] = ()
    strays: tuple[Field, ...] = ()

    @property
    def fields(self) -> tuple[Field, ...]:
        return (*self.rows, *self.strays, self.total)


@dataclass(frozen=True)
class SideBoxes:
    names: tuple[Field, ...]
    guests: tuple[Field, ...]
    """A tick for each name, which counts only while the name is new."""
    rounds: tuple[RoundBoxes, ...]
    total: Field

    @property
    def fields(self) -> tuple[Field, ...]:
        return (*self.names, *(field for boxes in self.rounds for field in boxes.fields), self.total)


class GameBoxes:
    """`typed` holds this game's fields that are not blank. `detail` is what was chosen for all the games."""

    def __init__(self, index: int, rules: Rules, detail: str, typed: Mapping[str, str]) -> None:
        self.index, self.rules, self._typed = index, rules, MultiDict(typed)
        self._boxes = [match for name in typed if (match := BOX.fullmatch(name))]
        usual = usual_shape(rules.sides)
        self.side_count = self._count("sides", "Sides", len(usual), range(2, limits.SIDES + 1))
        self.seat_count = self._count(
            "seats", "Players on a side", usual[-1], range(1, limits.PLAYERS_ON_A_SIDE + 1)
        )
        choices = options({"": "As above"} | details_under(rules))
        self.own_detail = self._bind("detail", SelectField("What to type", choices=choices, default=""))
        self.cut_short = self._bind("short", BooleanField("Time ran out before the end"))
        self.answer = self._bind("skip", SelectField("Which is it?", choices=options(_ANSWERS), default=""))
        self.begun, self.left_out = bool(self._boxes), self.answer.data == "y"
        self.detail = self._deepest(self.own_detail.data if self.own_detail.data in DETAILS else detail)
        count = max(self.side_count.data, self._last("side") + 1)
        self.changing = self._bind("changing", BooleanField(rules.words.say("Partners changed each round")))
        self.partners = ROTATIONS.get(count) if self.changing.data else None
        self.may_change = self.changing.data or count in ROTATIONS
        self.sides = tuple(map(self._side, range(count)))
        drawn = {box.name for side in self.sides for box in side.fields}
        self.strays = [
            self._bind(box.string.partition("-")[2], StringField(f"Side {int(box['side']) + 1}, another box"))
            for box in self._boxes
            if self.partners and box.string not in drawn
        ]
        """What was typed before it became a sheet of changing partners, and has no place on one."""

    @property
    def fields(self) -> Iterator[Field]:
        for side in self.sides:
            yield from side.fields
        yield from (*self.strays, *[self.changing] * self.may_change, self.cut_short, self.answer)

    @property
    def layout(self) -> str:
        """Differs whenever the boxes or their labels do, so that a script knows to draw the game again."""
        return str(hash(tuple((field.name, field.label.text) for field in self.fields)))

    def _bind(self, name: str, unbound: Any) -> Field:
        field: Field = unbound.bind(form=None, name=f"g{self.index}-{name}", _meta=DefaultMeta())
        field.process(self._typed)
        field.errors = list(field.process_errors)
        return field

    def _count(self, name: str, label: str, usual: int, allowed: range) -> Field:
        choices = options({count: str(count) for count in allowed})
        field = self._bind(name, SelectField(label, choices=choices, coerce=int))
        field.data = field.data if field.data in allowed else usual
        return field

    def _last(self, part: str, side: int | None = None) -> int:
        boxes = (box for box in self._boxes if box[part] and side in (None, int(box["side"])))
        return max((int(box[part]) for box in boxes), default=0)

    def _deepest(self, chosen: str) -> str:
        rows = {box["row"] for box in self._boxes if box["row"]}
        typed = "tallies" if rows - {"total"} else "rounds" if rows else "totals"
        return max(chosen, typed, key=list(DETAILS).index)

    def _round_count(self, side: int) -> int:
        if self.detail == "totals":
            return 0
        if self.partners:
            # The first two sides' boxes take the two tallies of each round, whoever played it.
            return len(self.partners) if side < len(self.partners[0]) else 0
        last, fixed = self._last("round"), self.rules.rounds
        if fixed is None:
            return min(max(ROUNDS_OF_A_RACE, last + _SPARE_ROUNDS), limits.ROUNDS)
        tie_break = self.rules.tie == "extra_round"
        return min(max(fixed, last) + tie_break, limits.ROUNDS)

    def _side(self, side: int) -> SideBoxes:
        seats = range(1 if self.partners else max(self.seat_count.data, self._last("seat", side) + 1))
        player = f"Player {lettered([side])}" if self.partners else "Player"
        return SideBoxes(
            tuple(self._bind(f"s{side}-p{n}", StringField("Partner" if n else player)) for n in seats),
            tuple(self._bind(f"s{side}-p{n}-guest", BooleanField("A guest")) for n in seats),
            tuple(self._round(side, number) for number in range(1, self._round_count(side) + 1)),
            self._bind(f"s{side}-total", NumberField("Game total", most=limits.GAME_POINTS)),
        )

    def _round(self, side: int, number: int) -> RoundBoxes:
        here, rules, title = f"s{side}-r{number}", self.rules, self.rules.round_name(number).capitalize()
        if self.partners:
            title += f", {lettered(self.partners[number - 1][side])}"
        label = rules.label("points") if self.detail == "tallies" else title
        total = self._bind(f"{here}-total", NumberField(label, most=limits.TALLY_POINTS))
        if self.detail != "tallies":
            return RoundBoxes(number, title, total)
        prefix = f"g{self.index}-{here}-"
        tally = tally_form(rules)(self._typed, prefix=prefix)
        cards = ["melded", "left"] if rules.melded != "none" or is_typed(tally.melded) else ["left"]
        for key in (*rules.counted, *cards):
            tally.field_for(key).label.text = rules.prompt(key)
        tally.add.label.text = "Other points"
        out = self._bind(f"{here}-out", BooleanField("Went out"))
        strays = (
            self._bind(f"{here}-{box['row']}", StringField(box["row"][6:].replace("_", " ").capitalize()))
            for box in self._boxes
            if box.string.startswith(f"{prefix}count_") and box["row"] not in tally
        )
        rows = (*map(tally.field_for, (*rules.counted, *cards)), out, tally.add)
        return RoundBoxes(number, title, total, tally, out, rows, tuple(strays))
