import json
from dataclasses import asdict
from datetime import date

import pytest

from scorekeeper.game.refusal import Refused
from scorekeeper.league.meeting_pattern import LAST, MeetingPattern

TWICE_A_MONTH = MeetingPattern(1, (4, 2))


# 1 January 2026 is a Thursday.
@pytest.mark.parametrize(
    ("pattern", "words", "january", "february"),
    [
        (TWICE_A_MONTH, "the second and fourth Tuesday of the month", [13, 27], [10, 24]),
        (MeetingPattern(3), "every Thursday", [1, 8, 15, 22, 29], [5, 12, 19, 26]),
        (MeetingPattern(2, (1,)), "the first Wednesday of the month", [7], [4]),
        (MeetingPattern(0, (3, -1)), "the third and last Monday of the month", [19, 26], [16, 23]),
        (MeetingPattern(4, (5,)), "the fifth Friday of the month", [30], []),
        (MeetingPattern(5, (LAST,)), "the last Saturday of the month", [31], [28]),
        (MeetingPattern(5, (LAST, 4)), "the fourth and last Saturday of the month", [24, 31], [28]),
        (MeetingPattern(6, (), "2026-02-01"), "every other Sunday", [4, 18], [1, 15]),
    ],
)
def test_a_pattern_has_words_and_dates_and_round_trips(pattern, words, january, february):
    assert pattern.in_words() == words
    dates = [date(2026, 1, day) for day in january] + [date(2026, 2, day) for day in february]
    assert pattern.dates(date(2026, 1, 1), date(2026, 2, 28)) == dates
    assert MeetingPattern(**json.loads(json.dumps(asdict(pattern)))) == pattern


def test_the_next_meeting_is_after_the_day_given():
    assert TWICE_A_MONTH.next_after(date(2026, 1, 12)) == date(2026, 1, 13)
    assert TWICE_A_MONTH.next_after(date(2025, 12, 23)) == date(2026, 1, 13)
    assert TWICE_A_MONTH.next_after(date.max) is None


@pytest.mark.parametrize(
    ("values", "field", "words"),
    [
        ((7,), "weekday", "day of the week"),
        ((1, (6,)), "weeks", "fifth or last"),
        ((1, (2,), "2026-01-13"), "fortnightly_from", "not both"),
        ((1, (), "soon"), "fortnightly_from", '"soon" is not a date'),
        ((1, (), "2026-01-14"), "fortnightly_from", "is a Wednesday. Choose a Tuesday"),
    ],
)
def test_an_impossible_pattern_is_refused_at_its_field(values, field, words):
    with pytest.raises(Refused, match=words) as refusal:
        MeetingPattern(*values)
    assert refusal.value.path == (field,)
