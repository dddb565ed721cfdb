"""Opens a club's data, for the web app or for a script."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flask import Flask

from scorekeeper.club.backups.automatic import back_up
from scorekeeper.club.backups.damage import keep_aside_if_damaged, require_sound
from scorekeeper.club.backups.running import require_stopped, servers_on
from scorekeeper.folders import data_folder
from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import connect, db, on_sqlite
from scorekeeper.store.migrations import known_revisions, migrate, revision_of


def attach_club(app: Flask, *, recover: bool = False) -> None:
    """Give an app the club kept in its instance folder, made or brought up to date as needed.

    A damaged database is refused or, with `recover`, kept aside to make way for a restore.
    """
    folder = Path(app.instance_path)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refused(f"The scores can't be kept in {folder}: {error.strerror}.") from None
    connect(app)
    with app.app_context():
        if on_sqlite():
            (keep_aside_if_damaged if recover else require_sound)(folder)
        with db.engine.connect() as connection:
            behind = revision_of(connection) in known_revisions()[:-1]
        if behind:
            require_stopped(servers_on(folder), "The scores need an upgrade for this version.")
            back_up("upgrade")
        migrate(db.engine)


def release_club(app: Flask) -> None:
    """Close the app's connections, so that its folder can be moved or removed."""
    with app.app_context():
        db.engine.dispose()


@contextmanager
def open_club(folder: str | Path | None = None, *, recover: bool = False) -> Iterator[None]:
    """Inside this block, the functions of this package act on the club kept in `folder`."""
    app = Flask(__name__, instance_path=str(data_folder(folder)))
    attach_club(app, recover=recover)
    try:
        with app.app_context():
            yield
    finally:
        release_club(app)
