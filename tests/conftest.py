"""Fixtures for every room: an empty club, the app on it, and a paired device."""

import gc
import shutil
import uuid

import pytest
from jinja2 import FileSystemBytecodeCache
from sqlalchemy import Engine, event

from scorekeeper.club.access.pairing import make_link
from scorekeeper.club.opening import open_club, release_club
from scorekeeper.folders import DATABASE_FILE
from scorekeeper.store import database
from scorekeeper.web.app import create_app
from tests import postgresql
from tests.plain_browser import PlainBrowser


class _Statements(dict):
    """Each test has a new engine, and compiling its SQL again made the tests a third slower.

    SQLAlchemy's key begins with the engine's own dialect object, for which its class stands here.
    """

    def get(self, key):
        return super().get((type(key[0]), *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((type(key[0]), *key[1:]), compiled)


_STATEMENTS = _Statements()


@event.listens_for(Engine, "engine_connect")
def _share_statements(connection):
    connection.execution_options(compiled_cache=_STATEMENTS)


@pytest.fixture(scope="session")
def _compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture(autouse=True)
def _no_real_club(tmp_path_factory, monkeypatch):
    # Few tests go on to make this folder, so it is only named.
    monkeypatch.setenv("SCOREKEEPER_DATA", str(tmp_path_factory.getbasetemp() / f"unnamed-{uuid.uuid4()}"))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.delenv("SCOREKEEPER_URL", raising=False)


@pytest.fixture(scope="session")
def _migrated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("DATABASE_URL", raising=False)
        with open_club(folder):
            return folder / DATABASE_FILE


@pytest.fixture
def data(tmp_path, monkeypatch, _migrated):
    """The folder of an empty club. In this process, a commit to it does not wait for the disk."""
    prepare = database._prepare_sqlite

    def without_waiting(connection, record):
        prepare(connection, record)
        connection.execute("PRAGMA synchronous = OFF")

    monkeypatch.setattr(database, "_prepare_sqlite", without_waiting)
    folder = tmp_path / "club"
    folder.mkdir()
    shutil.copy(_migrated, folder)
    return folder


@pytest.fixture
def club(data):
    """With this, a test can call the functions of `scorekeeper.club`."""
    with open_club(data):
        yield data


@pytest.fixture
def app(club, _compiled_templates):
    app = create_app(club)
    app.jinja_env.bytecode_cache = _compiled_templates
    app.testing = True
    yield app
    release_club(app)


@pytest.fixture
def device(app):
    """Makes another device, paired by a link with these arguments."""

    def pair(*args, **kwargs):
        browser = PlainBrowser(app)
        browser.open(f"/pair/{make_link(*args, **kwargs)}")
        return browser

    return pair


@pytest.fixture
def keeper(device):
    """The scorekeeper's device, with scripts off."""
    return device()


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "sqlite_only: about the SQLite file, so left out of a run on PostgreSQL"
    )
    config.addinivalue_line("markers", "postgresql_only: left out unless TEST_POSTGRESQL names a server")


def pytest_collection_finish():
    # Searching the loaded libraries for garbage, over and over, took an eighth of the run.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_collection_modifyitems(config, items):
    other = "sqlite_only" if postgresql.SERVER else "postgresql_only"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other)])
    items[:] = [item for item in items if not item.get_closest_marker(other)]


@pytest.fixture(autouse=True)
def _database_for_each_folder(monkeypatch, _migrated):
    if postgresql.SERVER:
        monkeypatch.setattr("scorekeeper.store.database.database_url", postgresql.database_for)
    yield
    postgresql.drop_databases()
