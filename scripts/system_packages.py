"""What the tests need beyond Python: Pango, a Chromium and, on Debian and its kin, WebKit."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from environment import succeeds

MSYS2 = Path("C:/msys64")
_PANGO_WORKS = "from weasyprint.text.ffi import harfbuzz_subset; assert harfbuzz_subset"
_PLAYWRIGHT_HAS_ONE = """
import os, playwright.sync_api
with playwright.sync_api.sync_playwright() as p:
    assert os.path.exists(p.chromium.executable_path)
"""


@dataclass(frozen=True)
class Manager:
    """A package manager, and its names for what is needed."""

    program: str
    install: str
    pango: str
    chromiums: tuple[str, ...] = ()
    """Tried in turn. The headless shell opens a page in half the time, but Ubuntu has none."""
    webkit: str = ""
    refresh: str = ""
    needs_root: bool = True


MANAGERS = {
    "linux": [
        Manager(
            "apt-get",
            "install -y",
            pango="libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core",
            chromiums=("chromium-headless-shell", "chromium"),
            webkit="webkit2gtk-driver xvfb",
            refresh="update",
        ),
        Manager("dnf", "install -y", pango="pango harfbuzz", chromiums=("chromium",)),
        Manager("pacman", "-S --needed --noconfirm", pango="pango harfbuzz", chromiums=("chromium",)),
    ],
    "darwin": [Manager("brew", "install", pango="pango", needs_root=False)],
    "win32": [
        Manager(
            str(MSYS2 / "usr/bin/pacman.exe"),
            "-S --needed --noconfirm",
            pango="mingw-w64-ucrt-x86_64-pango",
            needs_root=False,
        )
    ],
}
_WITHOUT_A_MANAGER = {
    "darwin": "Install Homebrew (https://brew.sh), and then run this again.",
    "win32": "Install MSYS2 (winget install MSYS2.MSYS2), and then run this again.",
}


def provide_for_tests(python: str) -> None:
    """Install what is missing where that is allowed, name the rest, and tell the tests where things are."""
    manager = next((each for each in MANAGERS.get(sys.platform, []) if shutil.which(each.program)), None)
    _provide_pango(python, manager)
    _provide_chromium(python, manager)
    if manager and manager.webkit and not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        install(manager, manager.webkit, "The WebKit test")


def _provide_pango(python: str, manager: Manager | None) -> None:
    # WeasyPrint does not look in these places by itself.
    if sys.platform == "darwin":
        os.environ.setdefault("DYLD_FALLBACK_LIBRARY_PATH", "/opt/homebrew/lib:/usr/local/lib:/usr/lib")
    elif sys.platform == "win32" and MSYS2.exists():
        os.environ.setdefault("WEASYPRINT_DLL_DIRECTORIES", str(MSYS2 / "ucrt64/bin"))
    if succeeds([python, "-c", _PANGO_WORKS]):
        return
    if manager:
        install(manager, manager.pango, "Making PDFs")
    else:
        advice = _WITHOUT_A_MANAGER.get(sys.platform, "Install it, with HarfBuzz's subset library.")
        _say(f"The PDF tests will fail without Pango. {advice}")


def _provide_chromium(python: str, manager: Manager | None) -> None:
    if not installed_chromium():
        if succeeds([python, "-c", _PLAYWRIGHT_HAS_ONE]):
            return
        if manager:
            for package in manager.chromiums:
                if not installed_chromium():
                    install(manager, package, "Testing in a browser")
    if found := installed_chromium():
        os.environ["SCOREKEEPER_CHROMIUM"] = found
    elif subprocess.call([python, "-m", "playwright", "install", "chromium"]):
        _say(
            "The browser tests will fail. Install Chromium, Chrome or Edge, or set SCOREKEEPER_CHROMIUM to one."
        )


def installed_chromium() -> str | None:
    if chosen := os.environ.get("SCOREKEEPER_CHROMIUM"):
        return shutil.which(chosen) or sys.exit(
            f"SCOREKEEPER_CHROMIUM names {chosen}, which is not a program."
        )
    places = ["chromium-headless-shell", "chromium", "chromium-browser"]
    places += ["google-chrome", "google-chrome-stable", "microsoft-edge"]
    for app in ("Chromium", "Google Chrome", "Microsoft Edge"):
        for folder in (Path("/Applications"), Path.home() / "Applications"):
            places.append(str(folder / f"{app}.app/Contents/MacOS/{app}"))
    for program in ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"):
        for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
            if variable in os.environ:
                places.append(str(Path(os.environ[variable], program)))
    return next(filter(None, map(shutil.which, places)), None)


def install(manager: Manager, packages: str, purpose: str) -> None:
    """Never asks for a password: without the right to install, it gives the command instead."""
    command = [manager.program, *manager.install.split(), *packages.split()]
    sudo = ["sudo", "-n"] if manager.needs_root and not _is_root() else []
    if not sudo or succeeds([*sudo, "true"]):
        _say(f"Installing {packages}...")
        if manager.refresh:
            succeeds([*sudo, manager.program, manager.refresh])
        unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        if subprocess.call([*sudo, *command], stdin=subprocess.DEVNULL, env=unattended) == 0:
            return
    _say(
        f"{purpose} needs packages that could not be installed from here. Run: {' '.join(sudo[:1] + command)}"
    )


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
