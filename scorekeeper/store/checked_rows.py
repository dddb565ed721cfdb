"""Checks rows from outside against the schema: its tables and columns, and their types and sizes."""

import datetime
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter, ValidationError
from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Integer,
    MetaData,
    Table,
    Time,
)
from typing_extensions import TypedDict

from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.store.models import Base
from scorekeeper.store.rows import Row, Rows, club_tables, without_secrets

_LONGEST_TEXT = 100_000
_LONGEST_KEY = 600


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
    match column.type:
        case Boolean():
            return bool
        case Integer():
            most = 2**53 if isinstance(column.type, BigInteger) else 2**31
            return Annotated[int, Field(gt=-most, lt=most)]
        case DateTime():
            return Annotated[str, AfterValidator(_moment)]
        case Date():
            return Annotated[str, AfterValidator(datetime.date.fromisoformat)]
        case Time():
            return Annotated[str, AfterValidator(datetime.time.fromisoformat)]
        case JSON():
            return dict | list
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
