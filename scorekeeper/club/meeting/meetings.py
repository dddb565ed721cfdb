"""A season's meetings, one for each date on which the club played, and who came to them."""

import datetime
from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, func, select, update
from sqlalchemy.orm import Session

from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.club.records.changes import (
    Kind,
    Logged,
    Undoable,
    as_logged,
    log_undoable,
    logged,
    record_change,
)
from scorekeeper.club.records.clock import club_today, require_not_future
from scorekeeper.club.records.games import change_game
from scorekeeper.club.records.lookup import fetch
from scorekeeper.club.records.roster import Roster, mark_present, who_came
from scorekeeper.club.records.seasons import current_season, require_open
from scorekeeper.game.names import tidy_name
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import listed
from scorekeeper.league.near_names import similar_names
from scorekeeper.reports.figures import day
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Attendance, Change, Game, Meeting, Season, Side

_NAMES_OFFERED = 3


class MeetingView(NamedTuple):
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


def find_meeting(session: Session, season_id: str, date: datetime.date) -> Meeting | None:
    return session.scalar(select(Meeting).where(Meeting.season_id == season_id, Meeting.date == date))


def meeting_on(session: Session, season: Season, date: datetime.date) -> Meeting:
    """The season's meeting on this date, which is added if it has none, with the last one's closing time."""
    require_open(season)
    if (meeting := find_meeting(session, season.id, date)) is None:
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
        meeting = meeting_to_change(session, meeting_id, even_closed=True)
        if meeting.closed == closed:
            return
        meeting.closed = closed
        did = "Closed" if closed else "Reopened"
        change = record_change(session, "meeting", f"{did} the meeting of {day(meeting.date)}")
        # So that each table's scoreboard gains or loses its buttons.
        session.execute(update(Game).where(Game.meeting_id == meeting_id).values(revision=change.id))


def meeting_to_change(session: Session, meeting_id: str, *, even_closed: bool = False) -> Meeting:
    meeting = fetch(session, Meeting, meeting_id)
    require_open(session.get_one(Season, meeting.season_id))
    if meeting.closed and not even_closed:
        raise Refused("This meeting is closed. Reopen it to change anything in it.")
    return meeting


def delete_meeting(session: Session, meeting: Meeting) -> None:
    """Its games, which are all in the bin, stay there."""
    for game in session.scalars(select(Game).where(Game.meeting_id == meeting.id)).all():
        game.meeting_id = game.table_number = game.sitting = None
    session.execute(delete(Attendance).where(Attendance.meeting_id == meeting.id))
    session.delete(meeting)
    session.flush()


def last_change(session: Session, meeting_id: str, kind: type[Kind]) -> tuple[Change, Kind] | None:
    """The meeting's latest change of this kind, unless it has been undone."""
    found = logged(session, kind, Change.undo["meeting_id"].as_string() == meeting_id, most=1)
    return next(((change, payload) for change, payload in found if not change.undone), None)


class MaybeKnown(Refused):
    """The name is so like a player's that it may be the same person."""


class Arrival(NamedTuple):
    player_id: str
    name: str
    new: bool


def tick(meeting_id: str, ticks: Mapping[str, bool]) -> None:
    """Ticks are a draft of the seating, so they are kept but not logged."""
    with writing() as session:
        meeting_to_change(session, meeting_id)
        mark_present(session, meeting_id, ticks)


def tick_only(meeting_id: str, player_ids: Collection[str]) -> None:
    with writing() as session:
        tick(meeting_id, dict.fromkeys(who_came(session, meeting_id), False))
        tick(meeting_id, dict.fromkeys(player_ids, True))


def arrival(meeting_id: str, typed: str, *, guest: bool = False, sure: bool = False) -> Arrival:
    """The player of this name, who is added if new. A name close to a player's is added only when `sure`."""
    name = tidy_name(typed)
    with writing() as session:
        meeting_to_change(session, meeting_id)
        roster = Roster(session)
        if player := roster.known(name):
            return Arrival(player.id, player.name, new=False)
        names = roster.names()
        if not sure and (near := similar_names(name, names)[:_NAMES_OFFERED]):
            raise MaybeKnown(f"Is this {listed(map(names.get, near), 'or')}? If so, choose that name.")
        add_players([name], guests=guest)
        return Arrival(Roster(session).find_or_add(name).id, name, new=True)


class Redating(Undoable):
    kind = "meeting date"
    meeting_id: str
    date: datetime.date

    def undo(self, session: Session, change: Change) -> None:
        redate_meeting(self.meeting_id, self.date)


def redate_meeting(meeting_id: str, date: datetime.date) -> None:
    """Its games keep their tables. A closed meeting can be moved too, since one typed in from paper is closed."""
    with writing() as session:
        meeting = meeting_to_change(session, meeting_id, even_closed=True)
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
        from_here = Change.undo["meeting_id"].as_string() == meeting_id
        for move in session.scalars(
            select(Change).where(Change.kind == "move", from_here, ~Change.undone)
        ).all():
            move.undo = (move.undo or {}) | {"date": date.isoformat()}
        was, meeting.date = Redating(meeting_id=meeting_id, date=meeting.date), date
        log_undoable(session, f"Moved the meeting and its games {dates}", was)


def _make_way(session: Session, meeting: Meeting, date: datetime.date) -> None:
    """A season has one meeting a date. One that was begun and has no games hands over its check marks."""
    if (other := find_meeting(session, meeting.season_id, date)) is None:
        return
    if get_meeting(other.id).games:
        raise Refused(
            f"The meeting of {day(date)} has games of its own. Choose another date, or first move that "
            "meeting or put its games in the bin.",
            ("date",),
        )
    mark_present(session, meeting.id, dict.fromkeys(who_came(session, other.id), True))
    delete_meeting(session, other)


def last_redating(meeting_id: str) -> Logged | None:
    with reading() as session:
        found = last_change(session, meeting_id, Redating)
        return as_logged(found[0]) if found else None
