"""What one side counted at the end of one round, kept as it was entered."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from scorekeeper.game import limits
from scorekeeper.game.cards import read_range
from scorekeeper.game.names import tidy_text
from scorekeeper.game.refusal import Refused, did_you_mean, quoted, within
from scorekeeper.game.rules import TALLY_KEYS, Rules

CARD_POINTS = ("melded", "left")

CardPoints = int | list[int] | dict[str, int]
"""A total, several piles to add up, or counts by card or range of cards."""


@dataclass(frozen=True, slots=True)
class Tally:
    """`Tally(...)` checks nothing: anything from outside goes through `read_tally`."""

    counts: Mapping[str, int] = field(default_factory=dict)
    melded: CardPoints = 0
    left: CardPoints = 0
    went_out: bool = False
    adjustment: int = 0
    note: str = ""
    points: int | None = None

    @property
    def held(self) -> dict[str, int]:
        """The counts that a condition is tested against."""
        return {**self.counts, "went_out": int(self.went_out)}

    def as_data(self) -> dict[str, Any]:
        """The tally as a game file holds it."""
        data = {key: value for key, value in self.counts.items() if value}
        data |= {key: value for key in TALLY_KEYS if (value := getattr(self, key))}
        return data if self.points is None else data | {"points": self.points}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Tally":
        """The reverse of `as_data`, for data that has been checked before."""
        counts: dict[str, int] = {}
        rest: dict[str, Any] = {}
        for key, value in data.items():
            if key in TALLY_KEYS:
                rest[key] = value
            elif value:
                counts[key] = value
        return cls(counts, **rest)


def add_up(rules: Rules, cards: CardPoints) -> int:
    """Card points in any of their forms as one number, never negative."""
    if isinstance(cards, int):
        return abs(cards)
    if isinstance(cards, list):
        return sum(map(abs, cards))
    return sum(rules.cards[read_range(key)[0]] * count for key, count in cards.items())


def read_tally(rules: Rules, data: object) -> Tally:
    """Check one tally of a game file or a form. A refusal's path starts with the key at fault."""
    if not isinstance(data, dict):
        raise Refused(f'A tally looks like {{"melded": 685, "left": 35}}, not {quoted(data)}.')
    if _is_plain(rules, data):
        return Tally.from_data(data)
    checked = {}
    for typed, value in data.items():
        # A rule file may spell its own keys with capitals, and holds them in lower case.
        key = typed.lower() if typed.lower() in rules.counted else typed
        if key in checked:
            raise Refused(f"{quoted(typed)} is given twice. Keep one.", (key,))
        if key not in rules.counted and key not in TALLY_KEYS:
            hint = did_you_mean(key, [*rules.counted, *TALLY_KEYS])
            raise Refused(f"{quoted(key)} is not something that the {rules.after_the} count. {hint}", (key,))
        if value is not None:
            with within(rules.label(key), key):
                checked[key] = read_tally_value(rules, key, value)
    detail = [key for key in checked if key not in ("points", "went_out", "note")]
    if "points" in checked and detail:
        message = f"\"points\" is the whole round's total, so {quoted(detail[0])} can't stand beside it."
        raise Refused(message, ("points",))
    return Tally.from_data(checked)


def _is_plain(rules: Rules, data: dict[str, object]) -> bool:
    """Whether a tally is only counts and card points that are plainly right, as most in a long file are."""
    for key, value in data.items():
        most = limits.COUNT if key in rules.counted else limits.TALLY_POINTS if key in CARD_POINTS else -1
        if type(value) is not int or not 0 <= value <= most:
            return False
    return True


def read_tally_value(rules: Rules, key: str, value: object) -> Any:
    """Check the value of one known tally key."""
    if key in rules.counted:
        return _count(value)
    if key in CARD_POINTS:
        return _card_points(rules, value, signed=key == "left")
    if key == "went_out":
        if not isinstance(value, bool):
            raise Refused(f"This must be true or false, not {quoted(value)}.")
        return value
    if key == "note":
        if not isinstance(value, str) or len(value) > limits.NOTE_LENGTH:
            raise Refused(f"A note is text of up to {limits.NOTE_LENGTH} letters.")
        return tidy_text(value)
    return whole_number(value, limits.TALLY_POINTS)


def whole_number(value: object, most: int) -> int:
    """A whole number no further from zero than `most`."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        hint = " Write it without quotes." if isinstance(value, str) else ""
        raise Refused(f"{quoted(value)} is not a whole number.{hint}")
    if abs(value) > most:
        raise Refused(f"That number is too large. The most is {most:,}.")
    return value


def _count(value: object) -> int:
    count = whole_number(value, limits.COUNT)
    if count < 0:
        raise Refused(f"A count can't be negative, but this is {count}.")
    return count


def _card_points(rules: Rules, value: object, *, signed: bool) -> CardPoints:
    if isinstance(value, list | dict) and len(value) > limits.PILES:
        raise Refused(f"That is too many piles to add up. The most is {limits.PILES}.")
    if isinstance(value, dict):
        for key in value:
            if len({rules.cards[card] for card in read_range(key)}) > 1:
                raise Refused(
                    f"The cards in {quoted(key)} have different values. Count each value by itself."
                )
        return {key: _count(count) for key, count in value.items()}
    piles = [
        whole_number(pile, limits.TALLY_POINTS) for pile in (value if isinstance(value, list) else [value])
    ]
    if not signed and any(pile < 0 for pile in piles):
        raise Refused("These card points are won, so they can't be negative.")
    return piles if isinstance(value, list) else piles[0]
