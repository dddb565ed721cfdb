"""Backups that nobody has to ask for."""

import hashlib
import sqlite3
from pathlib import Path

from filelock import FileLock
from flask import current_app
from sqlalchemy import select

from scorekeeper.folders import DATABASE_FILE
from scorekeeper.game.refusal import Refused
from scorekeeper.store.backup_folder import Backup, backup_name, backups_in, thin_out, written_whole
from scorekeeper.store.database import reading
from scorekeeper.store.models import Player, Setting
from scorekeeper.store.sqlite_files import copy_database, is_sound

LARGEST_BACKUP = 150 * 1024 * 1024
WAIT_FOR_ANOTHER_SECONDS = 60


def backup_folder() -> Path:
    return Path(current_app.instance_path) / "backups"


def club_mark() -> str | None:
    """Differs after every change. None for a club with nothing in it yet."""
    with reading() as session:
        revision = session.scalar(select(Setting.value).where(Setting.key == "revision"))
        state = revision or session.scalar(select(Player.id).limit(1))
    return hashlib.sha256(state.encode()).hexdigest()[:10] if state else None


def back_up(reason: str) -> None:
    """Call this before a risky step, which must not go ahead if it raises. `reason` is a word or two: "import"."""
    try:
        _latest_or_new(reason)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise Refused(
            f"Nothing was changed, because a backup could not be made first in {backup_folder()}: {cause}. "
            "Check that the disk has room and that the folder can be written to."
        ) from None


def back_up_if_possible(reason: str) -> None:
    """For after play, when a failure must stop nothing."""
    try:
        back_up(reason)
    except Refused as refusal:
        current_app.logger.warning(refusal.message)


def _latest_or_new(reason: str) -> Backup | None:
    if (mark := club_mark()) is None:
        return None
    folder = backup_folder()
    folder.mkdir(exist_ok=True)
    with FileLock(folder.with_suffix(".lock"), timeout=WAIT_FOR_ANOTHER_SECONDS):
        earlier = backups_in(folder)
        if earlier and earlier[0].mark == mark and is_sound(earlier[0].path):
            return earlier[0]
        name = backup_name(earlier[0].serial + 1 if earlier else 1, reason, mark, ".sqlite3")
        with written_whole(folder / name) as partial:
            copy_database(folder.parent / DATABASE_FILE, partial)
        thin_out(folder)
        return backups_in(folder)[0]
