"""Lays out a line chart. `templates/shared/chart.html` draws it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count

from scorekeeper.league.standings import Race, Runner

_MOST_STEP_LABELS = 8
_MOST_DATE_LABELS = 3

_Series = tuple[str, Sequence[int | Fraction | None]]
"""A name, and a value or None at each step."""


class Chart:
    """Places are percentages of the plot, from its left and its top, so that its text need not be scaled."""

    def __init__(self, steps: Sequence[str], series: Sequence[_Series], most_labels: int) -> None:
        known = [value for _, values in series for value in values if value is not None] or [0]
        gaps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
        gap = next(gap for gap in gaps if max(known) - min(known) <= 5 * gap)
        low = min(known) // gap * gap
        high = max(-(-max(known) // gap) * gap, low + gap)
        last, every = len(steps) - 1, -(-len(steps) // most_labels)

        def across(step: int) -> float:
            return round(100 * step / max(last, 1), 2)

        def down(value: int | Fraction) -> float:
            return round(float(100 * (high - value) / (high - low)), 2)

        self.lines = [
            (name, [(across(step), down(value)) for step, value in enumerate(values) if value is not None])
            for name, values in series
        ]
        self.levels = [(level, down(level)) for level in range(low, high + 1, gap)]
        self.steps = [(label, across(step)) for step, label in enumerate(steps) if (last - step) % every == 0]


def game_chart(side_names: Sequence[str], running: Sequence[Sequence[int]]) -> Chart:
    """Each side's total after each round."""
    steps = ["Start", *map(str, range(1, len(running) + 1))]
    series = [(name, [0, *(totals[side] for totals in running)]) for side, name in enumerate(side_names)]
    return Chart(steps, series, _MOST_STEP_LABELS)


def race_chart(race: Race, runners: Sequence[Runner]) -> Chart:
    """These runners' figures for the season's first measure, after each meeting. A share is a percentage."""
    scale = 100 if race.measure == "win_rate" else 1
    series = [
        (runner.player, [None if figure is None else figure * scale for figure in runner.figures])
        for runner in runners
    ]
    return Chart([f"{date:%b} {date.day}" for date in race.dates], series, _MOST_DATE_LABELS)
