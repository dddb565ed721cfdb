"""These build the site, which needs the internet, so they run only when named: python scripts/test.py tests/tablet"""

import os
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from tests.tablet.site import Host, Tablet, build
from tests.webkit.conftest import webkit  # noqa: F401


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Built once for all the workers, unless SCOREKEEPER_SITE names a build."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if os.environ.get("PYTEST_XDIST_WORKER") else own
    folder = Path(os.environ.get("SCOREKEEPER_SITE") or shared / "site")
    with FileLock(shared / "site.lock"):
        if not folder.exists():
            build(folder)
    return folder


@pytest.fixture
def host(built, tmp_path):
    host = Host(built, tmp_path / "host")
    yield host
    host.stop()


@pytest.fixture
def tablet(host, tmp_path):
    with sync_playwright() as playwright:
        tablet = Tablet(playwright, host, tmp_path / "profile")
        yield tablet
        tablet.close()
    assert tablet.faults == []
