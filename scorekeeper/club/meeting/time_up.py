"""The closing time, each table's pace, calling time, and taking the call back."""

import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.meeting.meetings import last_change, meeting_to_change
from scorekeeper.club.meeting.sittings import Sitting, sitting_to_change
from scorekeeper.club.play.games import stop_game_after
from scorekeeper.club.records.changes import Undoable, log_undoable, record_change, undo
from scorekeeper.club.records.clock import club_now, on_the_clock
from scorekeeper.club.records.games import game_to_change
from scorekeeper.club.records.lookup import fetch
from scorekeeper.game.refusal import Refused
from scorekeeper.league.pace import Pace, pace_of
from scorekeeper.reports.figures import hour
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Change, Game, RoundVersion


def set_closing_time(meeting_id: str, time: datetime.time | None) -> str:
    summary = f"The meeting closes at {hour(time)}" if time else "The meeting has no closing time"
    with writing() as session:
        meeting, now = meeting_to_change(session, meeting_id), club_now()
        if time and time != meeting.closes_at and meeting.date == now.date() and time < now.time():
            raise Refused(f"It is already past {hour(time)}. Check the hour, and whether it is am or pm.")
        meeting.closes_at = time
        return record_change(session, "meeting", summary).summary


def paces(sitting: Sitting) -> dict[str, Pace | None]:
    """By game id, on the day of a meeting that has a closing time."""
    session, meeting = sitting.session, sitting.meeting
    if meeting.closes_at is None or meeting.closed or meeting.date != (now := club_now()).date():
        return {}
    closes = datetime.datetime.combine(meeting.date, meeting.closes_at, now.tzinfo)
    query = select(Game, RoundVersion, Change.at).join(Game.versions).join(RoundVersion.change)
    saves: dict[Game, dict[int, datetime.datetime]] = {}
    for game, version, at in session.execute(
        query.where(Game.meeting_id == meeting.id, ~Game.finished).order_by(RoundVersion.serial)
    ):
        # A correction leaves a round's time as it was. A round that was taken back had not been played.
        saves.setdefault(game, {}).setdefault(version.number, on_the_clock(at))
        if version.tallies is None:
            del saves[game][version.number]
    return {
        game.id: pace_of(on_the_clock(game.created_at), list(times.values()), now, closes)
        for game, times in saves.items()
    }


def make_last(meeting_id: str, game_id: str, number: int) -> None:
    """Make one table's round in play its last. Asked for on an old page, that could end the game at once."""
    with writing() as session:
        in_play = time_would_stop(sitting_to_change(session, meeting_id)).get(game_id)
        if number not in (in_play, game_to_change(session, game_id).stop_after):
            raise Refused("That table has moved on since the page was opened, so nothing was done.")
        stop_game_after(game_id, number)


class TimeCall(Undoable):
    kind = "time"
    meeting_id: str
    last_rounds: dict[str, int]

    def undo(self, session: Session, change: Change) -> None:
        """A game that its table had ended by itself stays ended."""
        for game_id in stopped_by_time(sitting_to_change(session, self.meeting_id)):
            stop_game_after(game_id, None)


def _last_rounds(session: Session, meeting_id: str) -> dict[str, int]:
    found = last_change(session, meeting_id, TimeCall)
    return found[1].last_rounds if found else {}


def stopped_by_time(sitting: Sitting) -> dict[str, int]:
    """The last round of each game that a call of time is still holding, by game id.

    Once a later game is seated, the call is over for those that it ended.
    """
    last_rounds = _last_rounds(sitting.session, sitting.meeting.id)
    current = any(game.id in last_rounds for game in sitting.games.values())
    return {
        game.id: game.stop_after
        for game in sitting.all_games
        if game.stop_after and game.stop_after == last_rounds.get(game.id) and (current or not game.finished)
    }


def time_would_stop(sitting: Sitting) -> dict[str, int]:
    """The round in play of each game in which it is not yet the last, by game id.

    A game that was seated ahead, and is waiting for its players, has no round in play.
    """
    last_rounds: dict[str, int] = {}
    for each in sitting.in_play():
        busy = sitting.sitters(game for game in sitting.still_playing if (game.sitting or 0) < each.number)
        for table, game in each.games.items():
            waiting = table not in each.under_way and busy & sitting.sitters([game])
            if not (game.finished or waiting or game.stop_after == game.rounds_counted + 1):
                last_rounds[game.id] = game.rounds_counted + 1
    return last_rounds


def call_time(meeting_id: str) -> None:
    """Make the round in play the last at every table."""
    with writing() as session:
        sitting = sitting_to_change(session, meeting_id)
        if last_rounds := time_would_stop(sitting):
            call = TimeCall(meeting_id=meeting_id, last_rounds=stopped_by_time(sitting) | last_rounds)
            for game_id, number in last_rounds.items():
                stop_game_after(game_id, number)
            log_undoable(session, "Called time at every table", call)


def take_back_time(meeting_id: str) -> None:
    with writing() as session:
        if found := last_change(session, meeting_to_change(session, meeting_id).id, TimeCall):
            undo(found[0].id)


def last_round_called(game_id: str) -> int | None:
    """The last round that a call of time leaves this game. One that was over by then has had it already."""
    with reading() as session:
        game = fetch(session, Game, game_id)
        last_rounds = _last_rounds(session, game.meeting_id) if game.meeting_id else {}
        called = select(Game.id).where(Game.id.in_(last_rounds), Game.sitting >= (game.sitting or 0))
        if not (last_rounds and game.sitting and session.scalar(called.limit(1))):
            return None
        return max(last_rounds.get(game_id, 0), game.rounds_counted)


def play_on_within_time(game_id: str) -> None:
    """A table may take back its own early end, but only the scorekeeper lets it play past a call of time."""
    with writing() as session:
        game, last = game_to_change(session, game_id), last_round_called(game_id)
        if game.stop_after is None:
            return
        if last is not None and last <= game.stop_after:
            raise Refused("Time has been called. Ask the scorekeeper if you may play on.")
        stop_game_after(game_id, last)
