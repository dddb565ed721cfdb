"""The hosting set-up of docs/install.md, with its own nginx block, on loopback."""

import http.client
import json
import os
import re
import socket
import ssl
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

from scorekeeper.club.opening import open_club
from tests import postgresql
from tests.running_app import RunningApp
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, play

pytestmark = pytest.mark.postgresql_only

MANUAL = Path(__file__).parents[2] / "docs" / "install.md"


def start_nginx(folder, port, apps):
    subject = ["-subj", "/CN=scores.test", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", folder / "scores.key", "-out", folder / "scores.crt"]
    subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject, *files],
        check=True,
        capture_output=True,
    )
    block = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    ours = {
        ":8001": f":{apps[0].port}",
        ":8002": f":{apps[1].port}",
        " 443": f" 127.0.0.1:{port}",
        "/etc/ssl": str(folder),
    }
    block = re.sub("|".join(ours), lambda found: ours[found[0]], block)
    scratch = "".join(
        f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    top = f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}"
    (folder / "nginx.conf").write_text(f"{top} http {{ access_log off; {scratch} {block} }}")
    nginx = subprocess.Popen(["nginx", "-c", folder / "nginx.conf"])
    while not (folder / "pid").exists():
        assert nginx.poll() is None
        time.sleep(0.02)
    return nginx


def test_two_processes_started_together_serve_one_club_over_https(tmp_path):
    with ExitStack() as stack:
        free = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
        port, *app_ports = (listener.getsockname()[1] for listener in free)
    origin, club, cookies = f"https://scores.test:{port}", tmp_path / "club", SimpleCookie()
    postgresql.database_for(club)

    def fetch(path, fields=None):
        context = ssl.create_default_context(cafile=tmp_path / "scores.crt")
        headers = {
            "Cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in cookies.items()),
            "Content-Type": "application/x-www-form-urlencoded",
            "Referer": f"{origin}/",
            "X-Forwarded-Host": "elsewhere.test",
        }
        with closing(http.client.HTTPSConnection("127.0.0.1", port, context=context)) as connection:
            connection.request("POST" if fields else "GET", path, fields and urlencode(fields), headers)
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                cookies.load(cookie)
            return response.status, response.read().decode()

    with ExitStack() as stack, ThreadPoolExecutor(2) as pool:
        environment = os.environ | {"SCOREKEEPER_URL": origin}
        starts = [pool.submit(RunningApp, club, env=environment, port=own) for own in app_ports]
        apps = [stack.enter_context(start.result()) for start in starts]
        nginx = stack.enter_context(start_nginx(tmp_path, port, apps))
        stack.callback(nginx.terminate)

        assert apps[0].link.startswith(f"{origin}/pair/")
        status, page = fetch(urlsplit(apps[0].link).path)
        assert status == 302, page
        with open_club(club):
            game_id = play()
        # The proxy takes the processes in turn, so each form is posted to the one that did not make it.
        for number in (1, 2):
            form = fetch(f"/games/{game_id}/rounds/{number}")[1]
            token = re.search(r'name="csrf_token" value="(.*?)"', form)[1]
            assert (
                fetch(f"/games/{game_id}/rounds/{number}", KNOWN_ROUND_TYPED | {"csrf_token": token})[0]
                == 303
            )
        assert "6,300" in fetch(f"/games/{game_id}")[1]
        assert f"{origin}/pair/" in fetch("/connect")[1].replace("<wbr>", "")
        assert "Stop" not in fetch("/more")[1]
    assert [cookie["secure"] for cookie in cookies.values()] == [True, True]


def test_the_export_moves_a_club_to_sqlite_and_back(club, tmp_path):
    play(*[KNOWN_ROUND] * 4)

    def run(folder, *words, hosted):
        environment = os.environ | (postgresql.environment_for(folder) if hosted else {})
        command = [sys.executable, "-m", "scorekeeper", *words, "--data", folder]
        return subprocess.run(command, env=environment, check=True, capture_output=True).stdout

    run(club, "export", tmp_path / "first.json", hosted=True)
    run(tmp_path / "laptop", "restore", tmp_path / "first.json", hosted=False)
    run(tmp_path / "laptop", "export", tmp_path / "second.json", hosted=False)
    run(tmp_path / "hosted", "restore", tmp_path / "second.json", hosted=True)
    standings = json.loads(
        run(tmp_path / "hosted", "standings", "--season", "First season", "--json", hosted=True)
    )
    assert [(line["player"], line["total"]) for line in standings["standings"]][1:3] == [
        ("Ben", 12600),
        ("Cleo", 5340),
    ]
    assert (tmp_path / "laptop" / "scores.sqlite3").exists()
    assert not (tmp_path / "hosted" / "scores.sqlite3").exists()
