"""Saving a meeting's paper sheets all at once, and taking them back.

A batch of sheets has one id from its first keystroke. It names the draft, and then the change that saves it.
"""

import datetime
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from scorekeeper.club.changes import record_change
from scorekeeper.club.drafts import get_draft, keep_draft, remove_draft
from scorekeeper.club.meeting.meetings import meeting_on
from scorekeeper.club.missing import Missing, fetch
from scorekeeper.club.paper.tables import give_tables, people_in
from scorekeeper.club.people.roster import Roster
from scorekeeper.club.play.game_views import GameView, games_where
from scorekeeper.club.play.games import bin_game
from scorekeeper.club.play.stored_games import WHOLE_GAME, add_game, add_scores
from scorekeeper.club.rules.rule_sets import version_of
from scorekeeper.club.safekeeping.backups import back_up_if_possible
from scorekeeper.club.season.seasons import require_open
from scorekeeper.game.record import GameRecord
from scorekeeper.game.words import counted
from scorekeeper.reports.figures import day
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Attendance, Change, Draft, Game, Meeting, Season, new_id

KIND = "paper"
_DRAFT = "paper:"
_THROWN_AWAY = "paper-thrown-away:"


@dataclass(frozen=True)
class SavedSheets:
    season_id: str
    date: datetime.date
    games: list[GameView]
    typed: dict[str, str]
    undone: bool

    @property
    def players(self) -> int:
        return len({name for game in self.games for side in game.record.sides for name in side})


def new_sheets_id() -> str:
    return new_id()


def id_after(sheets_id: str) -> str:
    """Where typing goes on once an id is used up. Asking twice gives the same one."""
    return hashlib.sha256(sheets_id.encode()).hexdigest()[:20]


def sheets_draft(sheets_id: str) -> dict[str, str] | None:
    return get_draft(_DRAFT + sheets_id)


def sheets_drafts(*, thrown_away: bool = False) -> dict[str, dict[str, str]]:
    """Every batch that was begun and not saved, by its id."""
    prefix = _THROWN_AWAY if thrown_away else _DRAFT
    with reading() as session:
        drafts = session.scalars(select(Draft).where(Draft.key.startswith(prefix)).order_by(Draft.key))
        return {draft.key.removeprefix(prefix): draft.fields for draft in drafts}


def throw_away_sheets(sheets_id: str) -> None:
    """The typing is put aside under an id of its own, so that more typing under this one can't replace it."""
    with writing() as session:
        if typed := sheets_draft(sheets_id):
            keep_draft(_THROWN_AWAY + new_id(), typed)
            remove_draft(session, _DRAFT + sheets_id)


def bring_back_sheets(thrown_id: str) -> None:
    """Typing that was thrown away becomes the draft with this id."""
    with writing() as session:
        if typed := get_draft(_THROWN_AWAY + thrown_id):
            keep_draft(_DRAFT + thrown_id, typed)
            remove_draft(session, _THROWN_AWAY + thrown_id)


def keep_sheets_draft(sheets_id: str, typed: dict[str, str] | None) -> bool:
    """None discards it. False if the sheets are saved, as when a draft arrives just behind its own save."""
    with writing() as session:
        if session.get(Change, sheets_id):
            return False
        if typed is None:
            remove_draft(session, _DRAFT + sheets_id)
        else:
            keep_draft(_DRAFT + sheets_id, typed)
        return True


def saved_sheets(sheets_id: str) -> SavedSheets | None:
    with reading() as session:
        change = session.get(Change, sheets_id)
        if change is None or change.kind != KIND or change.undo is None:
            return None
        ids = change.undo["games"]
        games = sorted(games_where(Game.id.in_(ids)), key=lambda game: ids.index(game.id))
        date = datetime.date.fromisoformat(change.undo["date"])
        return SavedSheets(change.undo["season"], date, games, change.undo["typed"], change.undone)


def lately_saved(most: int) -> dict[str, str]:
    """What each of the latest batches held, in words, by its id."""
    latest = select(Change.id, Change.summary).where(Change.kind == KIND, ~Change.undone)
    with reading() as session:
        return dict(session.execute(latest.order_by(Change.at.desc()).limit(most)).all())


def save_sheets(
    sheets_id: str, season_id: str, date: datetime.date, records: Sequence[GameRecord], typed: dict[str, str]
) -> None:
    """Add the games, their meeting and its attendance. Sent twice with one id, it adds them once."""
    with writing() as session:
        if session.get(Change, sheets_id):
            return
        season, roster = fetch(session, Season, season_id), Roster(session)
        held = session.scalar(select(Meeting.id).where(Meeting.season_id == season_id, Meeting.date == date))
        meeting = meeting_on(session, season, date)
        meeting.closed = meeting.closed or not held
        games = []
        for record in records:
            games.append(game := add_game(session, record, season, version_of(session, record.rules), roster))
            add_scores(game, record, record_change(session, "game", "Typed in from its sheet", game=game))
        replaced = give_tables(session, meeting, games)
        undo = {
            "season": season_id,
            "date": date.isoformat(),
            "games": [game.id for game in games],
            "replaced": replaced,
            "meeting": meeting.id,
            "made_meeting": not held,
            "came": _mark_present(session, meeting, games),
            "typed": typed,
        }
        remove_draft(session, _DRAFT + sheets_id)
        summary = f"Typed in {counted(len(games), 'game')} of {day(date)}"
        record_change(session, KIND, summary, undo=undo).id = sheets_id
    back_up_if_possible("meeting")


def _mark_present(session: Session, meeting: Meeting, games: Sequence[Game]) -> list[str]:
    """Gives the players who had not been checked in."""
    here = set(session.scalars(select(Attendance.player_id).where(Attendance.meeting_id == meeting.id)))
    came = sorted({player for game in games for player in people_in(session, game)} - here)
    session.add_all(Attendance(meeting_id=meeting.id, player_id=player) for player in came)
    return came


def undo_sheets(sheets_id: str) -> str:
    """Bin the games, and make what was typed a draft again. Gives that draft's id."""
    with writing() as session:
        change = session.get(Change, sheets_id)
        if change is None or change.kind != KIND or change.undo is None:
            raise Missing("Those sheets are not in this club's scores.")
        if not change.undone:
            change.undone = True
            require_open(fetch(session, Season, change.undo["season"]))
            for game_id in change.undo["games"]:
                bin_game(game_id)
            for game_id in change.undo.get("replaced", ()):
                bin_game(game_id, binned=False)
            if meeting := session.get(Meeting, change.undo["meeting"]):
                _take_back_meeting(session, meeting, change.undo["came"], made=change.undo["made_meeting"])
            if sheets_draft(id_after(sheets_id)) is None:
                keep_sheets_draft(id_after(sheets_id), change.undo["typed"])
            date = datetime.date.fromisoformat(change.undo["date"])
            record_change(session, "game", f"Took back the sheets of {day(date)}")
        return id_after(sheets_id)


def _take_back_meeting(session: Session, meeting: Meeting, came: Sequence[str], *, made: bool) -> None:
    """Whoever has another game at the meeting stays in its attendance, and so does the meeting."""
    at_meeting = select(Game).where(Game.meeting_id == meeting.id).options(*WHOLE_GAME)
    games = session.scalars(at_meeting).unique().all()
    playing = {player for game in games if not game.binned for player in people_in(session, game)}
    attendance = delete(Attendance).where(Attendance.meeting_id == meeting.id)
    if playing or not made:
        session.execute(attendance.where(Attendance.player_id.in_(set(came) - playing)))
        return
    for game in games:
        game.meeting_id = game.sitting = game.table_number = None
    session.execute(attendance)
    session.delete(meeting)
