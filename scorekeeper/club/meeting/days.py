"""Whether to offer a meeting on the home page, which a kitchen table must never see."""

import datetime

from sqlalchemy import select

from scorekeeper.store.database import reading
from scorekeeper.store.models import Meeting, Season


def meeting_may_begin() -> bool:
    """True for a group that plans or has held meetings, until today's is begun."""
    with reading() as session:
        dates = select(Meeting.date).order_by(Meeting.date.desc()).limit(1)
        if latest := session.scalar(dates):
            return latest < datetime.date.today()
        return bool(session.scalar(select(Season.pattern).where(Season.current)))
