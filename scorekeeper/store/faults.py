"""Says in plain words why the database could not be used. The transaction is rolled back, so nothing is harmed."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.engine import ExceptionContext

from scorekeeper.game.refusal import Refused

_FULL = "The disk is full. Make some room on it, and try again."
_READ_ONLY = (
    "The scores' folder can't be written to. Make it writable, or plug its drive back in, and try again."
)
WAIT_FOR_LOCK_SECONDS = 5
"""Short enough that a tablet hears why its save must wait before it gives up on the connection."""
BUSY = "The scores are busy, or open in another program. Wait a moment or close that program, and try again."
_FAILING = "The disk could not be read or written. Check that it is plugged in and has room, and try again."
_UNREACHABLE = "The database can't be reached. Check that it is running and that DATABASE_URL is right."

_SQLITE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_LOCKED: BUSY,
    sqlite3.SQLITE_IOERR: _FAILING,
}
_POSTGRESQL = {"53100": _FULL, "25006": "The database is read-only just now. Try again later.", "55P03": BUSY}


class StorageFault(Refused):
    """Nothing was wrong with what was sent, so the same thing can be sent again."""


def explain_fault(context: ExceptionContext) -> StorageFault | None:
    """For the engine's `handle_error` event, which raises what this returns in place of the driver's error."""
    error = context.original_exception
    if context.is_pre_ping:
        return None
    if isinstance(error, sqlite3.Error):
        message = _SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    elif context.is_disconnect or context.connection is None:
        message = _UNREACHABLE if isinstance(error, context.dialect.loaded_dbapi.Error) else None
    else:
        message = _POSTGRESQL.get(getattr(error, "sqlstate", None) or "")
    return StorageFault(message) if message else None


def cause_of(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


@contextmanager
def file_faults(failed: str, advice: str = "", *also: type[Exception]) -> Iterator[None]:
    """A file that can't be read or written inside is refused with what `failed`, the cause and the advice."""
    faults: tuple[type[Exception], ...] = (OSError, sqlite3.Error, *also)
    try:
        yield
    except faults as error:
        raise Refused(f"{failed}: {cause_of(error)}. {advice}".rstrip()) from None
