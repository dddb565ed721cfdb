"""Reads one paper sheet's boxes as a game, and says what is wrong with it or worth a second look."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from wtforms import Field

from scorekeeper.club.meeting.paper.checks import Named
from scorekeeper.game import limits
from scorekeeper.game.names import name_key, tidy_name
from scorekeeper.game.questions import ask_about_round
from scorekeeper.game.record import GameRecord, Round
from scorekeeper.game.refusal import Refused
from scorekeeper.game.scoring import score_game, score_round
from scorekeeper.game.tally import Tally, whole_number
from scorekeeper.game.total_questions import ask_about_game_totals, ask_about_round_total
from scorekeeper.game.words import counted, ended, listed
from scorekeeper.reports.figures import points
from scorekeeper.web.forms.fields import mark
from scorekeeper.web.forms.paper.boxes import GameBoxes, RoundBoxes, SideBoxes, is_typed


@dataclass
class Remarks:
    """By field name. Errors are on the fields; `missing` joins them only once Save has been pressed."""

    missing: dict[str, str] = field(default_factory=dict)
    questions: dict[str, str] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    new_names: set[str] = field(default_factory=set)

    def ask(self, box: Field, question: str | None) -> None:
        if question:
            self.questions[box.name] = f"{self.questions.get(box.name, '')} {question}".strip()


class GameReader:
    def __init__(
        self, game: GameBoxes, named: Mapping[str, Named], guests: Collection[str], remarks: Remarks
    ) -> None:
        self._guests = guests
        self._game, self._rules, self._named, self._remarks = game, game.rules, named, remarks
        self._sides = [side for side in game.sides if game.partners or any(map(is_typed, side.fields))]
        self._scoring = self._sides[: len(game.partners[0])] if game.partners else self._sides
        self._seated: set[str] = set()

    def read(self) -> GameRecord | None:
        """The game, or None while anything in it is wrong or missing."""
        if len(self._sides) < 2:
            empty = next(side for side in self._game.sides if side not in self._sides)
            self._need(empty.names[0], "A game needs at least two sides.")
        sides = tuple(map(self._players, self._sides))
        record = GameRecord(
            self._rules, sides, ended_early=self._game.cut_short.data, partners=self._game.partners
        )
        if self._game.changing.data:
            self._check_changing()
        given = [self._number(side.total, limits.GAME_POINTS) for side in self._sides]
        if rounds := self._rounds(record):
            record = self._checked_rounds(replace(record, rounds=rounds), given)
        else:
            for side in self._sides:
                if not is_typed(side.total):
                    self._need(side.total, "Enter this side's total.")
            record = replace(record, totals=tuple(total or 0 for total in given))
            asked = ask_about_game_totals(self._rules, record.totals or ())
            for side, question in zip(self._sides, asked, strict=True):
                self._remarks.ask(side.total, question)
        return record if self._is_sound(*self._game.fields) else None

    def _check_changing(self) -> None:
        if not self._game.partners:
            mark(self._game.changing, "That takes four or five sides, of one player each.")
            return
        for side in self._sides:
            unplayed = side.rounds[len(self._game.partners) if side in self._scoring else 0 :]
            for box in filter(
                is_typed, (*side.names[1:], *(box for boxes in unplayed for box in boxes.fields))
            ):
                mark(box, "A sheet of changing partners has no such box. Clear it.")

    def _need(self, box: Field, message: str) -> None:
        self._remarks.missing[box.name] = message

    def _is_sound(self, *boxes: Field) -> bool:
        return not any(box.errors or box.name in self._remarks.missing for box in boxes)

    def _number(self, box: Field, most: int) -> int | None:
        try:
            return None if box.data is None else whole_number(box.data, most)
        except Refused as refusal:
            mark(box, refusal.message)
            return None

    def _players(self, side: SideBoxes) -> tuple[str, ...]:
        if not any(map(is_typed, side.names)):
            self._need(side.names[0], "Enter who played on this side.")
        return tuple(name for box in side.names if is_typed(box) and (name := self._player(box)))

    def _player(self, box: Field) -> str | None:
        try:
            key = name_key(tidy_name(box.data))
        except Refused as refusal:
            mark(box, refusal.message)
            return None
        player = self._named[key]
        if player.new:
            self._remarks.new_names.add(box.name)
        if player.name in self._seated:
            mark(box, f"{player.name} is in this game twice. If they are two people, add an initial.")
        elif player.near:
            self._remarks.ask(box, f"{player.name} is a new name. Did you mean {listed(player.near, 'or')}?")
        elif player.name in self._guests:
            self._remarks.notes[box.name] = f"{player.name} will be added as a guest."
        elif player.new:
            self._remarks.ask(box, f"{player.name} is a new name, and will join the roster.")
        elif name_key(player.name) != key:
            self._remarks.notes[box.name] = f"Now called {ended(player.name)}"
        self._seated.add(player.name)
        return player.name

    def _rounds(self, record: GameRecord) -> tuple[Round, ...]:
        columns = [
            boxes
            for side in self._scoring
            for boxes in side.rounds[: len(self._game.partners or side.rounds)]
        ]
        last = max((boxes.number for boxes in columns if any(map(is_typed, boxes.fields))), default=0)
        return tuple(self._round(number, record) for number in range(1, last + 1))

    def _round(self, number: int, record: GameRecord) -> Round:
        columns = [side.rounds[number - 1] for side in self._scoring]
        tallies = tuple(map(self._tally, columns))
        for out in [boxes.out for boxes in columns if boxes.out and boxes.out.data][1:]:
            mark(out, f"Only one side can go out in a {self._rules.words.round}.")
        if all(record.sides):
            asked = ask_about_round(self._rules, tallies, number, record.sizes_in(number))
            for boxes, questions in zip(columns, asked, strict=True):
                if boxes.tally and boxes.out and self._is_sound(*boxes.fields):
                    for question in questions:
                        box = boxes.out if question.key == "went_out" else boxes.tally.field_for(question.key)
                        self._remarks.ask(box if box in boxes.rows else boxes.total, question.text)
        return tallies

    def _tally(self, boxes: RoundBoxes) -> Tally:
        """The tallies where there are any, and else the round's total."""
        written = self._number(boxes.total, limits.TALLY_POINTS)
        went_out = bool(boxes.out and boxes.out.data)
        for stray in boxes.strays:
            mark(stray, f"The {self._rules.after_the} don't count this. Clear it, or choose other rules.")
        if boxes.tally is None or not any(is_typed(box) for box in boxes.rows if box is not boxes.out):
            if not is_typed(boxes.total):
                self._need(
                    boxes.total,
                    f"{self._rules.round_name(boxes.number).capitalize()} is blank for this side. "
                    "Enter its points, or 0.",
                )
            self._remarks.ask(boxes.total, ask_about_round_total(self._rules, written or 0))
            return Tally(went_out=went_out, points=written or 0)
        tally = boxes.tally.read(self._rules, went_out=went_out)
        if self._is_sound(*boxes.fields):
            total = score_round(self._rules, tally, boxes.number).total
            self._compare(boxes.total, written, total, "tallies")
            if written is None:
                for kind in boxes.tally.blanks(self._rules, holds_nothing=went_out):
                    self._remarks.ask(
                        boxes.tally[kind], f"{self._rules.label(kind)} is blank, so counts as 0."
                    )
        return tally

    def _compare(self, box: Field, written: int | None, total: int, parts: str) -> None:
        if written is None:
            self._remarks.notes[box.name] = f"The {parts} come to {points(total)}."
        elif written == total:
            self._remarks.notes[box.name] = f"Agrees with the {parts}."
        else:
            self._remarks.ask(
                box,
                f"The sheet says {points(written)}, but the {parts} come to {points(total)}. "
                f"The {parts} will count.",
            )

    def _checked_rounds(self, record: GameRecord, given: list[int | None]) -> GameRecord:
        if not self._is_sound(
            *(box for side in self._sides for boxes in side.rounds for box in boxes.fields)
        ):
            return record
        score = score_game(record)
        played = len(score.rounds)
        if played < len(record.rounds):
            message = (
                f"By these rules the game was over after {self._rules.round_name(played)}. Check the sheet."
            )
            mark(self._sides[0].rounds[played].total, message)
        elif not score.finished:
            message = (
                f"The game is not over after {counted(played, 'round')}. Enter the rest, or check this box."
            )
            self._need(self._game.cut_short, message)
        for side, written, total in zip(self._sides, given, score.totals, strict=True):
            self._compare(side.total, written, total, "rounds")
        return replace(record, ended_early=score.ended_early)
