"""The rules editor's books, extras and bonuses, and the conditions that name them."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from wtforms import Field

from scorekeeper.game import limits
from scorekeeper.game.cards import Card
from scorekeeper.game.rules.parts import terms
from scorekeeper.web.forms.fields import mark
from scorekeeper.web.forms.rule_editor.fields import (
    UNSAID,
    Hidden,
    Number,
    Part,
    Pick,
    Section,
    Several,
    Text,
    Tick,
)

UNNAMED = "#"
"""Starts the key of a kind that was added in the editor. Saving gives it a lasting one, from its name."""
_MOST_TERMS = 2 * limits.KINDS + 1


class Term(Pick):
    """A book, an extra or going out. The whole form gives it `labels`, and `keys` for those not removed."""

    keys: dict[str, str]

    def read(self) -> Any:
        if self.data not in self.keys:
            mark(self, "This was removed. Choose something else, or remove this line too.")
        return self.keys.get(self.data)


class Need(Section):
    least = Number("At least", needed="Say how many, or remove this line.")
    of = Several(Term("Of"), least=1, most=_MOST_TERMS)


class Condition(Section):
    # A browser sends nothing for a condition with no lines, which would drop it from a list by round.
    present = Hidden()
    needs = Several(Part(Need), most=limits.KINDS)

    def read(self) -> Any:
        condition: dict[str, int] = {}
        for need in self.needs:
            keys, least = need.form.of.read() or [], need.form.least.read()
            if least is not None and not 0 <= least <= limits.COUNT:
                mark(need.form.least, f"This is a count, from 0 to {limits.COUNT:,}.")
            if len(set(keys)) < len(keys) or "+".join(keys) in condition:
                mark(need.form.of[-1], "This is listed twice. Choose something else, or remove this line.")
            condition["+".join(keys)] = least
        return condition


class _Points(Section):
    """A tablet's number keys have no minus sign, so a penalty is chosen from a list."""

    amount = Number("Points")
    way = Pick("Add or take off?", {None: "Add", "off": "Take off"})

    def read(self) -> Any:
        amount = self.amount.read()
        return -abs(amount) if amount and self.way.data else amount


class Kind(Section):
    """`key` never changes, so that renaming a kind leaves tallies and conditions pointing at it."""

    key = Hidden()
    removed = Hidden()
    usual_label = Hidden()
    """The name that its key gives it. While that stands, it follows the group's word for a book."""
    label = Text("Name", needed="Give this a name, or remove it.")
    points = Part(_Points)
    when = Part(Condition)

    def read(self) -> Any:
        data = self.read_without("sample")
        if data.get("label") == self.usual_label.data:
            del data["label"]
        if "points" not in data and not self.points.form.amount.errors:
            mark(self.points.form.amount, "Say how many points it is worth.")
        return data


class Counted(Kind):
    most = Pick(
        "Most that a side can have in a round",
        {None: "No limit", "players": "One for each player"} | {n: str(n) for n in range(1, 17)},
    )
    otherwise = Part(_Points)
    sample = Number()
    """Its count in the sample round, which is no part of the rules."""

    def read(self) -> Any:
        data = super().read()
        if not data["when"]:
            data.pop("otherwise", None)
        return data


class Book(Counted):
    made_of = Pick(
        "What is it made of?",
        {None: UNSAID, "naturals": "No wild cards", "mixed": "Some wild cards", "wilds": "Wild cards only"}
        | {card.value: f"All {card.plural}" for card in Card},
    )


class Extra(Counted):
    card = Pick("Does it count threes?", {None: UNSAID, "red3": "Red threes", "black3": "Black threes"})
    at_deal = Pick("Is it earned at the deal?", {None: "Go by its name", True: "Yes", False: "No"})


class Bonus(Kind):
    repeats = Tick("Score it again for each time over that a side has all of these")

    def read(self) -> Any:
        data = super().read()
        if not any(data["when"].values()):
            self.when.form.form_errors.append("Say what a side needs for this bonus.")
        return data


class Kinds(Several):
    """The whole form gives it `keys`: the lasting key of each kind that is not removed."""

    keys: dict[str, str]

    def __init__(self, kind: type[Kind], **more: Any) -> None:
        super().__init__(Part(kind), most=2 * limits.KINDS, **more)

    @property
    def kept(self) -> list[Any]:
        return [entry.form for entry in self.entries if not entry.form.removed.data]

    def read(self) -> Any:
        return {self.keys[kind.key.data]: kind.read() for kind in self.kept}

    def field_at(self, key: Any) -> Field | None:
        found = (entry for entry in self.entries if self.keys.get(entry.form.key.data) == key)
        return next(found, None)


def give_keys(lists: Sequence[Kinds], reserved: Sequence[str]) -> None:
    taken = {*reserved, *(entry.form.key.data for kinds in lists for entry in kinds)}
    for kinds in lists:
        kinds.keys = {}
        for kind in kinds.kept:
            key = kind.key.data
            kinds.keys[key] = key_from(kind.label.data, taken) if key.startswith(UNNAMED) else key
            taken.add(kinds.keys[key])


def key_from(label: str, taken: Collection[str]) -> str:
    stem = "_".join(re.findall(r"\w+", label.lower()))[: limits.KEY_LENGTH - 3] or "unnamed"
    keys = (stem, *(f"{stem}_{number}" for number in range(2, len(taken) + 2)))
    return next(key for key in keys if key not in taken)


def condition_as_typed(condition: Mapping[str, int]) -> dict[str, Any]:
    return {"needs": [{"least": least, "of": terms(key)} for key, least in condition.items()]}


def kind_as_typed(key: str, kind: Mapping[str, Any]) -> dict[str, Any]:
    def signed(points: int | None) -> dict[str, Any]:
        return {} if points is None else {"amount": abs(points), "way": "off" if points < 0 else ""}

    typed = {"points": signed(kind.get("points")), "otherwise": signed(kind.get("otherwise") or None)}
    return {**kind, **typed, "key": key, "sample": 1, "when": condition_as_typed(kind.get("when", {}))}
