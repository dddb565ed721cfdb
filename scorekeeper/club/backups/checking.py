"""Verifies the database, and every cached total."""

from scorekeeper.club.backups.automatic import back_up, club_folder
from scorekeeper.club.backups.damage import cast_doubt
from scorekeeper.club.backups.soundness import Checked, check_copy
from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.games import load_game, recount_game
from scorekeeper.folders import DATABASE_FILE
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import counted
from scorekeeper.store.checked_rows import checked_rows
from scorekeeper.store.database import on_sqlite, reading, writing
from scorekeeper.store.rows import as_plain, read_rows
from scorekeeper.store.scratch import Scratch
from scorekeeper.store.sqlite_files import damage_in, opened


def check_club() -> Checked:
    """A club that passes can be exported and restored, since a file is held to the same checks."""
    if on_sqlite():
        with opened(club_folder() / DATABASE_FILE) as connection:
            if damage := damage_in(connection):
                cast_doubt(club_folder())
                return Checked(faults=(f"The database is damaged: {damage}.",))
    try:
        with reading() as session:
            rows = read_rows(session.connection())
        return check_copy(Scratch.of(checked_rows(as_plain(rows))))
    except Refused as refusal:
        return Checked(faults=(refusal.message,))
    except (ValueError, TypeError) as error:
        return Checked(faults=(f"A stored value can't be read: {error}.",))


def recount(game_ids: list[str]) -> None:
    """Work these games' cached totals out again from their tallies."""
    back_up("recount")
    with writing() as session:
        change = record_change(session, "recount", f"Added up {counted(len(game_ids), 'game')} again")
        for game_id in game_ids:
            game = load_game(session, game_id)
            recount_game(session, game)
            game.revision = change.id
