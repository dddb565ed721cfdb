"""Backs the club up while the server runs: at the start, once play has paused, and at the end."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from flask import Flask

from scorekeeper.club.backups.automatic import (
    back_up_if_possible,
    club_mark,
    copy_to_second_folder,
)

_LOOK_EVERY_SECONDS = 30
_PAUSE_SECONDS = 10 * 60
_LONGEST_WAIT_SECONDS = 60 * 60


@dataclass
class _Play:
    """Tells when a backup is due, from the club's mark as time passes."""

    mark: str | None
    first_change: float | None = None
    last_change: float = 0

    def is_due(self, mark: str | None, now: float) -> bool:
        if mark != self.mark:
            self.mark, self.last_change = mark, now
            self.first_change = now if self.first_change is None else self.first_change
        if self.first_change is None:
            return False
        if now - self.last_change < _PAUSE_SECONDS and now - self.first_change < _LONGEST_WAIT_SECONDS:
            return False
        self.first_change = None
        return True


@contextmanager
def backing_up(app: Flask) -> Iterator[None]:
    """The work is done in a thread, so that the first page does not wait for it."""
    stopped = threading.Event()
    thread = threading.Thread(target=_watch, args=(app, stopped), name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


def _watch(app: Flask, stopped: threading.Event) -> None:
    play = _Play(None)
    with _carrying_on(app):
        play.mark = club_mark()
        back_up_if_possible("start")
    while not stopped.wait(_LOOK_EVERY_SECONDS):
        with _carrying_on(app):
            # The wall clock counts the hours for which a laptop's lid was shut.
            if play.is_due(club_mark(), time.time()):
                back_up_if_possible("play")
            elif play.first_change is None:
                # The stick may have been plugged in, or emptied, since.
                with suppress(OSError):
                    copy_to_second_folder()
    with _carrying_on(app):
        back_up_if_possible("play")


@contextmanager
def _carrying_on(app: Flask) -> Iterator[None]:
    """One failure, such as a locked database, must not end the backups for good."""
    try:
        with app.app_context():
            yield
    except Exception:
        app.logger.exception("A backup could not be made.")
