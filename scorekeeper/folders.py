"""Where the program's own files and the club's data are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
PRESETS = _PACKAGE / "presets"
DATABASE_FILE = "scores.sqlite3"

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
    return platformdirs.user_data_path("Hand and Foot Scorekeeper", appauthor=False)


def holds_a_club(folder: Path) -> bool:
    return bool(os.environ.get("DATABASE_URL")) or (folder / DATABASE_FILE).exists()
