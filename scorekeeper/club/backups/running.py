"""The servers that are running on a club's folder. Each holds a lock, which the system frees however it ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from scorekeeper.game.refusal import Refused
from scorekeeper.store.migrations import known_revisions


class Server(NamedTuple):
    port: str
    origin: str
    release: str


def this_release() -> str:
    return f"{version('hand-and-foot-scorekeeper')}, schema {known_revisions()[-1]}"


def servers_on(folder: Path) -> list[Server]:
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
    try:
        (folder / "running").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refused(f"The scores can't be kept in {folder}: {error.strerror}.") from None
    return FileLock(folder / "running" / "starting.lock")


@contextmanager
def running_at(folder: Path, port: int, origin: str) -> Iterator[None]:
    address = folder / "running" / f"{port}.address"
    address.write_text(f"{origin}\n{this_release()}", encoding="utf-8")
    with FileLock(address.with_suffix(".lock")):
        yield
