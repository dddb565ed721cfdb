"""Build the site that runs the scorekeeper in a tablet's own browser: python scripts/build_site.py FOLDER

It needs pip, Node.js with npm, and the internet. The result works from any static HTTPS host, under any path.
"""

import base64
import gzip
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# The snapshot of Python's memory rests on Pyodide's private options, so try a new version before raising this.
PYODIDE = "314.0.8"
PYODIDE_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
# Versions and hashes are those of requirements/app.txt.
LIBRARIES = """
    alembic annotated-types blinker cachetools chardet click et-xmlfile filelock flask flask-sqlalchemy flask-wtf
    itsdangerous jinja2 jiter mako markupsafe openpyxl platformdirs pydantic pydantic-core python-calamine rapidfuzz
    sqlalchemy tomli-w typing-extensions typing-inspection werkzeug wtforms xlrd
"""
# A library with no build for browsers comes as Linux's, whose native parts are optional and are left out.
PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux_2_28_x86_64", "manylinux2014_x86_64")
UNUSED = re.compile(
    r"(?<!-emscripten)\.so$|\.(pyi|pyx|pxd|c|h|hpp|mo|pot?|typed|txt|yaml)$|\.libs/|/(testing|tests?|locale)/"
    r"|^(alembic/templates|werkzeug/debug|pydantic/v1|sqlalchemy/dialects/(mssql|oracle))/"
)
_PACKED_FROM = 100_000
_LICENSE = re.compile(r"\.dist-info/.*(LICEN[CS]E|COPYING|NOTICE)", re.IGNORECASE)
_NOTICE = f"""This site carries the Hand & Foot Scorekeeper and the software below, each under its own license.

Pyodide {PYODIDE}: Mozilla Public License 2.0. Source and license: https://github.com/pyodide/pyodide
Python, inside Pyodide: Python Software Foundation License. https://docs.python.org/3/license.html
The fonts' licenses are in static/fonts.

==== Hand & Foot Scorekeeper ====

{(ROOT / "LICENSE").read_text(encoding="utf-8")}"""


def build(site: Path) -> None:
    if site.exists() and any(site.iterdir()) and not (site / "service-worker.js").exists():
        sys.exit(f"{site} holds other files. Name a new or empty folder, or one that has an earlier build.")
    with tempfile.TemporaryDirectory() as scratch:
        work, fresh = Path(scratch), Path(scratch, "site")
        shutil.copytree(ROOT / "static", fresh / "static", ignore=shutil.ignore_patterns("tablet"))
        shutil.copytree(ROOT / "static/tablet", fresh, dirs_exist_ok=True)
        pyodide = _pyodide(work)
        (fresh / "pyodide").mkdir()
        for name in PYODIDE_FILES:
            shutil.copy(pyodide / name, fresh / "pyodide")
        (fresh / "LICENSES.txt").write_text(_NOTICE + _unpack_libraries(work), encoding="utf-8")
        _copy_app(work / "python/scorekeeper")
        _run("node", ROOT / "scripts/compile_for_tablet.mjs", pyodide, work / "python", fresh)
        _pack(fresh)
        _describe(fresh)
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(fresh, site)
    size = sum(file.stat().st_size for file in site.rglob("*") if file.is_file())
    print(f"Built {site}: {size / 1e6:.1f} MB.")


def _run(program: str, *arguments: object, folder: Path | None = None) -> None:
    if not (found := shutil.which(program)):
        sys.exit(f"Building the site needs {program}. Node.js, with npm, is at https://nodejs.org")
    if subprocess.run([found, *map(str, arguments)], cwd=folder, stdout=subprocess.DEVNULL).returncode:
        sys.exit("The site was not built. The reason is above.")


def _pyodide(work: Path) -> Path:
    _run("npm", "pack", "--silent", f"pyodide@{PYODIDE}", folder=work)
    archive = work / f"pyodide-{PYODIDE}.tgz"
    if base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode() != PYODIDE_SHA512:
        sys.exit("The Pyodide that was downloaded is not the one that is pinned.")
    with tarfile.open(archive) as package:
        package.extractall(work, filter="data")
    return work / "package"


def _unpack_libraries(work: Path) -> str:
    """Gives their licenses."""
    entries = re.split(r"\n(?=[a-z])", (ROOT / "requirements/app.txt").read_text())
    wanted = [entry for entry in entries if entry.partition("==")[0] in LIBRARIES.split()]
    (work / "wanted.txt").write_text("\n".join(wanted))
    target = ["--python-version", "3.14", *(f"--platform={platform}" for platform in PLATFORMS)]
    strict = ["--require-hashes", "--no-deps", "--only-binary=:all:", "--disable-pip-version-check", "-qq"]
    _run(
        sys.executable,
        "-m",
        "pip",
        "download",
        *target,
        *strict,
        "-r",
        work / "wanted.txt",
        "-d",
        work / "wheels",
    )
    licenses = ""
    for path in sorted((work / "wheels").iterdir()):
        with zipfile.ZipFile(path) as wheel:
            names = [name for name in wheel.namelist() if not name.endswith("/")]
            texts = [wheel.read(name).decode() for name in names if _LICENSE.search(name)]
            metadata = wheel.read(
                next(name for name in names if name.endswith(".dist-info/METADATA"))
            ).decode()
            named = re.findall(r"^License(?:-Expression)?: .*", metadata, re.MULTILINE)
            licenses += f"\n\n==== {' '.join(path.name.split('-')[:2])} ====\n\n" + "\n".join(texts or named)
            wheel.extractall(
                work / "python", [n for n in names if ".dist-info/" not in n and not UNUSED.search(n)]
            )
    return licenses


def _copy_app(package: Path) -> None:
    """As a wheel has it, but for the files of `static`, which the site serves itself."""
    shutil.copytree(ROOT / "scorekeeper", package, ignore=shutil.ignore_patterns("__pycache__", "cli"))
    shutil.copytree(ROOT / "templates", package / "templates")


def _pack(site: Path) -> None:
    """Not every host compresses. A name that ended in .gz would have some of them unpack it on the way."""
    for path in [path for path in site.rglob("*") if path.is_file() and path.stat().st_size > _PACKED_FROM]:
        path.with_name(f"{path.name}.packed").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
        path.unlink()


def _describe(site: Path) -> None:
    """The service worker installs the files listed here, all or none, and knows a release by their hashes."""
    files = {
        path.relative_to(site).as_posix(): [
            base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode(),
            path.stat().st_size,
        ]
        for path in sorted(site.rglob("*"))
        if path.is_file() and path.name != "service-worker.js"
    }
    release = {"id": hashlib.sha256(json.dumps(files).encode()).hexdigest()[:16], "files": files}
    worker = site / "service-worker.js"
    worker.write_text(f"const RELEASE = {json.dumps(release)};\n{worker.read_text()}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    build(Path(sys.argv[1]).resolve())
