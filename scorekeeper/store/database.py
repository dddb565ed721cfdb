"""The connection to the club's database, and its two kinds of transaction."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, event
from sqlalchemy.orm import Session

from scorekeeper.folders import DATABASE_FILE
from scorekeeper.store.models import Base

WAIT_FOR_LOCK_SECONDS = 10

db = SQLAlchemy(metadata=Base.metadata, session_options={"expire_on_commit": False})

# Writers queue here in turn, which is quicker than SQLite's sleep and retry. Safety does not rest on it.
_writers = threading.Lock()


def connect(app: Flask) -> None:
    url = URL.create("sqlite", database=str(Path(app.instance_path) / DATABASE_FILE))
    app.config["SQLALCHEMY_DATABASE_URI"] = url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {"connect_args": {"timeout": WAIT_FOR_LOCK_SECONDS}}
    db.init_app(app)
    with app.app_context():
        event.listen(db.engine, "connect", _prepare_sqlite)
        event.listen(db.engine, "begin", _begin_sqlite)


def _prepare_sqlite(connection: Any, _record: object) -> None:
    # The driver's own transactions begin only at the first write, which loses concurrent updates.
    connection.isolation_level = None
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = EXTRA")
    connection.execute("PRAGMA fullfsync = ON")


def _begin_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql(
        "BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN"
    )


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
    else:
        with _writers, session:
            session.connection(execution_options={"writes": True})
            yield session
            session.commit()
