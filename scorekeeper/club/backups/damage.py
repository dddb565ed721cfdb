"""Notices a damaged database when a club is opened, and keeps it aside."""

import datetime
from contextlib import suppress
from functools import partial
from pathlib import Path

from scorekeeper.folders import DATABASE_FILE, patiently
from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import club_folder, file_faults
from scorekeeper.store.files import backups_in, read_state
from scorekeeper.store.models import new_id
from scorekeeper.store.sqlite_files import damage_in, opened

_NOTE = "needs-restoring.txt"
_DOUBT = "check-thoroughly.txt"
_IS_OURS = "SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'"
_ALWAYS_THOROUGH_BELOW = 4_000_000
"""A larger database has its indexes checked only once there is a doubt, since that would slow every start."""


class Damaged(Refused):
    """The club's database can't be trusted."""


def awaits_restore() -> bool:
    """True from when a damaged database is kept aside until a person has chosen what takes its place."""
    return (club_folder() / _NOTE).exists()


def kept_aside() -> Path:
    """Where the damaged database whose restore is awaited should be."""
    name = (club_folder() / _NOTE).read_text().rpartition("/")[2].strip()
    return club_folder() / "damaged" / name / DATABASE_FILE


def stop_awaiting_restore() -> None:
    (club_folder() / _NOTE).unlink(missing_ok=True)


def cast_doubt() -> None:
    """Have the next start look harder."""
    with suppress(OSError):
        (club_folder() / _DOUBT).touch()


def is_in_doubt() -> bool:
    return (club_folder() / _DOUBT).exists()


def require_sound(folder: Path) -> None:
    if awaits_restore() or _is_damaged(folder):
        raise Damaged(
            f"The scores in {folder} are damaged or missing, so nothing was done. Run scorekeeper serve, "
            "which offers the latest good backup, or scorekeeper restore FILE."
        )


def keep_aside_if_damaged(folder: Path, running_at: list[str]) -> None:
    """An empty database then takes its place, so that the laptop can pair and be offered a backup."""
    if not _is_damaged(folder):
        return
    if running_at:
        cast_doubt()
        raise Damaged(
            f"The scores in {folder} are damaged. Stop the scorekeeper that is running at {running_at[0]} "
            "(under More), and try again."
        )
    aside = folder / "damaged" / f"{datetime.datetime.now():%Y-%m-%d_%H%M}_{new_id()[:4]}"
    try:
        if not awaits_restore():
            advice = f"Start the scorekeeper to restore the scores. See damaged/{aside.name}\n"
            (folder / _NOTE).write_text(advice)
        # The journal goes first: left behind, it would be played back into the new database.
        for path in sorted(folder.glob(f"{DATABASE_FILE}*"), reverse=True):
            aside.mkdir(parents=True, exist_ok=True)
            patiently(partial(path.replace, aside / path.name))
    except OSError as error:
        raise Damaged(
            f"The scores in {folder} are damaged, and can't be moved aside: {error.strerror}. "
            "Close any other copy of the scorekeeper, and try again."
        ) from None


def _is_damaged(folder: Path) -> bool:
    path = folder / DATABASE_FILE
    advice = "Close any other program that is using them, and check that the folder can be written to."
    with file_faults(f"The scores in {folder} can't be opened", advice):
        if path.exists():
            size = path.stat().st_size
            with opened(path) as connection:
                if damage_in(connection, thorough=size < _ALWAYS_THOROUGH_BELOW or is_in_doubt()):
                    return True
                ours = connection.execute(_IS_OURS).fetchall()
            with suppress(OSError):
                (folder / _DOUBT).unlink()
            # SQLite reads a file of one byte as empty. A first start that was cut short is rolled back to none.
            if ours or (size and path.stat().st_size):
                return not ours
    # SQLite would take an emptied or missing file for a new club.
    return once_held_scores(folder)


def once_held_scores(folder: Path) -> bool:
    """Whether there are backups of it, here or elsewhere."""
    return bool(backups_in(folder / "backups") or read_state(folder).mark)
