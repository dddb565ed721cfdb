import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither sh nor these signals")


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, **options)


def start(folder, *flags, **options):
    return run(sys.executable, folder / "scripts/start.py", *flags, **options)


def after(pretence, script):
    """Run a script in a Python that has been made to look different."""
    code = f"import runpy, sys; sys.path.insert(0, {str(script.parent)!r}); {pretence}"
    return run(sys.executable, "-c", f"{code}; runpy.run_path({str(script)!r})")


def test_a_later_start_sets_nothing_up_and_passes_on_flags_and_exit_status(started):
    done = start(started, "--data", "two words", "--fail")
    assert done.stdout == "['serve', '--data', 'two words', '--fail'] from card club\n"
    assert done.returncode == 2


@posix
def test_a_signal_reaches_the_app_itself(started):
    command = [sys.executable, started / "scripts/start.py", "--stay"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
        link = next(line for line in app.stdout if line.startswith("http"))
        app.terminate()
    assert link == f"http://scores.test/{app.pid}\n"
    assert app.returncode == -signal.SIGTERM


def test_a_moved_folder_runs_its_own_code_without_downloading_again(started, tmp_path):
    moved = shutil.copytree(started, tmp_path / "Zoë" / "moved", symlinks=True)
    assert start(moved).stdout == "['serve'] from moved\n"
    # macOS may hide such a file, and Python 3.11 may misread the accent in it.
    assert list(moved.rglob("*scorekeeper*.pth")) == []


def test_windows_is_warned_once_before_the_firewall_asks(download):
    (download / ".environments/app").mkdir(parents=True)
    code = "import double_click, sys; sys.platform = 'win32'; double_click.warn_of_firewall()"
    said = [run(sys.executable, "-c", code, cwd=download / "scripts").stdout for _ in range(2)]
    assert ["Choose Allow" in each for each in said] == [True, False]


@pytest.fixture
def _copied_venv(started, tmp_path, monkeypatch):
    """Making an environment takes seconds, so `python -m venv` copies the bare part of one already made."""
    (tmp_path / "venv.py").write_text(
        "import shutil, sys\n"
        f"shutil.copytree({str(started / '.environments/app')!r}, sys.argv[1], symlinks=True,"
        " ignore=shutil.ignore_patterns('*.stamp', 'made_up*'))"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))


@pytest.mark.usefixtures("_copied_venv")
def test_a_first_start_without_internet_says_so_and_the_next_start_finishes_the_set_up(download):
    lock = download / "requirements/app.txt"
    lock.write_text(f"flask==3.1.0 --hash=sha256:{'0' * 64}")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        offline = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")} | {
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": f"http://127.0.0.1:{deaf.getsockname()[1]}",
            "no_proxy": "127.0.0.1",
        }
        done = start(download, env=offline)
    assert done.returncode == 1
    assert "Connect this computer to the internet" in done.stderr
    assert "Traceback" not in done.stderr

    half_written = download / ".environments/app/half-written"
    half_written.touch()
    lock.write_text("")
    assert start(download).stdout.endswith("['serve'] from card club\n")
    assert not half_written.exists()


@pytest.mark.parametrize("script", ["start.py", "test.py"])
def test_too_old_a_python_is_told_which_is_needed(download, script):
    done = after("sys.version_info = (3, 10, 9)", download / "scripts" / script)
    assert done.returncode == 1
    assert "Python 3.11 or newer" in done.stderr


def test_a_python_without_venv_is_told_which_package_has_it(download):
    done = after("sys.modules['ensurepip'] = None", download / "scripts/start.py")
    assert done.returncode == 1
    assert "sudo apt install python3-venv" in done.stderr


@posix
@pytest.mark.parametrize("file", ["Start on Linux.sh", "Start on Mac.command"])
class TestDoubleClick:
    def click(self, file, *flags, path=None):
        path = path or os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
        return run(file, *flags, env={"PATH": str(path)}, cwd="/")

    def test_the_app_is_left_running_and_writes_to_a_private_log(self, started, file):
        done = self.click(started / file, "--stay")
        link = done.stdout.split()[-1]
        # This fails if the app ended with its window.
        os.kill(int(link.removeprefix("http://scores.test/")), signal.SIGTERM)
        log = started / "scorekeeper.log"
        assert done.returncode == 0
        assert log.read_text().endswith(f"['serve', '--stay'] from card club\n{link}\n")
        assert log.stat().st_mode & 0o077 == 0

    def test_a_failure_stays_in_sight(self, started, file):
        done = self.click(started / file, "--fail")
        assert done.returncode == 1
        assert "Port 8642 is in use" in done.stderr
        assert "Press Enter" in done.stdout

    @pytest.mark.skipif(sys.platform == "darwin", reason="A Mac's Python is found without PATH")
    def test_without_python_it_says_how_to_get_it(self, download, tmp_path, file):
        for program in ("sh", "dirname", "uname"):
            (tmp_path / program).symlink_to(shutil.which(program))
        (tmp_path / "python3").symlink_to(shutil.which("false"))
        done = self.click(download / file, path=tmp_path)
        assert done.returncode == 1
        assert "needs Python 3.11 or newer" in done.stdout
        assert "Double-click this file again" in done.stdout
