"""One paper sheet's boxes, and reading them as a game. A box with typing in it is never dropped.

Besides errors, a box's flags hold what is said of it: a `note`, a `question`, and what is `missing`, which becomes
an error only once Save has been pressed.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field, SelectField, StringField
from wtforms.meta import DefaultMeta

from scorekeeper.club.meeting.paper import Named
from scorekeeper.game import limits
from scorekeeper.game.names import name_key, tidy_name
from scorekeeper.game.questions import ask_about_game_totals, ask_about_round, ask_about_round_total
from scorekeeper.game.record import ROTATIONS, GameRecord, Round, lettered
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import score_game, score_round
from scorekeeper.game.tally import Tally
from scorekeeper.game.words import counted, ended, listed
from scorekeeper.league.seating.shapes import usual_shape
from scorekeeper.reports.figures import points
from scorekeeper.reports.score_sheets import ROUNDS_OF_A_RACE
from scorekeeper.web.forms.fields import NumberField, is_typed, mark, options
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


def ask(box: Field, question: str | None) -> None:
    box.flags.question = " ".join(filter(None, (box.flags.question, question)))


def read_game(game: GameBoxes, named: Mapping[str, Named], guests: Collection[str]) -> GameRecord | None:
    """None while anything in it is wrong or missing."""
    sides = [side for side in game.sides if game.partners or any(map(is_typed, side.fields))]
    if len(sides) < 2:
        empty = next(side for side in game.sides if side not in sides)
        empty.names[0].flags.missing = "A game needs at least two sides."
    if game.changing.data and not game.partners:
        mark(game.changing, "That takes four or five sides, of one player each.")
    for box in game.strays:
        mark(box, "A sheet of changing partners has no such box. Clear it.")
    players = _players(sides, named, guests)
    record = GameRecord(game.rules, players, ended_early=game.cut_short.data, partners=game.partners)
    rounds = list(zip(*(side.rounds for side in sides if side.rounds), strict=True))
    while rounds and not any(is_typed(box) for boxes in rounds[-1] for box in boxes.fields):
        rounds.pop()
    if not rounds:
        record = replace(record, totals=_game_totals(record, sides))
    else:
        record = replace(record, rounds=tuple(_round(record, columns) for columns in rounds))
        if _is_sound(box for columns in rounds for boxes in columns for box in boxes.fields):
            record = _with_its_end_checked(record, game, sides)
    return record if _is_sound(game.fields) else None


def _is_sound(boxes: Iterable[Field]) -> bool:
    return not any(box.errors or box.flags.missing for box in boxes)


def _players(
    sides: list[SideBoxes], named: Mapping[str, Named], guests: Collection[str]
) -> tuple[tuple[str, ...], ...]:
    seated: dict[Field, str] = {}
    for side in sides:
        if not any(map(is_typed, side.names)):
            side.names[0].flags.missing = "Enter who played on this side."
        for box in filter(is_typed, side.names):
            try:
                player = named[name_key(tidy_name(box.data))]
            except Refused as refusal:
                mark(box, refusal.message)
                continue
            box.flags.new_name = player.new
            if player.name in seated.values():
                mark(box, f"{player.name} is in this game twice. If they are two people, add an initial.")
            elif player.near:
                ask(box, f"{player.name} is a new name. Did you mean {listed(player.near, 'or')}?")
            elif player.name in guests:
                box.flags.note = f"{player.name} will be added as a guest."
            elif player.new:
                ask(box, f"{player.name} is a new name, and will join the roster.")
            elif name_key(player.name) != name_key(box.data):
                box.flags.note = f"Now called {ended(player.name)}"
            seated[box] = player.name
    return tuple(tuple(seated[box] for box in side.names if box in seated) for side in sides)


def _game_totals(record: GameRecord, sides: list[SideBoxes]) -> tuple[int, ...]:
    totals = tuple(side.total.data or 0 for side in sides)
    for side, question in zip(sides, ask_about_game_totals(record.rules, totals), strict=True):
        ask(side.total, question)
        if not is_typed(side.total):
            side.total.flags.missing = "Enter this side's total."
    return totals


def _round(record: GameRecord, columns: tuple[RoundBoxes, ...]) -> Round:
    rules, number = record.rules, columns[0].number
    tallies = tuple(_tally(record, boxes) for boxes in columns)
    for out in [boxes.out for boxes in columns if boxes.out and boxes.out.data][1:]:
        mark(out, f"Only one side can go out in a {rules.words.round}.")
    if all(record.sides):
        asked = ask_about_round(rules, tallies, number, record.sizes_in(number))
        for boxes, questions in zip(columns, asked, strict=True):
            if boxes.tally and _is_sound(boxes.fields):
                for question in questions:
                    box = boxes.out if question.key == "went_out" else boxes.tally.field_for(question.key)
                    ask(box if box in boxes.rows else boxes.total, question.text)
    return tallies


def _tally(record: GameRecord, boxes: RoundBoxes) -> Tally:
    """The tallies where there are any, and else the round's total."""
    rules, total, went_out = record.rules, boxes.total, bool(boxes.out and boxes.out.data)
    for stray in boxes.strays:
        mark(stray, f"The {rules.after_the} don't count this. Clear it, or choose other rules.")
    if boxes.tally is None or not any(is_typed(box) for box in boxes.rows if box is not boxes.out):
        if not is_typed(total):
            total.flags.missing = f"{boxes.title} is blank for this side. Enter its points, or 0."
        ask(total, ask_about_round_total(rules, total.data or 0))
        return Tally(went_out=went_out, points=total.data or 0)
    tally = boxes.tally.read(rules, went_out=went_out)
    if _is_sound(boxes.fields):
        _compare(total, score_round(rules, tally, boxes.number).total, "tallies")
        if total.data is None:
            for kind in boxes.tally.blanks(rules, holds_nothing=went_out):
                ask(boxes.tally[kind], f"{rules.label(kind)} is blank, so counts as 0.")
    return tally


def _compare(box: Field, total: int, parts: str) -> None:
    if box.data is None:
        box.flags.note = f"The {parts} come to {points(total)}."
    elif box.data == total:
        box.flags.note = f"Agrees with the {parts}."
    else:
        ask(box, f"The sheet says {points(box.data)}, but the {parts} come to {points(total)}.")
        ask(box, f"The {parts} will count.")


def _with_its_end_checked(record: GameRecord, game: GameBoxes, sides: list[SideBoxes]) -> GameRecord:
    score = score_game(record)
    if (played := len(score.rounds)) < len(record.rounds):
        last = record.rules.round_name(played)
        too_many = sides[0].rounds[played].total
        mark(too_many, f"By these rules the game was over after {last}. Check the sheet.")
    elif not score.finished:
        not_over = f"The game is not over after {counted(played, 'round')}."
        game.cut_short.flags.missing = f"{not_over} Enter the rest, or check this box."
    for side, total in zip(sides, score.totals, strict=True):
        _compare(side.total, total, "rounds")
    return replace(record, ended_early=score.ended_early)
