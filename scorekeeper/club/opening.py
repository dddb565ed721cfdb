"""Opens a club's data, for the web app or for a script."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flask import Flask

from scorekeeper.folders import data_folder
from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import connect, db
from scorekeeper.store.migrations import migrate


def attach_club(app: Flask) -> None:
    """Give an app the club kept in its instance folder, made or brought up to date as needed."""
    folder = Path(app.instance_path)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refused(f"The scores can't be kept in {folder}: {error.strerror}.") from None
    connect(app)
    with app.app_context():
        migrate(db.engine)


def release_club(app: Flask) -> None:
    """Close the app's connections, so that its folder can be moved or removed."""
    with app.app_context():
        db.engine.dispose()


@contextmanager
def open_club(folder: str | Path | None = None) -> Iterator[None]:
    """Inside this block, the functions of this package act on the club kept in `folder`."""
    app = Flask(__name__, instance_path=str(data_folder(folder)))
    attach_club(app)
    try:
        with app.app_context():
            yield
    finally:
        release_club(app)
