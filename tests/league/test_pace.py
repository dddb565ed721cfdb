from datetime import datetime

import pytest

from scorekeeper.league.pace import Pace, pace_of


def at(time):
    return datetime.fromisoformat(f"2026-01-13 {time}")


def pace(saves, now, seated="13:00"):
    return pace_of(at(seated), [at(time) for time in saves.split()], at(now), at("16:00"))


@pytest.mark.parametrize(
    ("saves", "now", "minutes", "ends", "fits"),
    [
        ("14:00", "14:00", 60, "16:00", True),
        ("14:01", "14:01", 61, "16:03", False),
        ("14:00 14:20 14:50", "14:55", 25, "15:40", True),
        ("14:00 14:20 14:50", "15:36", 25, "16:01", False),
        # Two rounds were typed together, so only the one since then tells.
        ("13:20 14:20 14:21 14:51", "14:51", 30, "15:51", True),
    ],
)
def test_the_round_in_play_and_one_more_must_end_by_closing(saves, now, minutes, ends, fits):
    assert pace(saves, now) == Pace(minutes, at(ends), fits)


@pytest.mark.parametrize(
    ("saves", "now", "seated"),
    [
        ("", "15:55", "13:00"),
        ("13:01", "13:01", "13:00"),
        ("14:00 14:00:40", "14:01", "13:00"),
        ("15:30", "15:30", "13:00"),
        ("13:30", "19:00", "13:00"),
        ("13:30", "13:10", "13:00"),
        ("19:30", "19:30", "19:00"),
    ],
)
def test_nothing_is_said_without_a_round_that_was_saved_as_it_was_played(saves, now, seated):
    assert pace(saves, now, seated) is None
