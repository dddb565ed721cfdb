"""The round form: a tally for each side, and who went out."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from werkzeug.datastructures import MultiDict
from wtforms import Field, Form, FormField, HiddenField, RadioField, StringField

from scorekeeper.club.play.game_views import GameView
from scorekeeper.club.play.rounds import Save
from scorekeeper.club.records.lookup import fingerprint
from scorekeeper.game import limits
from scorekeeper.game.questions import ask_about_round
from scorekeeper.game.record import Round
from scorekeeper.game.scoring import RoundScore, score_round
from scorekeeper.game.tally import CARD_POINTS
from scorekeeper.reports.figures import points, signed
from scorekeeper.web.forms.fields import OnceField, fields_in, mark, options
from scorekeeper.web.forms.tally import TallyForm, tally_as_typed, tally_form

_NOBODY = "nobody"
BOXES = r"side\d-.+|out|by|why"
_FULL_ROWS_THAT_FIT = 5
_USUAL_BOOKS = 2
_LONGEST_SIDE_NAME = 120


class TypedFor(NamedTuple):
    """A draft's context, so that no figure is misplaced: the names over its boxes, and the club's epoch."""

    players: str
    epoch: str

    @classmethod
    def of(cls, fields: Mapping[str, str]) -> "TypedFor":
        return cls(fields.get("players", ""), fields.get("epoch", ""))

    @classmethod
    def read(cls, context: str) -> "TypedFor":
        return cls.of(dict(parse_qsl(context)))

    @property
    def context(self) -> str:
        return urlencode(self._asdict())

    @property
    def names(self) -> list[str]:
        return [name[:_LONGEST_SIDE_NAME] for name in self.players.split("\t")[: limits.SIDES] if name]

    def game_then(self, game: GameView, number: int) -> GameView:
        """The game with as many sides as the form had, so that all of the form can be read."""
        if len(self.names) in (0, len(game.names_in(number))):
            return game
        sides = tuple((name,) for name in self.names)
        return replace(game, record=replace(game.record, sides=sides, partners=None))


def players_field(side_names: Iterable[str]) -> str:
    return "\t".join(name[:_LONGEST_SIDE_NAME] for name in side_names)


class RoundForm(Form):
    """Made by `round_form`. A post, a draft and a saved round all reach it the same way: as typed text."""

    save_id = OnceField()
    replaces = HiddenField()
    epoch = HiddenField()
    players = HiddenField()
    out = RadioField("Who went out?", validate_choice=False)
    by = StringField("Who is correcting it?")
    why = StringField("Why?")

    game: GameView
    number: int
    names: tuple[str, ...]
    """Of the sides that play the round."""
    tallies: Round

    @property
    def sides(self) -> list[TallyForm]:
        return [field.form for field in self if isinstance(field, FormField)]

    @property
    def short_rows(self) -> list[str]:
        """Where full rows would not fit a tablet, the rarer kinds stand two abreast with fewer buttons."""
        rules = self.game.rules
        usual = list(rules.books)[:_USUAL_BOOKS]
        return [key for key in rules.counted if key not in usual and len(rules.counted) > _FULL_ROWS_THAT_FIT]

    @property
    def players_now(self) -> str:
        return players_field(self.names)

    @property
    def is_for_others(self) -> bool:
        """Whether the players have changed since the form was drawn."""
        return self.players.data not in (None, "", self.players_now)

    @property
    def is_repeat(self) -> bool:
        return self.save_id.data in self.game.save_ids

    @property
    def is_overtaken(self) -> bool:
        """Whether the round has been saved or taken back since the form was drawn."""
        return self.is_repeat or (self.replaces.data or None) != self.game.version_ids.get(self.number)

    @property
    def faults(self) -> dict[str, str]:
        boxes = (box for box in fields_in(self) if not isinstance(box, FormField))
        return {box.name: " ".join(box.errors) for box in boxes if box.errors}

    def labeled(self) -> Iterator[tuple[Field, str]]:
        """Each box, with words that tell it from all the others."""
        yield from ((field, str(field.label.text)) for field in (self.out, self.by, self.why))
        for name, side in zip(self.names, self.sides, strict=True):
            rules = self.game.rules
            labels = {side.field_for(key): rules.label(key) for key in (*rules.counted, *CARD_POINTS)}
            for kind in CARD_POINTS:
                labels |= {box: f"{rules.label(kind)}, {cards}" for cards, box in side.by_card(kind).items()}
            yield from ((field, f"{labels.get(field, field.label.text)} for {name}") for field in side)

    def blanks(self, side: int) -> list[str]:
        alone_and_out = self.tallies[side].went_out and self.game.record.sizes_in(self.number)[side] == 1
        return self.sides[side].blanks(self.game.rules, holds_nothing=alone_and_out)

    def missing(self) -> Iterator[tuple[Field, str]]:
        for side, form in enumerate(self.sides):
            for kind in self.blanks(side):
                yield form[kind], f"{self.game.rules.label(kind)} is blank. Enter the points, or 0 for none."
        answered = self.out.data == _NOBODY or any(tally.went_out for tally in self.tallies)
        if not answered and any(tally.points is None for tally in self.tallies):
            yield self.out, "Choose the side that went out, or Nobody."

    def is_complete(self) -> bool:
        """Mark whatever is still missing, and say whether the round can be saved."""
        for field, message in self.missing():
            if message not in field.errors:
                mark(field, message)
        return not self.faults

    def overrule(self, version_id: str) -> None:
        """Replace a version that was shown in a conflict. Doing so twice gives the same new save."""
        self.save_id.data = fingerprint(f"{self.save_id.data}:{version_id}")
        self.replaces.data = version_id

    def as_save(self, answer: str, seen: dict[str, list[str]]) -> Save:
        """`answer` is the value of the button pressed under a question: its token, and perhaps an ending."""
        token, _, ending = answer.partition(":")
        return Save(
            id=self.save_id.data or "",
            tallies=self.tallies,
            replaces=self.replaces.data or None,
            confirmed=token,
            ending="end" if ending == "end" else "play_on" if ending == "play_on" else None,
            epoch=self.epoch.data or "",
            by=self.by.data or "",
            why=self.why.data or "",
            seen=seen,
        )

    def preview(self) -> dict[str, Any]:
        """What stands beside the fields: figures by element id, and the rest by field name."""
        rules = self.game.rules
        figures: dict[str, str] = {}
        questions: dict[str, str] = {}
        asked = ask_about_round(rules, self.tallies, self.number, self.game.record.sizes_in(self.number))
        for side, form in enumerate(self.sides):
            figures |= self._figures(side, score_round(rules, self.tallies[side], self.number))
            for question in asked[side]:
                if question.key not in self.blanks(side):
                    name = (self.out if question.key == "went_out" else form.field_for(question.key)).name
                    questions[name] = f"{questions.get(name, '')} {question.text}".strip()
        missing = [field.name for field, _ in self.missing()]
        return {"figures": figures, "errors": self.faults, "questions": questions, "missing": missing}

    def _figures(self, side: int, score: RoundScore) -> dict[str, str]:
        form, lines = self.sides[side], {line.key: line for line in score.lines}
        figures = {f"side{side}-total": "?" if form.errors else points(score.total)}
        for key, kind in self.game.rules.counted.items():
            if key not in self.short_rows:
                line, each = lines.pop(key, None), f"{points(kind.points)} each"
                figures[f"{form.count(key).name}-line"] = signed(line.points) if line else each
        for key in CARD_POINTS:
            line = lines.pop(key, None)
            figures[f"{form[key].name}-line"] = signed(line.points) if line else ""
        others = " · ".join(f"{line.label} {signed(line.points)}" for line in lines.values())
        return figures | {f"side{side}-others": others}


@lru_cache(maxsize=64)
def _round_form(tally: type[TallyForm], sides: int) -> type[RoundForm]:
    return type("RoundForm", (RoundForm,), {f"side{side}": FormField(tally) for side in range(sides)})


def round_form(game: GameView, number: int, typed: Mapping[str, str]) -> RoundForm:
    names = game.names_in(number)
    form = _round_form(tally_form(game.rules), len(names))(MultiDict(typed))
    form.game, form.number, form.names = game, number, names
    form.out.choices = options({str(side): name for side, name in enumerate(names)} | {_NOBODY: "Nobody"})
    form.tallies = tuple(
        tally.read(game.rules, went_out=form.out.data == str(side)) for side, tally in enumerate(form.sides)
    )
    return form


def round_as_typed(game: GameView, tallies: Round) -> dict[str, str]:
    typed = {"out": next((str(side) for side, tally in enumerate(tallies) if tally.went_out), _NOBODY)}
    for side, tally in enumerate(tallies):
        typed |= {f"side{side}-{name}": text for name, text in tally_as_typed(game.rules, tally).items()}
    unasked = "-melded" if game.rules.melded == "none" else None
    return {name: text for name, text in typed.items() if text and not (unasked and unasked in name)}
