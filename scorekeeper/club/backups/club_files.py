"""The whole club to and from a file: the JSON export, or a backup."""

import datetime

from sqlalchemy import func, select

from scorekeeper.club.backups.all_games import UNREADABLE, every_record
from scorekeeper.club.backups.soundness import check_copy
from scorekeeper.club.records.clock import on_the_clock
from scorekeeper.exchange.club_file import Newer, is_club_file, read_club_file, write_club_file
from scorekeeper.exchange.text import read_json
from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import file_faults
from scorekeeper.store.migrations import known_revisions
from scorekeeper.store.models import Change, Game, Player, Season, Setting
from scorekeeper.store.rows import as_plain
from scorekeeper.store.scratch import Scratch
from scorekeeper.store.sqlite_files import SQLITE_START, Foreign, rows_in_backup

LARGEST_BACKUP = 150 * 1024 * 1024
"""As an upload. A backup that is on this computer may be of any size."""
_WANTED = "Choose a copy that the scorekeeper made. Its name ends in .sqlite3, .txt or .json."


class OtherCopy:
    """What a sound copy holds. `recounted` names the games whose stored totals disagreed with their rounds."""

    def __init__(self, club: Scratch, recounted: tuple[str, ...]) -> None:
        self.club, self.recounted = club, recounted
        with club.session() as session:
            self.club_name = session.scalar(select(Setting.value).where(Setting.key == "club_name")) or ""
            self.games = session.query(Game).where(~Game.binned).count()
            self.players = session.query(Player).where(Player.merged_into_id.is_(None)).count()
            self.seasons = tuple(session.scalars(select(Season.name).order_by(Season.created_at)))
            self._last_change = session.scalar(select(func.max(Change.at)))

    @property
    def last_change(self) -> datetime.datetime | None:
        return self._last_change and on_the_clock(self._last_change)


def export_club() -> bytes:
    try:
        return as_json(Scratch.of_this_club())
    except Refused:
        raise
    except UNREADABLE:
        raise Refused("Some of the scores can't be read. Run scorekeeper check to see which.") from None


def as_json(club: Scratch) -> bytes:
    rows = club.rows()
    # A restore sets these two afresh, so without them a restored club exports the same bytes.
    rows["settings"] = [row for row in rows["settings"] if row["key"] not in ("epoch", "revision")]
    with club.session() as session:
        return write_club_file(known_revisions()[-1], as_plain(rows), every_record(session))


def holds_whole_club(content: bytes) -> bool:
    """Whether this is meant as a backup or an export, sound or not."""
    return content.startswith(SQLITE_START) or is_club_file(content)


@file_faults("This file can't be unpacked", "Check that the disk has room.")
def read_other_copy(content: bytes) -> OtherCopy:
    """Checks all of it, and touches nothing of this club's."""
    try:
        return _read(content)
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


def _read(content: bytes) -> OtherCopy:
    tables: object
    if content.startswith(SQLITE_START):
        revision, tables = rows_in_backup(content, read_json)
    elif is_club_file(content):
        revision, tables = read_club_file(content)
    else:
        why = "A spreadsheet or a game file is imported, not restored." if content else "It is empty."
        raise Foreign(why)
    if revision.isdecimal() and revision > known_revisions()[-1]:
        raise Newer
    checked = check_copy(club := Scratch.from_outside(revision, tables))
    if checked.faults:
        raise Refused(checked.faults[0])
    return OtherCopy(club, tuple(checked.miscounted.values()))
