"""Installing for the tests, against made-up programs that only write down how they were called."""

import importlib
import os
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The made-up programs are Debian's")


@pytest.fixture
def provide(tmp_path, monkeypatch):
    """Provides for the tests on a computer with only these programs, and gives the calls that were made."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    monkeypatch.setattr(os, "environ", {"PATH": str(tmp_path)})
    packages = importlib.import_module("system_packages")
    calls = tmp_path / "calls"

    def run(*, user, python_status, programs):
        monkeypatch.setattr(os, "geteuid", lambda: user)
        for name, status in (programs | {"python": python_status}).items():
            (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@" >> "{calls}"\nexit {status}\n')
            (tmp_path / name).chmod(0o755)
        packages.provide_for_tests(str(tmp_path / "python"))
        return calls.read_text()

    return run


def test_what_is_installed_is_used_and_nothing_is_fetched(provide, tmp_path):
    programs = dict.fromkeys(["apt-get", "microsoft-edge", "WebKitWebDriver", "Xvfb"], 0)
    assert "install" not in provide(user=0, python_status=0, programs=programs)
    assert os.environ["SCOREKEEPER_CHROMIUM"] == str(tmp_path / "microsoft-edge")


@pytest.mark.parametrize(("user", "installer"), [(0, "apt-get install"), (1000, "sudo -n apt-get install")])
def test_what_is_missing_is_installed_where_that_is_allowed(provide, user, installer):
    calls = provide(user=user, python_status=1, programs={"apt-get": 0, "sudo": 0})
    installed = " ".join(line for line in calls.splitlines() if line.startswith(installer)).split()
    assert {"libpango-1.0-0", "libharfbuzz-subset0", "webkit2gtk-driver", "xvfb"} <= set(installed)
    assert [name for name in installed if "chromium" in name] == ["chromium-headless-shell", "chromium"]


def test_without_the_right_to_install_the_packages_are_named(provide, capsys):
    assert "apt-get" not in provide(user=1000, python_status=1, programs={"apt-get": 0, "sudo": 1})
    said = capsys.readouterr().err
    assert all(words in said for words in ("sudo apt-get install", "libharfbuzz-subset0", "chromium", "xvfb"))
