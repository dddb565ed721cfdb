"""Copies and checks a SQLite database as a file, without the app's own connections."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from scorekeeper.store.faults import WAIT_FOR_LOCK_SECONDS

LEFT_OUT = ("links", "devices", "drafts", "draft_senders")
"""Tables that belong to one install, and go into no backup or export."""
SECRET = "secret"
"""So does every setting whose key starts with this."""


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Never creates the file. It is opened for writing so that SQLite can roll back a save that was cut short."""
    path.stat()
    with closing(sqlite3.connect(path, timeout=WAIT_FOR_LOCK_SECONDS, isolation_level=None)) as connection:
        yield connection


def damage_in(connection: sqlite3.Connection, *, thorough: bool = True) -> str | None:
    """What SQLite finds wrong. A locked or unreadable file is not a damaged one, so those errors pass through."""
    try:
        (found,) = connection.execute(f"PRAGMA {'integrity' if thorough else 'quick'}_check(1)").fetchone()
    except UnicodeDecodeError:
        return "its list of tables can't be read"
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if code not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise
        return str(error)
    return None if found == "ok" else str(found).splitlines()[-1]


def is_sound(path: Path) -> bool:
    try:
        with opened(path) as connection:
            return path.stat().st_size > 0 and damage_in(connection, thorough=False) is None
    except (OSError, sqlite3.Error):
        return False


def copy_database(source: Path, target: Path) -> str | None:
    """Write a checked copy that holds no secret, not even in its free pages, or say how the source is damaged."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        with opened(source) as live:
            # `backup` would wait for ever on a locked file, where a query gives up.
            live.execute("BEGIN")
            live.execute("SELECT count(*) FROM sqlite_master").fetchone()
            live.backup(copy)
        if damage := damage_in(copy):
            return damage
        # Before an upgrade, the database may lack some of them.
        tables = {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}
        for table in tables.intersection(LEFT_OUT):
            copy.execute(f"DELETE FROM {table}")
        copy.execute("DELETE FROM settings WHERE key LIKE ?", (f"{SECRET}%",))
        copy.execute("VACUUM INTO ?", (str(target),))
    with opened(target) as written:
        if damage_in(written, thorough=False):
            raise OSError("what was written does not read back")
    return None
