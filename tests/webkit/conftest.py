"""WebKitGTK on a screen of its own. It shares Safari's engine, but it is not an iPad."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager

import pytest

from tests.browser.screens import TABLET
from tests.webkit.webdriver import Window, ask, eventually


@contextmanager
def running(command, **options):
    """Ends the program, and whatever it has started."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@pytest.fixture
def webkit(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This needs webkit2gtk-driver and xvfb")
    with webkit_window(tmp_path) as window:
        yield window


@contextmanager
def webkit_window(tmp_path):
    xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1400x24"]
    with running(xvfb, stdout=subprocess.PIPE, text=True) as screen:
        own = {
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "GDK_BACKEND": "x11",
            "NO_AT_BRIDGE": "1",
            # With no graphics card, compositing takes most of the browser's time. Screenshots hang without it.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "0" if os.environ.get("SCREENSHOTS") else "1",
            "XDG_CACHE_HOME": str(tmp_path),
            "XDG_DATA_HOME": str(tmp_path),
            "no_proxy": "127.0.0.1",
        }
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        with running(["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"], env=os.environ | own):
            eventually(lambda: ask(port, "GET", "/status")["ready"], True)
            window = Window(port)
            window.resize(*TABLET)
            yield window
            window.close()
