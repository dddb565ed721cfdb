"""Another copy of a club: a temporary SQLite database, which is read through the same models as the real one."""

import shutil
import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp

from sqlalchemy import MetaData, NullPool, create_engine, event
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from scorekeeper.game.refusal import Refused
from scorekeeper.store.checked_rows import checked_rows
from scorekeeper.store.database import reading
from scorekeeper.store.faults import explain_fault
from scorekeeper.store.migrations import known_revisions, migrate
from scorekeeper.store.models import Base
from scorekeeper.store.rows import Rows, add_rows, read_rows, schema_of


class Scratch:
    """Its file goes when nothing refers to it any more."""

    def __init__(self) -> None:
        self._name = folder = mkdtemp(prefix="scorekeeper-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)

        def connect() -> sqlite3.Connection:
            connection = sqlite3.connect(Path(folder, "copy.sqlite3"))
            connection.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
            return connection

        self._engine = create_engine("sqlite://", creator=connect, poolclass=NullPool)
        event.listen(self._engine, "handle_error", explain_fault)

    @classmethod
    def of(cls, rows: Rows) -> "Scratch":
        copy = cls()
        Base.metadata.create_all(copy._engine)
        copy._fill(rows, Base.metadata)
        return copy

    @classmethod
    def of_this_club(cls) -> "Scratch":
        """Slow work is done on this, since a commit to the club waits for its readers."""
        with reading() as session:
            rows = read_rows(session.connection())
        return cls.of(rows)

    @classmethod
    def from_outside(cls, revision: str, plain: object) -> "Scratch":
        """The rows are checked, and older ones go through the same migrations as a database does."""
        if revision not in known_revisions():
            raise Refused("It does not say which version of the scorekeeper wrote it.")
        if revision == known_revisions()[-1]:
            return cls.of(checked_rows(plain))
        copy = cls()
        migrate(copy._engine, revision)
        with copy._engine.connect() as connection:
            schema = schema_of(connection)
        copy._fill(checked_rows(plain, schema), schema)
        migrate(copy._engine)
        return copy

    def _fill(self, rows: Rows, schema: MetaData) -> None:
        with self._engine.begin() as connection:
            try:
                add_rows(connection, rows, schema)
            except IntegrityError as error:
                raise Refused(f"Two of its rows have the same key ({error.orig}).") from None
            if lost := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise Refused(f"Its {lost.table} point to a row that is not among its {lost.parent}.")

    @contextmanager
    def session(self) -> Iterator[Session]:
        # A file's ids can't be trusted to mean the rules that they mean here, so caches tell it apart.
        with Session(self._engine, info={"copy": self._name}) as session, session.begin():
            yield session

    def rows(self) -> Rows:
        with self._engine.connect() as connection:
            return read_rows(connection)
