"""How numbers and dates are written, on screen and on paper. Nothing is rounded anywhere else."""

import datetime
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from scorekeeper.game.names import side_name
from scorekeeper.game.words import counted, ended, listed


def points(value: int | Fraction) -> str:
    """To the nearest point, with a full-width minus sign that can't be taken for a speck."""
    whole = (2 * abs(value.numerator) + value.denominator) // (2 * value.denominator)
    return f"−{whole:,}" if value < 0 and whole else f"{whole:,}"


def signed(value: int | Fraction) -> str:
    return f"+{points(value)}" if value > 0 else points(value)


def shares(value: int | Fraction) -> str:
    """Wins and the like, which can be shared: 3, 3.5, 3.33."""
    return f"{float(value):,.2f}".rstrip("0").rstrip(".")


def percent(value: Fraction) -> str:
    return f"{points(value * 100)}%"


def day(date: datetime.date | None) -> str:
    """With the month in words, which reads the same in every country."""
    return f"{date:%B} {date.day}, {date.year}" if date else "No date"


def weekday(date: datetime.date) -> str:
    return f"{date:%A, %B} {date.day}"


def hour(at: datetime.datetime | datetime.time) -> str:
    return f"{at.hour % 12 or 12}:{at:%M} {'am' if at.hour < 12 else 'pm'}"


def moment(at: datetime.datetime) -> str:
    return f"{day(at)}, {hour(at)}"


FILTERS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (points, signed, shares, percent, day, hour, moment, counted, ended, listed, side_name)
}
