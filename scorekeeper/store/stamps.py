"""Stamps every change to a record's fields, so that two copies can tell who changed what without a clock."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any

from sqlalchemy import Column, Delete, Result, Table, Update, event, insert, inspect, select
from sqlalchemy.orm import ORMExecuteState, Session

from scorekeeper.store.models import Base, Stamp, new_id
from scorekeeper.store.rows import SECRET, batches, club_tables

ALL = "*"
HISTORY = ("games", "sides", "seats", "round_versions", "changes", "remembered", "stamps")
"""Games and the log. Every other table holds plain records, which are merged column by column."""
_OWN_SETTINGS = (
    "revision",
    "epoch",
    "kit_printed_for",
    "canceled_on",
    "correction_printed:",
    "link-name:",
    SECRET,
)
_CACHED = {"finished", "ended_early", "rounds_counted", "revision"}

Field = tuple[str, str, str]
"""A table, a record's key, and a column."""


def key_of(table: Table, row: Mapping[Any, Any]) -> str:
    return "/".join(sorted(str(row[column.name]) for column in table.primary_key))


def is_shared(kind: str, key: str) -> bool:
    """False for a setting that belongs to one copy."""
    return kind != "settings" or not key.startswith(_OWN_SETTINGS)


def default_of(column: Column[Any]) -> Any:
    default = getattr(column.default, "arg", None)
    return default(None) if callable(default) else default


def stamp(session: Session, fields: Iterable[Field]) -> None:
    if session.info.get("unstamped"):
        return
    shared, one = {field for field in fields if is_shared(*field[:2])}, new_id()
    if rows := [{"kind": kind, "key": key, "field": field, "id": one} for kind, key, field in shared]:
        session.connection().execute(insert(Stamp), rows)


@contextmanager
def unstamped(session: Session) -> Iterator[None]:
    """For writing what another copy did, which comes with its own stamps."""
    session.flush()
    session.info["unstamped"] = True
    try:
        yield
        session.flush()
    finally:
        del session.info["unstamped"]


@cache
def _stamped(kind: str) -> list[Column[Any]]:
    """A round needs no stamp, since its versions serve. `apply_state` stamps a game's seats and given totals."""
    columns = [column for table in club_tables() if table.name == kind for column in table.columns]
    if kind == "games":
        return [column for column in columns if column.name not in _CACHED]
    if kind == "changes":
        return [column for column in columns if column.name in ("id", "undone")]
    return [] if kind in HISTORY else columns


@event.listens_for(Session, "after_flush")
def _stamp_objects(session: Session, _flush: object) -> None:
    fields: list[Field] = []
    new, deleted = session.new, session.deleted
    for record in (*new, *session.dirty, *deleted):
        kind, attributes = record.__tablename__, inspect(record).attrs
        if not (columns := _stamped(kind)) or (record in new and kind in HISTORY):
            continue
        if record in deleted:
            names = [ALL]
        elif record in new:
            # Nobody chose a default, so it gives way to what another copy chose for the same player or season.
            names = [one.name for one in columns if getattr(record, one.name) != default_of(one)]
        else:
            names = [one.name for one in columns if attributes[one.name].history.has_changes()]
        table = Base.metadata.tables[kind]
        key = key_of(table, {one.name: getattr(record, one.name) for one in table.primary_key})
        fields += [(kind, key, name) for name in names]
    stamp(session, fields)


@event.listens_for(Session, "do_orm_execute")
def _stamp_statement(execution: ORMExecuteState) -> Result[Any] | None:
    """An update or a delete of many rows at once, which no flush sees."""
    statement, session = execution.statement, execution.session
    if not isinstance(statement, Update | Delete):
        return None
    table = Base.metadata.tables[statement.table.description]
    if not (columns := _stamped(table.name)):
        return None
    session.flush()
    query, run = select(*columns), session.connection().execute
    touched = query if statement.whereclause is None else query.where(statement.whereclause)
    before = run(touched).mappings().all()
    result, first = execution.invoke_statement(), next(iter(table.primary_key))
    fields: list[Field] = []
    for some in batches(before):
        found = run(query.where(first.in_({row[first.name] for row in some}))).mappings()
        after = {key_of(table, row): row for row in found}
        for row in some:
            now = after.get(key := key_of(table, row))
            names = [name for name in row if row[name] != now[name]] if now else [ALL]
            fields += [(table.name, key, name) for name in names]
    stamp(session, fields)
    return result
