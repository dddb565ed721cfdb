"""Windows and macOS, through stand-ins."""

import os
import queue
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from scorekeeper import folders
from scorekeeper.cli import serving
from scorekeeper.club.access.pairing import Role, make_link


def test_on_windows_clubs_are_brought_home_from_app_data_and_the_store_s_folders(tmp_path, monkeypatch):
    usual = tmp_path / "Local/Hand and Foot Scorekeeper"
    store = str(
        tmp_path / "Local/Packages/PythonSoftwareFoundation.Python.{}_abc/LocalCache/Local" / usual.name
    )
    clubs = {usual: b"ours", store.format("3.11"): b"ours", store.format("3.12"): b"empty"}
    for age, (place, content) in enumerate(clubs.items()):
        (tmp_path / place / "backups").mkdir(parents=True)
        (tmp_path / place / folders.DATABASE_FILE).write_bytes(content)
        if content == b"ours":
            (backup := tmp_path / place / "backups/one").touch()
            os.utime(backup, (age, age))
    for module in (folders, serving):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(folders, "_ROOT", folders._PACKAGE)
    monkeypatch.setattr(folders.platformdirs, "user_data_path", lambda *_, **__: usual)
    monkeypatch.setattr(folders.Path, "home", lambda: tmp_path)
    monkeypatch.delenv("SCOREKEEPER_DATA")
    home = tmp_path / "Hand and Foot Scores"

    assert (folders.data_folder() / folders.DATABASE_FILE).read_bytes() == b"ours"
    assert not home.exists()
    for _ in range(2):
        assert serving.bring_over(folders.data_folder()) == folders.data_folder() == home
    assert {
        path.relative_to(home).as_posix(): path.read_bytes() for path in home.rglob("*") if path.is_file()
    } == {
        "scores.sqlite3": b"ours",
        "backups/one": b"",
        "also found/1/scores.sqlite3": b"empty",
    }


@pytest.mark.parametrize(("most", "asked", "connections"), [(2**63 - 1, 1024, 450), (256, 256, 96)])
def test_a_mac_s_few_open_files_are_raised_or_lived_within(monkeypatch, most, asked, connections):
    resource, limits = pytest.importorskip("resource"), []
    monkeypatch.setattr(resource, "getrlimit", lambda _: (256, most))
    monkeypatch.setattr(resource, "setrlimit", lambda _, limit: limits.append(limit))
    assert (serving.connection_limit(), limits) == (connections, [(asked, most)])


def test_the_laptop_stays_awake_only_while_a_tablet_is_being_used(app, monkeypatch):
    events = queue.Queue()

    @contextmanager
    def running(on_fail):
        events.put("awake")
        yield
        events.put("may sleep")

    def visit(address, role=Role.SCOREKEEPER, **headers):
        device = app.test_client()
        device.get(f"/pair/{make_link(role)}")
        device.get("/", environ_base={"REMOTE_ADDR": address}, headers=headers)

    monkeypatch.setattr("wakepy.keep.running", running)
    monkeypatch.setattr(serving, "_AWAKE_SECONDS", 0.01)
    with serving.awake_during_play(app):
        visit("127.0.0.1")
        visit("10.0.0.9", Role.VIEWER)
        visit("10.0.0.9", **{"X-Requested-With": "fetch"})
        assert events.empty()
        for _ in range(2):
            visit("10.0.0.9")
            assert [events.get(timeout=30), events.get(timeout=30)] == ["awake", "may sleep"]
