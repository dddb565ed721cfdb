"""The whole club to and from a file: the JSON export, or a backup."""

from dataclasses import dataclass

from scorekeeper.club.backups.soundness import faults_of
from scorekeeper.club.backups.whole_club import UNREADABLE, WholeClub, game_in_words, this_club
from scorekeeper.exchange.club_file import Newer, is_club_file, read_club_file
from scorekeeper.exchange.json_text import read_json
from scorekeeper.game.refusal import Refused
from scorekeeper.store.backup_rows import SQLITE_START, Foreign, current_rows, is_newer, rows_in_backup

LARGEST_BACKUP = 150 * 1024 * 1024
"""As an upload. A backup that is on this computer may be of any size."""
_WANTED = "Choose a backup (.sqlite3) or an export of the whole club (.json) that the scorekeeper made."


@dataclass(frozen=True)
class OtherCopy:
    """`recounted` names the games whose stored totals disagreed with their rounds. The rounds count."""

    club: WholeClub
    recounted: tuple[str, ...]


def export_club() -> bytes:
    try:
        return this_club().as_json()
    except Refused:
        raise
    except UNREADABLE:
        raise Refused("Some of the scores can't be read. Run scorekeeper check to see which.") from None


def holds_whole_club(content: bytes) -> bool:
    """Whether this is meant as a backup or an export, sound or not."""
    return content.startswith(SQLITE_START) or is_club_file(content)


def read_other_copy(content: bytes) -> OtherCopy:
    """Checks all of it, and touches nothing of this club's."""
    try:
        club = _read(content)
    except Newer as refusal:
        raise Refused(f"This file can't be used. {refusal.message}") from None
    except Foreign as refusal:
        raise Refused(f"This file does not hold a club's scores. {refusal.message} {_WANTED}") from None
    except Refused as refusal:
        raise Refused(
            f"This file is damaged, so try another copy. What is wrong: {refusal.message}"
        ) from None
    except MemoryError:
        raise Refused("This file is too large for this device's memory.") from None
    except OSError as error:
        raise Refused(
            f"This file can't be unpacked: {error.strerror}. Check that the disk has room."
        ) from None
    return OtherCopy(club, tuple(game_in_words(club.record(game_id)) for game_id in club.recount()))


def _read(content: bytes) -> WholeClub:
    tables: object
    if content.startswith(SQLITE_START):
        revision, tables = rows_in_backup(content, read_json)
    elif is_club_file(content):
        file = read_club_file(content)
        revision, tables = file.schema, file.tables
    else:
        raise Foreign(
            "A spreadsheet or a game file is imported, not restored." if content else "It is empty."
        )
    if is_newer(revision):
        raise Newer
    club = WholeClub(current_rows(revision, tables))
    if fault := next(faults_of(club), None):
        raise Refused(fault)
    return club
