"""A private Python environment in the project's folder, made when it is first needed."""

import hashlib
import importlib.util
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENTS = ROOT / ".environments"

NO_VENV = """This Python lacks its venv module, which the scorekeeper needs to set itself up.
On Debian or Ubuntu, run this and then start again: sudo apt install python3-venv"""
NO_INTERNET = """The scorekeeper could not download the parts that it needs.
Connect this computer to the internet and start again. Once it is set up, it needs no internet."""
_FINDER = """import importlib.machinery, importlib.util, sys

spec = importlib.machinery.PathFinder.find_spec(__name__, [{root!a}])
sys.modules[__name__] = module = importlib.util.module_from_spec(spec)
spec.loader.exec_module(module)
"""
_NETWORK_TROUBLE = re.compile(r"connection broken|ConnectionError|ProxyError|timed out", re.IGNORECASE)


def prepare(name: str) -> str:
    """The Python of an environment that holds `requirements/NAME.txt` and this project."""
    try:
        ENVIRONMENTS.mkdir(exist_ok=True)
        with _one_at_a_time(ENVIRONMENTS / f"{name}.lock"):
            return _bring_up_to_date(ENVIRONMENTS / name, ROOT / "requirements" / f"{name}.txt")
    except OSError as error:
        sys.exit(
            f"The scorekeeper could not set itself up: {error}\n"
            "Its folder must be unzipped, in a place where you may save files, on a disk with room."
        )
    except KeyboardInterrupt:
        sys.exit("Stopped. The next start will finish the set-up.")


def _bring_up_to_date(folder: Path, lock: Path) -> str:
    python = str(folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python"))
    # A stamp is written only once its step is done, so a step that was interrupted is done again.
    packages, project = folder / "packages.stamp", folder / "project.stamp"
    wanted_packages = _digest(lock.read_bytes())
    wanted_project = _digest(os.fsencode(ROOT) + _FINDER.encode() + (ROOT / "pyproject.toml").read_bytes())
    pip = [python, "-I", "-m", "pip", "install", "--disable-pip-version-check", "--no-input"]

    # An environment dies with the Python that made it, as when that is upgraded or removed.
    sound = packages.exists() and succeeds([python, "-I", "-c", "import pip"])
    if not sound or _read(packages) != wanted_packages:
        print("Setting up. This needs the internet, and may take a few minutes...", flush=True)
        packages.unlink(missing_ok=True)
        if not sound:
            _create(folder)
        _step([*pip, "--retries", "2", "--require-hashes", "-r", str(lock)])
        packages.write_bytes(wanted_packages)
    if _read(project) != wanted_project:
        project.unlink(missing_ok=True)
        _step(
            [*pip, "--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed", "-e", str(ROOT)]
        )
        if folder.name == "app":
            _replace_path_file(folder)
        project.write_bytes(wanted_project)
    return python


def _replace_path_file(folder: Path) -> None:
    """A package of three lines leads to the project, in place of pip's .pth file.

    Python skips that file once iCloud has marked it hidden, and 3.11 misreads an accented path in it.
    """
    for packages in (*folder.glob("Lib/site-packages"), *folder.glob("lib/*/site-packages")):
        for path_file in packages.glob("*scorekeeper*.pth"):
            path_file.unlink()
        shutil.rmtree(packages / "scorekeeper", ignore_errors=True)
        (packages / "scorekeeper").mkdir()
        (packages / "scorekeeper/__init__.py").write_text(_FINDER.format(root=str(ROOT)), encoding="ascii")


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()


def _read(stamp: Path) -> bytes:
    return stamp.read_bytes() if stamp.exists() else b""


def _create(folder: Path) -> None:
    if not all(importlib.util.find_spec(module) for module in ("venv", "ensurepip")):
        sys.exit(NO_VENV)
    if folder.exists():
        shutil.rmtree(folder)
    _step([sys.executable, "-m", "venv", str(folder)])


def _step(command: list[str]) -> None:
    """Output is kept off the console unless the step fails."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
    if done.returncode:
        log = ROOT / "scorekeeper-setup.log"
        log.write_text(done.stdout, encoding="utf-8")
        if _NETWORK_TROUBLE.search(done.stdout):
            sys.exit(f"{NO_INTERNET}\nThe details are in {log}")
        ending = "\n".join(done.stdout.splitlines()[-8:])
        sys.exit(
            f"{ending}\n\nThe set-up did not finish. Starting again retries it. The details are in {log}"
        )


@contextmanager
def _one_at_a_time(path: Path) -> Iterator[None]:
    """People click again when nothing seems to happen. The system lets go of this lock however we end."""
    with path.open("ab") as file:
        if sys.platform == "win32":
            import errno
            import msvcrt

            while True:
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                    break
                except OSError as error:
                    # This is how it says that it has waited ten seconds.
                    if error.errno != errno.EDEADLOCK:
                        raise
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def succeeds(command: list[str]) -> bool:
    try:
        return subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL).returncode == 0
    except OSError:
        return False


def serve_command(flags: list[str]) -> list[str]:
    # -P keeps stray files in the current folder from being imported.
    return [prepare("app"), "-P", "-m", "scorekeeper", "serve", *flags]


def become(command: list[str]) -> NoReturn:
    """Hand over to a command, so that it gets our signals and its exit status is ours."""
    if sys.platform == "win32":
        # Windows has no real exec. Ctrl+C reaches the command through the console, and we wait for it.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
