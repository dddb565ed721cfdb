"""The files beside the database, which are written whole: a folder of backups, and this install's own state."""

import datetime
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from secrets import token_hex
from typing import Any

from filelock import FileLock
from pydantic import TypeAdapter

from scorekeeper.folders import patiently
from scorekeeper.store.database import club_folder

_LATEST_KEPT = 20
_DAYS_KEPT = 14
_MONTHS_KEPT = 12
ALWAYS_KEPT = ("restore", "upgrade")
"""The backup made before one of these may be the only copy of what it replaced."""

_NAME = re.compile(r"scores_(\d{4}-\d\d-\d\d_\d{4})_(\d+)_([a-z-]+)_(\w+)\.(?:sqlite3|json)", re.ASCII)
_CLOCK = "%Y-%m-%d_%H%M"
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
_STATE_FILE = "copies.json"


@dataclass(frozen=True)
class Backup:
    """`serial` orders them, since an old laptop's clock may not. `mark` tells one state of the club from another."""

    path: Path
    at: datetime.datetime
    serial: int
    reason: str
    mark: str

    @property
    def occasion(self) -> str:
        return _OCCASIONS.get(self.reason, "Before a change")


def backups_in(folder: Path) -> list[Backup]:
    """The latest first. Files with other names are none of our business."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            if name := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    at = datetime.datetime.strptime(name[1], _CLOCK)
                    found.append(Backup(path, at, int(name[2]), name[3].replace("-", " "), name[4]))
    return sorted(found, key=lambda backup: backup.serial, reverse=True)


def backup_name(at: datetime.datetime, serial: int, reason: str, mark: str, suffix: str) -> str:
    words = "-".join(re.findall("[a-z]+", reason.lower()))[:40] or "backup"
    return f"scores_{at:{_CLOCK}}_{serial}_{words}_{mark}{suffix}"


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Gives a path to write to, which takes the place of `path` only once it is all on the disk."""
    partial = path.with_name(f".{token_hex(4)}.partial")

    def finish() -> None:
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(path)

    try:
        yield partial
        patiently(finish)
    finally:
        with suppress(OSError):
            partial.unlink()


def thin_out(folder: Path) -> None:
    """Keeps the latest, and the last of each recent day and month and of every year. Idle ones don't count."""
    backups = backups_in(folder)
    kept = {*backups[:_LATEST_KEPT], *(backup for backup in backups if backup.reason in ALWAYS_KEPT)}
    for period, most in (("%Y-%m-%d", _DAYS_KEPT), ("%Y-%m", _MONTHS_KEPT), ("%Y", None)):
        last_of: dict[str, Backup] = {}
        for backup in backups:
            last_of.setdefault(backup.at.strftime(period), backup)
        kept.update(list(last_of.values())[:most])
    # What a crash left half written goes too, so nothing else may be writing here.
    for path in (*(backup.path for backup in set(backups) - kept), *folder.glob(".*.partial*")):
        with suppress(OSError):
            path.unlink()


@dataclass(frozen=True)
class LocalState:
    """What outlasts a restore or damage. `at` (a Unix time), `mark` and `to` tell of the last copy that left."""

    second_folder: str = ""
    folder_name: str = ""
    """This install's own folder inside the one chosen, so that two laptops can share a stick."""
    at: float = 0.0
    mark: str = ""
    to: str = ""
    written: dict[str, str] = field(default_factory=dict)
    """A digest of each spreadsheet or PDF that a command wrote, by a digest of its path."""
    address: str = ""
    """The one at which tablets reach this laptop."""
    time_zone: str = ""
    """A hosted club's own, which is seldom its server's."""


_STATE = TypeAdapter(LocalState)


def read_state(folder: Path | None = None) -> LocalState:
    try:
        return _STATE.validate_json(((folder or club_folder()) / _STATE_FILE).read_bytes())
    except (OSError, ValueError):
        return LocalState()


def note_state(**changes: Any) -> None:
    with FileLock(club_folder() / "copies.lock", timeout=10):
        before = read_state()
        if (after := replace(before, **changes)) != before:
            with written_whole(club_folder() / _STATE_FILE) as partial:
                partial.write_bytes(_STATE.dump_json(after))
