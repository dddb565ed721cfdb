"""Times `scorekeeper import` on 10,000 made-up games of 400 players, and reports its peak memory.

The largest file is then imported through a server, for the memory that this leaves it with.

python -m benchmarks.importing
"""

import datetime
import io
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path
from typing import Any

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

GAMES = 10_000
FIRST = "Ada Ben Cleo Dev Edna Floyd Gus Hal Ida Joy Kit Lou Max Nan Opal Pia Quin Roy Sue Tess"
LAST = "Ash Birch Cedar Dunn Elm Fern Gale Holt Ives Jay Knox Lark Moss Nye Oakes Pike Reed Shaw Tull Vane"


def made_up_games() -> list[dict[str, Any]]:
    """Every tally can really happen, so that all of them are checked and none raises a question."""
    pick = random.Random(1)
    names = [" ".join(name) for name in product(FIRST.split(), LAST.split())]

    def tally() -> dict[str, int]:
        books = {"clean": pick.randrange(4), "dirty": pick.randrange(4)}
        return books | {"melded": 5 * pick.randrange(50, 180), "left": 5 * pick.randrange(40)}

    games = []
    for number in range(GAMES):
        date, seats = datetime.date(2000, 1, 1) + datetime.timedelta(number // 25), pick.sample(names, 4)
        rounds = [[tally(), tally()] for _ in range(4)]
        games.append(
            {"rules": "topeka", "date": str(date), "sides": [seats[:2], seats[2:]], "rounds": rounds}
        )
    return games


def made_up_files() -> dict[str, str]:
    games, pick = made_up_games(), random.Random(2)
    results = ["Date,Team 1,Score 1,Team 2,Score 2"]
    tallies = ["Date,Table,Round,Team,Clean,Dirty,Card points,Cards left"]
    for number, game in enumerate(games):
        teams = [" & ".join(side) for side in game["sides"]]
        results.append(",".join([game["date"], *(f"{team},{5 * pick.randrange(3_000)}" for team in teams)]))
        for at, side in product(range(4), range(2)):
            figures = ",".join(map(str, game["rounds"][at][side].values()))
            tallies.append(f"{game['date']},{number % 25 + 1},{at + 1},{teams[side]},{figures}")
    return {
        "results.csv": "\n".join(results),
        "games.json": json.dumps(games),
        "tallies.csv": "\n".join(tallies),
    }


def timed(label: str, file: Path, club: Path) -> None:
    words = ["import", str(file), "--season", "All", "--rules", "topeka", "--json", "--data", str(club)]
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-m", "scorekeeper", *words], stdout=subprocess.PIPE) as command:
        assert command.stdout
        added = json.load(command.stdout)["added"]
        usage = os.wait4(command.pid, 0)[2]
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(
        f"{label:24} {time.perf_counter() - start:5.1f} s, {usage.ru_utime + usage.ru_stime:5.1f} s of CPU, "
        f"{megabytes:4.0f} MB, {added:,} added"
    )


def through_a_server(text: str, club: Path) -> None:
    # Imported late, since a command's peak memory starts from that of the process that runs it.
    from benchmarks.club import memory, server
    from tests.http_device import HttpDevice

    with server(club) as (link, pid):
        device = HttpDevice(link)
        file = FileStorage(io.BytesIO(text.encode()), "tallies.csv")
        boundary, form = encode_multipart({"draft_id": "0" * 20, "file": file})
        review = json.loads(device.send("/imports", form, f"multipart/form-data; boundary={boundary}")[1])[
            "next"
        ]
        assert f"Add {GAMES:,} games".encode() in device.request(review)[1]
        assert "next" in json.loads(device.request(review, {"store": ""})[1])
        print(f"A server, after importing the tallies: {memory(pid)}")


def main() -> None:
    files = made_up_files()
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in files.items():
            file = Path(scratch, name)
            file.write_text(text, encoding="utf-8")
            timed(name, file, Path(scratch, file.stem))
            timed(f"{name}, again", file, Path(scratch, file.stem))
        through_a_server(files["tallies.csv"], Path(scratch, "served"))


if __name__ == "__main__":
    main()
