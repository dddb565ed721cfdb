"""Verifies the database, and every cached total."""

from dataclasses import dataclass

from scorekeeper.club.backups.automatic import back_up, club_folder
from scorekeeper.club.backups.damage import cast_doubt
from scorekeeper.club.backups.soundness import faults_of
from scorekeeper.club.backups.whole_club import WholeClub, game_in_words, this_club
from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.games import load_game, recount_game
from scorekeeper.folders import DATABASE_FILE
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import counted
from scorekeeper.store.checked_rows import checked_rows
from scorekeeper.store.database import on_sqlite, writing
from scorekeeper.store.rows import as_plain
from scorekeeper.store.sqlite_files import damage_in, opened


@dataclass(frozen=True)
class Checked:
    """`miscounted` describes, by game id, those whose cached totals are wrong. Only they can be put right."""

    games: int
    faults: tuple[str, ...]
    miscounted: dict[str, str]


def check_club() -> Checked:
    """A club that passes can be exported and restored, since a file is held to the same checks."""
    if on_sqlite():
        with opened(club_folder() / DATABASE_FILE) as connection:
            if damage := damage_in(connection):
                cast_doubt(club_folder())
                return Checked(0, (f"The database is damaged: {damage}.",), {})
    try:
        club = WholeClub(checked_rows(as_plain(this_club().rows)))
    except Refused as refusal:
        return Checked(0, (refusal.message,), {})
    except (ValueError, TypeError) as error:
        return Checked(0, (f"A stored value can't be read: {error}.",), {})
    if faults := tuple(faults_of(club)):
        return Checked(len(club.games), faults, {})
    miscounted = {game_id: game_in_words(club.record(game_id)) for game_id in club.recount()}
    return Checked(len(club.games), (), miscounted)


def recount(game_ids: list[str]) -> None:
    """Work these games' cached totals out again from their tallies."""
    back_up("recount")
    with writing() as session:
        change = record_change(session, "recount", f"Added up {counted(len(game_ids), 'game')} again")
        for game_id in game_ids:
            game = load_game(session, game_id)
            recount_game(session, game)
            game.revision = change.id
