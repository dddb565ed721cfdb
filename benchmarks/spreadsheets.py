"""Times reading and saving 10,000 made-up games, and refusing files that are past a limit.

python -m benchmarks.spreadsheets
"""

import io
import os
import zipfile
from collections.abc import Callable
from typing import TypeVar

from benchmarks.importing import made_up_files
from scorekeeper.exchange.rule_file import presets
from scorekeeper.exchange.sheets import Reading, read_sheet, write_csv, write_workbook

T = TypeVar("T")
RULES = presets()["topeka"]


def with_a_far_cell(workbook: bytes) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'r="G1"', b'r="XFD1048576"'))
    return saved.getvalue()


def cpu_seconds() -> float:
    """With those of the process that opens a workbook."""
    return sum(os.times()[:4])


def timed(label: str, work: Callable[[], T]) -> T:
    start = cpu_seconds()
    result = work()
    outcome = (result.refusal or f"{len(result.games):,} games") if isinstance(result, Reading) else ""
    print(f"{label:36} {cpu_seconds() - start:5.1f} s of CPU  {outcome}")
    return result


def main() -> None:
    results, tallies = (made_up_files()[name].encode() for name in ("results.csv", "tallies.csv"))
    timed("Read a row for each game", lambda: read_sheet(results, RULES))
    games = [game.record for game in timed("Read full tallies", lambda: read_sheet(tallies, RULES)).games]
    text = timed("Save them as CSV", lambda: write_csv(games))
    timed("Read that CSV", lambda: read_sheet(text, RULES))
    workbook = timed("Save them as XLSX", lambda: write_workbook(games, []))
    timed("Read that XLSX", lambda: read_sheet(workbook, RULES))
    timed("Refuse five million rows", lambda: read_sheet(b"a,1\n" * 5_000_000, RULES))
    far = with_a_far_cell(write_workbook([], []))
    timed("Refuse a cell at XFD1048576", lambda: read_sheet(far, RULES))


if __name__ == "__main__":
    main()
