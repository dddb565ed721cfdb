"""The rules editor's form: every key of a rule file, and a sample round and meld to try them on."""

from collections.abc import Iterator, Sequence
from typing import Any

from wtforms import Field, FieldList

from scorekeeper.game import limits
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import TALLY_KEYS, Rules, read_rules
from scorekeeper.game.words import with_word_for_round
from scorekeeper.web.forms.fields import fields_in, mark
from scorekeeper.web.forms.rule_editor import sections
from scorekeeper.web.forms.rule_editor.fields import (
    Buttons,
    Hidden,
    Lines,
    Number,
    Part,
    Pick,
    Section,
    Several,
    Text,
    Tick,
    Ticks,
    faults_of,
    mark_any,
)
from scorekeeper.web.forms.rule_editor.kinds import UNNAMED, Bonus, Book, Extra, Kinds, Term, key_from

BOXES = r"(?!(csrf_token|do|seen|edits|choose)$).+"

_SAMPLE = {
    "round": 1,
    "score": 0,
    "melded": 400,
    "left": 35,
    "sets": ["4 4 4", "K K joker"],
}


class _Sample(Section):
    round = Number("Round")
    score = Number("Score so far")
    melded = Number("Card points melded")
    left = Number("Card points left")
    went_out = Tick("This side went out")
    sets = Several(Text(), least=3, most=3)


class RulesForm(Section):
    name = Text("What do you call these rules?")
    rounds = Number("After this many rounds")
    target = Number("Or when a side reaches")
    tie = Buttons(
        "What if there is a tie for first?", {"shared": "Share the win", "extra_round": "One more round"}
    )
    sit_out = Number("Points for sitting out", description="When five people change partners.")
    decks = Number("How many decks?", description="Blank if it varies.")
    melded = Buttons(
        "Which melded cards add their own points?",
        {"all": "All of them", "outside_books": "Only those not in books", "none": "None"},
    )
    notes = Lines("Anything else for the rule card?", description="One note to a line.")
    advice = Lines("Any advice for a new player?", description=f"Up to {limits.ADVICE} short lines.")
    words = Part(sections.Words)
    sides = Part(sections.Sides)
    deal = Part(sections.Deal)
    turn = Part(sections.Turn)
    cards = Part(sections.Cards)
    meld = Part(sections.Meld)
    book = Part(sections.ClosedBook)
    pile = Part(sections.Pile)
    books = Kinds(Book)
    extras = Kinds(Extra)
    bonuses = Kinds(Bonus)
    go_out = Part(sections.GoOut)
    sample = Part(_Sample)

    def __init__(self, formdata: Any = None, typed: dict[str, Any] | None = None) -> None:
        """From a post, or from `typed`: another such form's `data`."""
        super().__init__(formdata, data=typed)
        for field in fields_in(self):
            if isinstance(field, Text | Pick | Hidden) and not isinstance(field, Ticks):
                field.data = field.data or ""
        self.word = self.words.form.round.data.strip().lower() or "round"
        for field in fields_in(self):
            if field is not self.words.form.round:
                field.label.text = with_word_for_round(str(field.label.text), self.word)
            if isinstance(field, Pick):
                field.labels = {
                    key: with_word_for_round(text, self.word) for key, text in field.labels.items()
                }
        _give_keys([self.books, self.extras], TALLY_KEYS)
        _give_keys([self.bonuses], ())
        labels = {
            kind.key.data: f"{kind.label.data or 'No name yet'}{' (removed)' if kind.removed.data else ''}"
            for kind in (entry.form for entry in (*self.books, *self.extras))
        }
        for field in fields_in(self):
            if isinstance(field, Term):
                field.labels = labels | {"went_out": "Going out"}
                field.keys = self.books.keys | self.extras.keys | {"went_out": "went_out"}

    @property
    def counted(self) -> list[Any]:
        return [*self.books.kept, *self.extras.kept]

    @property
    def faults(self) -> list[tuple[Field, str]]:
        return [(field, fault) for field in fields_in(self) for fault in faults_of(field)]

    def labeled(self) -> Iterator[tuple[Field, str]]:
        """Each box, with the question or the book that it stands under."""
        titles: dict[str, str] = {}
        for field in fields_in(self):
            own = (
                str(field.label.text)
                if field.label.text != field.short_name.replace("_", " ").title()
                else ""
            )
            if isinstance(field, Part):
                own = field.form["label"].data if "label" in field.form else ""
            titles[field.name] = ": ".join(filter(None, (titles.get(field.name.rpartition("-")[0]), own)))
            yield field, titles[field.name] or str(field.label.text)

    def as_rules(self) -> Rules | None:
        """The rules as they stand, or None with each field at fault marked."""
        data = self.read_without("sample")
        if "name" not in data:
            mark(self.name, "Give these rules a name, such as your group’s.")
        if not {"rounds", "target"} & data.keys() and not (self.rounds.errors or self.target.errors):
            mark(self.rounds, "Say when the game ends: fill in this box, the next, or both.")
        if self.faults:
            return None
        try:
            return read_rules(data)
        except Refused as refusal:
            # A rule file's refusal begins with the key at fault, which here is shown by where it stands.
            mark_any(self.field_for(refusal.path), refusal.message.partition(": ")[2] or refusal.message)
            return None

    def field_for(self, path: Sequence[str | int]) -> Field:
        """The field nearest to a key of the rule file."""
        field: Any = self.field_at(str(path[0])) if path else None
        for step in path[1:]:
            if isinstance(field, Part | Kinds):
                inner = (field.form if isinstance(field, Part) else field).field_at(str(step))
            else:
                inner = (
                    field[int(step)] if isinstance(field, FieldList) and step in range(len(field)) else None
                )
            if inner is None:
                break
            field = inner
        return self.name if field is None else field


def _give_keys(lists: Sequence[Kinds], reserved: Sequence[str]) -> None:
    taken = {*reserved, *(entry.form.key.data for kinds in lists for entry in kinds)}
    for kinds in lists:
        kinds.keys = {}
        for kind in kinds.kept:
            key = kind.key.data
            kinds.keys[key] = key_from(kind.label.data, taken) if key.startswith(UNNAMED) else key
            taken.add(kinds.keys[key])


def rules_form(rules: Rules, *, name: str | None = None) -> RulesForm:
    """The form that shows these rules, perhaps under another name."""
    data: dict[str, Any] = rules.model_dump(mode="json") | {
        "sample": _SAMPLE,
        "name": rules.name if name is None else name,
    }
    for section in ("books", "extras", "bonuses"):
        for key, kind in data[section].items():
            if not kind["label"]:
                label = rules.bonus_label(key) if section == "bonuses" else rules.label(key)
                kind |= {"label": label, "usual_label": label}
            kind["sample"] = 1
    return RulesForm(typed=RulesForm().shown(data))
