"""`scorekeeper serve` and `demo`: the app under Waitress, and what a laptop's system needs while it serves."""

import _thread
import errno
import filecmp
import logging
import os
import shutil
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

import click
from flask import Flask, request
from jinja2.bccache import Bucket, FileSystemBytecodeCache
from waitress.server import create_server

from scorekeeper.cli.arguments import data_option
from scorekeeper.club.access.pairing import Role, make_link
from scorekeeper.club.backups.automatic import backing_up
from scorekeeper.club.backups.club_files import LARGEST_BACKUP
from scorekeeper.club.backups.damage import Damaged
from scorekeeper.club.opening import (
    open_club,
    release_club,
    require_stopped,
    running_at,
    servers_on,
    starting_lock,
    this_release,
)
from scorekeeper.club.records.settings import where_kept
from scorekeeper.folders import (
    ALSO_FOUND,
    DATABASE_FILE,
    data_folder,
    left_in_app_data,
    patiently,
    windows_folder,
)
from scorekeeper.game.refusal import Refused
from scorekeeper.reports.pdf import rendering_apart
from scorekeeper.web.access import visitor
from scorekeeper.web.addresses import EVERY_ADDRESS, from_another_device, public_origin
from scorekeeper.web.app import create_app
from scorekeeper.web.replies import from_script

USUAL_PORT = 8642
_THREADS = 8
_CONNECTIONS = 450
"""A browser holds several open, and Windows can watch no more than 512."""
_OPEN_FILES = 1024
_AWAKE_SECONDS = 60 * 60
"""Longer than any round, during which nobody touches a tablet."""


class _CompiledTemplates(FileSystemBytecodeCache):
    """Kept in the temporary folder for the next start. A full disk must not stop a page."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _serving_options(command: Callable[..., None]) -> Callable[..., None]:
    host = click.option(
        "--host", default=EVERY_ADDRESS, metavar="H", help="The address to listen on. Default: all."
    )
    usual = f"Default: {USUAL_PORT}, or {USUAL_PORT + 1} for the demo."
    port = click.option("--port", type=click.IntRange(0, 65535), metavar="P", help=usual)
    browser = click.option("--no-browser", is_flag=True, help="Don't open this computer's browser.")
    return host(port(browser(command)))


@click.command()
@_serving_options
@data_option
def serve_command(host: str, port: int | None, no_browser: bool, data: str | None) -> None:
    """Run the app, and open it in this computer's browser."""
    _serve(data, host, port, open_browser=not no_browser)


def _serve(data: str | None, host: str, port: int | None, *, open_browser: bool) -> None:
    folder = data_folder(data) if data or os.environ.get("SCOREKEEPER_DATA") else bring_over(data_folder())
    with ExitStack() as stack:
        # Opening the club may upgrade it or move it aside, so that waits until no other start is under way.
        with starting_lock(folder):
            servers = servers_on(folder)
            others = [server for server in servers if server.release != this_release()]
            require_stopped(others, f"This is scorekeeper {this_release()}.")
            if same := [server for server in servers if port is None or server.port == str(port)]:
                _open_running(folder, same[0].origin, open_browser=open_browser)
                return
            if sys.platform == "win32" and host == EVERY_ADDRESS:
                click.echo(
                    "If Windows asks about Python and the firewall, choose Allow. Cancel shuts out the tablets."
                )
            listener = stack.enter_context(_listen(host, USUAL_PORT if port is None else port))
            app = create_app(folder)
            stack.callback(release_club, app)
            app.config["LISTENS_ON"] = host
            port = listener.getsockname()[1]
            here = {EVERY_ADDRESS: "127.0.0.1", "::": "::1"}.get(host, host)
            origin = f"http://[{here}]:{port}" if ":" in here else f"http://{here}:{port}"
            stack.enter_context(running_at(folder, port, origin))
        _run(app, listener, origin, open_browser=open_browser)


def _open_running(folder: Path, origin: str, *, open_browser: bool) -> None:
    try:
        with open_club(folder, recover=True):
            path = f"/pair/{make_link()}"
    except Damaged as damage:
        # This laptop's browser was let in at the first start, and the home page says what to do.
        click.echo(damage.message)
        path = "/"
    click.echo("The scorekeeper is running already. This link opens it:")
    _announce(origin, path, open_browser=open_browser, wait=True)


def _listen(host: str, port: int) -> socket.socket:
    # Waitress's own socket would, on Windows, share a port that another program has.
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", None)):
            advice = f"Close that program, or start this one with --port {port + 1 if port < 65535 else USUAL_PORT}."
            raise Refused(f"Port {port} is in use by another program. {advice}") from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such address"
        raise Refused(f"The scorekeeper can't listen on {host}, port {port}: {cause}.") from None


def _run(app: Flask, listener: socket.socket, origin: str, *, open_browser: bool) -> None:
    # Waitress warns whenever a request has to wait its turn, which is no news at a busy table.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with suppress(OSError, RuntimeError):
        app.jinja_env.bytecode_cache = _CompiledTemplates(pattern=f"scorekeeper-{this_release()}-%s")
    proxy: dict[str, Any] = {}
    if public_origin():
        proxy = {"trusted_proxy": "127.0.0.1", "trusted_proxy_headers": {"x-forwarded-for"}}
    else:
        # As Ctrl+C does, once the page that says so has had time to fetch its styles.
        app.config["STOP"] = lambda: threading.Timer(1, _thread.interrupt_main, [signal.SIGTERM]).start()
    server: Any = create_server(
        app,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=connection_limit(),
        channel_timeout=30,
        max_request_body_size=LARGEST_BACKUP + app.config["MAX_CONTENT_LENGTH"],
        **proxy,
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with app.app_context():
        click.echo(f"The scores are kept in {where_kept()}")
        click.echo("The scorekeeper is running. Ctrl+C stops it. This link opens it:")
        _announce(origin, f"/pair/{make_link()}", open_browser=open_browser, wait=False)
    with awake_during_play(app), backing_up(app), rendering_apart():
        server.run()


def _announce(origin: str, path: str, *, open_browser: bool, wait: bool) -> None:
    link = (public_origin() or origin) + path
    click.echo(link)
    if open_browser:
        # Some browsers don't hand control back until they are closed.
        threading.Thread(target=webbrowser.open, args=[link], daemon=not wait).start()


@click.command()
@_serving_options
@click.option(
    "--data", metavar="DIR", expose_value=False, help="Not used: the demo never touches a club's data."
)
def demo_command(host: str, port: int | None, no_browser: bool) -> None:
    """Run the app on a made-up club, which is thrown away afterward."""
    from scorekeeper.club.demo import fill_demo_club

    # A hosted club's settings must not lead the made-up games into its database.
    for setting in ("DATABASE_URL", "SCOREKEEPER_URL"):
        os.environ.pop(setting, None)
    with TemporaryDirectory(prefix="scorekeeper-demo-", ignore_cleanup_errors=True) as folder:
        with open_club(folder):
            fill_demo_club()
        # Its own port lets the demo run beside the real thing.
        _serve(folder, host, USUAL_PORT + 1 if port is None else port, open_browser=not no_browser)


def bring_over(folder: Path) -> Path:
    """Copy a club that is still in Windows' AppData to the user's home. Gives the folder to use."""
    if sys.platform != "win32" or folder not in left_in_app_data():
        return folder
    with starting_lock(folder):
        if places := left_in_app_data():
            require_stopped([one for place in places for one in servers_on(place)], "The scores need moving.")
            partial = windows_folder().with_suffix(".partial")
            shutil.rmtree(partial, ignore_errors=True)
            # The Store's Python sees its own folder in both places.
            same = [one for one in places if filecmp.cmpfiles(one, folder, [DATABASE_FILE], shallow=False)[0]]
            others = [place for place in places if place not in (folder, *same)]
            targets = {place: partial / ALSO_FOUND / str(number) for number, place in enumerate(others, 1)}
            try:
                for place, target in ({folder: partial} | targets).items():
                    shutil.copytree(place, target, ignore=shutil.ignore_patterns("running", "*.lock"))
                patiently(lambda: partial.rename(windows_folder()))
            except OSError:
                # The game goes on from the old place, and the next start tries again.
                return folder
    return windows_folder()


def connection_limit() -> int:
    """macOS allows a program 256 open files unless it asks for more, and a connection may need two."""
    if sys.platform == "win32":
        return _CONNECTIONS
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < _OPEN_FILES:
        allowed = min(most, _OPEN_FILES) if most > 0 else _OPEN_FILES
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
        return min(_CONNECTIONS, allowed // 2 - 32)
    return _CONNECTIONS


@contextmanager
def awake_during_play(app: Flask) -> Iterator[None]:
    """A page that only asks for news, or a TV that is left on, keeps nothing awake."""
    touched, until = threading.Event(), 0.0

    @app.before_request
    def notice_play() -> None:
        nonlocal until
        by_hand = request.method == "POST" or not from_script()
        if by_hand and from_another_device() and (device := visitor()) and device.role is not Role.VIEWER:
            until = monotonic() + _AWAKE_SECONDS
            touched.set()

    def hold() -> None:
        while touched.wait() and until >= 0:
            from wakepy import keep

            touched.clear()
            # Windows ties the request to the thread that made it.
            with keep.running(on_fail="pass"):
                while (left := until - monotonic()) > 0:
                    touched.wait(left)
                    touched.clear()
            if until < 0:
                return

    threading.Thread(target=hold, name="awake", daemon=True).start()
    try:
        yield
    finally:
        until = -1
        touched.set()
