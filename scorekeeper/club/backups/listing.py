"""The files that a person can pick in the browser: the backups made here, and one just handed in."""

import datetime
import hashlib
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from cachetools import LRUCache, cached

from scorekeeper.club.backups.automatic import backup_folder, club_folder, second_folder
from scorekeeper.club.backups.club_files import OtherCopy, read_other_copy
from scorekeeper.club.backups.restoring import Holdings, holdings
from scorekeeper.club.records.lookup import Missing
from scorekeeper.game.refusal import Refused
from scorekeeper.store.backup_folder import Backup, backups_in, written_whole
from scorekeeper.store.faults import cause_of

_HANDED_IN_KEPT_SECONDS = 24 * 60 * 60
_OCCASIONS = {
    "start": "When the scorekeeper started",
    "play": "After play",
    "meeting": "After a meeting",
    "request": "When you asked",
    "import": "Before an import or a merge",
    "merge": "Before merging two players",
    "rescoring": "Before re-scoring",
    "recount": "Before adding games up again",
    "restore": "Before a restore",
    "upgrade": "Before an upgrade",
}


@dataclass(frozen=True)
class ListedBackup:
    """`name` is what `kept_copy` takes."""

    name: str
    at: datetime.datetime
    occasion: str


@cached(LRUCache(1), lambda content: hashlib.sha256(content).digest(), threading.Lock())
def _read_copy(content: bytes) -> OtherCopy:
    """Checking a large club takes seconds, and choosing, looking and restoring are three requests."""
    return read_other_copy(content)


def _backups() -> list[Backup]:
    second = second_folder()
    both = backups_in(backup_folder()) + (backups_in(second) if second else [])
    return sorted(both, key=lambda backup: backup.serial, reverse=True)


def _listed(backup: Backup) -> ListedBackup:
    return ListedBackup(backup.path.name, backup.at, _OCCASIONS.get(backup.reason, "Before a change"))


def listed_backups() -> list[ListedBackup]:
    """The backups here and in the second folder, the latest first."""
    return list(dict.fromkeys(map(_listed, _backups())))


def latest_good_backup() -> tuple[ListedBackup, Holdings] | None:
    """The latest that passes every check. It is handed in, as its namesake in the other folder may not."""
    for backup in _backups():
        with suppress(Refused, OSError):
            name = hand_in_copy(backup.path.read_bytes())
            return replace(_listed(backup), name=name), holdings(kept_copy(name).club)
    return None


def hand_in_copy(content: bytes) -> str:
    """As `hand_in`, for a backup or an export. One that is not sound is refused."""
    _read_copy(content)
    return hand_in(content)


def hand_in(content: bytes) -> str:
    """Keep a file while the person looks at what it holds, and give its name."""
    folder = _handed_in()
    try:
        folder.mkdir(exist_ok=True)
        for path in folder.iterdir():
            if time.time() - path.stat().st_mtime > _HANDED_IN_KEPT_SECONDS:
                path.unlink(missing_ok=True)
        with written_whole(folder / (name := hashlib.sha256(content).hexdigest()[:20])) as partial:
            partial.write_bytes(content)
    except OSError as error:
        raise Refused(f"The file can't be kept in {folder}: {cause_of(error)}.") from None
    return name


def kept_copy(name: str) -> OtherCopy:
    return _read_copy(kept_file(name))


def done_with_copy() -> None:
    """Frees the memory that the last file takes."""
    _read_copy.cache_clear()


def kept_file(name: str) -> bytes:
    paths = [_handed_in() / name] if re.fullmatch("[0-9a-f]{20}", name) else []
    for path in paths or (backup.path for backup in _backups() if backup.path.name == name):
        with suppress(OSError):
            return path.read_bytes()
    raise Missing("That file is no longer here. Go to Backups, and choose it again.")


def _handed_in() -> Path:
    return club_folder() / "handed-in"
