"""A SQLite database as a file, without the app's own connections: copies it, checks it and reads its rows."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import WAIT_FOR_LOCK_SECONDS
from scorekeeper.store.migrations import known_revisions
from scorekeeper.store.rows import LEFT_OUT, SECRET, Row, Rows

SQLITE_START = b"SQLite format 3\0"
_LEAST_BYTES_A_ROW = 80
"""A club's smallest rows take 100 with their index. A fixed number of rows is one that a club could outgrow."""
_LONGEST_VALUE = 10_000_000
_READING_SECONDS = 60
_LONGEST_GAP = 20_000

ReadJson = Callable[[str], Any]


def opened(path: Path) -> AbstractContextManager[sqlite3.Connection]:
    """Never creates the file. It is opened for writing so that SQLite can roll back a save that was cut short."""
    path.stat()
    return closing(sqlite3.connect(path, timeout=WAIT_FOR_LOCK_SECONDS, isolation_level=None))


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
    with suppress(OSError, sqlite3.Error), opened(path) as connection:
        return path.stat().st_size > 0 and damage_in(connection, thorough=False) is None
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


class Foreign(Refused):
    """The file was not written by this program."""


def rows_in_backup(content: bytes, read_json: ReadJson) -> tuple[str, Rows]:
    """Its schema's revision, and its rows as an export would hold them. They are not checked yet."""
    with TemporaryDirectory(prefix="scorekeeper-") as folder:
        (path := Path(folder, "backup.sqlite3")).write_bytes(content)
        try:
            with closing(sqlite3.connect(path)) as connection:
                return _read(connection, read_json, len(content))
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise Refused(f"It can't be read ({error}).") from None


def _read(connection: sqlite3.Connection, read_json: ReadJson, size: int) -> tuple[str, Rows]:
    deadline = time.monotonic() + _READING_SECONDS + size / 1_000_000
    connection.set_progress_handler(lambda: time.monotonic() > deadline, 10_000)
    connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
    connection.execute("PRAGMA trusted_schema = OFF")
    # Views and virtual tables have no page of their own, and reading one would run the file's code.
    stored = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0")
    names = {name for (name,) in stored if isinstance(name, str) and not name.startswith("sqlite_")}
    if not {"alembic_version", "round_versions"} <= names:
        raise Foreign("It is another program's database.")
    if damage := damage_in(connection):
        raise Refused(f"It can't be read ({damage}).")
    (revision,) = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    rows, room = {}, size // _LEAST_BYTES_A_ROW
    for name in names - {*LEFT_OUT, "alembic_version"}:
        columns = dict(connection.execute("SELECT name, type FROM pragma_table_info(?)", (name,)))
        query = f"SELECT {', '.join(map(_named, columns))} FROM {_named(name)} LIMIT {room + 1}"
        found = connection.execute(query).fetchall()
        if (room := room - len(found)) < 0:
            raise Refused("It holds more rows than a backup of its size can.")
        rows[name] = [_as_exported(columns, values, read_json) for values in found]
    return str(revision), rows


def readable_rows(path: Path, read_json: ReadJson) -> tuple[str, Rows, set[str]]:
    """From a damaged database: its revision, the rows that can be read, and the tables that may have lost some."""
    rows: Rows = {}
    torn = set()
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)) as connection:
        # With this, SQLite opens a file that was cut short.
        connection.execute("PRAGMA writable_schema = ON")
        stored = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        for name in {name for (name,) in stored if not name.startswith("sqlite_")} - set(LEFT_OUT):
            kinds = dict(connection.execute("SELECT name, type FROM pragma_table_info(?)", (name,)))
            rows[name] = []
            for values in _values_in(connection, name):
                try:
                    rows[name].append(_as_exported(kinds, values, read_json))
                except (ValueError, Refused):
                    torn.add(name)
    revisions = [row["version_num"] for row in rows.pop("alembic_version", [])]
    return max(revisions, default=known_revisions()[-1]), rows, torn


def _values_in(connection: sqlite3.Connection, table: str) -> Iterator[tuple[object, ...]]:
    """No values stand for a row that can't be read. A scan ends at a bad page, so then each row is asked for alone."""
    query = f"SELECT * FROM {_named(table)} NOT INDEXED"
    with suppress(sqlite3.Error):
        yield from connection.execute(query).fetchall()
        return
    row_id = last_read = 0
    while (row_id := row_id + 1) < last_read + _LONGEST_GAP:
        try:
            found = connection.execute(f"{query} WHERE rowid = ?", (row_id,)).fetchall()
        except sqlite3.Error:
            continue
        last_read = row_id if found else last_read
        yield from found
    yield ()


def _named(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _as_exported(kinds: dict[str, str], values: tuple[object, ...], read_json: ReadJson) -> Row:
    row = dict(zip(kinds, values, strict=True))
    for column, kind in kinds.items():
        if kind == "JSON" and isinstance(text := row[column], str):
            row[column] = read_json(text)
        elif kind == "BOOLEAN" and row[column] in (0, 1):
            row[column] = bool(row[column])
    return row
