"""Calling time at every table, and taking the call back."""

from sqlalchemy.orm import Session

from scorekeeper.club.changes import record_change
from scorekeeper.club.meeting.meetings import last_change
from scorekeeper.club.meeting.sittings import Sitting, sitting_to_change
from scorekeeper.club.play.games import stop_game_after
from scorekeeper.store.database import writing


def stopped_by_time(session: Session, sitting: Sitting) -> dict[str, int]:
    """The last round of each of the sitting's games that a call of time is still holding, by game id."""
    change = last_change(session, sitting.meeting.id, "time")
    last_rounds = change.undo["last_rounds"] if change and change.undo and not change.undone else {}
    return {
        game.id: game.stop_after
        for game in sitting.games.values()
        if game.stop_after and game.stop_after == last_rounds.get(game.id)
    }


def call_time(meeting_id: str) -> None:
    """Make the round in play the last at every table."""
    with writing() as session:
        sitting = sitting_to_change(session, meeting_id)
        last_rounds = {
            game.id: game.rounds_counted + 1
            for game in sitting.games.values()
            if not game.finished and game.stop_after != game.rounds_counted + 1
        }
        if last_rounds:
            undo = {"meeting_id": meeting_id, "last_rounds": stopped_by_time(session, sitting) | last_rounds}
            for game_id, number in last_rounds.items():
                stop_game_after(game_id, number)
            record_change(session, "time", "Called time at every table", undo=undo)


def take_back_time(meeting_id: str) -> None:
    """Let the games that the call stopped go on. One that a table had ended by itself stays ended."""
    with writing() as session:
        for game_id in stopped_by_time(session, sitting_to_change(session, meeting_id)):
            stop_game_after(game_id, None)
        if change := last_change(session, meeting_id, "time"):
            change.undone = True
