"""Moves a game to another date or season."""

import datetime

from scorekeeper.club.changes import record_change
from scorekeeper.club.missing import fetch
from scorekeeper.club.play.stored_games import game_to_change
from scorekeeper.club.season.seasons import require_open
from scorekeeper.game.refusal import within
from scorekeeper.reports.figures import day
from scorekeeper.store.database import writing
from scorekeeper.store.models import Season


def move_game(game_id: str, season_id: str, date: datetime.date | None) -> None:
    """A meeting has one date in one season, so a game that moves leaves its meeting."""
    with writing() as session:
        game, season = game_to_change(session, game_id), fetch(session, Season, season_id)
        with within("", "season"):
            require_open(season)
        if (game.season_id, game.date) == (season.id, date):
            return
        summary = f"Moved the game from {game.season.name} ({day(game.date)}) to {season.name} ({day(date)})"
        undo = {
            "season_id": game.season_id,
            "date": game.date.isoformat() if game.date else None,
            "meeting_id": game.meeting_id,
            "table_number": game.table_number,
            "sitting": game.sitting,
        }
        record_change(session, "game", summary, game=game, undo=undo)
        game.season, game.date = season, date
        game.meeting_id = game.table_number = game.sitting = None
