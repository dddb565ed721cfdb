"""Whether a table has time for another round, going by its own rounds so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise, takewhile

# Saves that are closer together, or further apart, were not made as the rounds were played.
_SHORTEST_ROUND = timedelta(minutes=3)
_LONGEST_ROUND = timedelta(minutes=90)


@dataclass(frozen=True)
class Pace:
    """`another_ends` is when the round after the one in play would be over, to the nearest minute."""

    minutes: int
    another_ends: datetime
    fits: bool


def pace_of(seated: datetime, saves: Sequence[datetime], now: datetime, closes: datetime) -> Pace | None:
    """`saves` has the time at which each round was saved. None if there is no round to go by."""
    # The first round's time includes settling down, so it counts only until there is another.
    times = saves if len(saves) > 1 else [seated, *saves]
    latest_first = (later - earlier for later, earlier in pairwise(reversed(times)))
    lengths = list(takewhile(lambda length: _SHORTEST_ROUND <= length <= _LONGEST_ROUND, latest_first))
    if not lengths or seated >= closes or not timedelta() <= now - saves[-1] <= _LONGEST_ROUND:
        return None
    length = sum(lengths, timedelta()) / len(lengths)
    ends = max(saves[-1] + length, now) + length
    ends = (ends + timedelta(seconds=30)).replace(second=0, microsecond=0)
    return Pace(round(length / timedelta(minutes=1)), ends, ends <= closes)
