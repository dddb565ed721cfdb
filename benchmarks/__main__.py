"""Times the whole app on a club of the usual size and on one of ten times that.

    python -m benchmarks [PART...] [--size usual|large]

It runs a real server on loopback, with a throwaway club. Memory is read from /proc, so only Linux reports it.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks.browser_import import import_in_browser
from benchmarks.busy_room import TABLES, Room
from benchmarks.made_up_club import SEASON, write_games
from benchmarks.ranking import CLUBS, ranking_figures
from benchmarks.seating import seating_figures
from benchmarks.tablet import tablet_figures
from scorekeeper.club.opening import open_club
from scorekeeper.club.printing.posters import leaderboard_printout
from scorekeeper.club.records.seasons import find_season
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.folders import STATIC
from tests.http_device import HttpDevice
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, play

SIZES = {"usual": (40, 1_000), "large": (400, 10_000)}
PARTS = ("import", "pages", "pdf", "room", "start", "files", "tablet", "seating", "ranking")
REPEATS = 200
GAMES_TO_FINISH = 25
HAND = "4+4+4+K+K+joker+8+8+2+9+Q+A+A"


def seconds(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def spread(times: list[float]) -> str:
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return f"p50 {1000 * statistics.median(times):6.1f} ms   p95 {1000 * p95:6.1f} ms"


def pace() -> str:
    """A shared machine's own speed can halve from one minute to the next, and every figure moves with it."""
    times = [seconds(lambda: {str(n % 5_000): [n] for n in range(200_000)}) for _ in range(9)]
    return f"{1000 * statistics.median(times):.0f} ms"


def report(what: str, figure: str) -> None:
    print(f"  {what:<46}{figure}", flush=True)


@contextmanager
def server(data: Path, module: str = "benchmarks.counting_server") -> Iterator[tuple[str, int]]:
    """Its pairing link and its process id."""
    words = ["serve", "--host", "127.0.0.1", "--port", "0", "--no-browser", "--data", str(data)]
    with subprocess.Popen(
        [sys.executable, "-m", module, *words], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield next(line.strip() for line in process.stdout if line.startswith("http")), process.pid
        finally:
            process.terminate()


def time_page(device: HttpDevice, what: str, path: str, fields: dict[str, str] | None = None) -> None:
    assert device.request(path, fields)[0] == 200, path
    times = [seconds(lambda: device.request(path, fields)) for _ in range(REPEATS)]
    report(what, f"{spread(times)}   {device.headers['X-Queries']} queries")


def time_pages(device: HttpDevice, season_url: str, games: list[str]) -> None:
    game, *unplayed = games
    player_url = re.search(r'href="([^"]*/players/[^"]+)"', device.request(season_url)[1].decode())[1]
    time_page(device, "Empty Flask route (baseline)", "/empty")
    time_page(device, "Home", "/")
    time_page(device, "Round page", f"/games/{game}/rounds/4")
    time_page(device, "Preview", f"/games/{game}/rounds/4/preview", KNOWN_ROUND_TYPED)
    time_page(device, "Meld answer", f"/games/{game}/ask/meld?cards={HAND}")
    time_page(device, "Scoreboard", f"/games/{game}")
    time_page(device, "Standings", season_url)
    time_page(device, "Player page", player_url)

    saves, boards, fresh = [], [], {season_url: [], player_url: []}
    for n, game in enumerate(unplayed):
        for number in range(1, 5):
            began = time.perf_counter()
            assert device.save(game, number, f"{game}-{number}", 690 + 5 * n, 425 + 5 * n) == 200
            saves.append(time.perf_counter() - began)
            queries = device.headers["X-Queries"]
            boards.append(seconds(partial(device.request, f"/games/{game}")))
        url = list(fresh)[n % 2]
        fresh[url].append(seconds(lambda url=url: device.request(url)))
    report("Saving a round", f"{spread(saves)}   {queries} queries")
    report("Scoreboard, first after a save", spread(boards))
    report("Standings, first after a game ends", spread(fresh[season_url]))
    report("Player page, first after a game ends", spread(fresh[player_url]))
    for page in ("honors", "race"):
        took = seconds(partial(device.request, f"{season_url}/{page}"))
        report(f"The {page}, first after a game ends", f"{took:.2f} s")


def time_pdf(device: HttpDevice, season_url: str, html: str) -> None:
    """The two take turns, so that both meet the same machine."""
    from weasyprint import HTML

    jobs = (
        lambda: device.request(f"{season_url}/leaderboard"),
        lambda: HTML(string=html).write_pdf(pdf_variant="pdf/ua-1"),
    )
    _cold, *warm = [[seconds(job) for job in jobs] for _ in range(8)]
    served, alone = (statistics.median(times) for times in zip(*warm, strict=True))
    report(
        "Leaderboard PDF, warm", f"{served:.2f} s; WeasyPrint alone {alone:.2f} s; ratio {served / alone:.2f}"
    )


def memory(pid: int) -> str:
    """The server's own, and that of the process that makes its PDFs, if that still runs."""
    proc = Path("/proc", str(pid))
    if not proc.exists():
        return "not measured"

    def sizes(process: int | str) -> str:
        status = Path("/proc", str(process), "status").read_text()
        now, peak = (re.search(rf"{key}:\s+(\d+)", status) for key in ("VmRSS", "VmHWM"))
        return f"{int(now[1]) // 1024} MB, peak {int(peak[1]) // 1024} MB" if now and peak else "ended"

    children = [child for path in proc.glob("task/*/children") for child in path.read_text().split()]
    return "; PDF process ".join(map(sizes, (pid, *children)))


def time_room(link: str, pid: int, season_url: str, games: list[str]) -> None:
    room = Room(link, season_url, games)
    room.play(lambda: report("Busy room: memory, as the last save lands", memory(pid)))
    report("Busy room: saves", f"{spread(room.saves)}   {len(room.errors)} errors; {room.pdfs} PDFs")
    report("Busy room: slowest change to reach a screen", f"{max(room.delays):.2f} s, of {len(room.delays)}")


def time_starts(data: Path, season_url: str) -> None:
    """Starts take turns with a bare import of the frameworks, so that both meet the same machine."""
    bare, starts, standings = [], [], []
    frameworks = [sys.executable, "-c", "import flask_sqlalchemy, flask_wtf, waitress, os; os._exit(0)"]
    for _ in range(7):
        bare.append(seconds(lambda: subprocess.run(frameworks, check=True)))
        began = time.perf_counter()
        with server(data, "scorekeeper") as (link, _):
            device = HttpDevice(link, first_page="/")
            starts.append(time.perf_counter() - began)
            standings.append(seconds(lambda device=device: device.request(season_url)))
    start, floor = statistics.median(starts), statistics.median(bare)
    report("Start to first page, median of 7", f"{start:.2f} s; {start / floor:.2f} times the bare import")
    report("Standings, first after a start, median of 7", f"{statistics.median(standings):.3f} s")


def command(data: Path, *words: object) -> None:
    line = [sys.executable, "-m", "scorekeeper", *map(str, words), "--data", str(data)]
    subprocess.run(line, check=True, capture_output=True)


def time_files(data: Path, folder: Path) -> None:
    """Each figure includes the command's start."""
    jobs = {"Backing up": (data, "backup", folder / "copy.db"), "Checking": (data, "check")}
    for kind in ("csv", "xlsx"):
        file = folder / f"season.{kind}"
        jobs[f"Exporting the season as {kind}"] = data, "export", file, "--season", SEASON
        jobs[f"Importing that {kind}"] = folder / kind, "import", file, "--season", SEASON
    jobs["Exporting the club"] = data, "export", folder / "club.json"
    jobs["Restoring that export"] = folder / "restored", "restore", folder / "club.json"
    for what, words in jobs.items():
        report(what, f"{seconds(partial(command, *words)):.2f} s")


def time_tablet(data: Path, folder: Path, season_url: str, begin: Callable[..., str]) -> None:
    with open_club(data):
        games = [begin(*[KNOWN_ROUND] * 3), *(begin() for _ in range(GAMES_TO_FINISH))]
    for what, figure in tablet_figures(data, folder, season_url, games):
        report(what, figure if isinstance(figure, str) else spread(figure))


def measure(folder: Path, players: int, games: int, parts: set[str]) -> None:
    data, file = folder / "club", folder / "games.json"
    write_games(file, players, games)
    if "import" not in parts:
        command(data, "import", file, "--season", SEASON)
    with server(data) as (link, pid):
        if "import" in parts:
            took, moves = import_in_browser(link, file, SEASON)
            report("Importing the games", f"{took:.1f} s; the bar moved {moves} times")
            report("Memory after importing", memory(pid))
        with open_club(data):
            season = find_season(SEASON)
            html = leaderboard_printout(leaderboard(season)).as_page(STATIC.as_uri(), "")
            sides = [["Player 000", "Player 001"], ["Player 002", "Player 003"]]
            begin = partial(play, sides=sides, season_id=season.id)
            to_time = [begin(*[KNOWN_ROUND] * 3), *(begin() for _ in range(GAMES_TO_FINISH))]
            season_url, device = f"/seasons/{season.id}", HttpDevice(link)
            report("A fixed Python loop", pace())
            if "pages" in parts:
                time_pages(device, season_url, to_time)
            if "pdf" in parts and players == SIZES["usual"][0]:
                time_pdf(device, season_url, html)
            if "room" in parts:
                time_room(link, pid, season_url, [begin() for _ in range(TABLES)])
        report("Memory after all of it", memory(pid))
    if "start" in parts:
        time_starts(data, season_url)
    if "files" in parts:
        time_files(data, folder)
    if "tablet" in parts:
        time_tablet(data, folder, season_url, begin)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
    parser.add_argument("--size", choices=SIZES, help="default: both")
    asked = parser.parse_args()
    parts = set(asked.parts or PARTS)
    if unknown := parts.difference(PARTS):
        parser.error(f"there is no part named {min(unknown)}")
    # Otherwise every start would compile all the code again, which a user's does only once.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for name, (players, games) in SIZES.items():
        if parts - {"seating", "ranking"} and asked.size in (None, name):
            print(f"{name}: {players} players, {games:,} games")
            with tempfile.TemporaryDirectory() as scratch:
                measure(Path(scratch), players, games, parts)
    if "seating" in parts:
        print("seating: repeated partnerships, opponents beyond twice, spread of odd-table turns")
        for what, figure in seating_figures():
            report(what, figure)
    if "ranking" in parts:
        print(f"ranking: rank correlation with skill, in the clubs {CLUBS}")
        for what, figure in ranking_figures():
            report(what, figure)


if __name__ == "__main__":
    main()
