"""One side's part of the round form. Its fields come from the rule set."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from wtforms import BooleanField, Field, Form, StringField

from scorekeeper.game import limits
from scorekeeper.game.cards import group_by_value, read_range
from scorekeeper.game.rules import Rules
from scorekeeper.game.tally import CARD_POINTS, CardPoints, Tally, read_tally_value
from scorekeeper.web.forms.fields import NumberField, PilesField, is_typed, mark, refusals_on


class TallyForm(Form):
    """Nothing here needs a minus key: what is taken off has a field or a tick of its own."""

    melded = PilesField()
    left = PilesField()
    add = NumberField("Add points")
    take_off = NumberField("Take off points")
    note = StringField("Note")
    points = NumberField("The whole total")
    below_zero = BooleanField("It is below zero")

    def count(self, key: str) -> Field:
        return self[f"count_{key}"]

    def field_for(self, key: str) -> Field:
        """Where a question about a tally key belongs."""
        return self[f"count_{key}" if f"count_{key}" in self else key if key in self else "melded"]

    def by_card(self, kind: str) -> dict[str, Field]:
        """The counts that can stand in for `melded` or `left`, by card or range."""
        prefix = f"{kind}_"
        return {box.short_name.removeprefix(prefix): box for box in self if box.short_name.startswith(prefix)}

    def cards_to_count(self, rules: Rules, kind: str) -> Iterator[tuple[str, int, Field]]:
        """Name, value and field of the counts worth offering, and of any other that is filled in."""
        for cards, field in self.by_card(kind).items():
            high, *others = read_range(cards)
            offered = high in rules.meldable if kind == "melded" else high not in rules.caught_extras
            if (offered and rules.cards[high]) or is_typed(field):
                name = f"{others[-1]} to {high}" if others else high.plural.capitalize()
                yield name, rules.cards[high], field

    @property
    def uses_other_ways(self) -> bool:
        """Whether the fold has to stand open. A whole total is shown outside it."""
        by_card = (field for kind in CARD_POINTS for field in self.by_card(kind).values())
        return any(map(is_typed, (*by_card, self.add, self.take_off, self.note)))

    def blanks(self, rules: Rules, *, holds_nothing: bool) -> list[str]:
        """The card points still to be given. Blank is not zero: it is more often forgotten."""
        kinds = ["melded"] * (rules.melded != "none") + ["left"] * (not holds_nothing)
        if is_typed(self.points):
            return []
        return [kind for kind in kinds if not any(map(is_typed, (self[kind], *self.by_card(kind).values())))]

    def read(self, rules: Rules, *, went_out: bool) -> Tally:
        """The tally so far. A field that can't be used is marked, and left out."""
        self.validate()
        counts = {key: count for key in rules.counted if (count := _count(self.count(key)))}
        melded, left = (self._card_points(rules, kind) for kind in CARD_POINTS)
        added, taken_off = (_checked(rules, "adjustment", field) or 0 for field in (self.add, self.take_off))
        adjustment = added - abs(taken_off)
        note = _checked(rules, "note", self.note) or ""
        if (points := _checked(rules, "points", self.points)) is None:
            return Tally(counts, melded, left, went_out, adjustment, note)
        if counts or melded or left or adjustment:
            mark(self.points, "Give the whole total or its parts, not both. Clear one or the other.")
        return Tally(went_out=went_out, note=note, points=-abs(points) if self.below_zero.data else points)

    def _card_points(self, rules: Rules, kind: str) -> CardPoints:
        fields = self.by_card(kind)
        counts = {cards: count for cards, field in fields.items() if (count := _count(field))}
        total: CardPoints = _checked(rules, kind, self[kind]) or 0
        if counts and total:
            mark(self[kind], "These cards are also counted by card below. Clear one or the other.")
        return counts or total


def _checked(rules: Rules, key: str, field: Field) -> Any:
    with refusals_on(field):
        return None if field.data is None else read_tally_value(rules, key, field.data)
    return None


def _count(field: Field) -> int:
    count: int = field.data or 0
    if 0 <= count <= limits.COUNT:
        return count
    problem = "Enter how many there are, not their points." if count > 0 else "A count needs no minus sign."
    mark(field, problem)
    return 0


def tally_form(rules: Rules) -> type[TallyForm]:
    return _tally_form(tuple(rules.counted), tuple(group_by_value(rules.cards)))


@lru_cache(maxsize=64)
def _tally_form(counted: tuple[str, ...], ranges: tuple[str, ...]) -> type[TallyForm]:
    names = [f"count_{key}" for key in counted]
    names += [f"{kind}_{cards}" for kind in CARD_POINTS for cards in ranges]
    return type("TallyForm", (TallyForm,), {name: NumberField() for name in names})


def tally_as_typed(rules: Rules, tally: Tally) -> dict[str, str]:
    """What would have to be typed into each field to give this tally."""
    typed = {"note": tally.note}
    if tally.points is not None:
        return typed | {"points": str(abs(tally.points)), "below_zero": "y" if tally.points < 0 else ""}
    typed |= {f"count_{key}": str(count) for key, count in tally.counts.items()}
    if tally.adjustment:
        typed["add" if tally.adjustment > 0 else "take_off"] = str(abs(tally.adjustment))
    for kind, cards in zip(CARD_POINTS, (tally.melded, tally.left), strict=True):
        if isinstance(cards, dict) and any(cards.values()):
            for run in group_by_value(rules.cards):
                if count := sum(n for key, n in cards.items() if read_range(key)[0] in read_range(run)):
                    typed[f"{kind}_{run}"] = str(count)
        else:
            piles = cards if isinstance(cards, list) else [cards if isinstance(cards, int) else 0]
            typed[kind] = "+".join(map(str, piles)) or "0"
    return typed
