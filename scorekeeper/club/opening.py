"""Opens a club's data, for the web app or for a script, and knows which servers have it open."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout
from flask import Flask

from scorekeeper.club.backups.automatic import back_up
from scorekeeper.club.backups.damage import keep_aside_if_damaged, require_sound
from scorekeeper.folders import data_folder
from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import connect, db, file_faults, on_sqlite
from scorekeeper.store.migrations import known_revisions, migrate, revision_of


def attach_club(app: Flask, *, recover: bool = False) -> None:
    """Give an app the club kept in its instance folder, made or brought up to date as needed.

    A damaged database is refused or, with `recover`, kept aside to make way for a restore.
    """
    folder = Path(app.instance_path)
    with file_faults(f"The scores can't be kept in {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
    connect(app)
    with app.app_context():
        if on_sqlite() and recover:
            keep_aside_if_damaged(folder, [server.origin for server in servers_on(folder)])
        elif on_sqlite():
            require_sound(folder)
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


class Server(NamedTuple):
    port: str
    origin: str
    release: str


def this_release() -> str:
    return f"{version('hand-and-foot-scorekeeper')}, schema {known_revisions()[-1]}"


def servers_on(folder: Path) -> list[Server]:
    """Each holds a lock, which the system frees however it ends."""
    found = []
    for address in sorted(folder.glob("running/*.address")):
        try:
            with FileLock(address.with_suffix(".lock"), timeout=0):
                continue
        except Timeout:
            origin, _, release = address.read_text(encoding="utf-8").partition("\n")
            # The first release did not say which it was.
            found.append(Server(address.stem, origin, release or "1.0.0, schema 0001"))
    return found


def require_stopped(servers: list[Server], because: str) -> None:
    if servers:
        raise Refused(
            f"{because} Nothing was changed. Scorekeeper {servers[0].release} is still running: "
            f"open {servers[0].origin}, and stop it under More. Then try again."
        )


def starting_lock(folder: Path) -> FileLock:
    """Held from looking for a running server until this one can be found."""
    with file_faults(f"The scores can't be kept in {folder}"):
        (folder / "running").mkdir(parents=True, exist_ok=True)
    return FileLock(folder / "running" / "starting.lock")


@contextmanager
def running_at(folder: Path, port: int, origin: str) -> Iterator[None]:
    address = folder / "running" / f"{port}.address"
    address.write_text(f"{origin}\n{this_release()}", encoding="utf-8")
    with FileLock(address.with_suffix(".lock")):
        yield
