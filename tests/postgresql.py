"""With TEST_POSTGRESQL set to a server's URL, each club that a test opens gets a database of its own there."""

import os
import secrets
from pathlib import Path

from sqlalchemy import NullPool, create_engine, make_url

SERVER = os.environ.get("TEST_POSTGRESQL")

_databases = {}


def _run(statement):
    url = make_url(SERVER).set(drivername="postgresql+psycopg")
    with create_engine(url, isolation_level="AUTOCOMMIT", poolclass=NullPool).connect() as connection:
        connection.exec_driver_sql(statement)


def database_for(folder):
    folder = Path(folder).resolve()
    if folder not in _databases:
        _databases[folder] = f"test_{secrets.token_hex(8)}"
        _run(f"CREATE DATABASE {_databases[folder]} STRATEGY file_copy")
    return make_url(SERVER).set(drivername="postgresql+psycopg", database=_databases[folder])


def environment_for(folder):
    """What another process needs in order to open the same club."""
    return {"DATABASE_URL": database_for(folder).render_as_string(hide_password=False)} if SERVER else {}


def drop_databases():
    while _databases:
        _run(f"DROP DATABASE {_databases.popitem()[1]} WITH (FORCE)")
