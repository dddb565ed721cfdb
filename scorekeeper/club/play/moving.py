"""Moves a game to another date or season, and back."""

import datetime
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.changes import record_change
from scorekeeper.club.missing import fetch
from scorekeeper.club.play.future import require_not_future
from scorekeeper.club.play.one_place import one_place_each
from scorekeeper.club.play.stored_games import game_to_change
from scorekeeper.club.season.seasons import require_open
from scorekeeper.game.refusal import Refused, within
from scorekeeper.reports.figures import day
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Change, Meeting, Season


@dataclass(frozen=True)
class Move:
    id: str
    summary: str


def move_game(game_id: str, season_id: str, date: datetime.date | None) -> None:
    """A meeting has one date in one season, so a game that moves leaves its meeting."""
    with writing() as session:
        game, season = game_to_change(session, game_id), fetch(session, Season, season_id)
        with within("", "season"):
            require_open(season)
        if (game.season_id, game.date) == (season.id, date):
            return
        if date and date != game.date and any(side.total is not None for side in game.sides):
            require_not_future(date)
        summary = f"Moved the game from {game.season.name} ({day(game.date)}) to {season.name} ({day(date)})"
        undo = {
            "season_id": game.season_id,
            "date": game.date.isoformat() if game.date else None,
            "meeting_id": game.meeting_id,
            "table_number": game.table_number,
            "sitting": game.sitting,
        }
        record_change(session, "move", summary, game=game, undo=undo)
        game.season, game.date = season, date
        game.meeting_id = game.table_number = game.sitting = None


def last_move(game_id: str) -> Move | None:
    """The one that `undo_move` would take back."""
    with reading() as session:
        change = _last_move(session, game_id)
        return Move(change.id, change.summary) if change else None


def undo_move(game_id: str, change_id: str) -> None:
    """The game goes back to its table too, if its meeting is still there. Asked twice, it is moved back once."""
    with writing() as session:
        game, change = game_to_change(session, game_id), fetch(session, Change, change_id)
        if change.undone:
            return
        if change is not _last_move(session, game_id) or not (was := change.undo):
            raise Refused("The game has been moved again since, so nothing was undone. Undo that first.")
        game.season = fetch(session, Season, was["season_id"])
        require_open(game.season)
        game.date = datetime.date.fromisoformat(was["date"]) if was["date"] else None
        if was["meeting_id"] and session.get(Meeting, was["meeting_id"]):
            with one_place_each(session, was["meeting_id"]):
                game.meeting_id = was["meeting_id"]
                game.table_number, game.sitting = was["table_number"], was["sitting"]
        else:
            game.meeting_id = game.table_number = game.sitting = None
        change.undone = True
        record_change(
            session, "game", f"Moved the game back to {game.season.name} ({day(game.date)})", game=game
        )


def _last_move(session: Session, game_id: str) -> Change | None:
    moves = select(Change).where(Change.game_id == game_id, Change.kind == "move", ~Change.undone)
    return session.scalar(moves.order_by(Change.at.desc()).limit(1))
