"""Another copy of a club: its rows are checked against the schema, and read through a temporary database."""

import datetime
import shutil
import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from tempfile import mkdtemp
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter, ValidationError
from sqlalchemy import Column, MetaData, NullPool, Table, create_engine, event, types
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session
from typing_extensions import TypedDict

from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.store.database import explain_fault, reading
from scorekeeper.store.migrations import known_revisions, migrate
from scorekeeper.store.models import Base
from scorekeeper.store.rows import Row, Rows, add_rows, club_tables, read_rows, schema_of, without_secrets

_LONGEST_TEXT = 100_000
_LONGEST_KEY = 600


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


def checked_rows(plain: object, schema: MetaData = Base.metadata) -> Rows:
    """The reverse of `as_plain`. Each table is converted where it lies, since a large club has many rows."""
    tables = club_tables(schema)
    if not isinstance(plain, dict):
        raise Refused("Its tables are missing.")
    _require_names(plain, {table.name for table in tables}, "table")
    for table in tables:
        plain[table.name] = checked_table(table, plain[table.name])
    return without_secrets(plain)


def _require_names(given: Row, wanted: set[str], kind: str) -> None:
    if missing := wanted - given.keys():
        raise Refused(f"The {kind} {quoted(min(missing))} is missing.")
    if unknown := given.keys() - wanted:
        raise Refused(f"The {kind} {quoted(min(unknown))} is not known.")


def checked_table(table: Table, rows: object) -> list[Row]:
    """The values as the database takes them."""
    try:
        return _adapter(table).validate_python(rows)
    except ValidationError as error:
        fault = error.errors()[0]
    if len(fault["loc"]) < 2 or not isinstance(rows, list):
        raise Refused(f"Its {table.name} are not a list of rows.")
    at, name = int(fault["loc"][0]), fault["loc"][1]
    _require_names(rows[at], set(table.columns.keys()), f"{table.name} column")
    raise Refused(f"{table.name}, row {at + 1:,}: {quoted(fault['input'])} can't be its {name}.")


@lru_cache(64)
def _adapter(table: Table) -> TypeAdapter[list[Row]]:
    columns = {c.name: _type_of(c) | None if c.nullable else _type_of(c) for c in table.columns}
    row = TypedDict("row", columns)  # type: ignore[misc]
    rows: Any = Annotated[list[row], Field(fail_fast=True)]
    return TypeAdapter(rows, config=ConfigDict(strict=True, extra="forbid"))


def _type_of(column: Column[Any]) -> Any:
    if kind := next((kind for kind in _CHECKED_AS if isinstance(column.type, kind)), None):
        return _CHECKED_AS[kind]
    if column.name == "id":
        return Annotated[str, Field(pattern="^[A-Za-z0-9_-]{1,64}$")]
    # PostgreSQL can't index a long text.
    longest = _LONGEST_KEY if column.primary_key or column.unique or column.index else _LONGEST_TEXT
    return Annotated[str, Field(max_length=longest, pattern=r"^[^\x00]*$")]


def _moment(text: str) -> datetime.datetime:
    moment = datetime.datetime.fromisoformat(text)
    # Windows can't put a moment outside these years on the laptop's clock.
    if moment.tzinfo or not 1970 <= moment.year < 3000:
        raise ValueError(text)
    return moment


_CHECKED_AS: dict[type, Any] = {
    types.Boolean: bool,
    types.BigInteger: Annotated[int, Field(gt=-(2**53), lt=2**53)],
    types.Integer: Annotated[int, Field(gt=-(2**31), lt=2**31)],
    types.DateTime: Annotated[str, AfterValidator(_moment)],
    types.Date: Annotated[str, AfterValidator(datetime.date.fromisoformat)],
    types.Time: Annotated[str, AfterValidator(datetime.time.fromisoformat)],
    types.JSON: dict | list,
}
