"""The whole club as rows, which is how it moves between databases and files."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any, TypeVar

from sqlalchemy import Connection, Date, DateTime, MetaData, Table, Time, delete, insert, select

from scorekeeper.store.models import Base

Row = dict[str, Any]
Rows = dict[str, list[Row]]
"""By the name of their table."""
T = TypeVar("T")

LEFT_OUT = ("links", "devices", "drafts", "draft_senders")
"""Tables that belong to one install, and go into no backup or export."""
SECRET = "secret"
"""So does every setting whose key starts with this."""
_ROWS_AT_A_TIME = 500


def batches(rows: Sequence[T]) -> Iterator[Sequence[T]]:
    """A query takes only so many values, and an insert makes copies of all its rows."""
    return (rows[at : at + _ROWS_AT_A_TIME] for at in range(0, len(rows), _ROWS_AT_A_TIME))


def club_tables(schema: MetaData = Base.metadata) -> list[Table]:
    """Parents before their children."""
    return [table for table in schema.sorted_tables if table.name not in (*LEFT_OUT, "alembic_version")]


def schema_of(connection: Connection) -> MetaData:
    """The tables as this database has them, which before a migration is not as the models do."""
    schema = MetaData()
    schema.reflect(connection)
    return schema


def read_rows(connection: Connection, schema: MetaData = Base.metadata) -> Rows:
    """In an order that is the same on every kind of database, and without any secret."""
    rows = {}
    for table in club_tables(schema):
        names = table.columns.keys()
        found = [dict(zip(names, values, strict=True)) for values in connection.execute(select(table))]
        rows[table.name] = sorted(found, key=itemgetter(*table.primary_key.columns.keys()))
    return without_secrets(rows)


def without_secrets(rows: Rows) -> Rows:
    return rows | {"settings": [row for row in rows["settings"] if not row["key"].startswith(SECRET)]}


def add_rows(connection: Connection, rows: Rows, schema: MetaData = Base.metadata) -> None:
    for table in club_tables(schema):
        # A merged player points to another row of the same table, which must come first.
        own = [key.parent.name for key in table.foreign_keys if key.column.table is table]
        for some in batches(sorted(rows.get(table.name, []), key=lambda row: any(map(row.get, own)))):
            connection.execute(insert(table), some)


def replace_rows(connection: Connection, rows: Rows) -> None:
    """Links, devices, drafts and secrets stay as they are."""
    for table in reversed(club_tables()):
        everything = delete(table)
        if table.name == "settings":
            everything = everything.where(~table.c.key.startswith(SECRET))
        connection.execute(everything)
    add_rows(connection, rows)


def as_plain(rows: Rows, schema: MetaData = Base.metadata) -> Rows:
    """With dates and times as ISO text, so that JSON can hold them."""
    plain = {}
    for table in club_tables(schema):
        dated = [column.name for column in table.columns if isinstance(column.type, Date | DateTime | Time)]
        plain[table.name] = [
            row | {name: row[name].isoformat() for name in dated if row[name]} for row in rows[table.name]
        ]
    return plain
