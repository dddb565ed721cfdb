"""What a group does next, for the home page to lead with."""

import datetime
from contextlib import suppress
from typing import Literal, NamedTuple

from sqlalchemy import func, select

from scorekeeper.club.meeting.paper import TypedSheets
from scorekeeper.club.records.changes import logged
from scorekeeper.club.records.clock import club_today
from scorekeeper.club.records.seasons import SeasonView, current_row, view_season
from scorekeeper.club.records.settings import Settings, change_settings, club_settings, put_setting
from scorekeeper.reports.figures import day
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Change, Game, Meeting

_DAY = datetime.timedelta(days=1)
_BATCHES_LOOKED_AT = 5
_CANCELED_KEPT = 3
_LONGEST_GAP = datetime.timedelta(days=130)
"""No pattern leaves longer between meetings, not even the fifth Tuesday of the month."""


class NextStep(NamedTuple):
    """`date` is that of the meeting to print for, to type in, or to wait for, if it is known."""

    do: Literal["choose", "play", "print", "type", "begin", "wait"]
    date: datetime.date | None = None


def next_meeting(season: SeasonView, first: datetime.date | None = None) -> datetime.date | None:
    """Today or later unless told, by the season's pattern and within its dates."""
    first = max(first or club_today(), season.starts_on or datetime.date.min)
    date = season.pattern.next_after(first - _DAY) if season.pattern else None
    return date if date and date <= (season.ends_on or date) else None


def last_meeting(season: SeasonView, last: datetime.date | None = None) -> datetime.date | None:
    """Today or earlier unless told, by the season's pattern and within its dates."""
    last = last or club_today()
    first = max(last - _LONGEST_GAP, season.starts_on or datetime.date.min)
    held = season.pattern.dates(first, min(last, season.ends_on or last)) if season.pattern else []
    return held[-1] if held else None


def note_kit_printed(date: datetime.date) -> None:
    with writing() as session:
        put_setting(session, "kit_printed_for", date.isoformat())


def note_canceled(date: datetime.date) -> None:
    """Home stops asking for that day's sheets. They can be typed in all the same."""
    with writing():
        if str(date) not in (dates := club_settings().canceled_on.split()):
            kept = " ".join([*dates[-_CANCELED_KEPT:], str(date)])
            change_settings(f"Noted that there was no meeting on {day(date)}", canceled_on=kept)


def scores_kept() -> str:
    """A club that never said keeps them on paper if its latest meeting is known only from typed sheets."""
    if chosen := club_settings().scores_kept:
        return chosen
    with reading() as session:
        latest = session.scalar(select(Meeting.id).order_by(Meeting.date.desc()).limit(1))
        typed = logged(session, TypedSheets, ~Change.undone, most=_BATCHES_LOOKED_AT)
    return "paper" if any(one.made_meeting and one.meeting == latest for _, one in typed) else ""


def next_step() -> NextStep:
    settings, today = club_settings(), club_today()
    with reading() as session:
        season = view_season(row) if (row := current_row(session)) else None
        any_game, played, any_meeting, met_today = session.execute(
            select(
                select(Game.id).exists(),
                select(func.max(Game.date)).where(~Game.binned).scalar_subquery(),
                select(Meeting.id).exists(),
                select(Meeting.id).where(Meeting.date == today).exists(),
            )
        ).one()
    if not (settings.scores_kept or any_game or any_meeting):
        return NextStep("choose")
    if not (season and (settings.scores_kept or any_meeting or season.pattern)):
        return NextStep("play")
    on_paper = scores_kept() == "paper"
    if on_paper and (due := _sheets_due(season, played, settings)):
        return NextStep("type", due)
    over = played == today or str(today) in settings.canceled_on if on_paper else met_today
    coming = next_meeting(season, today + _DAY if over else today)
    return NextStep("print" if on_paper else "wait" if over else "begin", coming)


def _sheets_due(season: SeasonView, played: datetime.date | None, settings: Settings) -> datetime.date | None:
    """The latest meeting with no scores yet. On the day itself, only a printed kit tells after from before."""
    today, printed = club_today(), None
    with suppress(ValueError):
        printed = datetime.date.fromisoformat(settings.kit_printed_for)
    if not (began := played or printed):
        return None
    held = (date for date in (printed, last_meeting(season, today - _DAY)) if date and date != played)
    due = (date for date in held if began <= date <= today and str(date) not in settings.canceled_on)
    return max(due, default=None)
