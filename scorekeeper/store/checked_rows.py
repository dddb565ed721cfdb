"""Checks rows from outside against the schema: columns, types, sizes, unique keys and references."""

import datetime
import re
from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Integer,
    MetaData,
    PrimaryKeyConstraint,
    Table,
    UniqueConstraint,
)

from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.store.models import Base
from scorekeeper.store.rows import Row, Rows, club_tables, in_key_order, without_secrets

_LONGEST_TEXT = 100_000
_LONGEST_KEY = 600
_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def checked_rows(plain: object, schema: MetaData = Base.metadata) -> Rows:
    """The reverse of `as_plain`. The rows are converted where they lie, since a large club has many."""
    tables = club_tables(schema)
    if not isinstance(plain, dict):
        raise Refused("Its tables are missing.")
    _require_names(plain, {table.name for table in tables}, "table")
    for table in tables:
        _convert(table, plain[table.name])
    if fault := next(_broken_links(plain, schema), None):
        raise Refused(fault)
    return without_secrets({table.name: in_key_order(table, plain[table.name]) for table in tables})


def _broken_links(rows: Rows, schema: MetaData = Base.metadata) -> Iterator[str]:
    """Keys that are repeated, and references to rows that are not there."""
    for table in club_tables(schema):
        for constraint in table.constraints:
            if isinstance(constraint, PrimaryKeyConstraint | UniqueConstraint):
                names = constraint.columns.keys()
                if len(set(map(itemgetter(*names), rows[table.name]))) < len(rows[table.name]):
                    yield f"Two of its {table.name} have the same {' and '.join(names)}."
        for key in table.foreign_keys:
            there = {row[key.column.name] for row in rows[key.column.table.name]} | {None}
            if lost := {row[key.parent.name] for row in rows[table.name]} - there:
                yield f"Its {table.name} point to {quoted(min(lost))}, which is not among its {key.column.table.name}."


def _require_names(given: Row, wanted: set[str], kind: str) -> None:
    if missing := wanted - given.keys():
        raise Refused(f"The {kind} {quoted(min(missing))} is missing.")
    if unknown := given.keys() - wanted:
        raise Refused(f"The {kind} {quoted(min(unknown))} is not known.")


def _convert(table: Table, rows: object) -> None:
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise Refused(f"Its {table.name} are not a list of rows.")
    names = set(table.columns.keys())
    for row in rows:
        if row.keys() != names:
            _require_names(row, names, f"{table.name} column")
    for column in table.columns:
        name, read, optional = column.name, _reader(column), column.nullable
        for number, row in enumerate(rows, 1):
            if (value := row[name]) is None and optional:
                continue
            if (converted := read(value)) is None:
                raise Refused(f"{table.name}, row {number:,}: {quoted(value)} can't be its {name}.")
            row[name] = converted


def _reader(column: Column[Any]) -> Callable[[Any], object]:
    """It gives the value as the database takes it, or None for one that won't do."""
    kind = column.type
    if isinstance(kind, Boolean):
        return lambda value: value if type(value) is bool else None
    if isinstance(kind, Integer):
        most = 2**53 if isinstance(kind, BigInteger) else 2**31
        return lambda value: value if type(value) is int and abs(value) < most else None
    if isinstance(kind, DateTime):
        return _moment
    if isinstance(kind, Date):
        return _date
    if isinstance(kind, JSON):
        return lambda value: value if type(value) in (dict, list) else None
    if column.name == "id":
        return lambda value: value if type(value) is str and _ID.fullmatch(value) else None
    # PostgreSQL can't index a long text.
    longest = _LONGEST_KEY if column.primary_key or column.unique or column.index else _LONGEST_TEXT
    return lambda value: (
        value if type(value) is str and len(value) <= longest and not _UNSTORABLE.search(value) else None
    )


def _date(value: Any) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(value)
    except (TypeError, ValueError):
        return None


def _moment(value: Any) -> datetime.datetime | None:
    try:
        moment = datetime.datetime.fromisoformat(value)
    except (TypeError, ValueError):
        return None
    # Windows can't put a moment outside these years on the laptop's clock.
    return moment if moment.tzinfo is None and 1970 <= moment.year < 3000 else None
