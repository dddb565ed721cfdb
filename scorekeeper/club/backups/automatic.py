"""Backups that nobody has to ask for, on this computer and in the second folder."""

import filecmp
import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from flask import Flask, current_app
from sqlalchemy import select

from scorekeeper.club.backups.damage import Damaged, awaits_restore, cast_doubt
from scorekeeper.club.records.clock import club_now
from scorekeeper.club.records.lookup import fingerprint
from scorekeeper.exchange.club_file import read_club_file, write_club_file
from scorekeeper.folders import DATABASE_FILE
from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import cause_of, club_folder, on_sqlite, reading
from scorekeeper.store.files import (
    ALWAYS_KEPT,
    Backup,
    backup_name,
    backups_in,
    note_state,
    read_state,
    thin_out,
    written_whole,
)
from scorekeeper.store.migrations import revision_of
from scorekeeper.store.models import Player, Setting
from scorekeeper.store.rows import as_plain, read_rows, schema_of
from scorekeeper.store.sqlite_files import copy_database, is_sound

_WAIT_FOR_ANOTHER_SECONDS = 60
_HELD_BY_ANOTHER = (5, 32, 33)
"""Windows' own error numbers."""
COPIED = "copied to the second folder"
_LOOK_EVERY_SECONDS = 30
_PAUSE_SECONDS = 10 * 60
_LONGEST_WAIT_SECONDS = 60 * 60


def backup_folder() -> Path:
    return club_folder() / "backups"


def second_folder() -> Path | None:
    """Where the copies go, whether or not it is plugged in just now."""
    copies = read_state()
    return Path(copies.second_folder, copies.folder_name) if copies.second_folder else None


def every_backup() -> list[Backup]:
    """Here and in the second folder, the latest first."""
    both = (
        backup for folder in (backup_folder(), second_folder()) if folder for backup in backups_in(folder)
    )
    return sorted(both, key=lambda backup: backup.serial, reverse=True)


def backup_suffix() -> str:
    return ".sqlite3" if on_sqlite() else ".json"


def club_mark() -> str | None:
    """Differs after every change. None for a club with nothing in it yet."""
    with reading() as session:
        revision = session.scalar(select(Setting.value).where(Setting.key == "revision"))
        state = revision or session.scalar(select(Player.id).limit(1))
    return fingerprint(state, 10) if state else None


def back_up(reason: str) -> None:
    """Call this before a risky step, which must not go ahead if it raises. `reason` is a word or two: "import"."""
    # The empty club that stands in for a damaged one must never pass for the latest backup.
    if awaits_restore() or (mark := club_mark()) is None:
        return
    try:
        with _one_at_a_time():
            _make_unless_made(reason, mark)
    except (OSError, sqlite3.Error) as error:
        advice = (
            "Another program, such as a virus scanner, is holding the file. Wait a minute, and try again."
            if getattr(error, "winerror", None) in _HELD_BY_ANOTHER
            else "Check that the disk has room and that the folder can be written to."
        )
        raise Refused(
            f"Nothing was changed, because a backup could not be made in {backup_folder()}: {cause_of(error)}. "
            + advice
        ) from None
    # A stick that is full or out of its socket stops nothing. The age of the last copy shows it.
    with suppress(OSError):
        copy_to_second_folder()


def back_up_if_possible(reason: str) -> None:
    """For after play, when a failure must stop nothing."""
    try:
        back_up(reason)
    except Refused as refusal:
        current_app.logger.warning(refusal.message)


def keep_few_backups(most: int) -> None:
    """The latest, and the latest of those made before a restore or an upgrade."""
    backups = backups_in(backup_folder())
    risky = [backup for backup in backups if backup.reason in ALWAYS_KEPT]
    for backup in set(backups[most:]) - set(risky[:most]):
        backup.path.unlink()


def write_backup(path: Path) -> None:
    """Write the club as it is now, and read it back. On PostgreSQL a backup is the JSON export."""
    if on_sqlite():
        if damage := copy_database(club_folder() / DATABASE_FILE, path):
            cast_doubt()
            raise Damaged(
                f"The file of scores is damaged ({damage}), so nothing was done. Stop the scorekeeper and "
                "start it again, and it will offer the latest good backup."
            )
        return
    # The tables alone, as they are: that is quicker, and works before an upgrade or over a row gone wrong.
    with reading() as session:
        connection = session.connection()
        schema, revision = schema_of(connection), str(revision_of(connection))
        rows = read_rows(connection, schema)
    path.write_bytes(write_club_file(revision, as_plain(rows, schema), ()))
    if not _json_is_sound(path):
        raise OSError("what was written does not read back")


def copy_to_second_folder() -> None:
    """Copy the latest backup there, if the folder is plugged in and lacks it."""
    folder = second_folder()
    if folder is None or not folder.is_dir():
        return
    with _one_at_a_time():
        if not (latest := next(iter(backups_in(backup_folder())), None)):
            return
        copy = folder / latest.path.name
        if lacking := not (copy.exists() and filecmp.cmp(latest.path, copy, shallow=False)):
            with written_whole(copy) as partial:
                shutil.copyfile(latest.path, partial)
                if not filecmp.cmp(latest.path, partial, shallow=False):
                    raise OSError("what was written does not read back")
            thin_out(folder)
        if lacking or read_state().mark != latest.mark:
            note_state(at=time.time(), mark=latest.mark, to=COPIED)


def _one_at_a_time() -> FileLock:
    return FileLock(club_folder() / "backups.lock", timeout=_WAIT_FOR_ANOTHER_SECONDS)


def _make_unless_made(reason: str, mark: str) -> None:
    folder = backup_folder()
    folder.mkdir(exist_ok=True)
    earlier = backups_in(folder)
    made = earlier and earlier[0].mark == mark and (reason not in ALWAYS_KEPT or earlier[0].reason == reason)
    if made and (_json_is_sound if earlier[0].path.suffix == ".json" else is_sound)(earlier[0].path):
        return
    # The numbers go on from the second folder's too, in case this folder was emptied.
    serial = 1 + max((made.serial for made in every_backup()), default=0)
    with written_whole(folder / backup_name(club_now(), serial, reason, mark, backup_suffix())) as partial:
        write_backup(partial)
    thin_out(folder)


def _json_is_sound(path: Path) -> bool:
    with suppress(Refused, OSError):
        return bool(read_club_file(path.read_bytes()))
    return False


@dataclass
class _Play:
    """Tells when a backup is due, from the club's mark as time passes."""

    mark: str | None
    first_change: float | None = None
    last_change: float = 0

    def is_due(self, mark: str | None, now: float) -> bool:
        if mark != self.mark:
            self.mark, self.last_change = mark, now
            self.first_change = now if self.first_change is None else self.first_change
        if self.first_change is None:
            return False
        if now - self.last_change < _PAUSE_SECONDS and now - self.first_change < _LONGEST_WAIT_SECONDS:
            return False
        self.first_change = None
        return True


@contextmanager
def backing_up(app: Flask) -> Iterator[None]:
    """The work is done in a thread, so that the first page does not wait for it."""
    stopped = threading.Event()
    thread = threading.Thread(target=_watch, args=(app, stopped), name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


def _watch(app: Flask, stopped: threading.Event) -> None:
    play = _Play(None)
    with _carrying_on(app):
        play.mark = club_mark()
        back_up_if_possible("start")
    while not stopped.wait(_LOOK_EVERY_SECONDS):
        with _carrying_on(app):
            # The wall clock counts the hours for which a laptop's lid was shut.
            if play.is_due(club_mark(), time.time()):
                back_up_if_possible("play")
            elif play.first_change is None:
                # The stick may have been plugged in, or emptied, since.
                with suppress(OSError):
                    copy_to_second_folder()
    with _carrying_on(app):
        back_up_if_possible("play")


@contextmanager
def _carrying_on(app: Flask) -> Iterator[None]:
    """One failure, such as a locked database, must not end the backups for good."""
    try:
        with app.app_context():
            yield
    except Exception:
        app.logger.exception("A backup could not be made.")
