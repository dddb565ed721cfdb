"""25 tables saving and 100 screens watching, while PDFs render one after another."""

import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from tests.http_device import HttpDevice

TABLES = 25
SCOREBOARDS = 90
LEADERBOARDS = 10
POLL_SECONDS = 2
SECONDS_A_ROUND = 5
"""A real table takes twenty minutes."""


@dataclass
class Room:
    link: str
    season_url: str
    games: list[str]
    saves: list[float] = field(default_factory=list)
    saved_at: dict[str, list[float]] = field(default_factory=dict)
    delays: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    pdfs: int = 0
    over: threading.Event = field(default_factory=threading.Event)

    def expect(self, status: int, what: str) -> None:
        if status != 200:
            self.errors.append(f"{status} for {what}")

    def table(self, device: HttpDevice, game_id: str, wait: float) -> None:
        # Each side has its own figures, or the last save would first be asked about as a repeat.
        more = 150 + 5 * self.games.index(game_id)
        for number in range(1, 5):
            time.sleep(SECONDS_A_ROUND if number > 1 else wait)
            began = time.perf_counter()
            self.expect(device.save(game_id, number, f"{game_id}-{number}", 690 + more, 425 + more), "a save")
            self.saves.append(time.perf_counter() - began)
            self.saved_at[game_id].append(time.perf_counter())

    def screen(self, device: HttpDevice, game_id: str | None, wait: float) -> None:
        """Polls as `live.js` does. A delay runs from a save's answer until this screen has the page with it."""
        page, poll = (
            (f"/games/{game_id}", f"/games/{game_id}/revision") if game_id else (self.season_url, "/revision")
        )
        shown, seen, due = device.request(poll)[1], time.perf_counter(), time.perf_counter() + wait
        loaded = seen
        while not self.over.wait(max(0, due - time.perf_counter())):
            due, asked = due + POLL_SECONDS, time.perf_counter()
            status, revision = device.request(poll)
            self.expect(status, poll)
            if revision != shown:
                self.expect(device.request(page)[0], page)
                shown, loaded = revision, time.perf_counter()
            saves = [at for game in ([game_id] if game_id else self.games) for at in self.saved_at[game]]
            # A page can have a save before the table has its answer.
            self.delays += [max(0, loaded - at) for at in saves if seen < at <= asked]
            seen = asked

    def printer(self, device: HttpDevice) -> None:
        while not self.over.is_set():
            self.expect(device.request(f"{self.season_url}/leaderboard")[0], "a PDF")
            self.pdfs += 1

    def play(self, after_last_save: Callable[[], None] = lambda: None) -> None:
        chance = random.Random(1)
        self.saved_at = {game_id: [] for game_id in self.games}
        watched = [*(self.games[n % TABLES] for n in range(SCOREBOARDS)), *[None] * LEADERBOARDS]
        devices = [HttpDevice(self.link) for _ in range(TABLES + len(watched) + 1)]
        with ThreadPoolExecutor(len(devices)) as pool:
            others = [pool.submit(self.printer, devices.pop())]
            others += [
                pool.submit(self.screen, devices.pop(), game, chance.uniform(0, POLL_SECONDS))
                for game in watched
            ]
            tables = [
                pool.submit(self.table, devices.pop(), game, 1 + chance.uniform(0, SECONDS_A_ROUND))
                for game in self.games
            ]
            try:
                for table in tables:
                    table.result()
                after_last_save()
                time.sleep(2 * POLL_SECONDS)
            finally:
                self.over.set()
            for other in others:
                other.result()
