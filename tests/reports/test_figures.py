import datetime
from fractions import Fraction

import pytest

from scorekeeper.reports.figures import moment, percent, points, shares, signed


@pytest.mark.parametrize(
    ("write", "value", "text"),
    [
        (points, 12600, "12,600"),
        (points, -85, "−85"),
        (points, Fraction(5, 2), "3"),
        (points, Fraction(-5, 2), "−3"),
        (points, Fraction(-1, 3), "0"),
        (signed, 100, "+100"),
        (signed, 0, "0"),
        (shares, Fraction(10), "10"),
        (shares, Fraction(0), "0"),
        (shares, Fraction(7, 2), "3.5"),
        (shares, Fraction(10, 3), "3.33"),
        (percent, Fraction(2, 3), "67%"),
        (moment, datetime.datetime(2026, 1, 13, 12, 5), "January 13, 2026, 12:05 pm"),
        (moment, datetime.datetime(2026, 1, 13, 0, 5), "January 13, 2026, 12:05 am"),
    ],
)
def test_figures_are_written_as_on_a_score_pad(write, value, text):
    assert write(value) == text
