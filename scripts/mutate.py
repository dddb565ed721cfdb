"""Mutation testing of game/ and league/: which small changes to the code do the pure tests miss?

Run: python scripts/mutate.py [--afresh | --survivors] [--workers 2] [MUTANT...]

It works on a copy in .environments/mutation, and lists each survivor with its change in survivors.txt there.
"""

import argparse
import ast
import json
import operator
import os
import re
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from environment import ENVIRONMENTS, ROOT

NEEDED = ("mutmut==3.10.0", "hypothesis", "platformdirs", "pydantic", "rapidfuzz")
TOOLS = ENVIRONMENTS / "mutation" / "tools"
COPY = ENVIRONMENTS / "mutation" / "copy"
MUTATED = ("scorekeeper/game", "scorekeeper/league")
COPIED = (
    *("pyproject.toml", "scorekeeper/*.py", "scorekeeper/exchange/*.py", "scorekeeper/presets/*"),
    *("tests/made_up_rules.py", "tests/game/**/*.py", "tests/league/**/*.py"),
)
# By pytest's exit code, or by mutmut's own.
VERDICTS = {0: "survived", 1: "killed", 3: "killed", 33: "not reached", 36: "timed out", -24: "timed out"}

# It stands in for tests/conftest.py, which loads the whole app.
CONFTEST = """
import gc
from functools import _lru_cache_wrapper
from pathlib import Path

KILLERS = Path("killers.txt")
caches = []

def pytest_collection_modifyitems(items):
    # Neighbouring mutants tend to fall to the same tests, so the latest to kill one go first.
    killers = KILLERS.read_text().splitlines()[-40:] if KILLERS.exists() else []
    latest = {test: turn for turn, test in enumerate(killers, 1)}
    items.sort(key=lambda item: -latest.get(item.nodeid, 0))
    if not caches:
        wrappers = (each for each in gc.get_objects() if isinstance(each, _lru_cache_wrapper))
        caches.extend(each for each in wrappers if each.__module__.startswith("scorekeeper"))

def pytest_runtest_setup():
    # An answer kept from an earlier test would hide the mutant.
    for cache in caches:
        cache.cache_clear()

def pytest_runtest_logreport(report):
    if report.failed:
        with KILLERS.open("a") as file:
            print(report.nodeid, file=file)
"""


def install() -> None:
    """mutmut, beside the locked versions of what the pure tests import."""
    lock = (ROOT / "requirements" / "dev.txt").read_text(encoding="utf-8")
    pins = "\n".join(re.findall(r"^\S+==[^\\\n]+", lock, re.MULTILINE))
    stamp, wanted = TOOLS / "installed.stamp", f"{NEEDED}\n{pins}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    subprocess.run([sys.executable, "-m", "venv", "--clear", TOOLS], check=True)
    (TOOLS / "pins.txt").write_text(pins)
    subprocess.run([TOOLS / "bin/pip", "install", "-q", "-c", TOOLS / "pins.txt", *NEEDED], check=True)
    stamp.write_text(wanted)


class Undecorate(ast.NodeTransformer):
    """mutmut passes over decorated functions, so `@property def f` becomes `def f` and `f = property(f)`."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> list[ast.stmt]:
        decorators = [ast.unparse(each) for each in node.decorator_list]
        kept = decorators[-1:] in (["classmethod"], ["staticmethod"])
        node.decorator_list = node.decorator_list[-1:] if kept else []
        # A value cached on a rule set that all the tests share would hide the mutant.
        applied = [
            each.replace("cached_property", "property") for each in decorators[: len(decorators) - kept]
        ]
        return [node, *(ast.parse(f"{node.name} = {each}({node.name})").body[0] for each in applied[::-1])]


def make_copy() -> None:
    """Only files that changed are written, so that mutmut keeps its verdicts on the rest."""
    paths = (path for pattern in COPIED for path in ROOT.glob(pattern) if path.is_file())
    files = {path.relative_to(ROOT): path.read_bytes() for path in paths}
    for path in (path for folder in MUTATED for path in (ROOT / folder).rglob("*.py")):
        files[path.relative_to(ROOT)] = ast.unparse(Undecorate().visit(ast.parse(path.read_bytes()))).encode()
    files[Path("tests/conftest.py")] = CONFTEST.encode()
    for top in (COPY, COPY / "mutants"):
        for path in (*top.glob("scorekeeper/**/*.py"), *top.glob("tests/**/*.py")):
            if path.relative_to(top) not in files:
                path.unlink()
    for name, content in files.items():
        if not (COPY / name).exists() or (COPY / name).read_bytes() != content:
            (COPY / name).parent.mkdir(parents=True, exist_ok=True)
            (COPY / name).write_bytes(content)


def forget_torn_verdicts() -> None:
    """Ctrl+C can cut a file of verdicts short, and mutmut would then take its module to have no mutants."""
    for path in (COPY / "mutants").rglob("*.py.meta"):
        if not path.read_bytes().endswith(b"\n}"):
            path.with_suffix("").unlink(missing_ok=True)
            path.unlink()


def keep_only_kills() -> None:
    """mutmut would try again every mutant that an edited test file reaches, unless it has no record of the tests."""
    (COPY / "mutants/mutmut-stats.json").unlink(missing_ok=True)
    for path in (COPY / "mutants").rglob("*.py.meta"):
        meta = json.loads(path.read_bytes())
        codes = meta["exit_code_by_key"]
        codes |= {name: None for name, code in codes.items() if VERDICTS.get(code) != "killed"}
        path.write_text(json.dumps(meta, indent=4))


def verdicts() -> Iterator[tuple[Path, str, str]]:
    """Each mutant's file, name and verdict."""
    for path in sorted(path for folder in MUTATED for path in (COPY / "mutants" / folder).rglob("*.py")):
        for name, code in json.loads(path.with_suffix(".py.meta").read_bytes())["exit_code_by_key"].items():
            yield path, name, "not run" if code is None else VERDICTS.get(code, f"exit code {code}")


def shared_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(operator.eq, one, other)))


def changes(path: Path) -> dict[str, str]:
    """For each mutant in a file, the code that it changes, as `before [old → new] after`."""
    source = path.read_text(encoding="utf-8")
    functions = re.findall(r"^( *)def (\S+__mutmut_\w+)(.*(?:\n\1 .*|\n(?=\n\1 ))*)", source, re.MULTILINE)
    bodies = {name: " ".join(body.split()) for _, name, body in functions}
    found = {}
    for name, new in bodies.items():
        old = bodies[f"{name.rpartition('_')[0]}_orig"]
        start = shared_start(old, new)
        end = shared_start(old[start:][::-1], new[start:][::-1])
        before, after = old[:start][-60:], old[len(old) - end :][:40]
        found[name] = f"{before}[{old[start : len(old) - end]} → {new[start : len(new) - end]}]{after}"
    return found


def report() -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    missed = defaultdict(list)
    for path, name, verdict in verdicts():
        counts[path.relative_to(COPY / "mutants/scorekeeper").as_posix()][verdict] += 1
        if verdict not in ("killed", "not run"):
            missed[path].append((name, verdict))
    counts["all"] = sum(counts.values(), Counter())
    columns = sorted({"killed", "survived", "timed out", *counts["all"]})
    print(f"| file | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for file, count in counts.items():
        print(f"| {file} | {' | '.join(f'{count[column]:,}' for column in columns)} |")
    with (COPY.parent / "survivors.txt").open("w", encoding="utf-8") as listing:
        for path, mutants in missed.items():
            changed = changes(path)
            listing.writelines(
                f"{name}\t{how}\t{changed[name.rpartition('.')[2]]}\n" for name, how in mutants
            )
    print(f"\nThose that were not killed are listed in {listing.name}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Mutation testing of game/ and league/.")
    parser.add_argument("mutants", nargs="*", help='names or patterns, such as "*.scoring.*" (default: all)')
    parser.add_argument("--afresh", action="store_true", help="forget the verdicts of earlier runs")
    parser.add_argument("--survivors", action="store_true", help="try only those not yet killed")
    parser.add_argument("--workers", type=int, default=1, help="mutants to try at once (default: 1)")
    options = parser.parse_args()
    if sys.platform == "win32":
        sys.exit("Each mutant runs in a forked process, so this needs Linux, macOS or WSL.")
    install()
    if options.afresh and COPY.exists():
        shutil.rmtree(COPY)
    forget_torn_verdicts()
    if options.survivors:
        keep_only_kills()
    make_copy()
    command = [str(TOOLS / "bin/mutmut"), "run", "--max-children", str(options.workers), *options.mutants]
    # Sets of names are then in the same order on every run, and pytest starts sooner.
    steady = {"PYTHONHASHSEED": "0", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    if status := subprocess.call(command, cwd=COPY, env=os.environ | steady):
        sys.exit(status)
    report()


if __name__ == "__main__":
    main()
