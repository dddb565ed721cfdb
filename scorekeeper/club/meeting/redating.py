"""Moves a whole meeting, with its games, to another date."""

import datetime

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from scorekeeper.club.meeting.meetings import last_change
from scorekeeper.club.records.changes import Logged, Undoable, as_logged, log_undoable
from scorekeeper.club.records.clock import require_not_future
from scorekeeper.club.records.games import change_game
from scorekeeper.club.records.lookup import fetch
from scorekeeper.club.records.roster import mark_present, who_came
from scorekeeper.club.records.seasons import require_open
from scorekeeper.game.refusal import Refused
from scorekeeper.reports.figures import day
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Attendance, Change, Game, Meeting, Season, Side


class Redating(Undoable):
    kind = "meeting date"
    meeting_id: str
    date: datetime.date

    def undo(self, session: Session, change: Change) -> None:
        redate_meeting(self.meeting_id, self.date)


def redate_meeting(meeting_id: str, date: datetime.date) -> None:
    """Its games keep their tables. A closed meeting can be moved too, since one typed in from paper is closed."""
    with writing() as session:
        meeting = fetch(session, Meeting, meeting_id)
        require_open(session.get_one(Season, meeting.season_id))
        if meeting.date == date:
            return
        scored = select(Game.id).where(~Game.binned, Game.sides.any(Side.total.is_not(None)))
        if session.scalar(scored.where(Game.meeting_id == meeting_id).limit(1)):
            require_not_future(date)
        _make_way(session, meeting, date)
        dates = f"from {day(meeting.date)} to {day(date)}"
        for game in session.scalars(select(Game).where(Game.meeting_id == meeting_id)).all():
            change_game(session, game, "game", f"Moved the game, with its meeting, {dates}", date=date)
        # A game that was moved out by itself comes back to its table if that is undone, and so to this date.
        left = select(Change).where(
            Change.kind == "move", Change.undo["meeting_id"].as_string() == meeting_id
        )
        for move in session.scalars(left.where(~Change.undone)).all():
            move.undo = (move.undo or {}) | {"date": date.isoformat()}
        log_undoable(
            session,
            f"Moved the meeting and its games {dates}",
            Redating(meeting_id=meeting_id, date=meeting.date),
        )
        meeting.date = date


def _make_way(session: Session, meeting: Meeting, date: datetime.date) -> None:
    """A season has one meeting a date. One that was begun and has no games hands over its check marks."""
    other = session.scalar(
        select(Meeting).where(Meeting.season_id == meeting.season_id, Meeting.date == date)
    )
    if other is None:
        return
    games = session.scalars(select(Game).where(Game.meeting_id == other.id)).all()
    if not all(game.binned for game in games):
        raise Refused(
            f"The meeting of {day(date)} has games of its own. Choose another date, or first move that "
            "meeting or put its games in the bin.",
            ("date",),
        )
    for game in games:
        game.meeting_id = game.table_number = game.sitting = None
    mark_present(session, meeting.id, dict.fromkeys(who_came(session, other.id), True))
    session.execute(delete(Attendance).where(Attendance.meeting_id == other.id))
    session.delete(other)
    session.flush()


def last_redating(meeting_id: str) -> Logged | None:
    with reading() as session:
        found = last_change(session, meeting_id, Redating)
        return as_logged(found[0]) if found else None
