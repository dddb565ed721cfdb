"""Times backing up, exporting, restoring, joining and checking a made-up club of 10,000 games.

Run it with: python -m benchmarks.backups [GAMES]
"""

import datetime
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from scorekeeper.club.backups.automatic import back_up
from scorekeeper.club.backups.checking import check_club
from scorekeeper.club.backups.club_files import export_club, read_other_copy
from scorekeeper.club.backups.copies import copy_reminder, fresh_copy
from scorekeeper.club.backups.damage import require_sound
from scorekeeper.club.backups.restoring import restore_club
from scorekeeper.club.demo import made_up_round
from scorekeeper.club.opening import open_club
from scorekeeper.club.transfer.importing import import_games
from scorekeeper.club.transfer.merging.merge import merge_club
from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.record import GameRecord

Result = TypeVar("Result")


def made_up_games(count: int) -> list[GameRecord]:
    chance, rules = random.Random(1), presets()["topeka"]
    players = [f"Player {number}" for number in range(400)]
    games = []
    for number in range(count):
        four = tuple(chance.sample(players, 4))
        rounds = tuple(made_up_round(rules, n, 2, chance) for n in range(1, 5))
        date = datetime.date(2020, 1, 7) + datetime.timedelta(weeks=number // 100)
        games.append(GameRecord(rules, (four[:2], four[2:]), rounds, date=date))
    return games


def timed(name: str, work: Callable[[], Result]) -> Result:
    wall, processor = time.perf_counter(), time.process_time()
    result = work()
    print(f"{name}: {time.perf_counter() - wall:.2f} s ({time.process_time() - processor:.2f} s of CPU)")
    return result


def main(count: int) -> None:
    with TemporaryDirectory() as folder:
        with open_club(ours := Path(folder, "ours")):
            import_games([made_up_games(count)], "Made up")
            timed("The check for damage at start", lambda: require_sound(ours))
            timed("The home page's reminder", copy_reminder)
            timed("A backup", lambda: back_up("play"))
            timed("A backup when nothing has changed", lambda: back_up("play"))
            timed("scorekeeper check", check_club)
            export, (backup, _) = timed("The export", export_club), fresh_copy()
            print(f"The export is {len(export) / 1e6:.0f} MB, and a backup {len(backup) / 1e6:.0f} MB")
            timed("Joining a copy with nothing new", lambda: merge_club(read_other_copy(backup)))
        with open_club(Path(folder, "theirs")):
            timed("Restoring the export", lambda: restore_club(read_other_copy(export)))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
