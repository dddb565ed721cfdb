"""The connection to the club's database, its two kinds of transaction, and its faults in plain words."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from flask import Flask, current_app
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError
from sqlalchemy.orm import Session

from scorekeeper.folders import DATABASE_FILE
from scorekeeper.game.refusal import Refused, StorageFault
from scorekeeper.store import stamps  # noqa: F401 (importing it hooks every session)
from scorekeeper.store.models import Base

_FULL = "The disk is full. Make some room on it, and try again."
_READ_ONLY = (
    "The scores' folder can't be written to. Make it writable, or plug its drive back in, and try again."
)
WAIT_FOR_LOCK_SECONDS = 5
"""Short enough that a tablet hears why its save must wait before it gives up on the connection."""
_BUSY = "The scores are busy, or open in another program. Wait a moment or close that program, and try again."
_FAILING = "The disk could not be read or written. Check that it is plugged in and has room, and try again."
_UNREACHABLE = "The database can't be reached. Check that it is running and that DATABASE_URL is right."

_SQLITE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_LOCKED: _BUSY,
    sqlite3.SQLITE_IOERR: _FAILING,
}
_POSTGRESQL = {
    "53100": _FULL,
    "25006": "The database is read-only just now. Try again later.",
    "55P03": _BUSY,
}
_WRITERS_LOCK_ID = 8642

db = SQLAlchemy(metadata=Base.metadata, session_options={"expire_on_commit": False})

# Writers queue here in turn, which is quicker than SQLite's sleep and retry. Safety does not rest on it.
_writers = threading.Lock()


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


def database_url(folder: Path) -> URL:
    """The SQLite file in the folder, unless DATABASE_URL names a PostgreSQL database."""
    if not (given := os.environ.get("DATABASE_URL")):
        return URL.create("sqlite", database=str(folder / DATABASE_FILE))
    url = None
    with suppress(ArgumentError, ValueError):
        url = make_url(given)
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        raise Refused("DATABASE_URL must look like postgresql://user:password@host/database.")
    if not find_spec("psycopg"):
        raise Refused(
            'DATABASE_URL is set, but the PostgreSQL driver is missing. Install the "postgres" extra.'
        )
    return url.set(drivername="postgresql+psycopg")


def connect(app: Flask) -> None:
    url = database_url(Path(app.instance_path))
    sqlite = url.get_backend_name() == "sqlite"
    app.config["SQLALCHEMY_DATABASE_URI"] = url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {
        "connect_args": {"timeout" if sqlite else "connect_timeout": WAIT_FOR_LOCK_SECONDS},
        "pool_pre_ping": not sqlite,
        "pool_size": 8,
    }
    db.init_app(app)
    with app.app_context():
        if sqlite:
            event.listen(db.engine, "connect", _prepare_sqlite)
        event.listen(db.engine, "begin", _begin)
        event.listen(db.engine, "handle_error", explain_fault)


def club_folder() -> Path:
    return Path(current_app.instance_path)


def on_sqlite() -> bool:
    return db.engine.dialect.name == "sqlite"


def _prepare_sqlite(connection: Any, _record: object) -> None:
    # The driver's own transactions begin only at the first write, which loses concurrent updates.
    connection.isolation_level = None
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = EXTRA")
    connection.execute("PRAGMA fullfsync = ON")


def _begin(connection: Connection) -> None:
    """Writers take turns across all processes, and a reader sees one moment."""
    writes = connection.get_execution_options().get("writes")
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
    elif writes:
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{WAIT_FOR_LOCK_SECONDS}s'")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK_ID})")
    else:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")


@contextmanager
def reading() -> Iterator[Session]:
    """One consistent view of the club. Inside another transaction it joins that one."""
    session = db.session()
    if session.in_transaction():
        yield session
    else:
        with session:
            session.connection()
            yield session


@contextmanager
def writing() -> Iterator[Session]:
    """All or nothing, and on the disk when the block ends. Inside another `writing` it joins that one."""
    session = db.session()
    if session.in_transaction():
        if not session.connection().get_execution_options().get("writes"):
            raise RuntimeError("A transaction that began by reading can't go on to write.")
        yield session
        return
    if not _writers.acquire(timeout=WAIT_FOR_LOCK_SECONDS):
        raise StorageFault(_BUSY)
    try:
        with session:
            session.connection(execution_options={"writes": True})
            yield session
            session.commit()
    finally:
        _writers.release()
