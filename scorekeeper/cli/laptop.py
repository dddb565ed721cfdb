"""What a laptop's system needs before and while it serves."""

import filecmp
import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

from flask import Flask, request

from scorekeeper.club.access.pairing import Role
from scorekeeper.club.opening import require_stopped, servers_on, starting_lock
from scorekeeper.folders import ALSO_FOUND, DATABASE_FILE, left_in_app_data, patiently, windows_folder
from scorekeeper.web.access import visitor
from scorekeeper.web.addresses import from_another_device
from scorekeeper.web.replies import from_script

_CONNECTIONS = 450
"""A browser holds several open, and Windows can watch no more than 512."""
_OPEN_FILES = 1024
_AWAKE_SECONDS = 60 * 60
"""Longer than any round, during which nobody touches a tablet."""


def bring_over(folder: Path) -> Path:
    """Copy a club that is still in Windows' AppData to the user's home. Gives the folder to use."""
    if sys.platform != "win32" or folder not in left_in_app_data():
        return folder
    with starting_lock(folder):
        if places := left_in_app_data():
            require_stopped([one for place in places for one in servers_on(place)], "The scores need moving.")
            partial = windows_folder().with_suffix(".partial")
            shutil.rmtree(partial, ignore_errors=True)
            # The Store's Python sees its own folder in both places.
            others = [place for place in places if place != folder and not _same_scores(place, folder)]
            targets = {place: partial / ALSO_FOUND / str(number) for number, place in enumerate(others, 1)}
            try:
                for place, target in ({folder: partial} | targets).items():
                    shutil.copytree(place, target, ignore=shutil.ignore_patterns("running", "*.lock"))
                patiently(lambda: partial.rename(windows_folder()))
            except OSError:
                # The game goes on from the old place, and the next start tries again.
                return folder
    return windows_folder()


def _same_scores(one: Path, other: Path) -> bool:
    return bool(filecmp.cmpfiles(one, other, [DATABASE_FILE], shallow=False)[0])


def connection_limit() -> int:
    """macOS allows a program 256 open files unless it asks for more, and a connection may need two."""
    if sys.platform == "win32":
        return _CONNECTIONS
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < _OPEN_FILES:
        allowed = min(most, _OPEN_FILES) if most > 0 else _OPEN_FILES
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
        return min(_CONNECTIONS, allowed // 2 - 32)
    return _CONNECTIONS


@contextmanager
def awake_during_play(app: Flask) -> Iterator[None]:
    """A page that only asks for news, or a TV that is left on, keeps nothing awake."""
    touched, until = threading.Event(), 0.0

    @app.before_request
    def notice_play() -> None:
        nonlocal until
        by_hand = request.method == "POST" or not from_script()
        if by_hand and from_another_device() and (device := visitor()) and device.role is not Role.VIEWER:
            until = monotonic() + _AWAKE_SECONDS
            touched.set()

    def hold() -> None:
        while touched.wait() and until >= 0:
            from wakepy import keep

            touched.clear()
            # Windows ties the request to the thread that made it.
            with keep.running(on_fail="pass"):
                while (left := until - monotonic()) > 0:
                    touched.wait(left)
                    touched.clear()
            if until < 0:
                return

    threading.Thread(target=hold, name="awake", daemon=True).start()
    try:
        yield
    finally:
        until = -1
        touched.set()
