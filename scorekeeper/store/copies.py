"""What this install remembers of its copies elsewhere. It is a file, so it outlasts a restore or damage."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from scorekeeper.store.backup_folder import written_whole

_FILE = "copies.json"


@dataclass(frozen=True)
class Copies:
    """`at` (a Unix time) and `mark` are those of the last copy that left, and `to` says how it left."""

    second_folder: str = ""
    folder_name: str = ""
    """This install's own folder inside the one chosen, so that two laptops can share a stick."""
    at: float = 0.0
    mark: str = ""
    to: str = ""


def read_copies(folder: Path) -> Copies:
    try:
        kept = json.loads((folder / _FILE).read_bytes())
        return Copies(**{key: type(blank)(kept.get(key, blank)) for key, blank in asdict(Copies()).items()})
    except (OSError, ValueError, TypeError, AttributeError):
        return Copies()


def note_copies(folder: Path, **changes: Any) -> None:
    with FileLock(folder / "copies.lock", timeout=10):
        before = read_copies(folder)
        if (after := replace(before, **changes)) != before:
            with written_whole(folder / _FILE) as partial:
                partial.write_text(json.dumps(asdict(after)), encoding="utf-8")
