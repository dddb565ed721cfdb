"""Chromium with touch, on plain HTTP under a made-up name, where it withholds what a tablet's browser does."""

import logging
import os
import shutil
import threading

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from scorekeeper.club.access.pairing import make_link, pair_device
from tests.browser.screens import TABLET

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# No page lives long enough to repay the slowest of the JavaScript compilers.
UNOPTIMIZED = "--js-flags=--no-opt"
NAMES = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def installed_chromium():
    return (
        os.environ.get("SCOREKEEPER_CHROMIUM")
        or shutil.which("chromium-headless-shell")
        or shutil.which("chromium")
    )


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=installed_chromium(), args=[*QUIET, UNOPTIMIZED, NAMES]
        )
        yield browser
        browser.close()


@pytest.fixture
def site(app):
    """The address of the app. It runs in a thread, which starts far sooner than a process."""
    app.testing = False
    # Otherwise each page asks again after each of its styles and scripts.
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = 3600
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02})
    thread.start()
    yield f"http://scores.test:{server.port}"
    server.shutdown()
    thread.join()
    server.server_close()


@pytest.fixture
def unpaired(chromium):
    """Makes a device with its own storage, and gives its page. A script's error or a policy breach fails the test."""
    contexts, faults = [], []

    def open_device(size=TABLET, **options):
        viewport = {"width": size[0], "height": size[1]}
        context = chromium.new_context(viewport=viewport, has_touch=True, reduced_motion="reduce", **options)
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on(
            "console", lambda said: "Content Security Policy" in said.text and faults.append(said.text)
        )
        contexts.append(context)
        return context.new_page()

    yield open_device
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def tablet(unpaired, site, app):
    """Makes a device that has opened the link with this `token`, or else a scorekeeper's with no page open."""

    def pair(size=TABLET, token=None, **options):
        page = unpaired(size, base_url=site, **options)
        if token:
            page.goto(f"/pair/{token}")
        else:
            cookie = {"name": app.config["DEVICE_COOKIE_NAME"], "value": pair_device(make_link(), "A tablet")}
            page.context.add_cookies([cookie | {"url": site, "httpOnly": True, "sameSite": "Lax"}])
        return page

    return pair


@pytest.fixture
def page(tablet):
    return tablet()
