"""Lays out a line chart. `templates/shared/chart.html` draws it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from scorekeeper.league.standings import Race, Runner

_MOST_STEP_LABELS = 8
_MOST_DATE_LABELS = 3


@dataclass(frozen=True)
class Chart:
    """Places are percentages of the plot, from its left and its top, so that its text need not be scaled."""

    lines: tuple[tuple[str, tuple[tuple[float, float], ...]], ...]
    levels: tuple[tuple[int, float], ...]
    steps: tuple[tuple[str, float], ...]


def _line_chart(
    steps: Sequence[str],
    series: Sequence[tuple[str, Sequence[int | Fraction | None]]],
    most_labels: int = _MOST_STEP_LABELS,
) -> Chart:
    """Each series has a name and a value, or None, at each step."""
    known = [value for _, values in series for value in values if value is not None] or [0]
    gap = _round_gap(max(known) - min(known))
    low = min(known) // gap * gap
    high = max(-(-max(known) // gap) * gap, low + gap)

    def across(step: int) -> float:
        return round(100 * step / max(len(steps) - 1, 1), 2)

    def down(value: int | Fraction) -> float:
        return round(float(100 * (high - value) / (high - low)), 2)

    every = -(-len(steps) // most_labels)
    return Chart(
        lines=tuple(
            (
                name,
                tuple((across(step), down(value)) for step, value in enumerate(values) if value is not None),
            )
            for name, values in series
        ),
        levels=tuple((level, down(level)) for level in range(low, high + 1, gap)),
        steps=tuple(
            (label, across(step)) for step, label in enumerate(steps) if (len(steps) - 1 - step) % every == 0
        ),
    )


def _round_gap(span: int | Fraction) -> int:
    gaps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(gap for gap in gaps if span <= 5 * gap)


def game_chart(side_names: Sequence[str], running: Sequence[Sequence[int]]) -> Chart:
    """Each side's total after each round."""
    steps = ["Start", *map(str, range(1, len(running) + 1))]
    return _line_chart(
        steps, [(name, [0, *(t[side] for t in running)]) for side, name in enumerate(side_names)]
    )


def race_chart(race: Race, runners: Sequence[Runner]) -> Chart:
    """These runners' figures for the season's first measure, after each meeting. A share is a percentage."""
    scale = 100 if race.measure == "win_rate" else 1
    series = [
        (runner.player, [None if figure is None else figure * scale for figure in runner.figures])
        for runner in runners
    ]
    return _line_chart([f"{date:%b} {date.day}" for date in race.dates], series, _MOST_DATE_LABELS)
