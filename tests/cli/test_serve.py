import socket
import subprocess
import sys
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from filelock import FileLock

from scorekeeper.club.opening import running_at, starting_lock
from scorekeeper.folders import DATABASE_FILE
from tests.http_device import HttpDevice
from tests.running_app import RunningApp


def browser():
    return build_opener(ProxyHandler({}), HTTPCookieProcessor())


def test_waitress_serves_a_second_start_opens_the_first_and_a_killed_one_is_no_obstacle(data):
    laptop = browser()
    with RunningApp(data) as app:
        with laptop.open(app.link) as home:
            assert home.headers["Server"] == "waitress"
        words = [
            sys.executable,
            "-m",
            "scorekeeper",
            "serve",
            "--host",
            "127.0.0.1",
            "--no-browser",
            "--data",
            data,
        ]
        second = subprocess.run(words, capture_output=True, text=True, timeout=120, check=True)
        assert "running already" in second.stdout
        link = second.stdout.splitlines()[-1]
        assert link.startswith(f"http://127.0.0.1:{app.port}/pair/")
        with browser().open(link) as home:
            assert b"Just a game" in home.read()

        app.kill()
        app.start()
        with laptop.open(f"http://127.0.0.1:{app.port}/") as home:
            assert b"Just a game" in home.read()


def test_the_app_is_stopped_from_its_own_page(data):
    with RunningApp(data) as app:
        device = HttpDevice(app.link)
        assert b"Stop the scorekeeper" in device.request("/more")[1]
        assert b"has stopped" in device.request("/stop", {"sure": "yes"})[1]
        device.close()
        assert app.process.wait(timeout=60) == 0


def test_a_port_that_is_taken_gets_a_plain_message(scorekeeper, data):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        message = scorekeeper.refusal(
            "serve", "--host", "127.0.0.1", "--port", port, "--no-browser", "--data", data
        )
    assert message.startswith(f"Port {port} is in use by another program.")


SERVE = ("serve", "--host", "127.0.0.1", "--no-browser", "--data")


@pytest.mark.sqlite_only
def test_an_older_version_that_is_running_is_named_and_its_scores_are_left_alone(scorekeeper, tmp_path):
    old = (Path(__file__).parents[1] / "fixtures/club-0001.sqlite3").read_bytes()
    (tmp_path / DATABASE_FILE).write_bytes(old)
    (tmp_path / "running").mkdir()
    (tmp_path / "running/8642.address").write_text("http://scores.test:8642")
    with FileLock(tmp_path / "running/8642.lock"):
        for words in (SERVE, ("check", "--data")):
            assert "1.0.0, schema 0001 is still running: open http://scores.test" in scorekeeper.refusal(
                *words, tmp_path
            )
    assert (tmp_path / DATABASE_FILE).read_bytes() == old


@pytest.mark.sqlite_only
def test_a_second_start_does_not_move_a_damaged_database_from_under_the_first(scorekeeper, data):
    (data / DATABASE_FILE).write_bytes(damaged := (data / DATABASE_FILE).read_bytes()[:20_000])
    with starting_lock(data):
        pass
    with running_at(data, 8642, "http://scores.test:8642"):
        said = scorekeeper(*SERVE, data).stdout
    assert "are damaged. Stop the scorekeeper" in said
    assert said.endswith("http://scores.test:8642/\n")
    assert (data / DATABASE_FILE).read_bytes() == damaged
