"""Scores can't be dated in the future."""

import datetime

from scorekeeper.club.clock import club_today
from scorekeeper.game.refusal import Refused
from scorekeeper.reports.figures import day


def last_day_for_scores() -> datetime.date:
    """Tomorrow, which may be today for a player in another time zone."""
    return club_today() + datetime.timedelta(days=1)


def require_not_future(date: datetime.date) -> None:
    if date > last_day_for_scores():
        raise Refused(
            f"{day(date)} has not come yet, so it can't have scores. Check the day, the month and the year. "
            f"The scorekeeper's clock says that it is {day(club_today())}.",
            ("date",),
        )
