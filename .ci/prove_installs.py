"""Each way of installing the committed code, outside the checkout, serves pages and prints a PDF."""

import io
import json
import os
import select
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from bs4 import BeautifulSoup
from pypdf import PdfReader

ROOT = Path(__file__).resolve().parent.parent
GAME = {
    "format": 1,
    "rules": "topeka",
    "sides": [["Zoë O'Brien-Núñez"], ["Ben"]],
    "rounds": [[{"points": 3150}, {"points": 1335}]] * 4,
}


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}"
    return done.stdout


def prove(name, scorekeeper, serve, env=None):
    """Serve a new club, put a game into it, and read that game's total out of the leaderboard."""
    flags = ["--data", name, "--host", "127.0.0.1", "--port", "0", "--no-browser"]
    with subprocess.Popen([*serve, *flags], stdout=subprocess.PIPE, text=True, env=env) as app:
        try:
            link = next(line.strip() for line in app.stdout if line.startswith("http"))
            run(scorekeeper, "import", "game.json", "--season", "Spring", "--data", name)
            browse(link)
        finally:
            app.terminate()
    assert app.returncode == 0, f"Stopping it gave exit status {app.returncode}"
    print(f"{name}: serves pages and prints a PDF", flush=True)


def browse(link):
    browser = build_opener(HTTPCookieProcessor(), ProxyHandler({}))

    def fetch(path):
        with browser.open(urljoin(link, path), timeout=120) as reply:
            return reply.read()

    def follow(page, words):
        return fetch(next(a["href"] for a in page.select("a[href]") if words in a.text))

    home = BeautifulSoup(fetch(link), "html.parser")
    files = [tag.get("href") or tag["src"] for tag in home.select("link[href], script[src], img[src]")]
    assert {".css", ".js", ".svg"} <= {Path(file.split("?")[0]).suffix for file in files}
    assert all(fetch(file) for file in files)
    assert b"Pachunka" in follow(home, "Start a new game")
    leaderboard = BeautifulSoup(follow(home, "Leaderboard"), "html.parser")
    (page,) = PdfReader(io.BytesIO(follow(leaderboard, "Print the leaderboard"))).pages
    assert "Zoë O'Brien-Núñez 12,600" in " ".join(page.extract_text().split())
    assert any("Atkinson" in font.get_object()["/BaseFont"] for font in page["/Resources"]["/Font"].values())


@contextmanager
def no_internet():
    """Sends every download to a port of ours that never answers, and fails if one was tried."""
    with socket.create_server(("127.0.0.1", 0)) as dead_end:
        address = f"http://127.0.0.1:{dead_end.getsockname()[1]}"
        routes = dict.fromkeys(("PIP_INDEX_URL", "http_proxy", "https_proxy"), address)
        yield os.environ | routes | {"PIP_DEFAULT_TIMEOUT": "2"}
        assert not select.select([dead_end], [], [], 0)[0], "It tried to reach the internet"


def prove_packages(folder):
    run(sys.executable, "-m", "venv", "installed")
    pip, scorekeeper = folder / "installed/bin/pip", folder / "installed/bin/scorekeeper"
    run(pip, "install", "--require-hashes", "-r", ROOT / "requirements/app.txt")
    run(pip, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", "wheels", folder / "clone")
    (wheel,) = Path("wheels").iterdir()
    for name, source in (("from a wheel", wheel), ("from a git URL", f"git+{ROOT.as_uri()}")):
        run(pip, "install", source)
        found = run(folder / "installed/bin/python", "-c", "import scorekeeper; print(scorekeeper.__file__)")
        assert Path(found).is_relative_to(folder / "installed"), found
        prove(name, scorekeeper, [scorekeeper, "serve"])
        run(pip, "uninstall", "--yes", "hand-and-foot-scorekeeper")


def prove_start(folder):
    def start(name, clone, env=None):
        scorekeeper = clone / ".environments/app/bin/scorekeeper"
        prove(name, scorekeeper, [sys.executable, clone / "scripts/start.py"], env)

    start("first start", folder / "clone")
    with no_internet() as env:
        start("second start, offline", folder / "clone", env)
        start("moved, offline", (folder / "clone").rename(folder / "Zoë's card club"), env)


if __name__ == "__main__":
    os.environ.pop("DATABASE_URL", None)
    with TemporaryDirectory() as scratch:
        os.chdir(scratch)
        Path("game.json").write_text(json.dumps(GAME))
        run("git", "clone", "--quiet", ROOT, "clone")
        prove_packages(Path.cwd())
        prove_start(Path.cwd())
