"""A season's meetings: one for each date on which the club played."""

import datetime
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.orm import Session

from scorekeeper.club.records.changes import Kind, logged, record_change
from scorekeeper.club.records.clock import club_today
from scorekeeper.club.records.lookup import fetch
from scorekeeper.club.records.seasons import current_season, require_open
from scorekeeper.game.refusal import Refused
from scorekeeper.reports.figures import day
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Change, Game, Meeting, Season


@dataclass(frozen=True)
class MeetingView:
    id: str
    date: datetime.date
    closed: bool
    closes_at: datetime.time | None
    games: int
    unfinished: int


def _meetings(*conditions: ColumnElement[bool]) -> list[MeetingView]:
    """The latest first."""
    query = (
        select(Meeting, func.count(Game.id), func.count(Game.id).filter(~Game.finished))
        .join(Season, Season.id == Meeting.season_id)
        .outerjoin(Game, (Game.meeting_id == Meeting.id) & ~Game.binned)
        .group_by(Meeting.id, Season.current)
        .order_by(Meeting.date.desc(), Season.current.desc(), Meeting.id)
    )
    with reading() as session:
        rows = session.execute(query.where(*conditions))
        return [MeetingView(one.id, one.date, one.closed, one.closes_at, *counts) for one, *counts in rows]


def get_meeting(meeting_id: str) -> MeetingView:
    return _meetings(Meeting.id == meeting_id)[0]


def open_meeting() -> MeetingView | None:
    """Today's meeting, from when it is begun until it is closed."""
    return next(iter(_meetings(Meeting.date == club_today(), ~Meeting.closed, ~Season.closed)), None)


def season_meetings(season_id: str) -> list[MeetingView]:
    return _meetings(Meeting.season_id == season_id)


def meeting_on(session: Session, season: Season, date: datetime.date) -> Meeting:
    """The season's meeting on this date, which is added if it has none, with the last one's closing time."""
    require_open(season)
    meeting = session.scalar(select(Meeting).where(Meeting.season_id == season.id, Meeting.date == date))
    if meeting is None:
        last = select(Meeting.closes_at).where(Meeting.date <= date).order_by(Meeting.date.desc()).limit(1)
        session.add(meeting := Meeting(season_id=season.id, date=date, closes_at=session.scalar(last)))
        session.flush()
    return meeting


def begin_meeting(date: datetime.date | None = None) -> str:
    """The current season's meeting, today unless told.

    Earlier ones that were left open are closed, so that last month's phones can't change last month's games.
    """
    season_id, date = current_season().id, date or club_today()
    with writing() as session:
        meeting = meeting_on(session, fetch(session, Season, season_id), date)
        open_seasons = select(Season.id).where(~Season.closed)
        past = (Meeting.date < min(date, club_today())) & Meeting.season_id.in_(open_seasons)
        session.execute(update(Meeting).where(past, ~Meeting.closed).values(closed=True))
        record_change(session, "meeting", f"Began the meeting of {day(date)}")
        return meeting.id


def close_meeting(meeting_id: str, *, closed: bool = True) -> None:
    """Closing fixes the seating and shuts out the tables' phones. The scorekeeper can still enter scores."""
    with writing() as session:
        meeting = fetch(session, Meeting, meeting_id)
        require_open(session.get_one(Season, meeting.season_id))
        if meeting.closed == closed:
            return
        meeting.closed = closed
        did = "Closed" if closed else "Reopened"
        change = record_change(session, "meeting", f"{did} the meeting of {day(meeting.date)}")
        # So that each table's scoreboard gains or loses its buttons.
        session.execute(update(Game).where(Game.meeting_id == meeting_id).values(revision=change.id))


def meeting_to_change(session: Session, meeting_id: str) -> Meeting:
    meeting = fetch(session, Meeting, meeting_id)
    require_open(session.get_one(Season, meeting.season_id))
    if meeting.closed:
        raise Refused("This meeting is closed. Reopen it to change anything in it.")
    return meeting


def last_change(session: Session, meeting_id: str, kind: type[Kind]) -> tuple[Change, Kind] | None:
    """The meeting's latest change of this kind, unless it has been undone."""
    found = logged(session, kind, Change.undo["meeting_id"].as_string() == meeting_id, most=1)
    return next(((change, payload) for change, payload in found if not change.undone), None)
