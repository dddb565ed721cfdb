"""A meeting's paper sheets: checking them against the records, saving them all at once, and taking them back.

A batch of sheets has one id from its first keystroke. It names the draft, and then the change that saves it. Typing
that goes on once an id is used up has its fingerprint.
"""

import datetime
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from scorekeeper.club.backups.automatic import back_up_if_possible
from scorekeeper.club.meeting.meetings import delete_meeting, find_meeting, meeting_on
from scorekeeper.club.play.game_views import corrections_where, games_by_id, games_where
from scorekeeper.club.play.games import bin_game
from scorekeeper.club.play.one_place import meeting_games
from scorekeeper.club.play.repeats import repeats_among
from scorekeeper.club.records.changes import Undoable, log_undoable, logged, record_change
from scorekeeper.club.records.clock import require_not_future
from scorekeeper.club.records.drafts import clear_draft, drafted_rounds, get_draft, put_draft
from scorekeeper.club.records.duplicates import CountsTwice, Undecided, require_not_counted
from scorekeeper.club.records.games import add_game, change_game, credited_players, load_game, new_state
from scorekeeper.club.records.lookup import fetch, fingerprint
from scorekeeper.club.records.roster import Roster, mark_present, who_came, withdraw
from scorekeeper.club.records.seasons import require_open
from scorekeeper.game.names import name_key
from scorekeeper.game.record import GameRecord
from scorekeeper.game.words import counted
from scorekeeper.league.near_names import similar_names
from scorekeeper.reports.figures import day
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Attendance, Change, Game, Meeting, Season, Side

_MOST_SUGGESTED = 3
DRAFT, THROWN_AWAY = "paper:", "paper-thrown-away:"
"""What stands before the id in a draft's key."""


class Named(NamedTuple):
    """`name` is the player's name today. For someone new it is as typed, and `near` holds those like it."""

    name: str
    new: bool = False
    near: tuple[str, ...] = ()


def look_up_names(typed: Iterable[str]) -> dict[str, Named]:
    """By `name_key`. A new name is compared with the club's, and with the new ones before it."""
    with reading() as session:
        roster = Roster(session)
        others = roster.names()
        found: dict[str, Named] = {}
        for name in typed:
            if player := roster.known(name):
                found[name_key(name)] = Named(player.name)
            elif name_key(name) not in found:
                near = tuple(others[other] for other in similar_names(name, others)[:_MOST_SUGGESTED])
                found[name_key(name)] = Named(name, new=True, near=near)
                others[name] = name
        return found


def games_played(date: datetime.date | None, besides: Collection[str]) -> Counter[str]:
    """How many scored games each player has on a date, by name."""
    scored = Game.sides.any(Side.total.is_not(None))
    games = games_where(~Game.binned, scored, Game.date == date, Game.id.not_in(besides)) if date else []
    return Counter(name for game in games for side in game.record.sides for name in side)


class TypedSheets(Undoable):
    kind = "paper"
    season: str
    date: datetime.date
    games: list[str]
    replaced: list[str]
    meeting: str
    made_meeting: bool
    came: list[str]
    added: list[str]
    typed: dict[str, str]

    def date_now(self, session: Session) -> datetime.date:
        """Their meeting's, which may have been changed since."""
        meeting = session.get(Meeting, self.meeting)
        return meeting.date if meeting else self.date

    def undo(self, session: Session, change: Change) -> None:
        """Bin the games, withdraw their new players, and make what was typed a draft again."""
        require_open(fetch(session, Season, self.season))
        date = self.date_now(session)
        for game_id in self.games:
            bin_game(game_id)
        for game_id in self.replaced:
            # Its players may sit at another table by now, which is no reason to lose its scores.
            with suppress(CountsTwice):
                require_not_counted(session, Game.id == game_id)
                game = load_game(session, game_id)
                change_game(session, game, "game", "Took the game out of the bin", binned=False)
        if meeting := session.get(Meeting, self.meeting):
            _take_back_meeting(session, meeting, self.came, made=self.made_meeting)
        withdraw(session, self.added)
        if not get_draft(key := DRAFT + fingerprint(change.id)).changed:
            put_draft(key, self.typed | {"date": date.isoformat()})
        record_change(session, "game", f"Took back the sheets of {day(date)}")


class SavedSheets:
    """`changed` are the games that have been corrected or moved since, and so differ from what was typed."""

    def __init__(self, sheets: TypedSheets, date: datetime.date, *, undone: bool) -> None:
        self.season_id, self.date, self.typed, self.undone = sheets.season, date, sheets.typed, undone
        self.games, corrected = games_by_id(sheets.games), corrections_where(Game.id.in_(sheets.games))
        moved = {game.id for game in self.games if (game.season_id, game.date) != (sheets.season, date)}
        self.changed = [game for game in self.games if game.id in moved | corrected.game_ids]
        self.players = len({name for game in self.games for side in game.record.sides for name in side})


def saved_sheets(sheets_id: str) -> SavedSheets | None:
    with reading() as session:
        for change, sheets in logged(session, TypedSheets, Change.id == sheets_id):
            return SavedSheets(sheets, sheets.date_now(session), undone=change.undone)
        return None


def _in_words(games: int, date: datetime.date) -> str:
    return f"Typed in {counted(games, 'game')} of {day(date)}"


def lately_saved(most: int) -> dict[str, str]:
    """What each of the latest batches held, in words, by its id."""
    with reading() as session:
        batches = logged(session, TypedSheets, ~Change.undone, most=most)
        dates = dict(session.execute(select(Meeting.id, Meeting.date)).all())
        return {
            change.id: _in_words(len(one.games), dates.get(one.meeting, one.date)) for change, one in batches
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
        held = find_meeting(session, season_id, date)
        meeting = meeting_on(session, season, date)
        meeting.closed = meeting.closed or not held
        tables = [fetch(session, Game, game_id) for game_id in _corrected(records, answers)]
        games = [
            add_game(session, new_state(session, one, season_id, roster), "Typed in from its sheet")
            for one in records
        ]
        for player in roster.added:
            player.guest = player.name in guests
        played = {one for game in games for one in _people_in(session, game)}
        came = sorted(played - who_came(session, meeting.id))
        mark_present(session, meeting.id, dict.fromkeys(came, True))
        sheets = TypedSheets(
            season=season_id,
            date=date,
            games=[game.id for game in games],
            replaced=_give_tables(session, meeting, games, tables),
            meeting=meeting.id,
            made_meeting=not held,
            came=came,
            added=[player.id for player in roster.added],
            typed=typed,
        )
        clear_draft(DRAFT + sheets_id, {name: [text] for name, text in typed.items()})
        log_undoable(session, _in_words(len(games), date), sheets).id = sheets_id
    back_up_if_possible("meeting")


def _corrected(records: Sequence[GameRecord], answers: Sequence[str]) -> Iterator[str]:
    for repeat, answer in zip_longest(repeats_among(records), answers):
        if repeat and answer != "another":
            if answer != "correction" or not repeat.game_ids:
                raise Undecided(f"{repeat.words} Say whether it is the same game.")
            yield from repeat.game_ids


def _people_in(session: Session, game: Game) -> set[str]:
    return {player.id for side in game.sides for player in credited_players(session, side)}


def _give_tables(
    session: Session, meeting: Meeting, games: Sequence[Game], corrected: Sequence[Game]
) -> list[str]:
    """A sheet takes the place of an empty game that most of its players were seated for, or that it corrects.

    Gives the ids of those games, which go to the bin. Other tables are numbered as they were typed. A player's second
    game belongs to the second sitting.
    """
    earlier = sorted(meeting_games(session, meeting.id), key=lambda g: (g.sitting or 0, g.table_number or 0))
    empty = {game: _people_in(session, game) for game in earlier if _is_empty(game) or game in corrected}
    played = Counter(one for game in earlier if game not in empty for one in _people_in(session, game))
    tables: Counter[int] = Counter()
    for game in earlier:
        tables[game.sitting or 1] = max(tables[game.sitting or 1], game.table_number or 0)
    replaced = dict.fromkeys(game.id for game in corrected)
    for game in games:
        played.update(players := _people_in(session, game))
        game.meeting_id = meeting.id
        shared = {table: len(theirs & players) for table, theirs in empty.items()}
        seated = max(shared, key=shared.__getitem__, default=None)
        if seated and 2 * shared[seated] > len(empty[seated]):
            del empty[seated]
            game.sitting, game.table_number = seated.sitting, seated.table_number
            replaced[seated.id] = None
        else:
            sitting = max(played[player] for player in players)
            tables[sitting] += 1
            game.sitting, game.table_number = sitting, tables[sitting]
    for game_id in replaced:
        bin_game(game_id)
    return list(replaced)


def _is_empty(game: Game) -> bool:
    return not (game.finished or game.rounds_counted or drafted_rounds(game.id))


def _take_back_meeting(session: Session, meeting: Meeting, came: Sequence[str], *, made: bool) -> None:
    """Whoever has another game at the meeting stays in its attendance, and so does the meeting."""
    playing = {player for game in meeting_games(session, meeting.id) for player in _people_in(session, game)}
    if playing or not made:
        leaving = Attendance.player_id.in_(set(came) - playing)
        session.execute(delete(Attendance).where(Attendance.meeting_id == meeting.id, leaving))
    else:
        delete_meeting(session, meeting)
