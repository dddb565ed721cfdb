"""What this install remembers beside the scores. It is a file, so it outlasts a restore or damage."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from filelock import FileLock
from pydantic import TypeAdapter

from scorekeeper.store.backup_folder import written_whole
from scorekeeper.store.database import club_folder

_FILE = "copies.json"


@dataclass(frozen=True)
class LocalState:
    """`at` (a Unix time) and `mark` are those of the last copy that left, and `to` says how it left."""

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
        return _STATE.validate_json(((folder or club_folder()) / _FILE).read_bytes())
    except (OSError, ValueError):
        return LocalState()


def note_state(**changes: Any) -> None:
    with FileLock(club_folder() / "copies.lock", timeout=10):
        before = read_state()
        if (after := replace(before, **changes)) != before:
            with written_whole(club_folder() / _FILE) as partial:
                partial.write_bytes(_STATE.dump_json(after))
