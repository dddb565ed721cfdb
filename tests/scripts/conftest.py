"""The real scripts around a made-up project with no dependencies, so that a set-up needs no internet."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, zipfile

def build_editable(folder, config_settings=None, metadata_directory=None):
    name = "made_up-1-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("made_up_scorekeeper.pth", os.getcwd())
        wheel.writestr("made_up-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: made-up\\nVersion: 1")
        wheel.writestr("made_up-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr("made_up-1.dist-info/RECORD", "")
    return name
"""
APP = """
import os, sys, time

print(sys.argv[1:], "from", os.path.basename(os.path.dirname(os.path.dirname(__file__))), flush=True)
if "--fail" in sys.argv:
    print("Port 8642 is in use", file=sys.stderr)
    sys.exit(2)
if "--stay" in sys.argv:
    print(f"http://scores.test/{os.getpid()}", flush=True)
    time.sleep(60)
"""


@pytest.fixture
def download(tmp_path):
    """A copy that has never been started."""
    return _lay_out(tmp_path / "card club")


def _lay_out(folder):
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    for file in ROOT.glob("Start on *"):
        shutil.copy(file, folder)
    (folder / "requirements").mkdir()
    (folder / "scorekeeper").mkdir()
    files = {
        "pyproject.toml": PYPROJECT,
        "backend.py": BACKEND,
        "scorekeeper/__main__.py": APP,
        "scorekeeper/__init__.py": "",
    }
    for name, text in (files | {"requirements/app.txt": ""}).items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="session")
def started(tmp_path_factory):
    """A copy that is set up. Tests that change it work on a copy of their own."""
    folder = _lay_out(tmp_path_factory.mktemp("started") / "card club")
    subprocess.run([sys.executable, folder / "scripts/start.py"], check=True)
    return folder
