"""Saving a meeting's paper sheets all at once, and taking them back."""

import datetime
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from scorekeeper.club.changes import change_to_undo, record_change
from scorekeeper.club.drafts import clear_draft, get_draft, put_draft
from scorekeeper.club.meeting.check_in import mark_present, who_came
from scorekeeper.club.meeting.meetings import meeting_on
from scorekeeper.club.missing import fetch
from scorekeeper.club.paper.checks import repeats_among
from scorekeeper.club.paper.drafts import id_after, sheets_key
from scorekeeper.club.paper.tables import give_tables, people_in
from scorekeeper.club.people.roster import Roster, withdraw
from scorekeeper.club.play.corrections import corrections_where
from scorekeeper.club.play.future import require_not_future
from scorekeeper.club.play.game_views import GameView, games_where
from scorekeeper.club.play.games import bin_game
from scorekeeper.club.play.stored_games import WHOLE_GAME, add_game, add_scores
from scorekeeper.club.records.duplicates import CountsTwice, Undecided, require_not_counted
from scorekeeper.club.rules.rule_sets import version_of
from scorekeeper.club.safekeeping.backups import back_up_if_possible
from scorekeeper.club.season.seasons import require_open
from scorekeeper.game.record import GameRecord
from scorekeeper.game.words import counted
from scorekeeper.reports.figures import day
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Attendance, Change, Game, Meeting, Season

_KIND = "paper"


@dataclass(frozen=True)
class SavedSheets:
    season_id: str
    date: datetime.date
    """Their meeting's, which may have been changed since."""
    games: list[GameView]
    typed: dict[str, str]
    undone: bool
    changed: list[GameView]
    """Those that have been corrected or moved since, and so differ from what was typed."""

    @property
    def players(self) -> int:
        return len({name for game in self.games for side in game.record.sides for name in side})


def saved_sheets(sheets_id: str) -> SavedSheets | None:
    with reading() as session:
        change = session.get(Change, sheets_id)
        if change is None or change.kind != _KIND or change.undo is None:
            return None
        ids = change.undo["games"]
        games = sorted(games_where(Game.id.in_(ids)), key=lambda game: ids.index(game.id))
        date = _date_now(session, change.undo)
        season, corrected = change.undo["season"], corrections_where(Game.id.in_(ids)).game_ids
        changed = [one for one in games if one.id in corrected or (one.season_id, one.date) != (season, date)]
        return SavedSheets(season, date, games, change.undo["typed"], change.undone, changed)


def _date_now(session: Session, undo: dict[str, Any]) -> datetime.date:
    meeting = session.get(Meeting, undo["meeting"])
    return meeting.date if meeting else datetime.date.fromisoformat(undo["date"])


def _in_words(games: int, date: datetime.date) -> str:
    return f"Typed in {counted(games, 'game')} of {day(date)}"


def lately_saved(most: int) -> dict[str, str]:
    """What each of the latest batches held, in words, by its id."""
    latest = (
        select(Change, Meeting.date)
        .outerjoin(Meeting, Meeting.id == Change.undo["meeting"].as_string())
        .where(Change.kind == _KIND, ~Change.undone)
    )
    with reading() as session:
        return {
            change.id: _in_words(len(change.undo["games"]), date) if change.undo and date else change.summary
            for change, date in session.execute(latest.order_by(Change.at.desc()).limit(most))
        }


def save_sheets(
    sheets_id: str,
    season_id: str,
    date: datetime.date,
    records: Sequence[GameRecord],
    typed: dict[str, str],
    guests: Collection[str] = (),
    answers: Sequence[str] = (),
) -> None:
    """Add the games, their meeting and its attendance. Sent twice with one id, it adds them once.

    Whoever is new and among `guests` is added as a guest. `answers` says, for each record that is like a saved
    game, whether it is a "correction", which takes that game's place, or "another".
    """
    with writing() as session:
        if session.get(Change, sheets_id):
            return
        require_not_future(date)
        season, roster = fetch(session, Season, season_id), Roster(session)
        held = session.scalar(select(Meeting.id).where(Meeting.season_id == season_id, Meeting.date == date))
        meeting = meeting_on(session, season, date)
        meeting.closed = meeting.closed or not held
        corrected = _corrected(records, answers)
        tables = [fetch(session, Game, game_id) for game_id in corrected]
        games = []
        for record in records:
            games.append(game := add_game(session, record, season, version_of(session, record.rules), roster))
            add_scores(game, record, record_change(session, "game", "Typed in from its sheet", game=game))
        for player in roster.added:
            player.guest = player.name in guests
        replaced = give_tables(session, meeting, games, tables)
        undo = {
            "season": season_id,
            "date": date.isoformat(),
            "games": [game.id for game in games],
            "replaced": replaced,
            "meeting": meeting.id,
            "made_meeting": not held,
            "came": _check_in(session, meeting, games),
            "added": [player.id for player in roster.added],
            "typed": typed,
        }
        clear_draft(sheets_key(sheets_id), {name: [text] for name, text in typed.items()})
        record_change(session, _KIND, _in_words(len(games), date), undo=undo).id = sheets_id
    back_up_if_possible("meeting")


def _corrected(records: Sequence[GameRecord], answers: Sequence[str]) -> list[str]:
    corrected: list[str] = []
    for repeat, answer in zip_longest(repeats_among(records), answers):
        if repeat and answer != "another":
            if answer != "correction" or not repeat.game_ids:
                raise Undecided(f"{repeat.words} Say whether it is the same game.")
            corrected += repeat.game_ids
    return corrected


def _check_in(session: Session, meeting: Meeting, games: Sequence[Game]) -> list[str]:
    """Gives the players who had not been checked in."""
    here = who_came(session, meeting.id)
    came = sorted({player for game in games for player in people_in(session, game)} - here)
    mark_present(session, meeting.id, dict.fromkeys(came, True))
    return came


def undo_sheets(sheets_id: str) -> str:
    """Bin the games, withdraw their new players, and make what was typed a draft again. Gives that draft's id."""
    with writing() as session:
        change, undo = change_to_undo(
            session, _KIND, sheets_id, "Those sheets are not in this club's scores."
        )
        if not change.undone:
            change.undone = True
            require_open(fetch(session, Season, undo["season"]))
            date = _date_now(session, undo)
            for game_id in undo["games"]:
                bin_game(game_id)
            for game_id in undo["replaced"]:
                # Its players may sit at another table by now, which is no reason to lose its scores.
                with suppress(CountsTwice):
                    require_not_counted(session, Game.id == game_id)
                    (game := fetch(session, Game, game_id)).binned = False
                    record_change(session, "game", "Took the game out of the bin", game=game)
            if meeting := session.get(Meeting, undo["meeting"]):
                _take_back_meeting(session, meeting, undo["came"], made=undo["made_meeting"])
            withdraw(session, undo["added"])
            if not get_draft(key := sheets_key(id_after(sheets_id))).changed:
                put_draft(key, undo["typed"] | {"date": date.isoformat()})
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
