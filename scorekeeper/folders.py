"""Where the program's own files and the club's data are."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
PRESETS = _PACKAGE / "presets"
DATABASE_FILE = "scores.sqlite3"
ALSO_FOUND = "also found"
_PAUSES_FOR_A_HELD_FILE = (0.05, 0.2, 0.5, 1, 1, 2)
_NAME = "Hand and Foot Scorekeeper"

# A wheel carries these inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"


def data_folder(chosen: str | Path | None = None) -> Path:
    """The chosen folder, else `instance/` in a git checkout, else one that a newer download will find too."""
    if chosen := chosen or os.environ.get("SCOREKEEPER_DATA"):
        return Path(chosen).expanduser().resolve()
    if _ROOT != _PACKAGE and (_ROOT / ".git").exists():
        return _ROOT / "instance"
    if sys.platform == "win32":
        return next(iter(left_in_app_data()), windows_folder())
    return platformdirs.user_data_path(_NAME, appauthor=False)


def windows_folder() -> Path:
    """Not in AppData: the Microsoft Store gives each Python its own, and deletes it with that Python."""
    return Path.home() / "Hand and Foot Scores"


def left_in_app_data() -> list[Path]:
    """The clubs that have yet to be brought over from there. The last used is first, unless it was never played in."""
    if windows_folder().exists():
        return []
    usual = platformdirs.user_data_path(_NAME, appauthor=False)
    places = [usual, *usual.parent.glob(f"Packages/PythonSoftwareFoundation.*/LocalCache/Local/{_NAME}")]
    used = {place: [*place.glob(DATABASE_FILE), *place.glob("backups/*")] for place in places}
    return sorted(
        filter(used.get, places),
        key=lambda place: (any(place.glob("backups/*")), max(file.stat().st_mtime for file in used[place])),
        reverse=True,
    )


def holds_a_club(folder: Path) -> bool:
    return bool(os.environ.get("DATABASE_URL")) or (folder / DATABASE_FILE).exists()


def patiently(step: Callable[[], object]) -> None:
    """On Windows a virus scanner holds a new file for a moment, and it can't be opened or renamed till then."""
    for pause in _PAUSES_FOR_A_HELD_FILE:
        with suppress(PermissionError):
            step()
            return
        time.sleep(pause)
    step()
