"""Finds the USB sticks and other drives that are plugged in."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

MOUNTED_UNDER = (Path("/Volumes"), Path("/media"), Path("/run/media"), Path("/mnt"))
_REMOVABLE, _FIXED = 2, 3


def removable_drives() -> list[tuple[Path, str]]:
    """Those that can be written to, each with a name for people."""
    return [(path, name) for path, name in _drives() if os.access(path, os.W_OK)]


def is_on_same_disk(one: Path, other: Path) -> bool:
    try:
        return one.stat().st_dev == other.stat().st_dev
    except OSError:
        return False


if sys.platform == "win32":
    import ctypes
    from string import ascii_uppercase

    def _drives() -> Iterator[tuple[Path, str]]:
        windows, label = ctypes.windll.kernel32, ctypes.create_unicode_buffer(261)
        for letter in ascii_uppercase[3:]:
            root = f"{letter}:\\"
            # A USB hard disk calls itself fixed. An empty card reader has no volume.
            if windows.GetDriveTypeW(root) in (_REMOVABLE, _FIXED) and windows.GetVolumeInformationW(
                root, label, len(label), None, None, None, None, 0
            ):
                yield Path(root), f"{label.value or 'Drive'} ({letter}:)"

else:

    def _drives() -> Iterator[tuple[Path, str]]:
        for folder in MOUNTED_UNDER:
            for path in _inside(folder):
                # Linux puts a folder for each user in between.
                found = [path] if os.path.ismount(path) else filter(os.path.ismount, _inside(path))
                yield from ((drive, drive.name) for drive in found)

    def _inside(folder: Path) -> list[Path]:
        with suppress(OSError):
            return sorted(p for p in folder.iterdir() if not p.is_symlink() and not p.name.startswith("."))
        return []
