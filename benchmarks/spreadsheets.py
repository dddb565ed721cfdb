"""Times reading and saving 10,000 made-up games, and refusing files that are past a limit.

Run: python benchmarks/spreadsheets.py
"""

import datetime
import io
import random
import time
import zipfile
from collections.abc import Callable
from typing import TypeVar

from scorekeeper.exchange.rule_file import presets
from scorekeeper.exchange.sheets import Reading, read_sheet, write_csv, write_workbook

T = TypeVar("T")
GAMES = 10_000
RULES = presets()["topeka"]


def made_up_sheets() -> tuple[str, str]:
    pick = random.Random(1)
    names = [f"Guest {letter}x" for letter in "ABCDEFGHIJKLMNOPQRST"]
    results = ["Date,Team 1,Score 1,Team 2,Score 2"]
    tallies = ["Date,Table,Round,Team,Clean,Dirty,Card points,Cards left"]
    for game in range(GAMES):
        date = datetime.date(2000, 1, 1) + datetime.timedelta(game // 5)
        seats = pick.sample(names, 4)
        teams = " & ".join(seats[:2]), " & ".join(seats[2:])
        results.append(",".join([str(date), *(f"{team},{pick.randrange(15_000)}" for team in teams)]))
        for number in range(1, 5):
            for team in teams:
                figures = ",".join(str(pick.randrange(most)) for most in (5, 5, 900, 99))
                tallies.append(f"{date},{game % 5 + 1},{number},{team},{figures}")
    return "\n".join(results), "\n".join(tallies)


def with_a_far_cell(workbook: bytes) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'r="G1"', b'r="XFD1048576"'))
    return saved.getvalue()


def timed(label: str, work: Callable[[], T]) -> T:
    start = time.perf_counter()
    result = work()
    outcome = (result.refusal or f"{len(result.games):,} games") if isinstance(result, Reading) else ""
    print(f"{label:36} {time.perf_counter() - start:5.1f} s  {outcome}")
    return result


def main() -> None:
    results, tallies = made_up_sheets()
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
