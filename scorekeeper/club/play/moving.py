"""Moves a game to another date or season, and back."""

import datetime
from dataclasses import replace

from sqlalchemy.orm import Session

from scorekeeper.club.play.one_place import one_place_each
from scorekeeper.club.records.changes import Logged, Undoable, as_logged, log_undoable, standing
from scorekeeper.club.records.clock import require_not_future
from scorekeeper.club.records.game_state import NO_MEETING
from scorekeeper.club.records.games import apply_state, change_game, game_to_change, state_of
from scorekeeper.club.records.lookup import fetch
from scorekeeper.club.records.seasons import require_open
from scorekeeper.game.refusal import Refused, within
from scorekeeper.reports.figures import day
from scorekeeper.store.database import writing
from scorekeeper.store.models import Change, Meeting, Season


class Move(Undoable):
    """Where the game was."""

    kind = "move"
    season_id: str
    date: datetime.date | None
    meeting_id: str | None
    table_number: int | None
    sitting: int | None

    def undo(self, session: Session, change: Change) -> None:
        """The game goes back to its table too, if its meeting is still there."""
        game, season = game_to_change(session, change.game_id or ""), fetch(session, Season, self.season_id)
        if last_move(game.id) != as_logged(change):
            raise Refused("The game has been moved again since, so nothing was undone. Undo that first.")
        require_open(season)
        was = dict(self) | ({} if self.meeting_id and session.get(Meeting, self.meeting_id) else NO_MEETING)
        with one_place_each(session, was["meeting_id"]):
            change_game(
                session, game, "game", f"Moved the game back to {season.name} ({day(self.date)})", **was
            )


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
        change = log_undoable(session, summary, Move.model_validate(game, from_attributes=True), game)
        apply_state(
            session, game, replace(state_of(game), season_id=season.id, date=date, **NO_MEETING), change
        )


def last_move(game_id: str) -> Logged | None:
    """The one that can be undone."""
    return next(iter(standing(Move, Change.game_id == game_id, most=1)), None)
