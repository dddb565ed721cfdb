"""A folder of backups: how its files are named, written whole, and thinned out."""

import datetime
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex

from scorekeeper.folders import patiently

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
