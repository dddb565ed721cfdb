"""A season's meetings: one for each date on which the club played."""

import datetime
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.store.database import reading
from scorekeeper.store.models import Meeting, Season, new_id


@dataclass(frozen=True)
class MeetingView:
    id: str
    date: datetime.date
    season_id: str
    closed: bool


def view_meeting(meeting: Meeting) -> MeetingView:
    return MeetingView(meeting.id, meeting.date, meeting.season_id, meeting.closed)


def meeting_on(session: Session, season: Season, date: datetime.date) -> Meeting:
    """The season's meeting on this date, which is added if it has none."""
    meeting = session.scalar(select(Meeting).where(Meeting.season_id == season.id, Meeting.date == date))
    if meeting is None:
        session.add(meeting := Meeting(id=new_id(), season_id=season.id, date=date, closed=False))
        session.flush()
    return meeting


def open_meeting() -> MeetingView | None:
    """Today's meeting, from when it is begun until it is closed."""
    query = (
        select(Meeting)
        .join(Season)
        .where(Meeting.date == datetime.date.today(), ~Meeting.closed, ~Season.closed)
        .order_by(Season.current.desc(), Meeting.id)
    )
    with reading() as session:
        meeting = session.scalar(query.limit(1))
        return view_meeting(meeting) if meeting else None
