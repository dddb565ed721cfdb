"""The club's own date and time: the laptop's, or for a hosted club those of the scorekeeper's browser."""

import datetime
from contextlib import suppress
from zoneinfo import ZoneInfo

from scorekeeper.game.refusal import Refused
from scorekeeper.reports.figures import day
from scorekeeper.store.files import note_state, read_state
from scorekeeper.store.models import now


def _zone(name: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(name) if 0 < len(name) < 60 else None
    except (LookupError, ValueError, OSError):
        return None


def on_the_clock(moment: datetime.datetime) -> datetime.datetime:
    """A stored moment as the club's clock showed it."""
    zone = _zone(read_state().time_zone)
    return moment.replace(tzinfo=datetime.UTC).astimezone(zone)


def club_now() -> datetime.datetime:
    return on_the_clock(now())


def club_today() -> datetime.date:
    return club_now().date()


def note_time_zone(name: str, *, replace: bool) -> None:
    """A name that is no zone's is passed over."""
    if (replace or not read_state().time_zone) and _zone(name):
        with suppress(OSError):
            note_state(time_zone=name)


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
