"""When a club meets."""

import calendar
import datetime
from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.words import listed

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
LAST = -1
WEEKS = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", LAST: "last"}


@dataclass(frozen=True)
class MeetingPattern:
    """`MeetingPattern(1, (2, 4))` is the second and fourth Tuesday. It round-trips through `asdict` and JSON.

    `weekday` is an index of `WEEKDAYS`. `weeks` are keys of `WEEKS`; with none, the club meets every week,
    or every other week if `fortnightly_from` gives any one meeting's date as YYYY-MM-DD.
    """

    weekday: int
    weeks: tuple[int, ...] = ()
    fortnightly_from: str | None = None

    def __post_init__(self) -> None:
        if self.weekday not in range(len(WEEKDAYS)):
            raise Refused("Choose a day of the week.", ("weekday",))
        if any(week not in WEEKS for week in self.weeks):
            raise Refused(f"A week of the month is the {listed(WEEKS.values(), 'or')}.", ("weeks",))
        object.__setattr__(self, "weeks", tuple(week for week in WEEKS if week in self.weeks))
        if self.fortnightly_from is not None:
            self._check_fortnight(self.fortnightly_from)

    def _check_fortnight(self, text: str) -> None:
        path = ("fortnightly_from",)
        if self.weeks:
            raise Refused("Choose weeks of the month or every other week, not both.", path)
        try:
            weekday = datetime.date.fromisoformat(text).weekday()
        except ValueError:
            raise Refused(f"{quoted(text)} is not a date. Write it like 2026-01-13.", path) from None
        if weekday != self.weekday:
            raise Refused(f"{text} is a {WEEKDAYS[weekday]}. Choose a {WEEKDAYS[self.weekday]}.", path)

    def in_words(self) -> str:
        """ "every Tuesday", "every other Tuesday", "the second and fourth Tuesday of the month"."""
        day = WEEKDAYS[self.weekday]
        if self.weeks:
            return f"the {listed(WEEKS[week] for week in self.weeks)} {day} of the month"
        return f"every other {day}" if self.fortnightly_from else f"every {day}"

    def dates(self, first: datetime.date, last: datetime.date) -> list[datetime.date]:
        """The meetings from `first` to `last`, both included."""
        return list(self._between(first.toordinal(), last.toordinal()))

    def next_after(self, date: datetime.date) -> datetime.date | None:
        """The first meeting later than `date`. None only at the end of the calendar."""
        return next(self._between(date.toordinal() + 1, datetime.date.max.toordinal()), None)

    def _between(self, first: int, last: int) -> Iterator[datetime.date]:
        # Day 1 of the calendar is a Monday.
        start = first + (self.weekday + 1 - first) % 7
        return filter(self._meets, map(datetime.date.fromordinal, range(start, last + 1, 7)))

    def _meets(self, date: datetime.date) -> bool:
        if self.fortnightly_from:
            return (date - datetime.date.fromisoformat(self.fortnightly_from)).days % 14 == 0
        is_last = date.day + 7 > calendar.monthrange(date.year, date.month)[1]
        return not self.weeks or (date.day + 6) // 7 in self.weeks or (is_last and LAST in self.weeks)
